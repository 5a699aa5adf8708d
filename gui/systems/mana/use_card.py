"""Using a power: the details on the left, and on the right what it will cost."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from engine.core.dice import MOST_DICE
from engine.core.errors import DuelbookError
from engine.core.modifiers import signed
from engine.mana import pool
from engine.mana.costs import Quote, quote_power
from engine.mana.menu import power_picks
from engine.mana.rules import ManaRules
from engine.mana.sheet import DARK, LIGHT, ManaSheet, code_of
from gui.context import as_sentence
from gui.systems.mana.form import TermLine
from gui.systems.mana.playing import PlayableTab
from gui.widgets.basics import button, caption, card, chip, column, holder, label, row, set_role, tip, titled
from gui.widgets.fields import Combo, Spin, text_box
from gui.widgets.flow import FlowLayout

_FLAGS = {"keep": "Keep it up", "force-point": "Force Point", "damage": "Roll damage", "kills": "It kills"}


class UseCard(QWidget):
    def __init__(self, tab: PlayableTab) -> None:
        super().__init__()
        self._tab = tab
        self._quote: Quote | None = None
        self.power = Combo("Power")
        self.dice, self.lowering = Spin("Dice", 1, MOST_DICE), Spin("Times to lower the difficulty", 0, 99)
        self.dice.setSuffix("D")
        self.lowering.setSuffix("×")
        self.intent = Combo("Intent", {None: "As usual", LIGHT: "Light", DARK: "Dark"}).fit()
        rules = tab.system.rules
        bands = sorted(rules.bands.values(), key=lambda band: band.least)
        self.difficulty = Combo("Difficulty", {band.label: band.label for band in bands})
        self.difficulty.setEditable(True)
        self.difficulty.setInsertPolicy(Combo.InsertPolicy.NoInsert)
        self.difficulty.setCurrentIndex(-1)
        self.difficulty.setToolTip(tip("\n".join(f"{band.label}: {band.least}" for band in bands)))
        if line := self.difficulty.lineEdit():
            line.setPlaceholderText("No roll")
        self.resist = text_box("Resisted with", "No roll")
        self.resist.setToolTip("The target's dice code, such as 3D, if they roll against the power.")
        self.resist.setMaximumWidth(self.resist.fontMetrics().horizontalAdvance("Resisted with"))
        self.flags = {key: chip(text) for key, text in _FLAGS.items()}
        self.items, self.amounts, self.notes = label(), label(), label(role="muted", wrap=True)
        self.amounts.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.pay = button("", self._pay, role="primary")
        first = row(titled("Power", self.power), titled("Dice", self.dice), titled("Intent", self.intent))
        second = row(
            titled("Difficulty", self.difficulty), titled("Lower it", self.lowering), titled("Resisted", self.resist)
        )
        first.setStretch(0, 1)
        second.setStretch(0, 1)
        form = column(first, second, holder(FlowLayout(*self.flags.values())), None, spacing=6)
        receipt = column(caption("Cost"), row(self.items, None, self.amounts), None, self.pay, spacing=4)
        halves = row(form, receipt, spacing=20)
        halves.setStretch(0, 3)
        halves.setStretch(1, 2)
        terms = {"dice": self.dice, "intent": self.intent, "difficulty": self.difficulty, "lower": self.lowering}
        column(card(halves, TermLine({**terms, **self.flags}, "dice"), self.notes, margin=10, spacing=6), on=self)
        self.power.activated.connect(self._power_chosen)
        self.intent.activated.connect(self._show_cost)
        self.difficulty.editTextChanged.connect(self._show_cost)
        for spin in (self.dice, self.lowering):
            spin.setKeyboardTracking(True)
            spin.valueChanged.connect(self._show_cost)
        for flag in self.flags.values():
            flag.clicked.connect(self._show_cost)

    def show_sheet(self, rules: ManaRules, sheet: ManaSheet, *, switched: bool) -> None:
        chosen = None if switched else self.power.value
        picks = [pick for pick in power_picks(rules, sheet) if not pick.barred]
        self.power.fill({pick.id: f"{pick.label} {pick.cost}".strip() for pick in picks}, chosen)
        if switched:
            self.intent.value = None
            self.difficulty.clearEditText()
            self._clear_extras()
        if switched or self.power.value != chosen:
            self._power_chosen()
        self._show_cost()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self._quote and not self._quote.barred:
            self._pay()
        else:
            super().keyPressEvent(event)

    def _params(self) -> dict[str, Any]:
        difficulty = self.difficulty.currentText().strip()
        params = {
            "power": self.power.value,
            "d": self.dice.value(),
            "intent": self.intent.value,
            "lower": self.lowering.value(),
            "resist": self.resist.text().strip() or None,
            "difficulty": self._tab.system.rules.difficulty(difficulty) if difficulty else None,
            **{key: flag.isChecked() for key, flag in self.flags.items()},
        }
        return {key: value for key, value in params.items() if value is not None}

    def _power_chosen(self) -> None:
        if skill := code_of(self._tab.sheet.skills.get(self.power.value, "")):
            self.dice.setValue(skill.dice)
        self._show_cost()

    def _show_cost(self) -> None:
        rules, sheet = self._tab.system.rules, self._tab.sheet
        try:
            self._quote = quote = quote_power(rules, sheet, self._params())
        except DuelbookError as error:
            self._quote = None
            self._show_notes([as_sentence(str(error))], failed=True)
            self.pay.setEnabled(False)
            return
        first, *rest = quote.items
        self.items.setText("\n".join(as_sentence(item.source) for item in quote.items))
        self.amounts.setText("\n".join([str(first.amount), *(signed(item.amount) for item in rest)]))
        notes = [f"Rolls {quote.code} against {quote.difficulty}"] if quote.difficulty is not None else []
        if self.flags["keep"].isChecked():
            notes.append(f"Then {quote.upkeep} a tick to keep it up")
        if not sheet.mana:
            self._show_notes(["Powers can be used once there is base mana"], failed=False)
        elif quote.barred:
            self._show_notes([f"⚠  {as_sentence(quote.barred)}"], failed=True)
        else:
            self._show_notes([*notes, *quote.notes], failed=False)
        left = pool.spend(rules, sheet, quote.total)
        outcome = "exhausts" if not pool.whole(rules, left) else f"leaves {pool.whole(rules, left)}"
        self.pay.setText(f"Allow it: {quote.total} mana" if quote.barred else f"Pay {quote.total} mana · {outcome}")
        set_role(self.pay, "" if quote.barred else "primary")
        self.pay.setEnabled(True)

    def _show_notes(self, notes: list[str], *, failed: bool) -> None:
        self.notes.setText(". ".join(notes))
        self.notes.setVisible(bool(notes))
        set_role(self.notes, "error" if failed else "muted")

    def _pay(self) -> None:
        if self._quote:
            self._tab.play("use", self._params(), forced=bool(self._quote.barred), then=self._clear_extras)

    def _clear_extras(self) -> None:
        """These belong to one use. Left on, the next would kill, or spend a Force Point, unnoticed."""
        for flag in self.flags.values():
            flag.setChecked(False)
        self.lowering.setValue(0)
        self.resist.clear()
        self._show_cost()
