"""What the editor asks about each part of a system, in the user's words. Only the fields that matter are shown."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from app.systems.custom.draft import SystemDraft
from engine.core.events import HP
from engine.custom.definition import ActionRule, SheetPart, StatusRule, ordered
from engine.custom.places import Place, place_text
from engine.custom.rulebook import Rulebook
from engine.custom.sentences import AIMS, OCCASIONS
from engine.custom.vocabulary import NUMERIC

Input = Literal[
    "name", "text", "notes", "formula", "number", "flag", "choice", "many", "amounts", "effects", "outcomes", "entries"
]


class Asked(NamedTuple):
    key: str
    label: str
    input: Input = "formula"
    hint: str = ""
    """An example, shown while the field is empty."""
    picks: Mapping[str, str] = {}
    extra: bool = False
    """Offered as a button until it is wanted."""


ROLES = {"everyone": "Everyone", "players": "Players only", "enemies": "The DM’s enemies only"}
_ORDERS = {
    "initiative": "Roll initiative once",
    "each-round": "Roll initiative every round",
    "listed": "Take turns, as lined up",
    "sides": "Side by side, players first",
    "together": "All at once: damage lands as the round ends",
}
_TIMINGS = {
    "turn": "On your turn",
    "free": "On your turn, without ending it",
    "follow-up": "Only when another rule calls for it",
    "defence": "As a defence, picked before the roll",
    "reroll": "After your roll, to roll again",
    "when-hit": "In place of damage to you",
    "ally-hit": "In place of damage to an ally",
}
_NAME = Asked("label", "Name", "name")
_TEXT = Asked("text", "Description", "text", "In your guild’s own words", extra=True)
_CHARGES_LAST = Asked("charges-last", "They last for", "choice", picks={"fight": "A fight", "mission": "A mission"})
_ONLY = Asked("only", "Who has it", "choice", picks=ROLES, extra=True)


def form_of(draft: SystemDraft, place: Place) -> list[Asked]:
    """With any formula that no longer matters but has a flaw, which could otherwise not be put right."""
    asked = {each.key: each for each in _fields(draft.rules, place)}
    for flaw in draft.flaws:
        if flaw.place[:-1] == place and flaw.place in draft.spots:
            key = str(flaw.place[-1])
            asked.setdefault(key, Asked(key, place_text({}, (key,))))
    return list(asked.values())


def _fields(book: Rulebook, place: Place) -> list[Asked]:
    family = place[0] if place else ""
    if len(place) == 2:
        key = str(place[1])
        if family == "sheet":
            return [_NAME, *_sheet_part(book, book.sheet[key]), _TEXT]
        if family == "actions":
            return [_NAME, *_action(book, book.actions[key])]
        if family == "statuses":
            return [_NAME, *_status(book, book.statuses[key]), _TEXT]
        return [_NAME, *(_setting(book, key) if family == "settings" else _TRIGGER), _TEXT]
    if family == "health":
        return _health(book)
    if family == "turns":
        return _turns(book)
    if family == "checks":
        return [
            Asked("roll", "Roll", hint="d20 + stat"),
            Asked("passes", "It passes if", hint="roll >= difficulty"),
        ]
    abilities = [Asked("most-abilities", "Abilities each", hint="Any number; or 2 + Level")] if book.learned else []
    return [Asked("name", "Name", "text"), Asked("about", "About", "notes"), *abilities]


def gauges(book: Rulebook) -> dict[str, str]:
    health = {HP: book.health.label} if book.has_health else {}
    return health | {key: pool.label for key, pool in book.pools.items()}


def receivers(book: Rulebook) -> dict[str, str]:
    """What a pick or a status can add to."""
    return {key: part.label for key, part in book.sheet.items() if part.kind in NUMERIC} | gauges(book)


def _health(book: Rulebook) -> list[Asked]:
    return [
        Asked("label", "It is called", "name"),
        Asked("most", "A fighter has", hint="Empty for no hit points; or 10 + Stamina"),
        Asked("soak", "Each blow is reduced by", hint="Nothing; or Armour"),
        *([Asked("least-damage", "But never below", "number")] if book.has_armour else []),
        Asked("revives", "Someone at 0 can be healed back into the fight", "flag"),
        Asked("enemies", "An enemy has", hint="The same", extra=True),
    ]


def _turns(book: Rulebook) -> list[Asked]:
    rolled = book.turns.order in ("initiative", "each-round")
    return [
        Asked("order", "Order", "choice", picks=_ORDERS),
        *([Asked("initiative", "Initiative", hint="d20 + Speed")] if rolled else []),
        Asked("actions", "Actions in a turn", hint="1"),
        Asked("party", "Every fight is a party against the DM’s enemies", "flag"),
        Asked("may-pass", "A fighter may pass", "flag"),
        Asked("wins-when", "A side also wins when", hint="Never; or Points >= 3"),
        Asked("out-when", "A fighter is also out when", hint="Never; or Morale = 0"),
    ]


def _sheet_part(book: Rulebook, part: SheetPart) -> list[Asked]:
    numbers = {key: each.label for key, each in book.sheet.items() if each.kind == "number"}
    entries = {"": "Nothing"} | {key: entry.label for key, entry in ordered(part.entries).items()}
    picks = Asked("entries", "Entries", "entries", picks=receivers(book))
    asked: Mapping[str, list[Asked]] = {
        "number": [
            Asked("default", "Starts at", "number"),
            Asked("least", "Lowest", "number"),
            Asked("most", "Highest", "number"),
            Asked("rolled", "A new character rolls", "text", "Nothing; or d6 + 6; or 4d6dl1"),
            Asked("awarded", "The DM awards it, like experience", "flag"),
        ],
        "list": [picks, Asked("default", "Starts as", "choice", picks=entries)],
        "traits": [picks, Asked("formula", "Pick at most", hint="Any number; or 1 + Level")],
        "dice": [Asked("default", "Starts as", "text", "d6")],
        "derived": [Asked("formula", "Worked out as", hint="10 + Agility; or empty, if lists give it")],
        "pool": [
            Asked("formula", "Holds at most", hint="No limit; or 5 + Wits"),
            Asked("start", "Starts a fight at", hint="Full"),
            Asked("regain", "Regained each turn", hint="Nothing"),
            Asked("absorbs", f"Damage comes off it before {book.health.label}", "flag"),
            Asked("carries", "It is not refilled between a mission’s fights", "flag"),
        ],
        "budget": [
            Asked("formula", "Points to share", hint="10; or 8 + Level"),
            Asked("among", "Among", "many", picks=numbers),
            Asked("price", "A value costs", hint="One point each; or bands(value, 1: 1, 2: 3, 3: 6)"),
        ],
    }
    heading = Asked("group", "Heading on the sheet", "text", "Skills", extra=True)
    return [*asked.get(part.kind, []), *([] if part.kind == "tally" else [heading, _ONLY])]


def _action(book: Rulebook, rule: ActionRule) -> list[Asked]:
    own_turn = rule.timing in ("turn", "free")
    asked = [Asked("timing", "When", "choice", picks=_TIMINGS)]
    if own_turn or rule.picks_target:
        asked.append(Asked("aim", "Aimed at", "choice", picks={key: text.capitalize() for key, text in AIMS.items()}))
    limits = [
        Asked("cost", "Cost", "amounts", picks=gauges(book), extra=True),
        Asked("charges", "Limited uses", hint="1", extra=True),
        *([_CHARGES_LAST] if rule.charges != "" else []),
        Asked("cooldown", "Turns to wait", hint="2", extra=True),
        Asked("learned", "It must be learned", "flag", extra=True),
        _ONLY,
        Asked("has", "Only for those with", hint="Class is Mage; or Level >= 3", extra=True),
        Asked("requires", "Only while", hint="HP <= 5; or not Disarmed", extra=True),
    ]
    if rule.timing == "defence":
        return [*asked, Asked("roll", "Roll", hint="d20 + Agility"), *limits, _TEXT]
    if rule.timing == "reroll":
        keeps = {"new": "The new roll", "higher": "The higher", "lower": "The lower"}
        return [*asked, Asked("keeps", "Keep", "choice", picks=keeps), *limits, _TEXT]
    asked += [*_rolling(book, rule), *limits, Asked("times", "Several times", hint="2", extra=True)]
    if rule.roll != "":
        asked.append(
            Asked("rolled-by", "Who rolls", "choice", picks={"self": "You", "target": "The target"}, extra=True)
        )
    if str(rule.times) != "1" and rule.roll != "":
        asked.append(Asked("one-defence", "One defence stands against them all", "flag"))
    if not own_turn:
        asked.append(Asked("picks-target", "Its user picks a new target", "flag", extra=True))
    elif rule.aim not in ("self", "all-enemies", "all-allies"):
        asked.append(Asked("targets", "Several targets", hint="Up to how many", extra=True))
    if own_turn and (str(rule.targets) != "1" or rule.aim in ("all-enemies", "all-allies")):
        asked.append(Asked("splits", "The targets share the amount", "flag"))
    if own_turn:
        asked.append(Asked("asks", "Player picks a level or amount", "text", "Its name: Spell level", extra=True))
        asked += (
            [Asked("least", "Amount, from", hint="1"), Asked("most", "Amount, up to", hint="3")] if rule.asks else []
        )
        asked.append(Asked("mutual", "It uses up the target’s turn too", "flag", extra=True))
    return [*asked, _TEXT, Asked("outcomes", "Outcomes", "outcomes")]


def _rolling(book: Rulebook, rule: ActionRule) -> list[Asked]:
    theirs = rule.rolled_by == "target"
    asked = [Asked("roll", "The target rolls" if theirs else "You roll", hint="Nothing; or d20 + Strength")]
    if rule.roll == "" and rule.against == "":
        return asked
    whose = "your" if theirs else "the target’s"
    asked.append(Asked("against", f"Against {whose}", hint="Nothing; or d20 + Agility; or 12"))
    if defences := {key: each.label for key, each in book.actions.items() if each.timing == "defence"}:
        asked.append(Asked("defences", "Or a defence they pick", "many", picks=defences))
    return asked


def _status(book: Rulebook, status: StatusRule) -> list[Asked]:
    counted = {
        "turn-end": "As its bearer’s turn ends",
        "turn-start": "As its bearer’s turn begins",
        "giver-start": "As its giver’s turn begins",
    }
    rolls = {"none": "No rolls", "both": "All rolls", "attack": "Attacks", "defence": "Defences"}
    edges = {"none": "Neither", "advantage": "Advantage", "disadvantage": "Disadvantage"}
    on_rolls = status.on != "none"
    ends = status.counted == "turn-end"
    return [
        Asked("harmful", "It is harmful", "flag"),
        Asked("turns", "Lasts, in turns", hint="Until cleared; or 2; or d3"),
        Asked("counted", "A turn is counted", "choice", picks=counted, extra=True),
        Asked("on", "It changes", "choice", picks=rolls),
        Asked("amount", "By" if on_rolls else "Its amount", hint="2; or -2", extra=not on_rolls),
        Asked("edge", "Roll twice", "choice", picks=edges, extra=not on_rolls),
        Asked("rolls", "Lasts, in rolls", hint="Any number; or 1", extra=not on_rolls),
        Asked("skips-turn", "Its bearer loses their turns", "flag"),
        Asked("soak", "Each blow is reduced by", hint="1; or amount / 2, for half of it", extra=True),
        Asked("gives", "Adds to the sheet", "amounts", picks=receivers(book), extra=True),
        Asked("stacks", "Its amount stacks", "flag", extra=True),
        Asked("guarded", "Its giver takes the bearer’s damage", "flag", extra=True),
        Asked("each-turn", "Each turn", "effects"),
        *([Asked("at-end", "When it runs out", "effects", extra=True)] if ends else []),
    ]


_TRIGGER = [
    Asked("on", "When", "choice", picks=OCCASIONS),
    _ONLY._replace(label="For", extra=False),
    Asked("when", "Only if", hint="Always; or HP <= 3"),
    Asked("do", "What happens", "effects"),
]


def _setting(book: Rulebook, key: str) -> list[Asked]:
    if book.settings[key].kind == "flag":
        return [Asked("default", "Usually on", "flag")]
    return [
        Asked("default", "Usually", "number"),
        Asked("least", "Lowest", "number"),
        Asked("most", "Highest", "number"),
    ]
