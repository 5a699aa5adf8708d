"""The players' emote tags, and the turn in a few lines for the chat. Neither gives away an enemy's HP."""

from collections.abc import Iterable

from engine.intensity.flow import levels_text
from engine.intensity.rules import IntensityRules
from engine.intensity.state import SHIELD, Deed, IntensityFighter, IntensityState


def tag(player: IntensityFighter) -> str:
    shield = player.pool(SHIELD)
    return f"[{player.dealt}dmg, {player.hp}HP{f'+{shield}' if shield else ''}]"


def phase(state: IntensityState) -> str:
    return f"{'DM' if state.dm_turn else 'Player'} turn, {levels_text(state)}{', Savage' if state.savage else ''}"


def summary(rules: IntensityRules, state: IntensityState) -> str:
    players = state.players
    lines = [
        f"{phase(state)}. The party deals {sum(player.dealt for player in players)} damage.",
        _listed("Support", (_deed_text(rules, state, d) for d in state.deeds if rules.actions[d.do].supports)),
        _listed("Hurt", (f"{player.name} {player.taken}" for player in players if player.taken)),
        _listed("Defeated", (each.name for each in state.team(enemy=True) if each.taken and not each.standing)),
        _listed("Down", (player.name for player in players if not player.standing)),
        ", ".join(f"{player.name} {tag(player)}" for player in players if not player.away),
    ]
    return "\n".join(filter(None, lines))


def _listed(heading: str, items: Iterable[str]) -> str:
    text = "; ".join(items)
    return f"{heading}: {text}." if text else ""


def _deed_text(rules: IntensityRules, state: IntensityState, deed: Deed) -> str:
    row = rules.actions[deed.do]
    everyone = row.mass and set(deed.targets) >= set(state.active(enemy=False))
    return f"{row.label} {deed.worth} from {deed.actor} for {'everyone' if everyone else ', '.join(deed.targets)}"
