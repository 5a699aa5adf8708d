"""How our table plays it: each question that the sources leave open, with its two readings."""

from functools import partial

from PySide6.QtWidgets import QButtonGroup, QGridLayout, QPushButton, QRadioButton, QWidget

from app.house_rules.draft import RuleDraft
from app.house_rules.readings import questions, read_as
from engine.core.data import MARK_SIGNS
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
        self.cards: dict[str, QWidget] = {}
        self._questions: dict[str, list[Reading]] = {}
        self._area = scrolled(QWidget())
        column(10, label(_INTRODUCTION, "muted", wrap=True), self._area, on=self)

    def refresh(self) -> None:
        asked = questions(self.ctx.book, self.ctx.campaign_id)
        if asked != self._questions or not asked:
            self._questions, self.answers, self.effects = asked, {}, {}
            self.cards = {system_id: self._card(system_id, readings) for system_id, readings in asked.items()}
            nothing = label("None of this campaign's systems leaves a question open.", "muted")
            self._area.setWidget(holder(column(*(self.cards.values() or [nothing]), None)))
        for system_id, readings in asked.items():
            rules = RuleDraft(self.ctx.book, self.ctx.campaign_id, system_id)
            for reading in readings:
                group, is_other = self.answers[reading], bool(rules.value(reading.place))
                group.button(int(is_other)).setChecked(True)
                group.button(1).setText(literal(reading.other + (MARK_SIGNS["own"] if is_other else "")))

    def scroll_to(self, system_id: str) -> None:
        if system_id in self.cards:
            self._area.verticalScrollBar().setValue(self.cards[system_id].y())

    def _card(self, system_id: str, readings: list[Reading]) -> QWidget:
        grid = QGridLayout()
        grid.setVerticalSpacing(2)
        grid.setHorizontalSpacing(0)  # An empty column gets none, which would put the cards' answers out of line.
        grid.setColumnStretch(0, 1)
        grid.setColumnStretch(1, 1)
        grid.setColumnMinimumWidth(2, 150)
        for number, reading in enumerate(readings):
            line = number * 3
            self.answers[reading] = group = QButtonGroup(grid)
            question = label(reading.question, wrap=True)
            question.setContentsMargins(0, 0, 8, 0)
            grid.addWidget(question, line, 0, 2, 1)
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
        if not draft.is_edited:
            return
        if self.ctx.attempt(draft.apply):
            self.ctx.say(f"New fights play it this way: “{reading.other if answer else reading.usual}”")
        else:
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
