"""Where a fighter's enemies stand, as the weapon in hand sees it."""

from typing import NamedTuple

from engine.proficiencies.referee import Referee
from engine.proficiencies.state import ProficiencyState
from engine.proficiencies.weapons import bands, furthest
from engine.proficiencies.wording import bonus_text, listed


class Zone(NamedTuple):
    label: str
    squares: str
    enemies: tuple[tuple[str, int], ...]
    """Each with their distance, nearest first."""
    in_range: bool


def zones_around(referee: Referee, state: ProficiencyState, name: str) -> list[Zone]:
    rules, arm = referee.rules, referee.wielder(state, name).main
    reach = furthest(rules, arm)
    if arm.range:
        spans = [
            (listed(band.name.capitalize(), _penalty(bonus_text([band.modifier])), between=" "), band.last)
            for band in bands(rules, arm.range, state.point_blank)
        ]
    else:
        speed = referee.speed(state[name])
        spans = [("In reach", reach), *([("One move away", reach + speed)] if speed else [])]
    gaps = [(enemy, state.gap(name, enemy)) for enemy in state.nearest_enemies(name)]
    zones, first = [], 0
    for label, last in spans:
        zones.append(Zone(label, f"{first}–{last}", tuple(g for g in gaps if first <= g[1] <= last), last <= reach))
        first = last + 1
    return [*zones, Zone("Too far", f"{first}+", tuple(gap for gap in gaps if gap[1] >= first), False)]


def _penalty(text: str) -> str:
    return text.removeprefix("+0").removeprefix(", ")
