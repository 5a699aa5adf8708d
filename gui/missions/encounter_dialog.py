"""Planning one encounter: its enemies, its checks and the DM's notes."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QPlainTextEdit, QWidget

from app.book import new_id
from app.missions.encounters import check_enemies
from app.missions.plan import Encounter, PlannedCheck, in_place, next_place, plan_of, save_encounter
from engine.core.options import Pick
from engine.records import Fight
from gui.context import Context
from gui.missions.enemies import EnemyList
from gui.play.side_dice import DiceCombo
from gui.widgets.basics import button, caption, column, holder, icon_button, label, row, scrolled
from gui.widgets.dialog import Dialog
from gui.widgets.fields import Combo, Spin, text_box
from gui.widgets.params import ParamForm


class CheckRow(QWidget):
    def __init__(self, check: PlannedCheck, stats: Sequence[Pick]) -> None:
        super().__init__()
        self.check = check
        self.name, self.roll = text_box("The check's name", "Slice the door"), text_box("Dice", "d20")
        self.name.setText(check.name)
        self.roll.setText(check.roll)
        self.roll.setFixedWidth(70)
        self.stat = Combo("What they roll", {"": "Dice", **{stat.id: stat.label for stat in stats}}, check.stat)
        self.difficulty = Spin("Difficulty")
        self.difficulty.setKeyboardTracking(True)
        self.difficulty.setSpecialValueText("–")
        self.difficulty.setValue(check.difficulty or 0)
        self.difficulty.setFixedWidth(70)
        self.remove = icon_button("close", "Remove the check")
        row(self.name, self.stat, self.roll, label("needs", "muted"), self.difficulty, self.remove, spacing=4, on=self)
        self.stat.setVisible(bool(stats))
        self.roll.setHidden(bool(self.stat.value))
        self.stat.activated.connect(lambda: self.roll.setHidden(bool(self.stat.value)))

    def value(self) -> PlannedCheck:
        roll = self.roll.text().strip() or self.roll.placeholderText()
        return replace(
            self.check,
            name=self.name.text(),
            roll=roll,
            stat=self.stat.value,
            difficulty=self.difficulty.value() or None,
        )


class EncounterDialog(Dialog):
    def __init__(self, ctx: Context, mission: Fight, key: str = "") -> None:
        super().__init__(ctx.window, "Edit the encounter" if key else "Plan an encounter", accept="Save")
        self.ctx, self.mission, self.key, self.system = ctx, mission, key, ctx.system(mission.system)
        encounters = plan_of(ctx.book, mission).encounters
        self.encounter = encounter = encounters.get(key) or Encounter(name=f"Encounter {len(encounters) + 1}")
        self.name = text_box("Name", "The encounter's name")
        self.name.setText(encounter.name)
        self.name.selectAll()
        self.enemies = EnemyList(ctx, mission.system, encounter.enemies)
        self.enemies.failed.connect(self.show_error)
        self.dice = DiceCombo("The enemies' dice", encounter.enemy_seat)
        self.in_order = QCheckBox("The party goes first, with no initiative")
        self.in_order.setChecked(encounter.in_order)
        self.settings = ParamForm(self.system.fight_params(), encounter.settings)
        self.checks: dict[str, CheckRow] = {}
        self._checks_place = column(spacing=4)
        self.add_check = button("Add a check", self._new_check, icon="add")
        self.notes = QPlainTextEdit(encounter.notes, tabChangesFocus=True)
        self.notes.setAccessibleName("Private notes")
        self.notes.setPlaceholderText("Tactics, what is behind the door. Players never see these.")
        self._lay_out()
        self.in_order.setVisible(self.system.takes_turns)
        for check_key, check in in_place(encounter.checks).items():
            self._add_check(check_key, check)
        self.resize(960, 560)
        self.name.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter after a new encounter's name goes on to its enemies."""
        if not self.key and self.name.hasFocus() and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.enemies.setFocus()
        else:
            super().keyPressEvent(event)

    def _lay_out(self) -> None:
        dice = row(label("Their dice", "muted"), self.dice, None)
        left = column(caption("Enemies"), self.enemies, dice, self.in_order, self.settings)
        left.setStretch(1, 1)
        checks = scrolled(holder(column(self._checks_place, row(self.add_check, None), None)))
        right = column(caption("Checks"), checks, caption("Private notes"), self.notes)
        right.setStretch(1, 1)
        right.setStretch(3, 1)
        both = row(left, right, spacing=18)
        both.setStretch(0, 1)
        both.setStretch(1, 1)
        self.body.addWidget(self.name)
        self.body.addLayout(both)

    def _values(self) -> dict[str, PlannedCheck]:
        return {key: each.value() for key, each in self.checks.items()}

    def _new_check(self) -> None:
        """With the dice of the one before it."""
        checks = self._values()
        like = next(reversed(checks.values()), PlannedCheck(name=""))
        self._add_check(new_id(), PlannedCheck(name="", roll=like.roll, place=next_place(checks))).name.setFocus()

    def _add_check(self, key: str, check: PlannedCheck) -> CheckRow:
        line = self.checks[key] = CheckRow(check, self.system.check_stats())
        line.remove.clicked.connect(partial(self._remove_check, key))
        self._checks_place.addWidget(line)
        return line

    def _remove_check(self, key: str) -> None:
        line = self.checks.pop(key)
        line.hide()
        line.deleteLater()

    def commit(self) -> None:
        self.enemies.add(self.enemies.box.text())
        self.enemies.box.clear()
        encounter = replace(
            self.encounter,
            name=self.name.text(),
            enemies=self.enemies.value(),
            checks={key: check for key, check in self._values().items() if check.name.strip() or check.difficulty},
            notes=self.notes.toPlainText(),
            settings=self.settings.values(),
            enemy_seat=self.dice.seat(),
            in_order=self.in_order.isChecked(),
        )
        check_enemies(self.ctx.book, self.system, encounter)
        save_encounter(self.ctx.book, self.mission, encounter, self.key)
