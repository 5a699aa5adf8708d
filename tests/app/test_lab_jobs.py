import multiprocessing

import pytest
from pytest import approx

from app.jobs import Job, JobFailed
from app.lab.matchup import Matchup
from app.systems.anaxes.heat import HeatMap
from app.systems.intensity.line_ups import party_and_boss
from engine.core.entrants import Entrant
from engine.core.odds.work import finish
from resources.loader import load_system

BOSS_FIGHT = Matchup("intensity", party_and_boss(2, 150, mobs=1), fights=60, seed=5)
ENDLESS = Matchup("force-lock", (Entrant("A"), Entrant("B")), bots=("A",), fights=10_000_000)


def completed(job):
    while job.running:
        job.collect(wait=1)
    return job.results


def test_a_seed_gives_one_result_whatever_the_number_of_workers():
    one, three = (completed(Job(BOSS_FIGHT.work, BOSS_FIGHT.chunks, workers)) for workers in (1, 3))
    assert BOSS_FIGHT.answer(one) == BOSS_FIGHT.answer(three)
    assert BOSS_FIGHT.answer(one).fights == 60
    assert len({tuple(part.tally) for part in one.values() if part}) > 30


def test_cancelling_ends_the_workers():
    job = Job(ENDLESS.work, ENDLESS.chunks, workers=2)
    assert len(multiprocessing.active_children()) == 2
    job.cancel()
    assert not job.running
    assert not multiprocessing.active_children()


def test_a_refusal_or_a_dead_worker_is_reported():
    with pytest.raises(JobFailed, match="at least two sides"):
        completed(Job(Matchup("casual", (Entrant("Alone"),)).work, 1))
    job = Job(ENDLESS.work, ENDLESS.chunks, workers=2)
    multiprocessing.active_children()[0].kill()
    with pytest.raises(JobFailed, match="stopped unexpectedly"):
        completed(job)
    assert not multiprocessing.active_children()


def test_the_heat_map_follows_the_rules_that_it_is_given():
    assert len(HeatMap().forms) == 8
    assert finish(HeatMap().pairing("niman", "niman")).chances == approx((0.5, 0.5))
    unbeatable = {"anaxes": {"forms": {"niman": {"attack": [30] * 4, "defence": [30] * 4}}}}
    assert finish(HeatMap(unbeatable).pairing("juyo", "niman")) == ("juyo", "niman", approx((0, 1)), True)


def test_in_intensity_the_other_side_are_enemies():
    entrants = load_system("intensity").take_sides(
        [Entrant("Mob", npc=True), Entrant("A", "x"), Entrant("B", "x"), Entrant("C", "y")]
    )
    assert [(each.side, bool(each.start)) for each in entrants] == [
        ("Enemies", True), ("Party", False), ("Party", False), ("Enemies", True),
    ]  # fmt: skip
