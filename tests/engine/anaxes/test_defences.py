"""Defending with abilities, for allies and behind a mind shield."""

import pytest

from support.bouts import Bout, form, knows
from support.play import Play, system_of

M = {"rank": "master", "hp": 20}
IN_VAIN = "ends before A attacks again"


def test_a_lost_defence_with_an_ability_lands_nothing_on_the_attacker():
    assert Bout(A={}, B=knows("force-stun-i")).hit("A", "attack", "B", defend="force-stun-i").marks("A") == []


@pytest.mark.parametrize(
    ("ability", "said"), [("force-stun-i", True), ("force-stun-ii", True), ("force-barrier", False)]
)
def test_an_immune_attacker_is_untouched_by_the_ability_that_stopped_them(ability, said):
    bout = Bout(A={}, B=form("potency", **knows(ability))).do("", "dm-condition", "A", condition="force-immune")
    bout.miss("A", "attack", "B", defend=ability, accept=["potency"])
    assert (bout.marks("A"), "A is immune" in bout.log) == (["force-immune"], said)
    assert bout.paid("B") == bout.system.rules.abilities[ability].tier


def test_potency_adds_to_the_damage_of_a_won_defence():
    bout = Bout(A={"mechanical": True}, B=form("potency", **knows("ionize-iii")))
    assert bout.miss("A", "attack", "B", defend="ionize-iii", accept=["potency"]).lost("A") == 2 + 1


def test_potency_is_not_paid_for_damage_that_an_immune_attacker_would_not_take():
    bout = Bout(A={"mechanical": True}, B=form("potency", **knows("ionize-iii")))
    bout.do("", "dm-condition", "A", condition="force-immune")
    bout.miss("A", "attack", "B", defend="ionize-iii", accept=["potency"])
    assert (bout.lost("A"), bout.paid("B")) == (0, 4)


def test_a_forfeited_defence_breaks_a_streak():
    bout = Bout(A={}, F={}, C={}, B=form("soresu")).miss("A", "attack", "B")
    assert bout.marks("B") == ["streak"]
    assert bout.do("", "dm-condition", "B", condition="forfeit").do("F", "attack", "B").marks("B") == []


@pytest.mark.parametrize(
    ("mastered", "dark", "ability", "bonus"),
    [
        (True, True, "telekinesis-i", 2),
        (False, True, "telekinesis-i", 0),
        (True, False, "telekinesis-i", 0),
        (True, True, "artillery-strike", 0),
    ],
)
def test_mastered_force_immunity_counts_only_against_the_dark_sides_force(mastered, dark, ability, bonus):
    bout = Bout(A=knows(ability, dark=dark), B=knows("force-immunity", mastered))
    assert bout.do("A", ability, "B").bonus("B") == bonus


def test_two_who_raise_their_own_barriers_each_pay_and_roll():
    warded = knows("force-barrier", mastered=True)
    bout = Bout(A={"weapon": "grenades"}, B=warded, C=warded)
    bout.do("A", "attack", "BC", defend="force-barrier", dice={"B": [20], "C": [1]})
    assert [(bout.paid(name), bout.lost(name)) for name in "BC"] == [(1, 0), (1, 2)]


def test_a_barrier_is_priced_for_the_first_ally_and_free_for_the_next():
    play = Play("anaxes", A=M | {"weapon": "grenades"}, B=M, C=M, D=M | knows("force-barrier", mastered=True))
    play.do("A", "attack", "BC", pick="force-barrier")
    first, second = (pick for slot in play.asked for pick in slot.picks if pick.id == "force-barrier")
    assert (first.cost, second.cost, second.text) == ("1 FP", "", "The same roll covers them too.")
    assert {"D defends in B's place", "D defends in C's place"} <= set(play.lines)


@pytest.mark.parametrize(
    ("ability", "warned"),
    [("force-blinding", True), ("force-barrier", False), ("danger-sense", False), ("force-stun-i", False)],
)
def test_only_a_penalty_for_the_round_is_said_to_end_unused(ability, warned):
    assert (IN_VAIN in Bout(A={}, B=knows(ability)).do("A", "attack", "B").picks[ability].text) == warned


@pytest.mark.parametrize(
    ("a", "do", "warned"),
    [
        (form("shii-cho"), "sweep", True),
        (form("djem-so"), "falling-avalanche", False),
        (form("martial-arts"), "flurry", False),
        (form("niman", **knows("telekinesis-i")), "jedi-pragmatism", False),
    ],
)
def test_a_penalty_for_the_round_is_not_in_vain_against_an_action_of_several_attacks(a, do, warned):
    assert (IN_VAIN in Bout(A=a, B=knows("malacia")).do("A", do, "B").picks["malacia"].text) == warned


@pytest.mark.parametrize(("order", "fallen", "warned"), [("CAB", "", True), ("BAC", "", False), ("ACB", "C", True)])
def test_a_penalty_is_in_vain_when_the_defender_is_the_next_standing_fighter_to_act(order, fallen, warned):
    bout = Bout(**{name: knows("malacia") for name in order})
    if fallen:
        bout.do("", "dm-set", fallen, value=0)
    assert (IN_VAIN in bout.do("A", "attack", "B").picks["malacia"].text) == warned


@pytest.mark.parametrize(
    ("defend", "bonus", "why"),
    [("force-barrier", 4, "not with a standalone ability"), ("force-speed", 1, "one augment a roll")],
)
def test_a_lasting_augment_gives_way_to_the_ability_declared_and_says_why(defend, bonus, why):
    play = Play("anaxes", A=M, F=M, B=M | {"abilities": ["danger-sense", defend]})
    play.do("A", "attack", "B", pick="danger-sense").do("F", "attack", "B", pick=defend)
    assert (play.totals, [event for event in play.events if event.effect]) == ([1, 1 + bonus], [])
    remarks = [remark for event in play.events if event.roll for remark in event.roll.remarks()]
    assert remarks == [f"the earlier Danger Sense does not count: {why}"]


def test_the_strongest_of_two_lasting_augments_counts():
    play = Play("anaxes", A=M, F=M, G=M, B=M | {"abilities": ["danger-sense", "telepathy-iii"]})
    play.do("A", "attack", "B", pick="danger-sense").do("F", "attack", "B", pick="telepathy-iii")
    assert play.do("G", "attack", "B").totals == [1, 1 + 3]


def test_an_augment_that_lasts_on_defences_is_paid_again_for_an_attack():
    bout = Bout(A={}, B=knows("battle-precognition")).do("A", "attack", "B", defend="battle-precognition")
    bout.do("B", "attack", "A", augment="battle-precognition")
    assert (bout.bonus("B"), bout.paid("B")) == (3, 3 + 3)


def shielded(shield="thought-shield", tier=2, **b):
    """A has raised it, and is still to act."""
    return Play("anaxes", A=M | knows(shield), B=M | b).do("A", shield, tier=str(tier))


@pytest.mark.parametrize(("tier", "bonus"), [(1, 2), (2, 4), (3, 0)])
def test_a_shield_triggers_unasked_against_its_own_tier_or_a_higher_one(tier, bonus):
    play = shielded(tier=tier, **knows("force-stun-i")).do("A", "pass").do("B", "force-stun-i", "A")
    assert play.totals == [1 + 4, 1 + bonus]


def test_a_force_shield_has_one_use_left_after_the_first_without_being_announced_again():
    play = shielded("force-shield", 3, **knows("force-illusion-ii")).do("A", "pass")
    play.do("B", "force-illusion-ii", "A", A=20)
    assert [effect.uses for effect in play["A"].effects] == [1]
    assert [event for event in play.events if event.effect] == []


def test_a_new_shield_replaces_the_old_in_one_line():
    play = shielded(tier=1).do("A", "thought-shield", tier="3")
    assert [effect.amount for effect in play["A"].effects] == [6]
    assert [event.effect.ended for event in play.events if event.effect] == [False]


@pytest.mark.parametrize(("face", "words", "bonus"), [(8, "shield holds", 0), (7, "shield is fooled", 2)])
def test_a_shield_rolls_against_the_abilitys_defence_and_wins_a_tie(face, words, bonus):
    play = shielded(**knows("telepathy-ii")).do("A", "attack", "B", pick="telepathy-ii", A=[face, face], B=[10, 10])
    assert (words in play.log, play.totals[-1]) == (True, 10 + bonus)


def test_a_shield_also_sees_through_an_augment_that_still_lasts():
    bout = Bout(F={}, A=knows("thought-shield"), B=knows("telepathy-ii")).do("F", "attack", "B", defend="telepathy-ii")
    bout.do("A", "attack", "B", shield="thought-shield", shield_tier=2)
    assert (bout.bonus("B"), bout.marks("A")) == (0, [])


def test_an_attacker_with_other_effects_but_no_shield_sees_through_nothing():
    bout = Bout(A={}, B=knows("telepathy-ii")).do("", "dm-condition", "A", condition="halved")
    assert bout.do("A", "attack", "B", defend="telepathy-ii").bonus("B") == 2


def confusing(system=None, **cast):
    """B holds A off with mastered Telepathy III."""
    return Bout(system, **cast, B=knows("telepathy-iii", mastered=True))


def test_confusion_spares_the_immune_and_lasts_into_its_users_turn():
    bout = confusing(A={}, F={}).do("", "dm-condition", "F", condition="force-immune")
    bout.miss("A", "attack", "B", defend="telepathy-iii-confuse").do("F", "pass")
    assert (bout.marks("A"), bout.marks("F")) == (["-3 attack"], ["force-immune"])


def test_confusion_reaches_the_attacker_first_of_five():
    others = {name: M | {"side": "us"} for name in "CDEF"}
    play = Play("anaxes", **others, A=M, B=M | knows("telepathy-iii", mastered=True)).skip(4)
    play.do("A", "attack", "B", pick="telepathy-iii-confuse", B=20)
    assert [name for name in "ACDEF" if play.effects(name)] == ["A", "C", "D", "E"]


def test_an_active_that_takes_no_command_is_still_confused():
    bout = confusing(system_of("anaxes", readings={"no_command_on_actives": True}), A={}, F=form("makashi"))
    bout.miss("A", "attack", "B", defend="telepathy-iii-confuse")
    assert bout.do("F", "contentious-opportunity", "B").bonus("F") == 3 + 2 - 3


@pytest.mark.parametrize(("allies", "asked"), [("F", []), ("FG", ["F", "G"])])
def test_command_asks_whom_it_reaches_only_if_there_is_a_choice_and_reaches_them_on_a_miss(allies, asked):
    play = Play("anaxes", A=M | knows("command"), B=M, **dict.fromkeys(allies, M))
    play.do("A", "attack", "B", augment="command", pick="G", B=20)
    assert list(play.picks("affect")) == asked
    assert [name for name in allies if play.effects(name)] == [allies[-1]]
