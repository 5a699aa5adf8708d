"""The fight's log, shown from its stored events a page at a time."""

from collections.abc import Iterable
from html import escape

from PySide6.QtCore import QEvent, QUrl, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QTextBrowser

from engine.core.events import SOURCE_WORDS, Event, before_number
from engine.records import FightStep
from gui.fight.driver import FightDriver
from gui.theme import colour

PAGE = 30
_TONES = {"damage": "bad", "heal": "good", "dm": "force", "warning": "warn", "lost-turn": "warn", "end": "good"}
_QUIET = ("pool", "info", "effect", "choice")


class LogView(QTextBrowser):
    correction_wanted = Signal(object)

    def __init__(self, driver: FightDriver) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName("Log")
        self.setTabChangesFocus(True)
        self.driver = driver
        self._shown = PAGE
        self._steps: list[FightStep] = []
        self.anchorClicked.connect(self._follow_link)

    def refresh(self) -> None:
        self._shown = PAGE
        self._render()
        self._to_end()

    def _render(self) -> None:
        session, viewing = self.driver.session, self.driver.viewing
        self._steps = session.steps(viewing.id if viewing else "", self._shown)
        parts = ["<p align=center><a href='earlier'>Show earlier steps</a></p>"] if self._steps[0].number else []
        for step in self._steps:
            parts.append(_step_html(step.done.events, step.round - step.done.rounds_begun, step.number))
        if session.open and not viewing:
            parts.append(_step_html(session.open.events, session.tip.round, 0))
        empty = f"<p style='color:{colour('muted').name()}'>Every roll will be written here, with its sums.</p>"
        self.setHtml("".join(parts) or empty)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._to_end()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self._steps:
            self.refresh()

    def _to_end(self) -> None:
        self.document().documentLayout().documentSize()  # Finishes the layout, which the range depends on.
        self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())

    def _follow_link(self, url: QUrl) -> None:
        if url.toString() == "earlier":
            bar = self.verticalScrollBar()
            from_end = bar.maximum() - bar.value()
            self._shown += PAGE * 3
            self._render()
            self._to_end()
            bar.setValue(bar.maximum() - from_end)
        else:
            self.correction_wanted.emit(next(step for step in self._steps if str(step.number) == url.toString()))


def _step_html(events: Iterable[Event], round_number: int, number: int) -> str:
    """`number` is 0 where there is nothing to correct."""
    muted, parts = colour("muted").name(), list[str]()
    for event in events:
        if event.kind == "round":
            round_number += 1
            parts.append(
                f"<p align=center style='margin:10px 0 0; color:{muted}'><small>— ROUND {round_number} —</small></p>"
            )
        elif parts:
            parts.append(f"<p style='margin:1px 0 0 12px'>{_event_html(event, muted)}</p>")
        else:
            link = (
                f" &nbsp;<a href='{number}' style='text-decoration:none'><small>{number}&nbsp;·&nbsp;edit</small></a>"
            )
            parts.append(f"<p style='margin:9px 0 0'><b>{_event_html(event, muted)}</b>{link if number else ''}</p>")
    return "".join(parts)


def _event_html(event: Event, muted: str) -> str:
    if roll := event.roll:
        total, _, sums = roll.sum_text().partition(" ")
        remarks = "; ".join(filter(None, [roll.purpose, SOURCE_WORDS.get(roll.source), *roll.remarks()]))
        who = escape(before_number(event.who))
        return f"{who} <b>{total}</b> {escape(sums)} <small style='color:{muted}'>{escape(remarks)}</small>"
    tone = colour(_TONES.get(event.kind, "muted" if event.kind in _QUIET else "text")).name()
    text = f"{'⚠ ' if event.kind == 'warning' else ''}{escape(event.text)}"
    text = f"<b>{text}</b>" if event.kind == "end" else text
    detail = f" <small style='color:{muted}'>{escape(event.detail)}</small>" if event.detail else ""
    return f"<span style='color:{tone}'>{text}</span>{detail}"
