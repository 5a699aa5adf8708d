"""A duel's odds in a line."""

from collections.abc import Sequence

from app.systems.custom.trial import duel_odds
from engine.core.entrants import Entrant
from engine.core.errors import DuelbookError
from engine.core.odds.work import Work
from engine.core.system import AnySystem
from engine.core.words import counted
from gui.odds.words import method_text, percent


def balance_text(system: AnySystem, entrants: Sequence[Entrant]) -> Work[str]:
    """`Red 54%, Blue 46%, in 6 rounds (exact)`"""
    try:
        forecast = yield from duel_odds(system, entrants)
    except DuelbookError as error:
        return str(error)
    parts = [f"{side} {percent(chance)}" for side, chance in forecast.win.items()]
    if draw := forecast.chance(None):
        parts.append(f"a draw {percent(draw)}")
    if forecast.mean_rounds:
        parts.append(f"in about {counted(max(1, round(forecast.mean_rounds)), 'round')}")
    return f"{', '.join(parts)} ({method_text(forecast)})"
