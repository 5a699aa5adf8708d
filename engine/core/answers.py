"""Answers as they are stored, and how a thrown or announced number becomes a total."""

from typing import Literal, TypeAlias

from msgspec.structs import replace

from engine.core.data import Data
from engine.core.dice import Roller
from engine.core.errors import Invalid
from engine.core.events import RollRecord
from engine.core.modifiers import Modifier, bonus_of
from engine.core.requests import Check, Score

Source = Literal["app", "typed", "announced", "chat", "script", "ruled"]
_BEYOND_ANY_ROLL = 999


class Picked(Data, frozen=True, tag="pick", omit_defaults=True):
    id: str
    forced: bool = False


class Thrown(Data, frozen=True, tag="dice", omit_defaults=True):
    """Faces, or else the total that the player announced."""

    faces: tuple[int, ...] = ()
    total: int | None = None
    source: Source = "typed"
    bonus: int = 0
    """The DM's modifier on this one roll."""
    edge: int = 0
    """The DM's advantage or disadvantage on this one roll."""


Answer: TypeAlias = Picked | Thrown


def with_ruling(check: Check, bonus: int, edge: int) -> Check:
    """`check` with the DM's modifier on it."""
    if not bonus and not edge:
        return check
    return replace(check, modifiers=(*check.modifiers, Modifier("DM", bonus, edge)))


def throw(check: Check, roller: Roller, bonus: int = 0, edge: int = 0) -> Thrown:
    """The app's own dice for `check`."""
    faces = tuple(check.dice.face(roller) for _ in range(with_ruling(check, bonus, edge).faces_needed))
    return Thrown(faces, source="app", bonus=bonus, edge=edge)


def ruled(*, wins: bool | None) -> Thrown:
    """No number was given, only who won. None stands in for a roll that lost or won without mattering."""
    if wins is None:
        return Thrown(total=0, source="ruled")
    return Thrown(total=_BEYOND_ANY_ROLL if wins else -_BEYOND_ANY_ROLL, source="ruled")


def resolve(check: Check, answer: Thrown) -> RollRecord:
    """The itemised roll. Raises `Invalid` if the faces do not fit the dice."""
    if answer.source == "ruled":
        return RollRecord(purpose=check.purpose, dice=check.dice, natural=0, total=answer.total or 0, source="ruled")
    if answer.total is not None:
        return _announced(check, answer, answer.total)
    check = with_ruling(check, answer.bonus, answer.edge)
    dice, faces = check.dice, answer.faces
    if len(faces) != check.faces_needed:
        raise Invalid(
            f"{check.who}'s {check.purpose} ({check.instruction()}) takes "
            f"{check.faces_needed} {'die' if check.faces_needed == 1 else 'dice'}, not {len(faces)}"
        )
    for face in faces:
        if face not in dice.faces:
            raise Invalid(f"{check.who}'s {check.purpose}: a {replace(dice, count=1, keep=0)} has no {face}")
    return record(check, check.score_of(faces).natural, faces, answer.source)


def score_in(check: Check, rolled: RollRecord) -> Score:
    """What the rule is told of a roll."""
    if not rolled.faces:
        return Score(rolled.total, rolled.natural, check.given_faces)
    faces = replace(check, modifiers=rolled.modifiers).score_of(rolled.faces).faces if check.singly else ()
    ruling = bonus_of(rolled.modifiers) - bonus_of(check.modifiers) if check.halved else 0
    return Score(rolled.total, rolled.natural, faces, ruling)


def record(check: Check, natural: int, faces: tuple[int, ...] = (), source: str = "") -> RollRecord:
    return RollRecord(
        purpose=check.purpose,
        dice=check.dice,
        faces=faces,
        natural=natural,
        modifiers=check.modifiers,
        halved=check.halved,
        total=check.score(natural).total,
        source=source,
        tallied=check.tallied,
    )


def _announced(check: Check, answer: Thrown, total: int) -> RollRecord:
    """The player has done the sums, so only the DM's own modifier is added."""
    dice = check.dice
    lowest, highest = check.score(dice.lowest).total, check.score(dice.highest).total
    natural = total * (2 if check.halved else 1) - bonus_of(check.modifiers)
    possible = lowest <= total <= highest
    return RollRecord(
        purpose=check.purpose,
        dice=dice,
        natural=min(max(natural, dice.lowest), dice.highest),
        modifiers=(Modifier("DM", answer.bonus),) if answer.bonus else (),
        total=total + answer.bonus,
        source="announced",
        tallied=check.tallied,
        warning="" if possible else f"{check.instruction()} gives {lowest} to {highest}, not {total}",
    )
