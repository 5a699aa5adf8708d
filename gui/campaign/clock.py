"""Passing time for everyone, with a preview of what it does."""

from functools import partial

from PySide6.QtCore import QTimer

from app.clock import MOST_UNITS, ROUNDS, UNITS, clock_text, pass_time, preview_time
from gui.campaign.lines import LinesView
from gui.context import Context
from gui.models.history import ListItem
from gui.widgets.basics import button, caption, label, row
from gui.widgets.dialog import Dialog
from gui.widgets.fields import Combo, Spin

_LAST = "last-time-passed"
_PRESETS = {"1 round": (1, ROUNDS), "10 minutes": (10, "minutes"), "8 hours": (8, "hours"), "1 day": (1, "days")}
_PAUSE_MS = 120


class ClockDialog(Dialog):
    def __init__(self, ctx: Context) -> None:
        self.ctx = ctx
        count, unit = ctx.book.setting(_LAST, [10, "minutes"])
        self.count = Spin("How many", 1, MOST_UNITS)
        self.count.setKeyboardTracking(True)
        self.count.setValue(count)
        self.unit = Combo("Unit", {each: each for each in UNITS}, unit).fit()
        self.presets = {
            text: button(text, partial(self._choose, *span), role="chip") for text, span in _PRESETS.items()
        }
        self.reading, self.hint = label(role="title"), label(role="muted", wrap=True)
        self.affected = caption("")
        self.preview = LinesView("What changes", "Nobody has anything to recharge or heal in this time.")
        amount = row(label("Pass"), self.count, self.unit, None, *self.presets.values(), spacing=6)
        items = (self.reading, amount, self.hint, self.affected, self.preview)
        super().__init__(ctx.window, "Pass time", *items, accept="Pass the time")
        self.resize(620, 480)
        # A big roster takes a moment, so the preview waits for a pause in the typing.
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._show_preview)
        self.count.valueChanged.connect(lambda: self._pause.start())
        self.unit.currentIndexChanged.connect(lambda: self._pause.start())
        self._show_preview()
        self.count.setFocus()
        self.count.selectAll()

    def _choose(self, count: int, unit: str) -> None:
        self.count.setValue(count)
        self.unit.value = unit
        self._show_preview()

    def _show_preview(self) -> None:
        self._pause.stop()
        passage = preview_time(self.ctx.book, self.ctx.campaign_id, self.count.value(), self.unit.value)
        self.reading.setText(f"{clock_text(passage.campaign.clock)}  →  {clock_text(passage.until)}")
        battle = self.unit.value == ROUNDS
        self.hint.setText("Rounds are time in battle." if battle else "This is time outside battle.")
        people = len(passage.changes)
        self.affected.setText(f"{people} character{'s change' if people != 1 else ' changes'}".upper())
        lines = [ListItem(who.name, "\n".join(change.text for change in changes)) for who, changes in passage.changes]
        self.preview.lines.load([*(ListItem("", why, "Skipped", "warn") for why in passage.skipped), *lines])

    def commit(self) -> None:
        passage = pass_time(self.ctx.book, self.ctx.campaign_id, self.count.value(), self.unit.value)
        self.ctx.attempt(lambda: self.ctx.book.set_setting(_LAST, [self.count.value(), self.unit.value]))
        self.ctx.say(f"{passage.span} passed. It is now {clock_text(passage.until)}. Undo in the roster takes it back.")
