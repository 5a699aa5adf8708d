from itertools import product

from msgspec.structs import replace
from pytest import approx

from engine.core.entrants import Entrant
from engine.core.odds.branches import Moment, moment_of
from engine.core.odds.prospects import action_prospect, pick_prospect
from engine.core.odds.work import finish
from engine.core.options import Action
from engine.core.replay import plain_choices
from engine.core.runner import run_step
from engine.core.setup import new_state
from resources.loader import load_system
from support.bouts import Bout, form, knows
from support.guilds import STRIKE, does, effect, guild
from support.odds import duel, position
from support.play import Play


def beats(lead):
    """The chance that a d20 + `lead` is higher than another d20."""
    return sum(one + lead > other for one, other in product(range(1, 21), repeat=2)) / 400


def prospect(bout, do, targets="B", **params):
    return finish(action_prospect(Moment(bout.system, bout.state, Action(do, "A", tuple(targets), params))))


def test_an_attack_and_its_augment():
    bout = Bout(A=knows("force-speed"), B={})
    bonus = bout.system.codex.moves[False]["force-speed"].attack
    assert prospect(bout, "attack") == approx((beats(0), 2 * beats(0), 0, True, True))
    assert prospect(bout, "attack", augment="force-speed").chance == approx(beats(bonus))


def test_damage_stops_at_the_hp_that_is_left():
    assert prospect(Bout(A={}, B={"hp": 1}), "attack").dealt == approx(beats(0))


def test_an_attack_without_a_roll_is_certain_and_passing_has_no_chance():
    bout = Bout(A=form("juyo"), B={})
    assert prospect(bout, "ferocity") == (1, 2, 0, True, True)
    assert prospect(bout, "pass", "") == (None, 0, 0, True, True)


def test_a_wound_that_lingers_into_the_next_turn_is_not_the_attacks():
    bout = Bout(A={}, B={}).do("", "dm-condition", "B", condition="lingering")
    assert prospect(bout, "attack").dealt == approx(2 * beats(0))


def test_saber_swarm_is_exact_although_its_dice_are_thrown_early():
    hit = beats(5)
    assert prospect(Bout(A=form("ataru"), B={}), "saber-swarm") == approx((1 - (1 - hit) ** 3, 6 * hit, 0, True, True))


def test_one_roll_against_a_crowd_is_exact_for_each_of_them():
    crowd = {name: {} for name in "BCDEGHIJKLMN"} | {"O": form("shien", "beginner"), "P": form("niman")}
    bout = Bout(A=form("heavy-infantry", weapon="blaster"), **crowd)
    # The attack has +4, and +1 against several. A Shien Beginner defends with +1, and a Niman Master with +3.
    hits = 12 * beats(5) + beats(4) + beats(2)
    assert prospect(bout, "suppressive-fire", crowd) == approx((hits / 14, hits, 0, True, True))


def test_too_many_outcomes_give_an_estimate():
    system = load_system("intensity")
    state = new_state(system, [Entrant("B", hp=9999), Entrant("A", start={"enemy": True})], {})
    moment = Moment(system, replace(state, started=True, dm_turn=True), Action("tankbuster", "A", ("B",) * 4))
    found = finish(action_prospect(moment))
    assert not found.exact
    assert found.chance == approx(1 - (1 - 300 / 625) ** 4, abs=0.06)


def test_a_defence_counts_its_own_roll():
    bout, action = Bout(A={}, B=knows("force-speed")), Action("attack", "A", ("B",))
    (slot,) = run_step(bout.system, bout.state, action, lambda slot: None).waiting
    moment = moment_of(bout.system, bout.state, action, {}, slot.key)
    hit = beats(-bout.system.codex.moves[False]["force-speed"].defence)
    assert finish(pick_prospect(moment, "B", "stance")) == approx((1 - beats(0), 0, 2 * beats(0), True, False))
    assert finish(pick_prospect(moment, "B", "force-speed")) == approx((1 - hit, 0, 2 * hit, True, False))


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


def test_a_defender_is_told_their_own_damage_and_not_their_allys():
    system, speedy = load_system("anaxes"), {"anaxes": {"abilities": ["force-speed"]}}
    power = {"name": "Storm", "attack": 0, "damage": 2, "targets": 2}
    cast = [Entrant("A", "Sith", npc=True, powers=(power,)), Entrant("B", "Jedi", speedy), Entrant("C", "Jedi")]
    state = run_step(system, new_state(system, cast, {}), Action("initiative", targets=("A", "B", "C")), None).state
    storm = next(option for option in system.options(state, "A") if option.label == "Storm")
    action = Action(storm.id, "A", ("B", "C"))
    slot = run_step(system, state, action, lambda slot: None).waiting[0]
    found = finish(pick_prospect(moment_of(system, state, action, {}, slot.key), "B", "stance"))
    assert found.taken == approx(2 * beats(0))


def own_prospect(action, targets="B", **parts):
    play = Play(guild(actions={"act": action, **parts}), A={}, B={}, C={})
    return finish(action_prospect(Moment(play.system, play.state, Action("act", "A", tuple(targets)))))


def test_the_chance_to_hit_is_of_the_enemies_that_are_attacked_alone():
    assert own_prospect(STRIKE).chance == approx(beats(0))
    assert own_prospect({**STRIKE, "aim": "all-enemies"}, "").chance == approx(beats(0))


def test_without_a_roll_to_hit_a_hit_is_a_loss_of_hp():
    assert own_prospect(does(effect("damage", "d4 - 1"))).chance == approx(3 / 4)


def test_an_attack_that_cannot_hit_has_a_chance_of_0():
    assert own_prospect({**STRIKE, "against": "d20 + 20"}).chance == 0


def test_an_answer_with_no_roll_has_no_chance_and_is_no_attack():
    play = duel(mana=(1, 2))
    moment = Moment(play.system, play.state, Action("sure", "A", ("B",)))
    assert finish(pick_prospect(moment, "B", "duck")) == (None, 0, 0, True, False)
