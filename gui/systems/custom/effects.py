"""The editor's lists of effects."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from app.systems.custom.forms import gauges
from engine.core.events import HP
from engine.custom.places import Place, value_at
from engine.custom.rulebook import Rulebook
from gui.systems.custom.inputs import DraftInputs
from gui.systems.custom.naming import NamePartsDialog
from gui.widgets.basics import Item, button, column, holder, icon_button, label, row
from gui.widgets.fields import Combo

_KINDS = {
    "damage": "Damage", "heal": "Heal", "add-status": "Give a status", "clear-status": "End a status",
    "gain": "Raise", "lose": "Lower", "set": "Set", "use": "Follow up", "choose": "A choice", "offer": "An offer",
    "defeat": "Put out", "roll-again": "Roll again", "act-again": "Act again", "note": "Log a note",
}  # fmt: skip
_WHOM = {"target": "Target", "self": "You", "allies": "Your side", "enemies": "All enemies", "everyone": "Everyone"}
_DECIDES = {"use": "will use", "choose": "must pick one", "offer": "may pick one"}
_NEW = "+"
_FOLLOW_UP = ("actions", "A new follow-up", "Counter", {"timing": "follow-up", "outcomes": [{}]})
_POOL = ("sheet", "A new pool", "Mana", {"kind": "pool", "formula": 10})
_MADE_HERE: dict[str, tuple[str, str, str, dict[str, Any]]] = {
    "add-status": ("statuses", "A new status", "Stunned", {"turns": 1}),
    **dict.fromkeys(("gain", "lose", "set"), _POOL),
    **dict.fromkeys(("use", "choose", "offer"), _FOLLOW_UP),
}
"""What an effect of each kind may need and not find: its family, a title, an example, and how it starts."""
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
    if kind in _DECIDES:
        line.append(label(_DECIDES[kind], "muted"))
    if kind in ("gain", "lose", "set", "add-status", "clear-status", "use"):
        line.append(_what(inputs, place, things))
    if kind in _AMOUNTS:
        line.append(inputs.formula((*place, "amount"), "How much", "2; or 1-3; or d6 + Strength"))
    elif kind == "note":
        line.append(inputs.text((*place, "text"), "Note", "What the log should say"))
    else:
        line.append(None)
    extras = {"when": ("Only if", "target's HP <= 3")}
    if kind == "add-status":
        extras |= {"turns": ("For how many turns", "The status’s own"), "amount": ("Its amount", "The status’s own")}
    elif kind in _HANDED_ON:
        extras["amount"] = ("Pass on an amount", "The follow-up reads it as: amount")
    below: list[Item] = []
    if kind in ("choose", "offer"):
        line.insert(-1, button("A new follow-up…", partial(_make, inputs, place), icon="add", role="quiet"))
        below.append(inputs.many((*place, "among"), things))
    more, menu = item_menu(inputs, place, "effect")
    for key, (title, hint) in extras.items():
        if (*place, key) in inputs.revealed or not draft.is_usual((*place, key)):
            below.append(row(16, label(title, "muted"), inputs.formula((*place, key), title, hint)))
        else:
            menu.addAction(f"{title}…", partial(inputs.reveal, (*place, key)))
    if kind == "damage" and book.has_armour:
        line.append(inputs.flag((*place, "pierces"), "Ignore armour"))
    return holder(column(row(*line, more, spacing=4), *below, inputs.note(place, 1), spacing=3))


def _what(inputs: DraftInputs, place: Place, things: dict[str, str]) -> Combo:
    at, made = (*place, "what"), _MADE_HERE.get(inputs.draft.value((*place, "kind")))
    value = inputs.draft.value(at)
    picks = ({} if value in things else {value: "Pick one"}) | things | ({_NEW: f"{made[1]}…"} if made else {})
    combo = inputs.keep(at, Combo("What", picks, value))

    def picked() -> None:
        if combo.value == _NEW:
            combo.value = value
            _make(inputs, place)
        else:
            inputs.change(partial(inputs.draft.set, at, combo.value))

    combo.activated.connect(picked)
    return combo


def _make(inputs: DraftInputs, place: Place) -> None:
    """Add the part that an effect needs, without leaving the effect."""
    draft, kind = inputs.draft, inputs.draft.value((*place, "kind"))
    family, title, example, start = _MADE_HERE[kind]

    def add(names: list[str]) -> None:
        before = set(draft.tables.get(family, ()))
        draft.add((family,), names, start)
        added = [key for key in draft.tables[family] if key not in before]
        if kind in ("choose", "offer"):
            draft.set((*place, "among"), [*draft.value((*place, "among")), *added])
        else:
            draft.set((*place, "what"), added[0])
        inputs.focus_next = (*place, "kind")
        inputs.edited.emit(True)

    NamePartsDialog(inputs.ctx.window, title, example, add).open()


def item_menu(inputs: DraftInputs, place: Place, noun: str) -> tuple[QToolButton, QMenu]:
    more = inputs.keep((*place, "more"), icon_button("more", f"More for this {noun}"))
    menu = QMenu(more)
    menu.addAction("Move up", partial(inputs.change, partial(inputs.draft.move, place, -1)))
    menu.addAction("Move down", partial(inputs.change, partial(inputs.draft.move, place, 1)))
    menu.addAction(f"Remove this {noun}", partial(inputs.change, partial(inputs.draft.remove, place)))
    menu.addSeparator()
    more.setMenu(menu)
    return more, menu
