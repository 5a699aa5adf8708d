"""A guild's rulebook, written from its definition."""

from collections.abc import Iterator

from engine.core.views import Section
from engine.custom.definition import ActionRule, SheetPart, ordered
from engine.custom.places import Place
from engine.custom.rulebook import Rulebook
from engine.custom.sentences import (
    condition_text,
    effects_text,
    listed,
    roll_sentence,
    row_sentence,
    rows_as_told,
    sentence,
    shown,
    status_sentence,
    terms_text,
    trigger_sentence,
)
from engine.custom.sheets import entry_text

_MOST_ENTRIES_TOLD = 5
_ORDERS = {
    "initiative": "Everyone rolls {} for initiative, and they take turns from the highest down. Ties roll again.",
    "each-round": "Everyone rolls {} for initiative at each round, and they act from the highest down.",
    "listed": "Fighters take turns in the order of the line-up.",
    "sides": "The sides take turns, the players first. The members of a side act in any order.",
    "together": "Everyone acts once a round, in any order, and all damage lands as the round ends.",
}


def reference(book: Rulebook) -> list[Section]:
    definition = book.definition
    sections = [Section("About", definition.about)] if definition.about else []
    sections.append(Section("A fight", f"{health_text(book)} {turns_text(book)}".strip()))
    if book.settings:
        rows = tuple((each.label, setting_text(book, key)) for key, each in book.settings.items())
        sections.append(Section("Agreed before a fight", columns=("Setting", "Rule"), rows=rows))
    if rows := tuple((part.label, part_text(book, part)) for part in book.sheet.values() if not part.entries):
        sections.append(Section("Numbers", columns=("Name", "Rule"), rows=rows, group="The sheet"))
    for part in book.lists.values():
        rows = tuple((entry.label, entry_text(book, entry)) for entry in ordered(part.entries).values())
        sections.append(
            Section(part.label, part_text(book, part), columns=("Pick", "Gives"), rows=rows, group="The sheet")
        )
    if any(part.kind == "number" for part in book.sheet.values()):
        sections.append(Section("Checks", checks_text(book), group="The sheet"))
    sections += [_action(book, rule) for rule in book.actions.values()]
    for status in book.statuses.values():
        sections.append(Section(status.label, _after(status.text, status_sentence(book, status)), group="Statuses"))
    for trigger in ordered(definition.triggers).values():
        text = _after(trigger.text, trigger_sentence(book, trigger))
        sections.append(Section(trigger.label, text, group="Other rules"))
    return sections


def rule_text(book: Rulebook, place: Place) -> str:
    """The part at that place, in words."""
    family, key = (*map(str, place), "", "")[:2]
    if family == "actions":
        rule = book.actions[key]
        rows = [row_sentence(book, row, first=not number) for number, row in enumerate(rows_as_told(rule))]
        return "\n".join(filter(None, [_after(terms_text(book, rule), roll_sentence(book, rule)), *rows]))
    if family == "sheet":
        part = book.sheet[key]
        entries = [
            f"{entry.label}: {text}" for entry in ordered(part.entries).values() if (text := entry_text(book, entry))
        ]
        return "\n".join([part_text(book, part), *entries[:_MOST_ENTRIES_TOLD]])
    if family == "statuses":
        return status_sentence(book, book.statuses[key])
    if family == "triggers":
        return trigger_sentence(book, book.definition.triggers[key])
    if family == "settings":
        return setting_text(book, key)
    return {"health": health_text, "checks": checks_text}.get(family, turns_text)(book)


def _after(*texts: str) -> str:
    return " ".join(filter(None, texts))


def _action(book: Rulebook, rule: ActionRule) -> Section:
    text = _after(rule.text, terms_text(book, rule), roll_sentence(book, rule))
    outcomes = rows_as_told(rule)
    if len(outcomes) == 1 and outcomes[0].when == "":
        return Section(rule.label, _after(text, sentence(effects_text(book, outcomes[0].do))), group="Actions")
    rows = tuple(
        (sentence(condition_text(book, row.when))[:-1], row.label, sentence(effects_text(book, row.do)))
        for row in outcomes
    )
    text = _after(text, "The first row that fits decides." if rows else "")
    return Section(
        rule.label, text, columns=("When", "Outcome", "What happens") if rows else (), rows=rows, group="Actions"
    )


def health_text(book: Rulebook) -> str:
    health = book.health
    if not book.has_health:
        return "There are no hit points."
    most = shown(health.most)
    has = f"{most} {health.label}" if most.isdecimal() else f"{health.label} equal to {most}"
    parts = [f"a fighter has {has}, and is out at 0"]
    if health.enemies != "":
        parts.append(f"an enemy has {shown(health.enemies)}, unless the DM gives a number")
    if health.soak != "":
        least = f", but not below {health.least_damage}" if health.least_damage else ""
        parts.append(f"each blow is reduced by {shown(health.soak)}{least}")
    if health.revives:
        parts.append("someone who is out can be healed back")
    return " ".join(map(sentence, parts))


def turns_text(book: Rulebook) -> str:
    turns = book.turns
    parts = ["a party faces the DM’s enemies"] if turns.party else []
    parts.append(_ORDERS[turns.order].format(shown(turns.initiative)))
    if str(turns.actions) != "1":
        parts.append(f"a turn has {shown(turns.actions)} actions")
    if turns.out_when != "":
        parts.append(f"a fighter is out when {condition_text(book, turns.out_when)}")
    if turns.wins_when != "":
        parts.append(f"a side wins as soon as, for one of its fighters, {condition_text(book, turns.wins_when)}")
    if book.has_health or turns.wins_when == "":
        parts.append("the last side standing wins")
    return " ".join(map(sentence, parts))


def checks_text(book: Rulebook) -> str:
    checks = book.definition.checks
    passes = "" if checks.passes == "" else f" It passes if {condition_text(book, checks.passes)}."
    return f"For a check on a stat or skill, roll {shown(checks.roll)}.{passes}"


def setting_text(book: Rulebook, key: str) -> str:
    setting = book.settings[key]
    if setting.kind == "flag":
        return _after(setting.text, f"Usually {'on' if setting.default else 'off'}.")
    return _after(setting.text, f"From {setting.least} to {setting.most}, and usually {setting.default}.")


def part_text(book: Rulebook, part: SheetPart) -> str:
    role = [] if part.only == "everyone" else [f"for {part.only} only"]
    return _after(part.text, *map(sentence, [*_part_rules(book, part), *role]))


def _derived_text(book: Rulebook, part: SheetPart) -> str:
    if part.formula != "":
        return f"it is {shown(part.formula)}"
    key = next(key for key, each in book.sheet.items() if each is part)
    givers = [each.label for each in book.lists.values() if any(key in entry.gives for entry in each.entries.values())]
    givers += [status.label for status in book.statuses.values() if key in status.gives]
    return f"it comes from {listed(givers)}" if givers else "it is whatever picks and statuses give"


def _part_rules(book: Rulebook, part: SheetPart) -> Iterator[str]:
    formula = shown(part.formula)
    if part.kind == "number":
        yield f"a number from {part.least} to {part.most}{', which the DM awards' if part.awarded else ''}"
        if part.rolled:
            yield f"a new character rolls {shown(part.rolled)} for it"
    elif part.kind == "derived":
        yield _derived_text(book, part)
    elif part.kind == "budget":
        price = "" if part.price == "" else f", where a value costs {shown(part.price)}"
        yield f"share {formula or 0} points among {listed(map(book.label_of, part.among)) or 'nothing yet'}{price}"
    elif part.kind == "pool":
        start = "full" if part.start == "" and formula else f"at {shown(part.start) or 0}"
        yield f"a pool{f' of {formula}' if formula else ''}, which starts {start}"
        if part.regain != "":
            yield f"{shown(part.regain)} comes back as each of your turns begins"
        if part.absorbs:
            yield f"damage comes off it before {book.health.label}"
        if part.carries:
            yield "it is not refilled between the fights of a mission"
    elif part.kind == "traits":
        yield f"pick up to {formula}" if formula else "pick any"
    else:
        plain = {"list": "pick one", "flag": "yes or no", "dice": "dice, such as d8 + 1", "text": "words"}
        yield plain.get(part.kind, "a count that lasts for one action")
