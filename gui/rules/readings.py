"""How our table plays it: each question that the sources leave open, with its two readings."""

from functools import partial

from PySide6.QtWidgets import QButtonGroup, QGridLayout, QPushButton, QRadioButton, QWidget

from app.house_rules.draft import RuleDraft
from app.house_rules.readings import questions, read_as
from engine.core.readings import Reading
from gui import registry
from gui.context import Context
from gui.widgets.basics import button, caption, card, column, holder, label, literal, scrolled
from gui.widgets.dialog import Dialog

_INTRODUCTION = (
    "The sources bear both readings; the first is the usual one. Your choice is a house rule: it counts at once in new "
    "fights, is shared with the campaign, and can be undone. Fights already begun keep theirs."
)


class ReadingsTab(QWidget):
    def __init__(self, ctx: Context) -> None:
        super().__init__()
        self.ctx = ctx
        self.answers: dict[Reading, QButtonGroup] = {}
        self.effects: dict[Reading, QPushButton] = {}
        self._questions: dict[str, list[Reading]] = {}
        self._area = scrolled(QWidget())
        column(10, label(_INTRODUCTION, "muted", wrap=True), self._area, on=self)

    def refresh(self) -> None:
        asked = questions(self.ctx.book, self.ctx.campaign_id)
        if asked != self._questions or not asked:
            self._questions, self.answers, self.effects = asked, {}, {}
            cards = [self._card(system_id, readings) for system_id, readings in asked.items()]
            nothing = label("None of this campaign's systems leaves a question open.", "muted")
            self._area.setWidget(holder(column(*(cards or [nothing]), None)))
        for system_id, readings in asked.items():
            rules = RuleDraft(self.ctx.book, self.ctx.campaign_id, system_id)
            for reading in readings:
                self.answers[reading].button(int(rules.value(reading.place))).setChecked(True)

    def _card(self, system_id: str, readings: list[Reading]) -> QWidget:
        grid = QGridLayout()
        grid.setVerticalSpacing(2)
        grid.setColumnStretch(0, 1)
        grid.setColumnStretch(1, 1)
        grid.setColumnMinimumWidth(2, 150)
        for number, reading in enumerate(readings):
            line = number * 3
            self.answers[reading] = group = QButtonGroup(grid)
            grid.addWidget(label(reading.question, wrap=True), line, 0, 2, 1)
            for place, text in enumerate((reading.usual, reading.other)):
                answer = QRadioButton(literal(text))
                answer.setAccessibleDescription(reading.question)
                group.addButton(answer, place)
                grid.addWidget(answer, line + place, 1)
            group.idClicked.connect(partial(self._choose, system_id, reading))
            if reading.shifts_balance and system_id in registry.BALANCE_VIEWS:
                self.effects[reading] = button("Heat map…", partial(self._compare, system_id, reading), icon="chart")
                grid.addWidget(self.effects[reading], line, 2, 2, 1)
            grid.setRowMinimumHeight(line + 2, 10 if reading is not readings[-1] else 0)
        return card(caption(self.ctx.catalogue.label(system_id)), grid)

    def _draft(self, system_id: str, reading: Reading, other: bool) -> RuleDraft:
        return read_as(self.ctx.book, self.ctx.campaign_id, system_id, reading, other=other)

    def _choose(self, system_id: str, reading: Reading, answer: int) -> None:
        draft = self._draft(system_id, reading, bool(answer))
        if draft.is_edited and not self.ctx.attempt(draft.apply):
            self.refresh()

    def _compare(self, system_id: str, reading: Reading) -> None:
        """Always from the usual answer to the other, whichever the table has chosen. It changes nothing."""
        usual, other = (self._draft(system_id, reading, each) for each in (False, True))
        view = registry.load(registry.BALANCE_VIEWS[system_id])
        balance = view(usual.house_rules(), other.house_rules(), other.system().rules)
        chosen = reading.other if self.answers[reading].checkedId() else reading.usual
        legend = f"Before: “{reading.usual}”. After: “{reading.other}”. Your table plays “{chosen}”."
        dialog = Dialog(self.ctx.window, reading.question, label(legend, "heading", wrap=True), balance, accept=None)
        dialog.body.setStretch(1, 1)
        dialog.finished.connect(balance.idle.stop)
        dialog.resize(1280, 540)
        dialog.open()
