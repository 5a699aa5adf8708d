"""Actions, and the descriptions from which menus and forms are built and input is checked."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from msgspec.structs import replace

from engine.core.data import Data, Raw
from engine.core.dice import parse_roll
from engine.core.errors import Illegal, Invalid, unknown
from engine.core.words import counted

DM_GROUP = "DM"


class Action(Data, frozen=True, omit_defaults=True):
    """The decision that opens a step."""

    do: str
    actor: str = ""
    targets: tuple[str, ...] = ()
    params: Mapping[str, Any] = {}
    forced: bool = False
    """The DM allows it although it is barred."""
    late: bool = False
    """It was set aside and its turn has passed, so it neither needs nor ends one."""


class Pick(Data, frozen=True):
    """One answer to a `Choice`, or one value of a `Param`."""

    id: str
    label: str
    cost: str = ""
    text: str = ""
    barred: str = ""
    aliases: tuple[str, ...] = ()


class Param(Data, frozen=True):
    """A typed input: a detail of an action, a setting of a fight, or a field of a sheet."""

    id: str
    """For a sheet's field, the dotted path to it: `forms.makashi`."""
    label: str
    kind: Literal["choice", "many", "number", "flag", "text", "dice", "json"] = "choice"
    picks: tuple[Pick, ...] = ()
    default: Any = None
    """None makes it optional, unless it is `required`."""
    least: int = 0
    most: int = 9999
    required: bool = False
    text: str = ""
    aliases: tuple[str, ...] = ()
    group: str = ""
    """The heading above a sheet's field."""
    kept_by_play: bool = False
    """A sheet's field that nobody fills in on a new character."""


class Targets(Data, frozen=True):
    candidates: tuple[str, ...]
    least: int = 1
    most: int = 1
    default: tuple[str, ...] = ()
    """Taken when the action names nobody. A sole candidate needs no default."""
    repeats: bool = False
    """One name a strike; see `spread`."""
    most_with_leave: int = 0
    """How many the DM may allow, where that is more."""


class Option(Data, frozen=True):
    """An action on offer."""

    id: str
    label: str
    group: str = "Actions"
    cost: str = ""
    text: str = ""
    barred: str = ""
    targets: Targets | None = None
    params: tuple[Param, ...] = ()
    free: bool = False
    """It does not end the turn."""
    anytime: bool = False
    """It needs no turn, and may come in the middle of another step. Implies `free`."""


def complete(option: Option, action: Action) -> Action:
    """`action` checked against its option, with the defaults filled in."""
    if option.barred and not action.forced:
        who = f"{action.actor} cannot use " if action.actor else "cannot use "
        raise Illegal(f"{who}{option.label}: {option.barred}")
    params = complete_params(option.params, action.params, forced=action.forced)
    return replace(action, targets=_complete_targets(option, action.targets, action.forced), params=params)


def complete_params(params: Sequence[Param], given: Raw, *, forced: bool = False) -> dict[str, Any]:
    known = {param.id: param for param in params}
    for key in given.keys() - known.keys():
        raise unknown("key", key, known)
    values = {}
    for param in params:
        value = given.get(param.id)
        if value is None:
            value = param.default
        else:
            _check_value(param, value, forced)
        if param.required and value in (None, ""):
            raise Invalid(f"{param.label} (`{param.id}`) is needed")
        if value is not None:
            values[param.id] = value
    return values


def spread(targets: Sequence[str], strikes: int) -> tuple[str, ...]:
    """One target a strike: a lone target takes them all."""
    return tuple(targets) * strikes if len(targets) == 1 else tuple(targets)


def _complete_targets(option: Option, named: tuple[str, ...], forced: bool) -> tuple[str, ...]:
    aim = option.targets
    if aim is None:
        if named:
            raise Illegal(f"{option.label} takes no target")
        return ()
    named = named or aim.default or (aim.candidates if len(aim.candidates) == aim.least == 1 else ())
    for name in named:
        if name not in aim.candidates:
            raise Illegal(f"{option.label} cannot be aimed at {name}")
    if aim.most < len(named) <= aim.most_with_leave:
        if not forced:
            raise Illegal(f"{option.label} on {len(named)} targets needs the DM's leave")
    elif not aim.least <= len(named) <= aim.most:
        wanted = counted(aim.most, "target")
        if aim.least != aim.most:
            wanted = f"{aim.least} to {wanted}"
        raise Illegal(f"{option.label} takes {wanted}, not {len(named)}")
    if not aim.repeats and len(set(named)) < len(named):
        raise Illegal(f"{option.label} cannot name a target twice")
    return named


_TYPES: Mapping[str, tuple[tuple[type, ...], str]] = {
    "choice": ((str,), "a word"),
    "many": ((list, tuple), "a list"),
    "number": ((int,), "a whole number"),
    "flag": ((bool,), "true or false"),
    "text": ((str,), "text"),
    "dice": ((str,), "dice"),
}


def _check_value(param: Param, value: Any, forced: bool) -> None:
    if param.kind == "json":
        return
    types, wanted = _TYPES[param.kind]
    if type(value) not in types:
        raise Invalid(f"`{param.id}` must be {wanted}, not {value!r}")
    if param.kind == "number" and not param.least <= value <= param.most:
        raise Invalid(f"`{param.id}` must be from {param.least} to {param.most}, not {value}")
    if param.kind == "dice":
        parse_roll(value)
    if param.kind in ("choice", "many"):
        for word in [value] if param.kind == "choice" else value:
            pick_from(param.picks, word, param.id, forced=forced)


def pick_from(picks: Sequence[Pick], word: object, what: str, *, forced: bool = False) -> Pick:
    pick = next((pick for pick in picks if pick.id == word), None)
    if pick is None:
        raise unknown(what, word, (pick.id for pick in picks))
    if pick.barred and not forced:
        raise Illegal(f"cannot use {pick.label}: {pick.barred}")
    return pick
