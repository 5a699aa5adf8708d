"""Colours, icons and the style sheet, light and dark."""

from collections.abc import Mapping
from functools import cache
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QIcon, QPalette, QPixmap
from PySide6.QtWidgets import QApplication

from resources.loader import resource_path, resource_text

THEMES = {"system": "Follow the system", "light": "Light", "dark": "Dark"}

# name: (light, dark)
_COLOURS: Mapping[str, tuple[str, str]] = {
    "window": ("#f4f5f9", "#14161d"),
    "sidebar": ("#e9ebf2", "#0f1116"),
    "surface": ("#ffffff", "#1c1f29"),
    "stripe": ("#f8f9fc", "#1f232e"),
    "raised": ("#eef0f6", "#272b39"),
    "field": ("#ffffff", "#161922"),
    "border": ("#d5d9e4", "#323749"),
    "text": ("#1b1f2a", "#e7e9f0"),
    "muted": ("#596176", "#9ea6bb"),
    "faint": ("#a3aabb", "#5a6176"),
    "accent": ("#1662c9", "#62b2ff"),
    "fill": ("#1b6ad6", "#2470d6"),
    "accent_soft": ("#dce9fc", "#1f3350"),
    "good": ("#157a49", "#58d197"),
    "good_soft": ("#dcf3e6", "#17352a"),
    "warn": ("#8a5700", "#f2bb55"),
    "warn_soft": ("#fcf0d6", "#382d17"),
    "bad": ("#c22b38", "#ff8585"),
    "bad_soft": ("#fce2e4", "#3f2026"),
    "force": ("#7443c9", "#b79bff"),
}
_SIDES = ("accent", "bad", "good", "warn", "force", "muted")
_ROLES = {
    QPalette.ColorRole.Window: "window",
    QPalette.ColorRole.Base: "surface",
    QPalette.ColorRole.AlternateBase: "stripe",
    QPalette.ColorRole.Button: "raised",
    QPalette.ColorRole.WindowText: "text",
    QPalette.ColorRole.Text: "text",
    QPalette.ColorRole.ButtonText: "text",
    QPalette.ColorRole.PlaceholderText: "muted",
    QPalette.ColorRole.Highlight: "fill",
    QPalette.ColorRole.Link: "accent",
    QPalette.ColorRole.Mid: "border",
}


@cache
def is_dark() -> bool:
    return QApplication.palette().color(QPalette.ColorRole.Window).lightness() < 128


def colour(name: str) -> QColor:
    """Ask while painting, so that a change of theme is followed."""
    return QColor(_parsed(_COLOURS[name][is_dark()]))


@cache
def _parsed(code: str) -> QColor:
    return QColor(code)


def side_colour(index: int) -> QColor:
    return colour(_SIDES[index % len(_SIDES)])


@cache
def icon(name: str, *, white: bool = False) -> QIcon:
    """From resources/icons, in a grey that suits both themes."""
    path = resource_path("icons", f"{name}.svg")
    if not white:
        return QIcon(str(path))
    pixmap = QPixmap()
    pixmap.loadFromData(
        path.read_bytes().replace(b"#808aa0", b"#ffffff").replace(b"<svg", b'<svg width="64" height="64"')
    )
    return QIcon(pixmap)


def apply_theme(app: QApplication, theme: str) -> None:
    dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark if theme == "system" else theme == "dark"
    colours = {name: pair[dark] for name, pair in _COLOURS.items()}
    palette = QPalette(QColor(colours["raised"]), QColor(colours["window"]))
    for role, name in _ROLES.items():
        palette.setColor(role, QColor(colours[name]))
        if name == "text":
            palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(colours["faint"]))
    palette.setColor(QPalette.ColorRole.HighlightedText, QColor("white"))
    size = app.font().pointSizeF()
    sizes = {"title_size": size * 1.55, "large_size": size * 1.2, "small_size": size * 0.88}
    sheet = Template(resource_text("style.qss")).substitute(colours | sizes, icons=resource_path("icons").as_posix())
    if sheet != app.styleSheet():
        app.setPalette(palette)
        is_dark.cache_clear()
        app.setStyleSheet(sheet)
