"""Games so small that their odds can be worked out by hand, through each way of getting them."""

from itertools import product

import pytest
from pytest import approx

from engine.core.dice import Dice
from engine.core.odds.analyst import Analyst
from engine.core.odds.branches import Fork, Moment, Twig, moment_of
from engine.core.odds.chain import chain_tally
from engine.core.odds.forecast import Ending, Forecast
from engine.core.odds.graph import graph_of
from engine.core.odds.grid import Grid
from engine.core.odds.lattice import Lattice
from engine.core.odds.opening import order_chances
from engine.core.odds.plans import plan_text, tree_score
from engine.core.odds.work import TooMany, finish
from engine.core.options import Action
from engine.core.requests import Check
from engine.core.runner import run_step
from support.guilds import HURT, does, effect, gives, guild, pool, row
from support.odds import COIN, duel, exact, game
from support.play import Play


def by_hand(hp, blow, rounds=80):
    """The tally where each in turn suffers `blow(own, other)`: pairs of HP afterwards, all equally likely."""
    going, tally = {hp: 1.0}, {}
    for turn in range(2 * rounds):
        before, going, flip = going, {}, -1 if turn % 2 else 1
        for pair, chance in before.items():
            outcomes = blow(*pair[::flip])
            for a, b in (each[::flip] for each in outcomes):
                key = (a, b) if a > 0 and b > 0 else (Ending("us" if a > 0 else "them", max(a, b)), turn // 2 + 1)
                into = going if a > 0 and b > 0 else tally
                into[key] = into.get(key, 0) + chance / len(outcomes)
    return {key: chance for key, chance in tally.items() if chance > 1e-9}


@pytest.mark.parametrize(
    ("hp", "action", "blow"),
    [
        ((3, 4), COIN, lambda own, other: [(own, other), (own, other - 1)]),
        ((40, 36), does(effect("damage", "d6")), lambda own, other: [(own, other - n) for n in range(1, 7)]),
        ((9, 14), does(effect("damage", "2 * d2")), lambda own, other: [(own, other - 2), (own, other - 4)]),
        ((6, 6), does(effect("damage", "d5"), effect("heal", "d2 - 1", who="self")),
         lambda own, other: [(min(6, own + m), other - n) for n, m in product(range(1, 6), (0, 1))]),
        ((7, 5), {"roll": "d3", "outcomes": [row("roll = 1", effect("set", 1)), row("", HURT)]},
         lambda own, other: [(own, 1), (own, other - 1), (own, other - 1)]),
    ],
)  # fmt: skip
def test_the_grid_and_the_chain_give_every_ending_in_every_round(hp, action, blow):
    system, state = game(hp, actions={"act": action}, sheet={"mana": pool(3)})
    graph = finish(graph_of(system, state, (), 5000))
    lattice, expected = Lattice(graph), by_hand(hp, blow, rounds=45)
    for work in (Grid(graph, lattice).tally(), chain_tally(graph, lattice, 0, lattice.cell(graph.start))):
        assert {key: chance for key, chance in finish(work).items() if chance > 1e-9} == approx(expected, abs=1e-11)


def test_a_winners_untouched_ally_counts_toward_the_hp_left():
    system = guild(actions={"act": does(effect("damage", "d2"), has="Armed")}, sheet={"armed": {}})
    play = Play(system, A={"armed": 1, "hp": 9}, F={"hp": 5}, B={"hp": 30})
    assert exact(system, play.state).hp_left("us") == approx({14: 1})
    crowd = Play(system, A={"armed": 1}, **{name: {"side": "us", "hp": 2} for name in "CDEFGH"}, B={"hp": 2})
    assert dict(exact(system, crowd.state).tally) == approx({(Ending("us", 22), 1): 0.5, (Ending("us", 22), 2): 0.5})


def test_only_the_values_that_can_be_reached_have_cells():
    system, state = game((5, 4), actions={"act": does(effect("damage", 2))})
    lattice = Lattice(finish(graph_of(system, state, (), 100)))
    assert ([values.tolist() for values in lattice.values], lattice.rises) == (
        [[0, 1, 3, 5], [0, 2, 4]],
        [False, False],
    )
    assert [lattice.cell(values) for values in ([0, 0], [5, 4], [2, 4], [5, 5])] == [0, 11, None, None]


def test_a_fight_that_is_over_is_its_own_forecast():
    play = Play("casual").dm("lose", "B", amount=3)
    analyst = Analyst(play.system)
    assert (
        dict(exact(play.system, play.state).tally)
        == dict(analyst.forecast(play.state).tally)
        == {(Ending("us", 3), 1): 1}
    )
    assert (analyst.score(play.state), analyst.is_exact(play.state), analyst.is_ready_for(play.state)) == (
        1,
        True,
        True,
    )


def test_what_a_forecast_tells():
    tally = {(Ending("A", 2), 1): 30, (Ending("A", 1), 3): 20, (Ending("B", 1), 2): 20, (Ending(None, 0), 2): 10}
    sample = Forecast(("A", "B"), tally, 9, fights=100)
    assert (sample.method, sample.score("A"), sample.unfinished, sample.mean_rounds) == (
        "simulated",
        approx(0.65),
        0.2,
        1.875,
    )
    assert (sample.lengths("A"), sample.hp_left("A")) == ({1: 0.3, 3: 0.2}, {1: 0.2, 2: 0.3})
    assert sample.interval("A") == approx((0.4038, 0.5962), abs=1e-4)
    assert dict(sample.without_detail().tally) == {
        (Ending(side, 0), 0): n for side, n in (("A", 50), ("B", 20), (None, 10))
    }
    guessed = Forecast.of_score(("A", "B"), 0.75, estimated=True)
    assert (guessed.win, guessed.interval("A"), guessed.mean_rounds) == ({"A": 0.75, "B": 0.25}, (0.75, 0.75), None)
    assert (guessed.hp_left("A"), guessed.hp_left("B")) == ({0: 0.75}, {0: 0.25})


def test_three_who_roll_coins_for_initiative():
    a, b, c = (Check(name, "initiative", Dice(1, 2)) for name in "ABC")
    first = dict.fromkeys("ABC", 0.0)
    for order, chance in order_chances(((a, 1), (b, 0), (c, 0))).items():
        first[order[0]] += chance
    assert first == approx({"A": 5 / 8, "B": 3 / 16, "C": 3 / 16})
    with pytest.raises(TooMany):
        order_chances(tuple((Check(name, "initiative"), 0) for name in "ABCD"))


@pytest.mark.parametrize("mover", "AB")
def test_each_move_has_its_chance(mover):
    # One who keeps a sure hit can be beaten only by the other's next toss.
    play = duel() if mover == "A" else duel(mana=(0, 1)).skip()
    analyst = Analyst(play.system)
    assert not analyst.is_ready_for(play.state)
    plans = analyst.plans(play.state)
    assert {plan_text(plan.moves): plan.score for plan in plans} == approx({"Sure": 1, "Act": 3 / 4, "Pass": 1 / 2})
    assert (analyst.action(play.state).do, analyst.is_ready_for(play.state)) == ("sure", True)
    assert analyst.score(play.state) == approx(float(mover == "A"))


@pytest.mark.parametrize("runs", [0, 1])
@pytest.mark.parametrize("mover", "AB")
def test_a_search_finds_the_sure_win_too(mover, runs):
    play = duel() if mover == "A" else duel(mana=(0, 1)).skip()
    analyst = Analyst(play.system, runs)
    plans = analyst.plans(play.state)
    assert ([plan_text(plan.moves) for plan in plans], plans[0].score) == (["Sure", "Act", "Pass"], 1)
    assert (analyst.score(play.state), analyst.is_exact(play.state)) == (float(mover == "A"), False)
    assert analyst.is_ready_for(play.state)
    assert plans[1].score == approx(3 / 4, abs=0.05 if runs else 0.15)


@pytest.mark.parametrize("runs", [0, 10_000])
def test_a_defenders_choice_and_the_answer_that_a_move_will_meet(runs):
    play = duel(mana=(1, 2))
    analyst, action = Analyst(play.system, runs), Action("sure", "A", ("B",))
    (slot,) = run_step(play.system, play.state, action, lambda slot: None).waiting
    moment = moment_of(play.system, play.state, action, {}, slot.key)
    assert analyst.picks(moment, slot.ask) == approx({"decline": 0, "duck": 2 / 3}, abs=1e-9 if runs else 0.15)
    assert (analyst.pick(moment, slot.ask), analyst.plans(play.state)[0].score < 0.9) == ("duck", True)
    assert analyst.weigh(Moment(play.system, play.state, Action("sure", "B"))) is None


@pytest.mark.parametrize("runs", [0, 10_000])
def test_a_plan_with_a_free_action_is_seen_through(runs):
    actions = {"act": does(effect("damage", "1 + 2 * Keen")), "whet": does(gives("keen"), timing="free", aim="self")}
    system, state = game((1, 3), actions=actions, statuses={"keen": {}})
    analyst = Analyst(system, runs)
    assert (plan_text(analyst.plans(state)[0].moves), analyst.score(state)) == ("Whet, then Act", 1)
    after = run_step(system, state, analyst.action(state), None).state
    assert (after["A"].effects[0].id, analyst.action(after).do) == ("keen", "act")


@pytest.mark.parametrize("runs", [0, 10_000])
def test_before_initiative_equals_are_even(runs):
    system, state = game((2, 2), begin=False, actions={"act": COIN})
    assert Analyst(system, runs).score(state) == approx(0.5)


def test_an_order_that_the_rules_fix_is_not_rolled_for():
    assert exact(*game(begin=False, actions={"act": COIN}, turns={"order": "listed"})).win["us"] == approx(2 / 3)


def test_two_who_roll_different_dice_for_initiative():
    # Of the 8 throws of d2 and d4, A's is higher in 1 and lower in 5.
    rolls = ((Check("A", "initiative", Dice(1, 2)), 0), (Check("B", "initiative", Dice(1, 4)), 0))
    assert order_chances(rolls) == approx({("A", "B"): 1 / 6, ("B", "A"): 5 / 6})


@pytest.mark.parametrize(("side", "score"), [("us", 0.75), ("them", 0.25)])
def test_at_a_choice_within_a_step_each_side_takes_what_is_best_for_it(side, score):
    picks = [(str(each), (), [Twig(1.0, (), each)]) for each in (0.5, 0.75, 0.25)]
    assert tree_score([Twig(1.0, (), Fork(side, picks))], "us", float) == score


@pytest.mark.parametrize("runs", [0, 10_000])
def test_equals_are_even_where_nobody_has_a_choice(runs):
    play = Play("casual", A={"hp": 1}, B={"hp": 1})
    assert Analyst(play.system, runs).score(play.state) == approx(0.5)


def test_a_duel_in_which_no_gauge_moves_is_a_draw():
    system, state = game(actions={"idle": does()})
    assert Analyst(system).score(state) == 0.5
