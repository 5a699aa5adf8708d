"""Odds in words."""

from engine.core.odds.forecast import Forecast
from engine.core.odds.prospects import Prospect

PLAIN = "plain attacks"
_ROUNDING = 1e-9
_LEAST_SHOWN = 0.005


def percent(chance: float, places: int = 0) -> str:
    """Only what is certain reads as 0% or 100%."""
    step = 10**-places / 100
    if _ROUNDING < chance < step / 2:
        return f"<{step:.{places}%}"
    if _ROUNDING < 1 - chance <= step / 2:
        return f">{1 - step:.{places}%}"
    return f"{chance:.{places}%}"


def method_text(forecast: Forecast) -> str:
    if not forecast.fights:
        return "exact"
    low, high = forecast.interval(forecast.sides[0])
    return f"simulated, ±{(high - low) / 2:.0%}"


def action_hint(prospect: Prospect) -> str:
    """`55% · 1.1 dmg`"""
    chance = "" if prospect.chance is None else percent(prospect.chance)
    return _hint(prospect, chance, _amount("{} dmg", prospect.dealt), _amount("heals {}", -prospect.taken))


def pick_hint(prospect: Prospect, *, defends: bool) -> str:
    """`holds 64% · takes 0.7`"""
    verb = "hits" if prospect.attacks and not defends else "holds"
    chance = "" if prospect.chance is None else f"{verb} {percent(prospect.chance)}"
    return _hint(prospect, chance, _amount("takes {}", prospect.taken), _amount("deals {}", prospect.dealt))


def _amount(pattern: str, hp: float) -> str:
    return pattern.format(f"{hp:.{1 if hp >= 0.1 else 2}f}") if hp >= _LEAST_SHOWN else ""


def _hint(prospect: Prospect, *parts: str) -> str:
    text = " · ".join(filter(None, parts))
    return text if prospect.exact or not text else f"≈ {text}"
