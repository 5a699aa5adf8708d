"""Games so small that their odds can be worked out by hand, through each way of getting them."""

from itertools import product
from math import erf, sqrt

import pytest
from pytest import approx

from engine.core.answers import Picked, Thrown
from engine.core.dice import Dice
from engine.core.modifiers import Modifier
from engine.core.odds.analyst import Analyst
from engine.core.odds.branches import Moment, exact_branches, moment_of, sampled_branches
from engine.core.odds.chain import chain_tally
from engine.core.odds.forecast import Ending, Forecast
from engine.core.odds.graph import graph_of
from engine.core.odds.grid import Grid
from engine.core.odds.guess import Guess
from engine.core.odds.lattice import Lattice
from engine.core.odds.opening import order_chances
from engine.core.odds.plans import plan_text
from engine.core.odds.replies import possible_replies, steady_dice, thrower
from engine.core.odds.review import reviews
from engine.core.odds.simulate import Simulator
from engine.core.odds.sketch import Sketch
from engine.core.odds.work import TooMany, finish
from engine.core.options import Action
from engine.core.replay import Draft, finished
from engine.core.requests import Check, Contest, Opposition, Roll, Verdict
from engine.core.runner import run_step
from support.guilds import HURT, does, effect, gives, guild, pool, row
from support.odds import exact
from support.play import Play

COIN = {"roll": "d2", "outcomes": [row("roll = 2", HURT), row()]}


def game(hp=(1, 1), begin=True, **parts):
    play = Play(guild(**parts), begin, A={"hp": hp[0]}, B={"hp": hp[1]})
    return play.system, play.state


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


def higher(attack, defence):
    return Verdict(attack.total > defence.total, "", attack.total > defence.total)


def by_margin(attack, defence):
    return higher(attack, defence)


by_margin.by_margin = True


@pytest.mark.parametrize("judge", [higher, by_margin])
def test_what_counts_against_one_target_alone_counts_in_the_odds(judge):
    against = Opposition("B", Check("B", "defence", Dice(1, 4)), judge, (Modifier("flank", 2),))
    contest = Contest(Check("A", "attack", Dice(1, 4)), (against,))
    assert {won: chance for ((won,), _), chance in possible_replies(contest)} == approx({True: 13 / 16, False: 3 / 16})
    assert thrower(contest)(lambda sides: 2) == ((True,), (("A", "B", True),))


@pytest.mark.parametrize(
    ("keys", "total"),
    [({"dice": Dice(1, 9, low=0)}, 2), ({"dice": Dice(1, 9, low=0), "modifiers": (Modifier("", 1, 1),)}, 5),
     ({"modifiers": (Modifier("", edge=-1),)}, 3), ({"dice": Dice(2, 6)}, 8), ({"given": 7}, 7),
     ({"dice": Dice(1, 3, worth=(0, 0, 9))}, 9)],
)  # fmt: skip
def test_a_simulation_throws_each_kind_of_dice(keys, total):
    faces = iter([3, 5])
    assert thrower(Roll(Check("A", "roll", **keys)))(lambda sides: next(faces))[0].total == total


def test_steady_dice_are_fair_and_sampled_branches_add_up():
    roller = steady_dice()
    faces = [roller(4) for _ in range(2000)]
    assert [faces.count(face) for face in range(1, 5)] == approx([500] * 4, abs=70)
    moment = Moment(*game((2, 2), actions={"act": COIN}), Action("act", "A"))
    found = finish(sampled_branches(moment, 4, lambda sides: 2))
    assert [(each.chance, each.scene["B"].hp, each.blows) for each in found] == [(0.25, 1, (("A", "B", True),))] * 4
    assert len(finish(exact_branches(moment, 2))) == 2
    with pytest.raises(TooMany):
        finish(exact_branches(moment, 1))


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


SURE = {"act": COIN, "sure": does(HURT, cost={"mana": 1}), "duck": does(timing="when-hit", cost={"mana": 2})}


def duel(hp=(1, 1), mana=(1, 0), **parts):
    play = Play(
        guild(**{"actions": SURE, "sheet": {"mana": pool(2, carries=True)}, **parts}), A={"hp": hp[0]}, B={"hp": hp[1]}
    )
    for name, value in zip("AB", mana, strict=True):
        play.dm("set", name, pool="mana", value=value)
    return play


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


@pytest.mark.parametrize("heals", [False, True])
def test_a_sketch_of_a_game_with_nothing_to_cut_is_exact(heals):
    actions = {"act": COIN, "sure": does(effect("damage", 2), cost={"mana": 1}), "weak": does(HURT, cost={"mana": 2})}
    actions |= {"mend": does(effect("heal", 4), aim="self", cost={"mana": 1})} if heals else {}
    play = duel((5, 5), (2, 2), actions=actions)
    sketch, analyst = Sketch(play.system, play.state), Analyst(play.system)
    before = play.state
    for name in "AAABBBA":
        play.dm("lose", name)
        assert sketch.score(play.state) == approx(analyst.score(play.state), abs=1e-9)
    guessed = Guess(play.system, before, sketch)
    assert guessed.score(before, before) == approx(sketch.score(before), abs=1e-3)
    for name, sign in (("A", 1), ("B", -1)):
        play.state = before
        assert (
            sign * (guessed.score(play.dm("effect", name, amount=2).state, before) - guessed.score(before, before))
            > 1e-3
        )


def test_without_a_sketch_a_duel_is_guessed_as_a_race():
    # A deals d3 (mean 2, variance 2/3) and B d3 + 1. A lasts 12 / 3 rounds and B 10 / 2; A goes first.
    play = Play(
        guild(actions={"act": does(effect("damage", "d3 + Bulk"))}, sheet={"bulk": {}}), A={"hp": 12}, B={"bulk": 1}
    )
    guess, spread = Guess(play.system, play.state, None), 0.3 + 12 * (2 / 3) / 3**3 + 10 * (2 / 3) / 2**3
    assert guess.lead(play.state) == approx(-1)
    for lead in (-0.5, -1.5):
        assert guess.score(play.state, play.state) == approx(0.5 + 0.999 * erf(lead / sqrt(2 * spread)) / 2)
        play.skip()


def test_a_guess_counts_points_for_their_owner():
    plays = [duel((6, 6), mana) for mana in ((0, 2), (0, 0), (2, 0))]
    fewer, even, more = (Guess(each.system, each.state, None).score(each.state, each.state) for each in plays)
    assert fewer + 0.05 < even < more - 0.05


def test_a_review_tells_choices_from_luck():
    play = duel(mana=(1, 2))
    system, state, steps = play.system, play.state, []
    script = [
        (Action("act", "A"), {"attack": Thrown((1,))}),
        (Action("pass", "B"), {}),
        (Action("sure", "A"), {"duck": Picked("decline")}),
    ]
    for action, answers in script:
        steps.append(
            finished(
                Draft(action), run_step(system, state, action, lambda slot, given=answers: given[slot.ask.purpose])
            )
        )
        state = steps[-1][1]
    *_, review = reviews(Analyst(system), play.state, steps)
    costly = [
        (each.step, each.who, each.did, each.best)
        for each in review.swings
        if each.cause == "choice" and review.cost(each) > 1e-9
    ]
    assert costly == [(1, "A", "Act", "Sure"), (2, "B", "Pass", "Sure"), (3, "B", "Decline Duck", "Duck")]
    # Only a sure hit that B must duck leaves A a chance: the second toss of 2/3 against 1/3.
    assert (review.start, review.end, review.total("choice", "B")) == approx((1 / 3, 1, 1))
    assert [
        (each.step, each.who, each.did) for each in review.swings if each.cause == "luck" and abs(each.change) > 1e-9
    ] == [(1, "A", "Act")]
