import json
from argparse import Namespace
from contextlib import suppress
from typing import Any

from app.lab.chunks import chunk_sizes, merged, seeded_dice
from engine.core.errors import Invalid
from engine.core.odds.exact import Solver
from engine.core.odds.forecast import Forecast
from engine.core.odds.simulate import Simulator
from engine.core.odds.work import TooMany, finish
from exchange.scenario import ScenarioRun, run_file

_MOST_FIGHTS = 100_000_000
_USUAL_FIGHTERS_SIMULATED = 8_000
"""Unless told otherwise, a crowd gets fewer fights than a duel, so that the wait stays short."""
_FEWEST_FIGHTS = 200


def run(args: Namespace) -> None:
    if args.simulate is not None and not 1 <= args.simulate <= _MOST_FIGHTS:
        raise Invalid(f"--simulate takes 1 to {_MOST_FIGHTS} fights, not {args.simulate}")
    outcome = run_file(args.file)
    if not outcome.fights:
        raise Invalid(f"{args.file}: {outcome.system.label} has no fights, so there are no odds")
    forecast = _forecast(outcome, args.simulate, args.seed)
    print(json.dumps(_report(forecast, args.seed), ensure_ascii=False) if args.json else _text(forecast, args.seed))


def _forecast(outcome: ScenarioRun, fights: int | None, seed: int) -> Forecast:
    system, state = outcome.system, outcome.state
    if fights is None:
        with suppress(TooMany):
            return finish(Solver(system).forecast(state))
        fights = max(_FEWEST_FIGHTS, _USUAL_FIGHTERS_SIMULATED // len(state.fighters))
    simulator, chunks = Simulator(system), enumerate(chunk_sizes(fights))
    return merged([finish(simulator.forecast(state, size, seeded_dice(seed, chunk))) for chunk, size in chunks])


def _report(forecast: Forecast, seed: int) -> dict[str, Any]:
    return {
        "win": {side: round(chance, 12) for side, chance in forecast.win.items()},
        "method": forecast.method,
        "draw": round(forecast.chance(None), 12),
        "unfinished": forecast.unfinished,
        "round-cap": forecast.round_cap,
        "interval": {side: [round(end, 12) for end in forecast.interval(side)] for side in forecast.sides},
        "rounds": forecast.mean_rounds and round(forecast.mean_rounds, 6),
        "play": "plain",
        **({"fights": forecast.fights, "seed": seed} if forecast.fights else {}),
    }


def _text(forecast: Forecast, seed: int) -> str:
    method = f"Simulated from {forecast.fights} fights with seed {seed}" if forecast.fights else "Exact"
    lines = [f"{method}, if everyone makes plain attacks and plain defences."]
    for side, chance in forecast.win.items():
        low, high = forecast.interval(side)
        lines.append(f"{side} wins: {chance:.2%}" + f" (95% interval {low:.2%} to {high:.2%})" * bool(forecast.fights))
    if draw := forecast.chance(None):
        lines.append(f"Draw: {draw:.2%}")
    if forecast.unfinished:
        lines.append(f"Unfinished after {forecast.round_cap} rounds: {forecast.unfinished:.2%}")
    if forecast.mean_rounds:
        lines.append(f"Rounds, on average: {forecast.mean_rounds:.1f}")
    return "\n".join(lines)
