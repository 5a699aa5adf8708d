"""The public format of a guild's own system. Parts are keyed by stable ids; only outcomes and effects are lists."""

from collections.abc import Mapping
from typing import Literal, TypeAlias, TypeVar

from engine.core.data import Data

Written: TypeAlias = int | str
"""A formula, or the number that is all of it. Empty means none."""
Role = Literal["everyone", "players", "enemies"]
ConsequenceKind = Literal[
    "damage", "heal", "lose", "gain", "set", "add-status", "clear-status", "defeat",
    "use", "choose", "offer", "roll-again", "act-again", "note",
]  # fmt: skip
Whom = Literal["target", "self", "allies", "enemies", "everyone"]
SheetKind = Literal["number", "list", "traits", "flag", "dice", "text", "derived", "pool", "budget", "tally"]
Timing = Literal["turn", "free", "follow-up", "defence", "reroll", "when-hit", "ally-hit"]
Aim = Literal["enemy", "ally", "other-ally", "anyone", "self", "all-enemies", "all-allies"]
Occasion = Literal["fight-start", "round-start", "round-end", "turn-start", "turn-end", "hurt", "falls"]


class Piece(Data, frozen=True, kw_only=True, omit_defaults=True):
    """Any table of the format."""


class NamedPiece(Piece, frozen=True, kw_only=True):
    label: str
    text: str = ""
    order: int = 0
    """Its place among its kind. A file has no need of it: there, parts stand in their order."""


class Consequence(Piece, frozen=True, kw_only=True):
    kind: ConsequenceKind
    who: Whom = "target"
    amount: Written = ""
    what: str = ""
    """The id of a pool, a tally, a setting, a status or an action. For a pool, empty means health."""
    among: tuple[str, ...] = ()
    turns: Written = ""
    pierces: bool = False
    when: Written = ""
    text: str = ""


class OutcomeRow(Piece, frozen=True, kw_only=True):
    label: str = ""
    when: Written = ""
    do: tuple[Consequence, ...] = ()


class ListEntry(NamedPiece, frozen=True, kw_only=True):
    gives: Mapping[str, Written] = {}
    """What it adds, by the id of a part of the sheet, or `hp`."""


class SheetPart(NamedPiece, frozen=True, kw_only=True):
    kind: SheetKind = "number"
    group: str = ""
    only: Role = "everyone"
    default: Written = ""
    least: int = 0
    most: int = 99
    awarded: bool = False
    rolled: str = ""
    """The dice that a new character rolls for a number."""
    formula: Written = ""
    """A derived value; a pool's maximum; a budget's points; how many traits may be picked."""
    start: Written = ""
    regain: Written = ""
    absorbs: bool = False
    carries: bool = False
    among: tuple[str, ...] = ()
    price: Written = ""
    entries: Mapping[str, ListEntry] = {}


class ActionRule(NamedPiece, frozen=True, kw_only=True):
    timing: Timing = "turn"
    only: Role = "everyone"
    learned: bool = False
    has: Written = ""
    requires: Written = ""
    cost: Mapping[str, Written] = {}
    charges: Written = ""
    charges_last: Literal["fight", "mission"] = "fight"
    cooldown: Written = ""
    asks: str = ""
    """What the `amount` that the player picks is called."""
    least: Written = 1
    most: Written = 1
    aim: Aim = "enemy"
    targets: Written = 1
    splits: bool = False
    picks_target: bool = False
    times: Written = 1
    mutual: bool = False
    rolled_by: Literal["self", "target"] = "self"
    roll: Written = ""
    against: Written = ""
    one_defence: bool = False
    defences: tuple[str, ...] = ()
    keeps: Literal["new", "higher", "lower"] = "new"
    outcomes: tuple[OutcomeRow, ...] = ()


class StatusRule(NamedPiece, frozen=True, kw_only=True):
    harmful: bool = False
    turns: Written = ""
    counted: Literal["turn-end", "turn-start", "giver-start"] = "turn-end"
    amount: Written = ""
    stacks: bool = False
    on: Literal["none", "attack", "defence", "both"] = "none"
    edge: Literal["none", "advantage", "disadvantage"] = "none"
    rolls: Written = ""
    skips_turn: bool = False
    guarded: bool = False
    soak: Written = ""
    gives: Mapping[str, Written] = {}
    each_turn: tuple[Consequence, ...] = ()
    at_end: tuple[Consequence, ...] = ()


class TriggerRule(NamedPiece, frozen=True, kw_only=True):
    on: Occasion = "turn-start"
    only: Role = "everyone"
    when: Written = ""
    do: tuple[Consequence, ...] = ()


class SettingRule(NamedPiece, frozen=True, kw_only=True):
    kind: Literal["number", "flag"] = "number"
    default: int = 0
    least: int = 0
    most: int = 1000


class HealthRule(Piece, frozen=True, kw_only=True):
    label: str = "HP"
    most: Written = ""
    """Empty in a game that has none."""
    enemies: Written = ""
    soak: Written = ""
    least_damage: int = 0
    revives: bool = False


class TurnRule(Piece, frozen=True, kw_only=True):
    order: Literal["initiative", "each-round", "listed", "sides", "together"] = "initiative"
    initiative: Written = "d20"
    actions: Written = 1
    may_pass: bool = True
    party: bool = False
    out_when: Written = ""
    wins_when: Written = ""


class CheckRule(Piece, frozen=True, kw_only=True):
    roll: Written = "d20 + stat"
    passes: Written = "roll >= difficulty"


class Definition(Piece, frozen=True, kw_only=True):
    duelbook_system: int
    id: str
    name: str
    about: str = ""
    health: HealthRule = HealthRule()
    turns: TurnRule = TurnRule()
    checks: CheckRule = CheckRule()
    most_abilities: Written = ""
    settings: Mapping[str, SettingRule] = {}
    sheet: Mapping[str, SheetPart] = {}
    actions: Mapping[str, ActionRule] = {}
    statuses: Mapping[str, StatusRule] = {}
    triggers: Mapping[str, TriggerRule] = {}


P = TypeVar("P", bound=NamedPiece)


def ordered(parts: Mapping[str, P]) -> dict[str, P]:
    return dict(sorted(parts.items(), key=lambda item: (item[1].order, item[0])))
