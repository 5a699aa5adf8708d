"""A sheet under a guild's own rules, as it is printed and as the roster shows it."""

from functools import lru_cache
from itertools import groupby

from engine.core.formula import Formula, no_names
from engine.core.requests import Check
from engine.core.rolling import plain_check
from engine.core.views import Fact, Section, SheetEntry, turn_summary
from engine.custom.definition import Consequence
from engine.custom.listing import ON_ROSTER, column_id
from engine.custom.places import pieces
from engine.custom.readiness import cost_text, has_action
from engine.custom.reference import turns_text
from engine.custom.rulebook import Rulebook
from engine.custom.sentences import action_sentence
from engine.custom.sheets import budget
from engine.custom.stage import itemised
from engine.custom.viewpoint import Viewpoint, picked_in
from engine.custom.vocabulary import NUMERIC

_MOST_BOXES = 60


def value_text(view: Viewpoint, key: str) -> str:
    part, sheet = view.book.sheet[key], view.me.sheet
    if key in view.book.lists:
        return ", ".join(entry.label for entry in picked_in(part, key, sheet).values())
    if part.kind == "text":
        return str(sheet.values.get(key) or part.default)
    if part.kind == "budget":
        return "{} of {}".format(*budget(view, part))
    value = view.part(key)
    if part.kind == "flag":
        return "Yes" if value.value(no_names) else "No"
    if value.has_dice:
        return _dice_text(value)
    total = value.value(no_names)
    return f"{total} ({itemised(value)})" if len(value.terms()) > 1 else str(total)


def _dice_text(value: Formula) -> str:
    check = plain_check(value, Check("", ""))
    return check.instruction().replace(", +", " + ").replace(", −", " − ") if check else itemised(value)


def sheet_sections(view: Viewpoint) -> list[Section]:
    book, me = view.book, view.me
    gauges = [(book.health.label, me.max_hp)] if book.has_health else []
    gauges += [(pool.label, pool.maximum or pool.value) for pool in me.pools if pool.maximum or pool.value]
    sections = [
        Section(
            "In a fight",
            facts=tuple((label, str(most)) for label, most in gauges),
            boxes=tuple((label, most) for label, most in gauges if most <= _MOST_BOXES),
        )
    ]
    shown = [
        (part.group or "Sheet", part.label, value_text(view, key))
        for key, part in book.sheet.items()
        if part.kind not in ("pool", "tally") and (part.only != "enemies" or key in me.sheet.values)
    ]
    groups = list(dict.fromkeys(group for group, _, _ in shown))
    for group, lines in groupby(sorted(shown, key=lambda line: groups.index(line[0])), key=lambda line: line[0]):
        sections.append(Section(group, facts=tuple((label, text) for _, label, text in lines)))
    entries = tuple(
        SheetEntry(rule.label, _tag(view.knowing(amount=view.number(rule.least)), key), action_sentence(book, rule))
        for key, rule in book.actions.items()
        if (rule.timing != "follow-up" or key in _chosen_among(book)) and has_action(view, key)
    )
    sections += [Section("Actions", entries=entries), turn_summary(SheetEntry("Turns", text=turns_text(book)))]
    return [section for section in sections if section.facts or section.entries]


@lru_cache(maxsize=16)
def _chosen_among(book: Rulebook) -> frozenset[str]:
    """The follow-ups that a player must decide on, and so needs to have at hand."""
    effects = (piece for _, piece in pieces(book.definition) if isinstance(piece, Consequence))
    return frozenset(key for effect in effects for key in effect.among)


def _tag(view: Viewpoint, key: str) -> str:
    """`d20 + 3 · 2 Mana`"""
    rule = view.book.actions[key]
    formula = view.bound(rule.roll)
    roll = _dice_text(formula) if formula.has_dice and rule.rolled_by == "self" else ""
    return " · ".join(filter(None, [roll, cost_text(view, key)]))


def roster_facts(view: Viewpoint) -> dict[str, Fact]:
    book, facts = view.book, {}
    for key, part in book.sheet.items():
        if part.kind in ON_ROSTER:
            value = view.part(key) if part.kind in NUMERIC else None
            number = value.value(no_names) if value and not value.has_dice else None
            fact = Fact(value_text(view, key)) if number is None else Fact(str(number), number)
            facts[column_id(book.definition.id, key)] = fact
    return facts
