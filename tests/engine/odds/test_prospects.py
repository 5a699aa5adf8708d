from itertools import product

from pytest import approx

from engine.core.odds.branches import Moment, moment_of
from engine.core.odds.prospects import action_prospect, pick_prospect
from engine.core.odds.work import finish
from engine.core.options import Action
from engine.core.replay import plain_choices
from engine.core.runner import run_step
from support.bouts import Bout, form, knows
from support.odds import position


def beats(lead):
    """The chance that a d20 + `lead` is higher than another d20."""
    return sum(one + lead > other for one, other in product(range(1, 21), repeat=2)) / 400


def prospect(bout, do, targets="B", **params):
    return finish(action_prospect(Moment(bout.system, bout.state, Action(do, "A", tuple(targets), params))))


def test_an_attack_and_its_augment():
    bout = Bout(A=knows("force-speed"), B={})
    bonus = bout.system.codex.moves[False]["force-speed"].attack
    assert prospect(bout, "attack") == approx((beats(0), 2 * beats(0), 0, True))
    assert prospect(bout, "attack", augment="force-speed").chance == approx(beats(bonus))


def test_damage_stops_at_the_hp_that_is_left():
    assert prospect(Bout(A={}, B={"hp": 1}), "attack").dealt == approx(beats(0))


def test_an_attack_without_a_roll_is_certain_and_passing_has_no_chance():
    bout = Bout(A=form("juyo"), B={})
    assert prospect(bout, "ferocity") == (1, 2, 0, True)
    assert prospect(bout, "pass", "") == (None, 0, 0, True)


def test_a_wound_that_lingers_into_the_next_turn_is_not_the_attacks():
    bout = Bout(A={}, B={}).do("", "dm-condition", "B", condition="lingering")
    assert prospect(bout, "attack").dealt == approx(2 * beats(0))


def test_saber_swarm_is_exact_although_its_dice_are_thrown_early():
    hit = beats(5)
    assert prospect(Bout(A=form("ataru"), B={}), "saber-swarm") == approx((1 - (1 - hit) ** 3, 6 * hit, 0, True))


def test_one_roll_against_several_and_an_estimate_against_a_crowd():
    few = prospect(Bout(A=form("shii-cho"), B={}, C={}, D={}), "sweep", "BCD")
    assert few == approx((beats(6), 6 * beats(6), 0, True))
    crowd = "BCDEGHIJKLMN"
    many = prospect(
        Bout(A=form("heavy-infantry", weapon="blaster"), **{name: {} for name in crowd}), "suppressive-fire", crowd
    )
    assert not many.exact
    assert many.chance == approx(beats(5), abs=0.06)


def test_a_defence_counts_its_own_roll():
    bout, action = Bout(A={}, B=knows("force-speed")), Action("attack", "A", ("B",))
    (slot,) = run_step(bout.system, bout.state, action, lambda slot: None).waiting
    moment = moment_of(bout.system, bout.state, action, {}, slot.key)
    hit = beats(-bout.system.codex.moves[False]["force-speed"].defence)
    assert finish(pick_prospect(moment, "B", "stance")) == approx((1 - beats(0), 0, 2 * beats(0), True))
    assert finish(pick_prospect(moment, "B", "force-speed")) == approx((1 - hit, 0, 2 * hit, True))


def test_no_moment_lies_beyond_a_missing_roll():
    bout, action = Bout(A=form("ataru"), B={}), Action("saber-swarm", "A", ("B",))
    answers = run_step(bout.system, bout.state, action, plain_choices).answers
    assert moment_of(bout.system, bout.state, action, answers, "reroll#1@A") is None


def test_force_lock_deals_the_roll():
    system, state = position("force-lock")
    # A higher roll deals itself; a tie opens a lock, which is tried twice more.
    straight = sum(face * (face - 1) for face in range(1, 21)) / 400
    found = finish(action_prospect(Moment(system, state, Action("attack", "A", ("B",)))))
    assert found.dealt == approx(straight * (1 + 1 / 20 + 1 / 400))
    assert found.taken == approx(straight * (1 / 20 + 1 / 400))
