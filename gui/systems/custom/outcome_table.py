"""An action's outcomes: each row's condition, name, chance and effects."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget

from app.systems.custom.conditions import FORMULA, TESTS, RowTest, row_test, subjects
from engine.custom.definition import ActionRule
from engine.custom.places import Place
from gui.odds.words import percent
from gui.systems.custom.effects import effect_list, item_menu
from gui.systems.custom.inputs import DraftInputs
from gui.widgets.basics import Item, button, card, column, label, row
from gui.widgets.fields import Combo

_SMALL_CHANCE = 0.0995


class OutcomeTable(QWidget):
    def __init__(self, inputs: DraftInputs, place: Place) -> None:
        super().__init__()
        self._inputs, self._place = inputs, place
        self.chances: list[QLabel] = []
        rows = [self._row((*place, number)) for number in range(len(self._rule.outcomes))]
        adder = inputs.keep(place, button("Add an outcome", partial(inputs.change, self._add), icon="add"))
        hint = label("The first that fits decides." if len(rows) > 1 else "", "muted")
        column(*rows, inputs.note(place), row(adder, hint, None), spacing=6, on=self)

    @property
    def _rule(self) -> ActionRule:
        return self._inputs.draft.rules.actions[str(self._place[1])]

    def show_chances(self, chances: dict[int, float] | None) -> None:
        for number, shown in enumerate(self.chances):
            chance = chances.get(number, 0) if chances else 0
            shown.setText(percent(chance, 1 if 0 < chance < _SMALL_CHANCE else 0) if chances else "")

    def _add(self) -> None:
        rule = self._rule
        when = "roll >= 10" if rule.roll != "" and rule.outcomes else ""
        added = self._inputs.draft.append(self._place, {"when": when} if when else {})
        self._inputs.focus_next = (*added, "subject")

    def _row(self, place: Place) -> QWidget:
        inputs, at = self._inputs, (*place, "when")
        test = row_test(self._rule, inputs.draft.value(at))
        if at in inputs.revealed:
            test = RowTest(FORMULA, value=str(inputs.draft.value(at)))
        subject = inputs.keep((*place, "subject"), Combo("When", subjects(self._rule), test.subject).fit())
        compare = Combo("Compared how", TESTS, test.test).fit()
        line: list[Item] = [subject]

        def save(value: str) -> None:
            inputs.draft.set(at, RowTest(subject.value, compare.value, value).written())

        def picked() -> None:
            now = row_test(self._rule, inputs.draft.value(at))
            inputs.revealed.discard(at)
            if subject.value == FORMULA:
                inputs.revealed.add(at)
            else:
                value = now.value if now.compares else "10"
                save(value if compare.value == "between" else value.partition(" to ")[0])

        for combo in (subject, compare):
            combo.activated.connect(lambda _: inputs.change(picked))
        if test.compares:
            hint = "2 to 9" if test.test == "between" else "10"
            line += [
                inputs.keep((*place, "test"), compare),
                inputs.formula(at, "Value", hint, text=test.value, save=save),
            ]
        else:
            compare.setParent(subject)
            compare.hide()
            line.append(
                inputs.formula(at, "Condition", "natural = 20 and margin > 0") if test.subject == FORMULA else None
            )
        if self._rule.roll != "":
            called = inputs.text((*place, "label"), "What the log calls it", "Call it…")
            called.setFixedWidth(14 * called.fontMetrics().averageCharWidth())
            chance = label(role="heading")
            chance.setAccessibleName("Chance")
            chance.setFixedWidth(chance.fontMetrics().horizontalAdvance("0100%"))
            chance.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            self.chances.append(chance)
            line += [called, chance]
        top = row(*line, item_menu(inputs, place, "outcome")[0], spacing=4)
        return card(top, inputs.note(place, 1), row(18, effect_list(inputs, (*place, "do"))), margin=7, spacing=4)
