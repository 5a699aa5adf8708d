"""Block, deflect, riposte, redirect and disarm."""

import pytest

from engine.core.errors import Illegal, Invalid
from support.proficiencies import NEXT_ROUND, aria, blade, bren, condition, duel, gun, lost, saber, totals
from support.scripts import fighter, play, step

SWORD = {"weapon": blade()}
BLOCK = {"defend": {"Bren": "block"}}
DEFLECT = {"defend": {"Bren": "deflect"}}


def test_a_block_that_meets_the_attack_cancels_it():
    fencer = {**SWORD, "ranks": {"simple": 2}, "strength": 1}
    held = duel(SWORD, fencer, aria("attack", 17, bren=[14], **BLOCK))
    assert (totals(held, "Bren"), lost(held)) == ([17], 0)
    assert lost(duel(SWORD, fencer, aria("attack", 17, 4, bren=[13], **BLOCK))) == 4


def test_a_miss_costs_no_reaction():
    assert duel(SWORD, SWORD, aria("attack", 14, **BLOCK)).state["Bren"].effects == ()


@pytest.mark.parametrize(("dice", "damage"), [([19], 0), ([20, 10, 3], 3)])
def test_a_block_by_five_earns_a_riposte(dice, damage):
    assert lost(duel(SWORD, SWORD, aria("attack", 15, bren=dice, accept=["riposte"], **BLOCK)), "Aria") == damage


def test_a_riposte_needs_reach():
    pike = {"weapon": blade(reach=True)}
    outcome = duel(pike, SWORD, aria("attack", 15, bren=[20], accept=["riposte"], **BLOCK), distance=2)
    assert totals(outcome, "Bren") == [20]


@pytest.mark.parametrize(
    ("attacker", "defender", "reaction", "why"),
    [
        (SWORD, {}, "block", "no usable melee weapon"),
        (SWORD, {"weapon": gun()}, "block", "no usable melee weapon"),
        ({"weapon": gun()}, SWORD, "block", "only against a melee hit"),
        ({"weapon": gun()}, SWORD, "deflect", "no usable lightsaber"),
        (SWORD, saber(), "deflect", "only against a ranged hit"),
    ],
)
def test_reactions_that_are_refused(attacker, defender, reaction, why):
    with pytest.raises(Invalid, match=why):
        duel(attacker, defender, aria("attack", 20, bren=[20], defend={"Bren": reaction}))


def test_a_round_gives_one_reaction():
    blocked = aria("attack", 15, bren=[15], **BLOCK)
    assert lost(duel(SWORD, SWORD, blocked, *NEXT_ROUND, blocked)) == 0
    cast = [fighter(name, reflex=15, **SWORD) for name in ("Aria", "Bren", "Cole")]
    again = step("Cole", "attack", "Bren", dice={"Cole": [15], "Bren": [15]}, **BLOCK)
    with pytest.raises(Invalid, match="the reaction is spent"):
        play("proficiencies", cast, blocked, *NEXT_ROUND, again)


def test_only_the_first_of_two_attacks_can_be_blocked():
    pair = {**SWORD, "off_hand": "knife"}
    assert lost(duel(pair, SWORD, aria("double-attack", 20, 20, 3, bren=[15], **BLOCK))) == 3


def test_the_flat_footed_cannot_react():
    with pytest.raises(Invalid, match="flat-footed"):
        duel(SWORD, SWORD, condition("Bren", "flat-footed"), aria("attack", 20, bren=[20], **BLOCK))


@pytest.mark.parametrize(("resistant", "held"), [(False, ()), (True, (0,))])
def test_a_saber_destroys_the_weapon_that_blocks_it(resistant, held):
    outcome = duel(saber(), {"weapon": blade(resistant=resistant)}, aria("attack", 13, bren=[16], **BLOCK))
    assert (outcome.state["Bren"].held, lost(outcome)) == (held, 0)


def test_a_destroyed_weapon_cannot_be_drawn_again():
    with pytest.raises(Illegal, match="destroyed"):
        duel(saber(), SWORD, aria("attack", 13, bren=[16], **BLOCK), aria("end-turn"), bren("draw", weapon="Blade"))


def test_an_energy_shot_is_redirected_with_its_own_dice():
    shooter = {"weapon": gun(), "armour": {"class": "light", "soak": 2}, "armour_ranks": ["light"]}
    shot = aria("attack", 15, bren=[15, 6, 5], accept=["redirect"], **DEFLECT)
    outcome = duel(shooter, saber(strength=3), shot, distance=9)
    assert (totals(outcome, "Bren"), lost(outcome, "Aria"), lost(outcome)) == ([20, 13], 3, 0)


def test_a_slug_is_deflected_but_never_redirected():
    shot = aria("attack", 15, bren=[20], accept=["redirect"], **DEFLECT)
    outcome = duel({"weapon": "slugthrower-pistol"}, saber(), shot, distance=9)
    assert (totals(outcome, "Bren"), lost(outcome)) == ([22], 0)


@pytest.mark.parametrize(("face", "held"), [(10, (0,)), (11, ())])
def test_a_disarm_must_beat_the_holder(face, held):
    assert duel(SWORD, SWORD, aria("disarm", face, bren=[10])).state["Bren"].held == held


def test_picking_a_weapon_up_is_a_move():
    steps = aria("disarm", 11, bren=[10]), aria("end-turn"), bren("pick-up")
    assert lost(duel(SWORD, SWORD, *steps, bren("attack", 10, 6)), "Aria") == 6
    with pytest.raises(Illegal, match="the move action is spent"):
        duel(SWORD, SWORD, *steps, bren("withdraw"))


def test_nobody_is_disarmed_of_nothing_or_from_afar():
    for defender, distance in (({}, 1), (SWORD, 2)):
        with pytest.raises(Illegal, match="no armed enemy within reach"):
            duel(SWORD, defender, aria("disarm", 11, bren=[10]), distance=distance)
