"""Starting a system: from four questions, or from a template."""

from collections.abc import Callable

from PySide6.QtWidgets import QCheckBox, QGridLayout, QListWidget, QWidget

from app.systems.custom.library import create_system, templates
from app.systems.custom.questions import Answers, system_from
from engine.core.data import Raw
from engine.core.errors import DuelbookError
from engine.custom.system import own_system
from gui.context import Context
from gui.widgets.basics import column, label, row
from gui.widgets.dialog import Dialog
from gui.widgets.fields import Combo, text_box
from gui.widgets.sections import SectionView

_AGAINST = {
    "roll": "The defender’s roll",
    "reach": "A number to reach",
    "under": "A number to stay at or under",
    "nothing": "Nothing: every attack hits",
}
_TIES = {
    "defender": "A tie goes to the defender",
    "attacker": "A tie goes to the attacker",
    "again": "A tie is rolled again",
}
_SUCCESS = {"damage": "It deals damage", "difference": "It deals the difference", "point": "It scores a point"}
_ORDERS = {
    "initiative": "Everyone rolls for who goes first",
    "listed": "They take turns, as lined up",
    "party": "Only players roll, against the DM’s enemies",
}


class SystemQuestions(QWidget):
    def __init__(self, changed: Callable[[], None]) -> None:
        super().__init__()
        usual = Answers()
        self.roll, self.opposing = text_box("What you roll"), text_box("What it is against")
        self.damage, self.goal = text_box("The damage"), text_box("When it is over")
        self.against, self.ties = Combo("Against what", _AGAINST).fit(), Combo("Ties", _TIES)
        self.success, self.order = Combo("What a hit does", _SUCCESS).fit(), Combo("Turns", _ORDERS)
        self.criticals = QCheckBox("The best roll of the dice counts double")
        self.backfires = QCheckBox("Losing the roll counts against the attacker")
        self._ending = label()
        for field, text in (
            (self.roll, usual.roll),
            (self.opposing, usual.opposing),
            (self.damage, usual.damage),
            (self.goal, usual.goal),
        ):
            field.setText(text)
            field.textChanged.connect(lambda _: changed())
        self.against.currentIndexChanged.connect(self._suggest_opposing)
        for combo in (self.against, self.ties, self.success, self.order):
            combo.currentIndexChanged.connect(lambda _: changed())
        for box in (self.criticals, self.backfires):
            box.toggled.connect(lambda _: changed())
        stats = label("Like 2d6, d100 or d20 + Strength. Any name becomes a stat on the sheet.", "muted", wrap=True)
        answers = {
            "What do you roll?": column(self.roll, stats, spacing=3),
            "Against what?": column(row(self.against, self.opposing), self.ties, spacing=5),
            "What does a hit do?": column(row(self.success, self.damage), self.criticals, self.backfires, spacing=5),
            "When is it over?": column(row(self._ending, self.goal), self.order, spacing=5),
        }
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(14)
        for line, (question, answer) in enumerate(answers.items()):
            grid.addLayout(column(5, label(question, "heading"), None, spacing=0), line, 0)
            grid.addLayout(answer, line, 1)
        grid.setColumnStretch(1, 1)

    def _suggest_opposing(self) -> None:
        if not self.opposing.isModified():
            self.opposing.setText("d20" if self.against.value == "roll" else "11")

    def answers(self) -> Answers:
        """Also shows only the fields that they make matter."""
        against, success = self.against.value, self.success.value
        self.opposing.setEnabled(against != "nothing")
        self.ties.setEnabled(against == "roll")
        self.damage.setEnabled(success == "damage")
        self.backfires.setEnabled(against != "nothing" and self.order.value != "party")
        self._ending.setText("At this many points:" if success == "point" else "At 0 hit points, starting from:")
        texts = (self.roll.text(), against, self.opposing.text(), self.ties.value, success, self.damage.text())
        return Answers(
            *texts, self.criticals.isChecked(), self.backfires.isChecked(), self.goal.text(), self.order.value
        )


class NewSystemDialog(Dialog):
    def __init__(self, ctx: Context, created: Callable[[str], None]) -> None:
        super().__init__(ctx.window, "New system", accept="Create")
        self._ctx, self._created = ctx, created
        self.name = text_box("Name", "What your guild calls its rules")
        self.starts = QListWidget()
        self.starts.setAccessibleName("Start from")
        self.starts.addItems(["Answer four questions", *(each["name"] for each in templates())])
        self.starts.setFixedWidth(self.starts.sizeHintForColumn(0) + 16)
        self.starts.setCurrentRow(0)
        self.questions = SystemQuestions(self._preview)
        self.rules = SectionView("The rules so far")
        self.body.addLayout(row(label("Name", "heading"), self.name))
        self.body.addLayout(row(self.starts, column(self.questions, self.rules), spacing=16), 1)
        self.starts.currentRowChanged.connect(self._preview)
        self._preview()
        self.resize(860, 660)
        self.name.setFocus()

    def _tables(self) -> Raw:
        if number := self.starts.currentRow():
            return templates()[number - 1]
        return system_from(self.questions.answers(), "Our rules")

    def _preview(self) -> None:
        asking = self.starts.currentRow() == 0
        self.questions.setVisible(asking)
        try:
            tables = self._tables()
            sections = own_system(tables).reference()
        except DuelbookError as error:
            self.show_error(str(error).partition("\n")[0])
            return
        self.show_error("")
        self.name.setPlaceholderText(tables["name"])
        self.rules.show_sections([each for each in sections if each.group == "Actions" or not asking])

    def commit(self) -> None:
        ctx, tables = self._ctx, self._tables()
        system_id = create_system(ctx.book, ctx.campaign_id, tables, self.name.text().strip() or tables["name"])
        ctx.book.set_setting("system", system_id)  # The next fight starts on it.
        self._created(system_id)
