"""What a simulation remembers, what it counts as effort, and where it stops."""

import pytest

from engine.core.odds import simulate
from engine.core.odds.forecast import Ending
from engine.core.odds.replies import steady_dice
from engine.core.odds.simulate import Simulator
from engine.core.odds.work import finish
from support.guilds import HURT, does, effect, guild
from support.odds import COIN, calls_of, game, pauses
from support.play import Play


def test_a_simulation_counts_rounds_and_gives_the_last_state():
    system, state = game((9, 5), actions={"act": does(effect("damage", 2))})
    simulator = Simulator(system)
    assert dict(finish(simulator.forecast(state, 2, steady_dice())).tally) == {(Ending("us", 5), 3): 2}
    assert [each.hp for each in finish(simulator.play_out(state, steady_dice())).fighters] == [5, 0]
    learned = simulator.effort
    finish(simulator.forecast(state, 50, steady_dice()))
    assert 0 < learned == simulator.effort
    for hp, ends in ((1000, True), (1001, False)):
        system, state = game((2000, hp), actions={"act": does(HURT)})
        assert (finish(Simulator(system).play_out(state, steady_dice())) is not None) == ends


def test_a_simulated_bot_chooses_for_its_own_side_alone():
    actions = {
        "act": does(effect("damage", 2)),
        "slam": does(effect("damage", 3)),
        "duck": does(timing="when-hit", charges=1),
    }
    system, state = game((4, 9), actions=actions)
    simulator = Simulator(system, bots=["us"])
    assert [each.hp for each in finish(simulator.play_out(state, steady_dice())).fighters] == [2, 0]
    assert simulator.effort > 300


def last_hp(simulator, state):
    """Every die shows 2."""
    return [each.hp for each in finish(simulator.play_out(state, lambda sides: 2)).fighters]


@pytest.fixture
def played(monkeypatch):
    """The steps that are played by the rules."""
    return calls_of(monkeypatch, simulate, "Playing")


@pytest.mark.parametrize("hp", [2, 6, 7, 30])
def test_a_step_is_learned_for_all_hp_and_a_known_one_is_a_fraction_of_the_effort(hp, played):
    system, state = game((50, hp), actions={"act": does(HURT)})
    simulator = Simulator(system)
    assert last_hp(simulator, state) == [50 - (hp - 1), 0]
    # A's blow, B's blow, and A's last.
    assert (len(played), simulator.effort) == (3, 3 + (2 * hp - 1) // simulate._KNOWN_STEPS_TO_A_NEW_ONE)


@pytest.mark.parametrize(("room", "forgets"), [(6, False), (5, True)])
def test_past_its_memory_it_forgets_and_plays_the_same_fight(room, forgets, played):
    # Two shapes of two fighters, and a throw in each.
    system, state = game((9, 5), actions={"act": COIN})
    assert last_hp(Simulator(system, most_remembered=room), state) == [5, 0]
    assert (len(played) > 3) == forgets


def test_what_is_forgotten_is_unlinked_so_that_it_is_freed_at_once():
    system, state = game((9, 5), actions={"act": COIN})
    simulator = Simulator(system, most_remembered=6)
    last_hp(simulator, state)
    shapes = list(simulator._shapes.values())
    assert any(shape.next for shape in shapes)
    last_hp(simulator, state)
    assert not any(shape.next for shape in shapes)


def crowd(count, hp=1, begin=True):
    """A, who acts first, fells all the others with one blow."""
    system = guild(actions={"act": does(effect("damage", 9), aim="all-enemies")}, turns={"order": "listed"})
    return Play(system, begin, A={"hp": hp}, **{name: {"hp": 1} for name in "BCDEHIJ"[: count - 1]})


@pytest.mark.parametrize(("count", "effort"), [(3, 1), (4, 2), (8, 3)])
def test_a_step_in_a_crowd_is_more_effort(count, effort):
    play = crowd(count)
    simulator = Simulator(play.system)
    assert (last_hp(simulator, play.state), simulator.effort) == ([1] + [0] * (count - 1), effort)


@pytest.mark.parametrize(
    ("count", "begun", "serves"), [(6, True, True), (7, True, False), (4, False, True), (5, False, False)]
)
def test_what_is_learned_serves_other_hp_except_in_a_crowd(count, begun, serves, played):
    first, second = (crowd(count, hp, begun).dm("set", "A", value=value) for hp, value in ((9, 9), (9, 5)))
    simulator = Simulator(first.system)
    last_hp(simulator, first.state)
    played.clear()
    assert (last_hp(simulator, second.state)[0], not played) == (5, serves)


def test_a_blow_that_needs_the_very_hp_is_not_reused_for_another():
    system, state = game((40, 20), actions={"act": does(effect("damage", "target's HP / 2 + 1"))})
    # B goes 20, 9, 4, 1, 0, and A 40, 19, 9, 4.
    assert last_hp(Simulator(system), state) == [4, 0]


@pytest.mark.parametrize(("hp", "ends"), [(3, True), (4, False)])
def test_a_round_that_goes_on_and_on_is_an_unfinished_fight(hp, ends, monkeypatch):
    monkeypatch.setattr(simulate, "_MOST_STEPS_IN_A_ROUND", 3)
    system, state = game((1, hp), actions={"act": does(HURT)}, turns={"actions": 9})
    assert (finish(Simulator(system).play_out(state, steady_dice())) is not None) == ends


def test_a_long_fight_pauses_now_and_then_and_at_its_end(monkeypatch):
    monkeypatch.setattr(simulate, "_STEPS_BETWEEN_PAUSES", 5)
    system, state = game((20, 10), actions={"act": does(HURT)})
    assert pauses(Simulator(system).play_out(state, steady_dice())) == 19 // 5 + 1


@pytest.mark.parametrize(("bots", "kept"), [((), False), (["us"], True)])
def test_only_a_player_could_spend_mana_so_plain_play_leaves_the_ledger_out(bots, kept):
    play = Play("casual", A={"hp": 1, "ledger": {}}, B={"hp": 1})
    assert play["A"].ledger
    assert bool(finish(Simulator(play.system, bots).play_out(play.state, steady_dice()))["A"].ledger) == kept
