"""The structure of each attack and defence. Menus, play and the reference all read it from here."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

Guard = Literal["weapon", "power", "avoidance"]
GUARDS: tuple[Guard, ...] = ("avoidance", "power", "weapon")
Blow = Literal["strike", "cast"]

ATTACK = "attack"
CAST = "cast"
"""With a power's id after a hyphen, the menu's entry for a power that the fighter knows."""
HOLD = "hold"
RELEASE = "release"
MOVE = "move"
PASS = "pass"
SET_RANGE = "set-range"
BLOCK = "block"
RETURN_POWER = "return-power"


class Technique(NamedTuple):
    label: str
    blows: tuple[Blow, ...]
    text: str
    halved: bool = True
    footwork: Literal["", "enter", "leave"] = ""


class Defence(NamedTuple):
    label: str
    guard: Guard
    text: str
    halved: bool = False
    opens_range: bool = False
    returns: Blow | None = None


MOVES: Mapping[str, Technique] = {
    ATTACK: Technique("Attack", ("strike",), "A blow in melee range. Its roll is its damage.", halved=False),
    "entry-strike": Technique("Entry strike", ("strike",), "Close the range, then strike for half.", footwork="enter"),
    "evasive-strike": Technique(
        "Evasive strike", ("strike",), "Strike for half†, then open the range.", footwork="leave"
    ),
    "combine": Technique("Combine", ("strike", "cast"), "Strike in melee range, then cast. Each is defended apart†."),
    "entry-cast": Technique("Entry cast", ("cast",), "Close the range, then cast for half.", footwork="enter"),
    "evasive-cast": Technique("Evasive cast", ("cast",), "Cast for half, then open the range.", footwork="leave"),
    CAST: Technique("Cast", ("cast",), "A power, at any range unless it needs touch.", halved=False),
}

DEFENCES: Mapping[str, Defence] = {
    BLOCK: Defence("Block", "weapon", "A higher roll stops it, and an equal one is a lock."),
    "avoid": Defence("Avoid", "avoidance", "A higher roll escapes it, out of range.", opens_range=True),
    "static-avoid": Defence("Static avoid", "avoidance", "A higher roll escapes it, on the spot.", halved=True),
    "avoid-strike": Defence(
        "Avoid and strike", "avoidance", "Avoid, and strike back whether or not that works†.", True, True, "strike"
    ),
    "avoid-cast": Defence(
        "Avoid and cast", "avoidance", "Avoid, and cast back whether or not that works†.", True, True, "cast"
    ),
    "block-cast": Defence(
        "Block and cast", "weapon", "Block, and cast back whether or not that works†.", True, False, "cast"
    ),
}
