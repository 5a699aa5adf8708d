"""The editor's lists of effects, and the outcome table that holds them."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QMenu, QToolButton, QWidget

from app.systems.custom.conditions import FORMULA, TESTS, RowTest, row_test, subjects
from app.systems.custom.forms import gauges
from engine.core.events import HP
from engine.custom.definition import ActionRule
from engine.custom.places import Place, value_at
from engine.custom.rulebook import Rulebook
from gui.systems.custom.inputs import DraftInputs
from gui.widgets.basics import Item, button, card, column, holder, icon_button, label, row
from gui.widgets.fields import Combo

_KINDS = {
    "damage": "Damage", "heal": "Heal", "add-status": "Give a status", "clear-status": "End a status",
    "gain": "Raise", "lose": "Lower", "set": "Set", "use": "Follow up", "choose": "A choice", "offer": "An offer",
    "defeat": "Put out", "roll-again": "Roll again", "act-again": "Act again", "note": "Log a note",
}  # fmt: skip
_WHOM = {"target": "Target", "self": "You", "allies": "Your side", "enemies": "All enemies", "everyone": "Everyone"}
_AMOUNTS = ("damage", "heal", "gain", "lose", "set")
_HANDED_ON = ("use", "choose", "offer")


def _things(book: Rulebook, kind: str) -> dict[str, str]:
    """What an effect of that kind can be about."""
    if kind in ("gain", "lose", "set"):
        tallies = {key: part.label for key, part in book.sheet.items() if part.kind == "tally"}
        pools = {key: text for key, text in gauges(book).items() if key != HP}
        health = {"": book.health.label} if book.has_health else {}
        return pools | tallies | {key: each.label for key, each in book.settings.items()} | health
    if kind in ("add-status", "clear-status"):
        statuses = {key: each.label for key, each in book.statuses.items()}
        return statuses | {"": "All harmful ones"} if kind == "clear-status" else statuses
    if kind not in _HANDED_ON:
        return {}
    follow_ups_first = sorted(book.actions.items(), key=lambda item: item[1].timing != "follow-up")
    return {key: rule.label for key, rule in follow_ups_first if rule.timing not in ("defence", "reroll")}


def _fresh(book: Rulebook, kind: str, old: dict[str, Any]) -> dict[str, Any]:
    """An effect of that kind that already works, keeping what it can of the old one."""
    effect = {key: old[key] for key in ("who", "when") if key in old} | {"kind": kind}
    if kind in _AMOUNTS:
        effect["amount"] = old.get("amount", 1)
    if kind not in ("choose", "offer") and (what := next(iter(_things(book, kind)), "")):
        effect["what"] = what
    return effect


def effect_list(inputs: DraftInputs, place: Place) -> QWidget:
    draft = inputs.draft

    def add() -> None:
        usual = {"who": "self"} if place[0] != "actions" else {}
        kind = "damage" if draft.rules.has_health else "gain"
        inputs.focus_next = (*draft.append(place, _fresh(draft.rules, kind, usual)), "kind")

    lines = [_effect(inputs, (*place, number)) for number in range(len(draft.value(place)))]
    adder = inputs.keep(place, button("Effect", partial(inputs.change, add), icon="add", role="quiet"))
    adder.setAccessibleName("Add an effect")
    return holder(column(*lines, row(adder, None), spacing=3))


def _effect(inputs: DraftInputs, place: Place) -> QWidget:
    draft, book = inputs.draft, inputs.draft.rules
    kind = draft.value((*place, "kind"))
    kinds = inputs.keep((*place, "kind"), Combo("Effect", _KINDS, kind).fit())
    kinds.activated.connect(
        lambda _: inputs.change(lambda: draft.replace(place, _fresh(book, kinds.value, value_at(draft.tables, place))))
    )
    line: list[Item] = [kinds]
    things = _things(book, kind)
    if kind not in ("roll-again", "act-again", "note") and draft.value((*place, "what")) not in book.settings:
        line.append(inputs.choice((*place, "who"), "Who", _WHOM).fit())
    if kind in ("gain", "lose", "set", "add-status", "clear-status", "use"):
        unset = {} if draft.value((*place, "what")) in things else {"": "Pick one" if things else "Add one first"}
        line.append(inputs.choice((*place, "what"), "What", unset | things))
    if kind in _AMOUNTS:
        line.append(inputs.formula((*place, "amount"), "How much", "2; or d6 + Strength"))
    elif kind == "note":
        line.append(inputs.text((*place, "text"), "Note", "What the log should say"))
    else:
        line.append(None)
    extras = {"when": ("Only if", "target's HP <= 3")}
    if kind == "add-status":
        extras |= {"turns": ("For how many turns", "The status’s own"), "amount": ("Its amount", "The status’s own")}
    elif kind in _HANDED_ON:
        extras["amount"] = ("Pass on an amount", "The follow-up reads it as: amount")
    below: list[Item] = [inputs.many((*place, "among"), things)] if kind in ("choose", "offer") else []
    more, menu = _menu(inputs, place, "effect")
    for key, (title, hint) in extras.items():
        if (*place, key) in inputs.revealed or not draft.is_usual((*place, key)):
            below.append(row(16, label(title, "muted"), inputs.formula((*place, key), title, hint)))
        else:
            menu.addAction(f"{title}…", partial(inputs.reveal, (*place, key)))
    if kind == "damage" and book.health.soak != "":
        line.append(inputs.flag((*place, "pierces"), "Ignore armour"))
    return holder(column(row(*line, more, spacing=4), *below, inputs.note(place, 1), spacing=3))


def _menu(inputs: DraftInputs, place: Place, noun: str) -> tuple[QToolButton, QMenu]:
    more = inputs.keep((*place, "more"), icon_button("more", f"More for this {noun}"))
    menu = QMenu(more)
    menu.addAction("Move up", partial(inputs.change, partial(inputs.draft.move, place, -1)))
    menu.addAction("Move down", partial(inputs.change, partial(inputs.draft.move, place, 1)))
    menu.addAction(f"Remove this {noun}", partial(inputs.change, partial(inputs.draft.remove, place)))
    menu.addSeparator()
    more.setMenu(menu)
    return more, menu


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
            chance = chances.get(number, 0) if chances else None
            shown.setText("" if chance is None else f"{chance:.1%}" if 0 < chance < 0.0995 else f"{chance:.0%}")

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
        top = row(*line, _menu(inputs, place, "outcome")[0], spacing=4)
        return card(top, inputs.note(place, 1), row(18, effect_list(inputs, (*place, "do"))), margin=7, spacing=4)
