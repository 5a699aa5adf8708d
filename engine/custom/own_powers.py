"""A power that the DM makes up for one fighter: one of the guild's own attacks, under a new name and stronger."""

from copy import copy
from functools import lru_cache

from msgspec.structs import replace

from engine.core.data import Raw
from engine.core.options import Param, Pick
from engine.core.powers import POWER_NAME, own_power_id
from engine.custom.definition import ActionRule, Consequence
from engine.custom.rulebook import Rulebook
from engine.custom.state import OwnFighter, OwnPower, OwnState


def power_params(book: Rulebook) -> tuple[Param, ...]:
    attacks = tuple(
        Pick(key, rule.label)
        for key, rule in book.actions.items()
        if rule.timing == "turn" and rule.aim == "enemy" and rule.only != "players" and not rule.mutual
    )
    if not attacks:
        return ()
    return (
        POWER_NAME,
        Param("like", "Rolled like", picks=attacks, default=attacks[0].id),
        Param("damage", "Extra damage", "number", default=1, most=999),
        Param("targets", "Targets, at most", "number", default=1, least=1, most=20),
        Param("cooldown", "Cooldown", "number", default=0, most=99),
    )


def with_power(fighter: OwnFighter, values: Raw) -> OwnFighter:
    """They have it as they would an ability that they had learned."""
    power = OwnPower(own_power_id(values["name"], fighter.name), **values)
    others = [each for each in fighter.own_powers if each.id != power.id]
    sheet = replace(fighter.sheet, abilities=tuple(dict.fromkeys([*fighter.sheet.abilities, power.id])))
    return replace(fighter, sheet=sheet, own_powers=(*others, power))


def book_in(book: Rulebook, state: OwnState) -> Rulebook:
    powers = tuple(power for fighter in state.fighters for power in fighter.own_powers)
    return _with_powers(book, powers) if powers else book


@lru_cache(maxsize=16)
def _with_powers(book: Rulebook, powers: tuple[OwnPower, ...]) -> Rulebook:
    """They come first, so that plain play uses them. Their names stay out of the formulas' vocabulary."""
    extended = copy(book)
    extended.actions = {power.id: _action(book.actions[power.like], power) for power in powers} | book.actions
    return extended


def _action(like: ActionRule, power: OwnPower) -> ActionRule:
    def stronger(consequence: Consequence) -> Consequence:
        if power.damage and consequence.kind == "damage" and consequence.who == "target":
            return replace(consequence, amount=f"({consequence.amount or 0}) + {power.damage}")
        return consequence

    return replace(
        like,
        label=power.name,
        text="",
        only="everyone",
        learned=True,
        has="",
        requires="",
        cost={},
        charges="",
        cooldown=power.cooldown or "",
        targets=power.targets,
        outcomes=tuple(replace(row, do=tuple(map(stronger, row.do))) for row in like.outcomes),
    )
