"""Tab follows the layouts. Qt's own order is that in which widgets were made, which is wrong for any made anew."""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QWidget


def tab_on(window: QWidget, forwards: bool) -> bool:
    """For a window's `focusNextPrevChild`."""
    stops, focused = list(_stops_in(window)), window.focusWidget()
    if not stops:
        return False
    stops = stops if forwards else stops[::-1]
    here = next((place for place, stop in enumerate(stops) if focused and stop.isAncestorOf(focused)), -1)
    reason = Qt.FocusReason.TabFocusReason if forwards else Qt.FocusReason.BacktabFocusReason
    stops[(here + 1) % len(stops)].setFocus(reason)
    return True


def _stops_in(parent: QWidget) -> Iterator[QWidget]:
    children = [each for each in parent.children() if isinstance(each, QWidget) and not each.isWindow()]
    children = sorted(filter(QWidget.isVisible, children), key=lambda child: (child.y(), child.x()))
    layout = parent.layout()
    for child in dict.fromkeys([*(_laid_out(layout, children) if layout else ()), *children]):
        if not child.isEnabled():
            continue
        if child.focusPolicy() & Qt.FocusPolicy.TabFocus and not child.focusProxy():
            yield child
        else:
            yield from _stops_in(child)


def _laid_out(layout: QLayout, widgets: list[QWidget]) -> Iterator[QWidget]:
    # Not `itemAt`: its Python objects outlive the items that Qt deletes, and crash PySide when an address is reused.
    parts: list[QWidget | QLayout] = [*widgets, *(each for each in layout.children() if isinstance(each, QLayout))]
    places = {layout.indexOf(part): part for part in parts}
    for place in sorted(places.keys() - {-1}):
        part = places[place]
        yield from _laid_out(part, widgets) if isinstance(part, QLayout) else (part,)
