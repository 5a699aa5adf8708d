"""The speed of the odds against icepool, d20 and an empty window, and the bot's strength: python -m benchmarks.odds"""

import gc
import time
from collections.abc import Callable, Sequence
from functools import partial
from statistics import median
from typing import Any, TypeVar

import d20
import icepool

from app.lab.chunks import seeded_dice
from app.lab.matchup import Matchup
from app.systems.anaxes.heat import HeatMap
from benchmarks.common import RUNS, empty_window_seconds
from engine.anaxes.samples import form_sheet, fully_trained_master
from engine.core.answers import Answer, Picked, throw
from engine.core.data import Raw
from engine.core.dice import chances
from engine.core.entrants import Entrant
from engine.core.modifiers import bonus_of
from engine.core.odds import opening, replies
from engine.core.odds.branches import Moment
from engine.core.odds.exact import plain_forecast
from engine.core.odds.prospects import Prospect, action_prospect
from engine.core.odds.simulate import Simulator
from engine.core.odds.work import finish
from engine.core.options import Action
from engine.core.requests import Check
from engine.core.runner import Slot, run_step
from engine.core.state import State
from engine.core.system import AnySystem
from resources.loader import load_system

T = TypeVar("T")
DUELS = 10_000
BOT_FIGHTS = 1000
RULES = load_system("anaxes").rules
MASTERS = [form_sheet(RULES, form, rank="master") for form in ("makashi", "soresu")]


def duel(sheets: Sequence[Raw], *, in_order: bool = True) -> tuple[AnySystem, State[Any]]:
    """On a new system, which has its tables and has worked out nothing but the two fighters."""
    entrants = tuple(Entrant(name, sheets={"anaxes": sheet}) for name, sheet in zip("AB", sheets, strict=True))
    return Matchup("anaxes", entrants, in_order=in_order).opening()


def timed(prepare: Callable[[], Callable[[], T]], runs: int = RUNS) -> tuple[float, T]:
    """The median seconds of what `prepare` returns, each time with every cache emptied."""
    seconds = []
    for _ in range(runs):
        task = prepare()
        for cache in (chances, opening.order_chances, *replies.CACHES):
            cache.cache_clear()
        gc.collect()
        began = time.perf_counter()
        result = task()
        seconds.append(time.perf_counter() - began)
    return median(seconds), result


def report(what: str, ours: float, yardstick: str, theirs: float, most: float | None = None) -> None:
    verdict = "" if most is None else f", target {most:g}: {'met' if ours / theirs <= most else 'MISSED'}"
    print(f"{what}: {ours * 1000:.1f} ms; {yardstick}: {theirs * 1000:.1f} ms; ratio {ours / theirs:.2f}{verdict}")


def icepool_duel() -> float:
    """The same duel, written by hand for icepool from the rules' numbers, a whole round at a time."""
    die, best = icepool.d20, icepool.d20.highest(2)
    makashi_hits = {streak: best + 5 > best + 7 + 2 * streak for streak in (False, True)}
    soresu_hits = die + 1 > die + 5

    def play_round(makashi: int, soresu: int, streak: bool) -> Any:
        def after(hits: bool, is_hit: bool) -> tuple[int, int, bool]:
            left = soresu - 2 * hits
            return makashi - 2 * (is_hit and left > 0), left, not hits

        if min(makashi, soresu) <= 0:
            return makashi, soresu, streak
        return icepool.map(after, makashi_hits[streak], soresu_hits)

    end = icepool.Die([(6, 6, False)]).map(play_round, star=True, repeat="inf")
    return float((end.marginals[1] <= 0).probability(True))


def exact_odds() -> None:
    def prepare() -> Callable[[], float]:
        system, state = duel(MASTERS)
        return lambda: finish(plain_forecast(system, state)).chance("A")

    # Both are so short that they take turns, or a busy moment would fall on one alone.
    turns = [(*timed(prepare, 1), *timed(lambda: icepool_duel, 1)) for _ in range(5 * RUNS)]
    ours, chance, theirs, expected = map(median, zip(*turns, strict=True))
    report("Exact odds of a 6 HP duel", ours, "icepool", theirs, 1)
    print(f"  {chance:.12f} against {expected:.12f}: {'equal' if abs(chance - expected) < 1e-12 else 'NOT EQUAL'}")


def dice_of_logged_duels(count: int) -> list[str]:
    """The rolls, in d20's notation, of duels played as the window plays them."""
    (system, start), roller, rolls = duel(MASTERS), seeded_dice(1), []

    def answer(slot: Slot) -> Answer:
        if not isinstance(slot.ask, Check):
            return Picked(slot.ask.default)
        rolls.append(f"{('1d20', '2d20kh1', '2d20kl1')[slot.ask.edge]}+{bonus_of(slot.ask.modifiers)}")
        return throw(slot.ask, roller)

    for _ in range(count):
        state = start
        while not system.result(state):
            state = run_step(system, state, system.plain_action(state), answer).state
    return rolls


def simulation() -> None:
    def prepare(count: int, **memory: Any) -> Callable[[], object]:
        system, state = duel(MASTERS)
        return lambda: finish(Simulator(system, (), **memory).forecast(state, count, seeded_dice(1)))

    # The same seed gives the same faces in the same order, so these are the very dice that are simulated.
    rolls = dice_of_logged_duels(DUELS)

    def roll_all() -> None:
        for roll in rolls:
            d20.roll(roll)

    theirs = timed(lambda: roll_all, 3)[0]
    yardstick = f"d20 making their {len(rolls)} rolls"
    report(f"{DUELS} simulated duels", timed(lambda: prepare(DUELS), 3)[0], yardstick, theirs, 0.5)
    report("  with no step remembered", timed(lambda: prepare(DUELS, most_remembered=0), 1)[0], "d20", theirs)


def every_action(window: float) -> None:
    """As the fight screen does it: the menu, then each row's odds."""

    def prepare(stance: str) -> Callable[[], list[Prospect]]:
        system, state = duel([fully_trained_master(RULES) | {"stance": stance}] * 2)

        def task() -> list[Prospect]:
            options = (each for each in system.options(state, "A") if not each.barred and not each.anytime)
            return [finish(action_prospect(Moment(system, state, Action(each.id, "A")))) for each in options]

        return task

    results = {stance: timed(partial(prepare, stance)) for stance in fully_trained_master(RULES)["forms"]}
    slowest = max(results, key=lambda stance: results[stance][0])
    seconds, prospects = results[slowest]
    report(f"A Master's {len(prospects)} actions, slowest stance ({slowest})", seconds, "empty window", window, 0.25)
    print(f"  all exact, in every stance: {all(each.exact for _, found in results.values() for each in found)}")


def heat_map(window: float) -> None:
    def prepare() -> Callable[[], object]:
        question = HeatMap()
        chunks = range(len(question.pairs))
        return lambda: list(question.work(chunks))

    report("The 8×8 heat map", timed(prepare)[0], "empty window", window, 5)


def bot_strength() -> None:
    system, state = duel([fully_trained_master(RULES)] * 2, in_order=False)
    forecast = finish(Simulator(system, ["A"]).forecast(state, BOT_FIGHTS, seeded_dice(1)))
    low, high = forecast.interval("A")
    print(
        f"The bot against a plain copy of a fully trained Master: wins {forecast.chance('A'):.1%} of {BOT_FIGHTS} "
        f"({low:.1%} to {high:.1%}), target 70%: {'met' if low >= 0.7 else 'MISSED'}"
    )


def main() -> None:
    exact_odds()
    simulation()
    window = empty_window_seconds()
    every_action(window)
    heat_map(window)
    bot_strength()


if __name__ == "__main__":
    main()
