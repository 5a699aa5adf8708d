"""Odds in words."""

from decimal import Decimal

from engine.core.odds.forecast import Forecast
from engine.core.odds.prospects import Prospect

PLAIN, BEST = "plain attacks", "best play"
LEAST_COST = 0.0005
_TRUSTED_PLACES = 9
_LEAST_SHOWN = 0.005


def percent(chance: float, places: int = 0) -> str:
    """Only what is certain reads as 0% or 100%. A half rounds to even, so that two sides add up to 100%."""
    step, exact = Decimal(10) ** -(places + 2), Decimal(f"{abs(chance):.{_TRUSTED_PLACES}f}")
    shown = exact.quantize(step)
    if shown == 0 < exact:
        return f"<{step:.{places}%}"
    if shown == 1 > exact:
        return f">{1 - step:.{places}%}"
    return f"{shown:.{places}%}"


def method_text(forecast: Forecast) -> str:
    if not forecast.fights:
        return "an estimate" if forecast.estimated else "exact"
    low, high = forecast.interval(forecast.sides[0])
    return f"simulated, ±{(high - low) / 2:.0%}"


def cost_text(cost: float) -> str:
    return f"costs {cost:.1%}" if cost >= LEAST_COST else "as good"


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
