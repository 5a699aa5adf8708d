import json
import sys
from argparse import Namespace
from contextlib import suppress
from time import monotonic
from typing import Any

from app.lab.chunks import chunk_sizes, merged, seeded_dice
from app.lab.forecaster import simulated
from engine.core.errors import Invalid
from engine.core.odds.analyst import Analyst
from engine.core.odds.exact import plain_forecast
from engine.core.odds.forecast import Forecast
from engine.core.odds.guess import Guess
from engine.core.odds.moves import is_duel, require_duel
from engine.core.odds.simulate import Simulator
from engine.core.odds.work import TooMany, Work, finish
from exchange.scenario import ScenarioRun, run_file

_MOST_FIGHTS = 100_000_000
_USUAL_FIGHTERS_SIMULATED = 8_000
"""Unless told otherwise, a crowd gets fewer fights than a duel, so that the wait stays short."""
_FEWEST_FIGHTS = 200
_USUAL_EFFORT = {"plain": 15_000, "bot": 45_000}
"""A few seconds' worth. Long fights stop there, however few have been played."""
_PATIENCE = 1.0
"""Seconds. Work that takes longer is paused for a first answer, which gets as long again."""
_PLAYS = {
    "plain": "everyone makes plain attacks and plain defences",
    "bot": "the bot plays everyone",
    "best": "both play their best",
}


def run(args: Namespace) -> None:
    if args.simulate is not None and not 1 <= args.simulate <= _MOST_FIGHTS:
        raise Invalid(f"--simulate takes 1 to {_MOST_FIGHTS} fights, not {args.simulate}")
    outcome = run_file(args.file)
    if not outcome.fights:
        raise Invalid(f"{args.file}: {outcome.system.label} has no fights, so there are no odds")
    work = _forecast(outcome, args.play, args.simulate, args.seed)
    if not (forecast := _within(_PATIENCE, work)):
        first = _text(*_first_answer(outcome, args.play, args.seed), args.seed)
        print(f"A rough first answer, while the work goes on. {first}\n", file=sys.stderr, flush=True)
        forecast = finish(work)
    if args.json:
        print(json.dumps(_report(forecast, args.play, args.seed), ensure_ascii=False))
    else:
        print(_text(forecast, args.play, args.seed))


def _within(seconds: float, work: Work[Forecast]) -> Forecast | None:
    """None if the work is not done by then. It can be taken up again."""
    deadline = monotonic() + seconds
    try:
        while monotonic() < deadline:
            next(work)
    except StopIteration as end:
        forecast: Forecast = end.value
        return forecast
    return None


def _first_answer(outcome: ScenarioRun, play: str, seed: int) -> tuple[Forecast, str]:
    """With its way of playing. It depends on the clock, so it shares nothing with the work on the final answer."""
    system, state = outcome.system, outcome.state
    if play == "best":
        return Analyst(system, runs=0).forecast(state), play
    simulator, dice, deadline = Simulator(system), seeded_dice(seed), monotonic() + _PATIENCE
    fights = [finish(simulator.forecast(state, 1, dice))]
    while fight := _within(deadline - monotonic(), simulator.forecast(state, 1, dice)):
        fights.append(fight)
    sample = merged(fights)
    if sample.unfinished > 0.5 and is_duel(state):
        # It outlasts a simulation's rounds, so only the pace of the blows can tell.
        return Forecast.of_score(state.sides, Guess(system, state, None).score(state, state), estimated=True), "plain"
    return sample, "plain"


def _forecast(outcome: ScenarioRun, play: str, fights: int | None, seed: int) -> Work[Forecast]:
    system, state = outcome.system, outcome.state
    simulator = Simulator(system, state.sides if play == "bot" else ())
    if play == "best":
        require_duel(state)
        analyst = Analyst(system)
        solved = yield from analyst.forecasting(state)
        if fights is None:
            return solved
        simulator = Simulator(system, players=dict.fromkeys(state.sides, analyst))
    if fights is not None:
        return (yield from simulated(simulator, state, chunk_sizes(fights), seed))
    if play == "plain":
        with suppress(TooMany):
            return (yield from plain_forecast(system, state))
    fights = max(_FEWEST_FIGHTS, _USUAL_FIGHTERS_SIMULATED // len(state.fighters))
    return (yield from simulated(simulator, state, chunk_sizes(fights), seed, _USUAL_EFFORT[play]))


def _report(forecast: Forecast, play: str, seed: int) -> dict[str, Any]:
    return {
        "win": {side: round(chance, 12) for side, chance in forecast.win.items()},
        "method": forecast.method,
        "draw": round(forecast.chance(None), 12),
        "unfinished": forecast.unfinished,
        "round-cap": forecast.round_cap,
        "interval": {side: [round(end, 12) for end in forecast.interval(side)] for side in forecast.sides},
        "rounds": forecast.mean_rounds and round(forecast.mean_rounds, 6),
        "play": play,
        "score": {side: round(forecast.score(side), 12) for side in forecast.sides},
        **({"fights": forecast.fights, "seed": seed} if forecast.fights else {}),
    }


def _text(forecast: Forecast, play: str, seed: int) -> str:
    method = "An estimate" if forecast.estimated else "Exact"
    if forecast.fights:
        method = f"Simulated from {forecast.fights} fights with seed {seed}"
    lines = [f"{method}, if {_PLAYS[play]}."]
    for side, chance in forecast.win.items():
        low, high = forecast.interval(side)
        interval = f" (95% interval {low:.2%} to {high:.2%})" if forecast.fights else ""
        lines.append(f"{side} wins: {chance:.2%}{interval}")
    if draw := forecast.chance(None):
        lines.append(f"Draw: {draw:.2%}")
    if forecast.unfinished:
        lines.append(f"Unfinished after {forecast.round_cap} rounds: {forecast.unfinished:.2%}")
    if forecast.mean_rounds:
        lines.append(f"Rounds, on average: {forecast.mean_rounds:.1f}")
    return "\n".join(lines)
