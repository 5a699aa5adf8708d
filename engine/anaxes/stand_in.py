"""An opponent of whom only a name, and perhaps a rank and a stance, are known."""

from engine.anaxes.creation import picks_of
from engine.anaxes.rules import LEVELS, AnaxesRules
from engine.anaxes.sheet import AnaxesSheet, usual_weapon
from engine.anaxes.state import FP, STANCE, WEAPON
from engine.core.data import Raw
from engine.core.entrants import Entrant
from engine.core.options import Param, Pick

_AMPLE_FP = 99


def params_for(rules: AnaxesRules, own: AnaxesSheet) -> tuple[Param, ...]:
    rank = own.rank if own.rank in rules.ranks else rules.first_rank
    levels = tuple(Pick(level, level.capitalize()) for level in LEVELS)
    return (
        Param(
            "rank", "Their rank", picks=picks_of(rules.ranks), default=rank, text="It gives their HP, and wins ties."
        ),
        Param(STANCE, "Their stance", picks=picks_of(rules.forms), text="Some traits depend on it."),
        Param("level", "At the level", picks=levels, default=LEVELS[0]),
    )


def entrant_from(rules: AnaxesRules, name: str, known: Raw) -> Entrant:
    # A last stand would be offered at every fall.
    abilities = [id_ for id_, ability in rules.abilities.items() if ability.role != "last-stand"]
    forms = {known[STANCE]: known["level"]} if STANCE in known else {}
    weapon = usual_weapon(rules, AnaxesSheet(rank=known["rank"]), known.get(STANCE, ""))
    sheet = {"rank": known["rank"], "forms": forms, "abilities": abilities, "weapons": [*rules.weapons]}
    return Entrant(name, sheets={"anaxes": sheet}, start={FP: _AMPLE_FP, WEAPON: weapon})
