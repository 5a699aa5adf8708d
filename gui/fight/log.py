"""The fight's log, shown from its stored events a page at a time."""

from collections.abc import Iterable
from html import escape

from PySide6.QtCore import QEvent, Qt, QUrl, Signal
from PySide6.QtGui import QResizeEvent, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextBrowser

from engine.core.events import SOURCE_WORDS, Event, before_number
from engine.core.words import left_to_right
from engine.records import FightStep
from gui.fight.driver import FightDriver
from gui.theme import colour

PAGE = 30
_FEW = 4
"""Enough steps back from the last to meet those shown, after nearly any command."""
_TONES = {"damage": "bad", "heal": "good", "dm": "force", "warning": "warn", "lost-turn": "warn", "end": "good"}
_QUIET = ("pool", "info", "effect", "choice")


class LogView(QTextBrowser):
    correction_wanted = Signal(object)

    def __init__(self, driver: FightDriver) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName("Log")
        self.setPlaceholderText("Every roll will be written here, with its sums.")
        self.setTabChangesFocus(True)
        self.driver = driver
        self.setUndoRedoEnabled(False)
        self._steps: list[FightStep] = []
        self._ends: list[int] = []
        """Where each of them ends in the document."""
        self.anchorClicked.connect(self._follow_link)

    def refresh(self) -> None:
        self._render(PAGE)
        self._to_end()

    def _render(self, count: int) -> None:
        """Steps that are shown already stay, since laying the text out is most of what an action costs."""
        session, viewing = self.driver.session, self.driver.viewing
        last, ids = viewing.id if viewing else "", [step.id for step in self._steps]
        steps, kept = session.steps(last, _FEW), 0
        earlier = self._steps[: ids.index(steps[0].id)] if steps[0].id in ids else []
        fills_a_page = len(earlier) >= PAGE // 2 or (earlier and not earlier[0].number)
        if count == PAGE and fills_a_page and len(earlier) < PAGE * 2:
            steps = [*earlier, *steps]
            kept = next((place for place, step in enumerate(steps) if [step.id] != ids[place : place + 1]), len(steps))
        else:
            steps = session.steps(last, count)
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        cursor.setPosition(self._ends[kept - 1] if kept else 0)
        cursor.movePosition(QTextCursor.MoveOperation.End, QTextCursor.MoveMode.KeepAnchor)
        cursor.removeSelectedText()
        self._steps, self._ends = steps, self._ends[:kept]
        if not kept and steps[0].number:
            _add_line(cursor, "<a href='earlier'>Show earlier steps</a>", centred=True)
        for step in steps[kept:]:
            _add_step(cursor, step.done.events, step.round - step.done.rounds_begun, step.number)
            self._ends.append(cursor.position())
        if session.open and not viewing:
            _add_step(cursor, session.open.events, session.tip.round, 0)
        cursor.endEditBlock()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._to_end()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self._steps:
            self._steps = []
            self.refresh()

    def _to_end(self) -> None:
        self.document().documentLayout().documentSize()  # Finishes the layout, which the range depends on.
        self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())

    def _follow_link(self, url: QUrl) -> None:
        if url.toString() == "earlier":
            bar = self.verticalScrollBar()
            from_end = bar.maximum() - bar.value()
            self._render(len(self._steps) + PAGE * 3)
            self._to_end()
            bar.setValue(bar.maximum() - from_end)
        else:
            self.correction_wanted.emit(next(step for step in self._steps if str(step.number) == url.toString()))


def _add_step(cursor: QTextCursor, events: Iterable[Event], round_number: int, number: int) -> None:
    """`number` is 0 where there is nothing to correct."""
    muted = colour("muted").name()
    link = f" &nbsp;<a href='{number}' style='text-decoration:none'><small>{number}&nbsp;·&nbsp;edit</small></a>"
    for place, event in enumerate(events):
        if event.kind == "round":
            round_number += 1
            _add_line(cursor, f"<small style='color:{muted}'>— ROUND {round_number} —</small>", 10, centred=True)
        elif place:
            _add_line(cursor, _event_html(event, muted), 1, indent=12)
        else:
            _add_line(cursor, f"<b>{_event_html(event, muted)}</b>{link if number else ''}", 9)


def _add_line(cursor: QTextCursor, html: str, gap: int = 0, *, indent: int = 0, centred: bool = False) -> None:
    block = QTextBlockFormat()
    block.setTopMargin(gap)
    block.setLeftMargin(indent)
    block.setAlignment(Qt.AlignmentFlag.AlignHCenter if centred else Qt.AlignmentFlag.AlignLeft)
    if cursor.position():
        cursor.insertBlock(block, QTextCharFormat())
    cursor.insertHtml(left_to_right(html))
    cursor.setBlockFormat(block)


def _event_html(event: Event, muted: str) -> str:
    if roll := event.roll:
        total, _, sums = roll.sum_text().partition(" ")
        remarks = "; ".join(filter(None, [roll.purpose, SOURCE_WORDS.get(roll.source), *roll.remarks()]))
        who = escape(before_number(event.who))
        return f"{who} <b>{total}</b> {escape(sums)} <small style='color:{muted}'>{escape(remarks)}</small>"
    tone = colour(_TONES.get(event.kind, "muted" if event.kind in _QUIET else "text")).name()
    text = f"{'⚠ ' if event.kind == 'warning' else ''}{escape(event.text)}"
    text = f"<b>{text}</b>" if event.kind == "end" else text
    detail = f" <small style='color:{muted}'>({escape(event.detail)})</small>" if event.detail else ""
    return f"<span style='color:{tone}'>{text}</span>{detail}"
