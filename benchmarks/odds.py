"""The speed of the odds against icepool, d20 and an empty window: python -m benchmarks.odds

With `match [FIGHTS]`, the strongest bot plays the usual one instead.
"""

import gc
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from statistics import median
from typing import Any, TypeVar

import d20
import icepool

from app.jobs import Job
from app.lab.chunks import merged, seeded_dice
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
from engine.core.odds.analyst import Analyst
from engine.core.odds.branches import Moment
from engine.core.odds.exact import plain_forecast
from engine.core.odds.forecast import Forecast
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
SIMULATED = 2_000
MATCH_FIGHTS = 1000
FIGHTS_IN_A_CHUNK = 5
HP = 50
RULES = load_system("anaxes").rules
FORMS = [form_sheet(RULES, form) for form in ("makashi", "soresu")]
KNIGHTS = [
    {"rank": "knight", "forms": dict.fromkeys(forms, "expert"), "stance": forms[0], "abilities": abilities}
    for forms, abilities in (
        (("makashi", "shii-cho"), ["force-speed", "telekinesis-i", "force-stun-i"]),
        (("soresu", "niman"), ["force-jump", "telekinesis-ii", "force-barrier"]),
    )
]
Fight = tuple[AnySystem, State[Any]]


def duel(sheets: Sequence[Raw], hp: int | None = None, *, in_order: bool = True) -> Fight:
    """On a new system, which has its tables and has worked out nothing but the two fighters."""
    entrants = tuple(Entrant(name, sheets={"anaxes": sheet}, hp=hp) for name, sheet in zip("AB", sheets, strict=True))
    return Matchup("anaxes", entrants, in_order=in_order).opening()


def force_lock() -> Fight:
    return Matchup("force-lock", (Entrant("A"), Entrant("B")), in_order=True).opening()


def three_against_three() -> Fight:
    forms = ("makashi", "soresu", "ataru", "djem-so", "niman", "juyo")
    entrants = (Entrant(form, "AB"[at % 2], {"anaxes": form_sheet(RULES, form)}) for at, form in enumerate(forms))
    return Matchup("anaxes", tuple(entrants), in_order=True).opening()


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
    print(f"{what}: {ours * 1000:.1f} ms; {yardstick}: {theirs * 1000:.1f} ms; ratio {ours / theirs:.3g}{verdict}")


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

    end = icepool.Die([(HP, HP, False)]).map(play_round, star=True, repeat="inf")
    return float((end.marginals[1] <= 0).probability(True))


def plain_chance(fight: Callable[[], Fight]) -> tuple[float, float]:
    def prepare() -> Callable[[], float]:
        system, state = fight()
        return lambda: finish(plain_forecast(system, state)).chance("A")

    return timed(prepare)


def exact_odds(window: float) -> None:
    (ours, chance), (theirs, expected) = plain_chance(lambda: duel(FORMS, HP)), timed(lambda: icepool_duel, 1)
    report(f"Exact plain odds of a {HP} HP duel", ours, "icepool", theirs, 0.01)
    print(f"  {chance:.12f} against {expected:.12f}: {'equal' if abs(chance - expected) < 1e-11 else 'NOT EQUAL'}")
    seconds, chance = plain_chance(force_lock)
    report(f"Exact Force Lock at 100 HP ({chance:.9f})", seconds, "empty window", window, 2)


def best_play(window: float) -> None:
    def prepare(sheets: Sequence[Raw]) -> Callable[[], Forecast]:
        system, state = duel(sheets)
        return lambda: Analyst(system).forecast(state)

    for what, sheets, runs, target in (
        ("Makashi against Soresu", FORMS, RUNS, 3),
        ("Knights with abilities", KNIGHTS, 3, 50),
    ):
        seconds, forecast = timed(partial(prepare, sheets), runs)
        report(
            f"Best play, {what} ({forecast.method}, {forecast.chance('A'):.9f})",
            seconds,
            "empty window",
            window,
            target,
        )


def dice_of_logged_fights(fight: Fight, count: int) -> list[str]:
    """The rolls, in d20's notation, of fights played as the window plays them."""
    (system, start), roller, rolls = fight, seeded_dice(1), []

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


def simulation(what: str, fight: Callable[[], Fight]) -> None:
    def prepare() -> Callable[[], object]:
        system, state = fight()
        return lambda: finish(Simulator(system).forecast(state, SIMULATED, seeded_dice(1)))

    # The same seed gives the same faces in the same order, so these are the very dice that are simulated.
    rolls = dice_of_logged_fights(fight(), SIMULATED)

    def roll_all() -> None:
        for roll in rolls:
            d20.roll(roll)

    yardstick = f"d20 making their {len(rolls)} rolls"
    report(f"{SIMULATED} simulated fights, {what}", timed(prepare, 3)[0], yardstick, timed(lambda: roll_all, 3)[0], 1)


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


def play_match(chunks: Sequence[int]) -> Iterator[Forecast]:
    system, state = duel([fully_trained_master(RULES)] * 2, in_order=False)
    simulator = Simulator(system, ["B"], players={"A": Analyst(system)})
    for chunk in chunks:
        yield finish(simulator.forecast(state, FIGHTS_IN_A_CHUNK, seeded_dice(1, chunk)))


def match(fights: int) -> None:
    job = Job(play_match, -(-fights // FIGHTS_IN_A_CHUNK))
    while job.running:
        job.collect(wait=60)
        if job.results:
            forecast = merged(list(job.results.values()))
            low, high = forecast.interval("A")
            print(
                f"The strongest bot against the usual one, both fully trained Masters: wins {forecast.chance('A'):.1%} "
                f"of {forecast.fights} ({low:.1%} to {high:.1%}), target 60%",
                flush=True,
            )


def main() -> None:
    if sys.argv[1:2] == ["match"]:
        match(int(sys.argv[2]) if sys.argv[2:] else MATCH_FIGHTS)
        return
    window = empty_window_seconds()
    exact_odds(window)
    best_play(window)
    simulation("Force Lock", force_lock)
    simulation("Anaxes 3 v 3", three_against_three)
    every_action(window)
    heat_map(window)


if __name__ == "__main__":
    main()
