"""Which weapon strikes, parries, is dropped and is taken up again."""

import pytest

from engine.core.errors import Illegal
from support.play import Play, aim, form, system_of
from support.proficiencies import saber

SWORD, PISTOL, PAIR = {"weapon": "sword"}, {"weapon": "blaster-pistol"}, {"weapon": "sword", "off_hand": "knife"}


def duel(a, b=(), **more):
    return Play("proficiencies", A=dict(a), B=dict(b), **more)


def test_two_attacks_are_the_main_hands_and_then_the_off_hands():
    play = duel(PAIR).do("A", "double-attack", A=[20, 1, 20, 1])
    assert play.rolls == ["A attack: d20, −5", "A damage: d8", "A attack: d20, −5", "A damage: d4"]


@pytest.mark.parametrize(
    ("do", "rolls"), [("double-attack", ["A attack: d20, −5"] * 2), ("off-hand-attack", ["A attack: d20"])]
)
def test_a_lone_weapon_stands_in_for_the_second_if_the_dm_allows_it(do, rolls):
    assert duel(SWORD).do("A", do, forced=True).rolls == rolls


def test_both_of_two_attacks_need_their_target_in_reach():
    play = duel(PAIR, C={}).do("", "set-distance", "AC", squares=3)
    with pytest.raises(Illegal, match="C is 3 squares away"):
        play.do("A", "double-attack", "BC")


@pytest.mark.parametrize(
    ("a", "b", "keys"),
    [
        pytest.param(PAIR, {"hp": 1}, {"A": 20}, id="the target falls"),
        pytest.param(PAIR | {"hp": 1}, SWORD, {"A": 15, "B": [15, 10], "pick": "block riposte"}, id="a riposte fells"),
        pytest.param(SWORD, saber(), {"A": 15, "B": 10, "pick": "block", "forced": True}, id="the weapon is destroyed"),
    ],
)
def test_what_stops_the_second_of_two_attacks(a, b, keys):
    assert duel(a, b).do("A", "double-attack", **keys).rolls.count("A attack: d20, −5") == 1


def test_a_disarm_needs_its_own_target_armed_and_in_reach():
    play = duel(SWORD, SWORD, C=dict(SWORD), D={}).do("", "set-distance", "AC", squares=2)
    for target, why in (("C", "C is 2 squares away"), ("D", "D holds no weapon")):
        with pytest.raises(Illegal, match=why):
            play.do("A", "disarm", target)
    assert (play.do("A", "disarm", "D", forced=True).lines[-1], play.rolls) == ("D holds nothing to take", [])


def test_a_disarm_at_the_off_hand_takes_a_lone_weapon():
    assert duel(SWORD, SWORD, C=dict(PAIR)).do("A", "disarm", "B", hand="off", A=9)["B"].held == ()


@pytest.mark.parametrize("keys", [{}, PISTOL])
def test_without_a_melee_weapon_the_attack_of_opportunity_is_a_punch_and_spends_the_reaction(keys):
    play = duel({}, keys).do("A", "attack", B=[9, 3], pick="opportunity")
    assert (play.rolls[:2], play.effects("B")) == (["B opportunity: d20, +1", "B damage: d4"], ["reaction-spent"])


def test_a_saber_is_blocked_with_the_weapon_that_survives_it():
    fencer = SWORD | {"off_hand": "sith-sword", "ranks": {"simple": 3}}
    play = duel(saber(), fencer).do("A", "attack", A=10, B=12, pick="block")
    assert (play.rolls[-1], play["B"].held) == ("B block: d20", (0, 1))


@pytest.mark.parametrize("do", ["attack", "butt-strike"])
def test_sabers_do_not_destroy_each_other(do):
    play = duel(saber("lightpike"), saber()).do("A", do, A=10, B=10, pick="block")
    assert (play.hp, play["A"].held, play["B"].held) == ((30, 30), (0,), (0,))


@pytest.mark.parametrize(
    ("do", "keys"), [("throw", {"A": [12, 12]}), ("improvised-attack", {"A": [12, 12], "group": "pistols"})]
)
def test_what_is_hurled_can_be_deflected_but_not_redirected(do, keys):
    play = duel(SWORD, saber(), distance=3).do("A", do, B=20, pick="deflect redirect", **keys)
    assert "Only an energy shot can be redirected" in play.lines
    assert play.hp == (30, 30)


def test_the_log_says_why_a_wide_block_earns_no_riposte():
    play = duel({"weapon": "force-pike"}, SWORD, distance=2).do("A", "attack", A=10, B=20, pick="block riposte")
    assert play.lines[-1] == "A is out of reach of a riposte"


def test_recall_brings_back_the_saber_and_leaves_the_knife():
    play = duel(saber(weapon="knife", off_hand="single-bladed"), distance=3).do("A", "throw").skip(2).do("A", "throw")
    assert (play.do("A", "recall", A=20)["A"].held, play.totals) == ((1,), [])


def test_only_a_saber_that_was_thrown_can_be_recalled():
    thrown_sword = duel(SWORD, distance=3).do("A", "throw")
    dropped_saber = duel(saber(), SWORD).skip().do("B", "disarm", B=20).skip()
    for play in (thrown_sword, dropped_saber):
        assert play.option("recall").barred == "no thrown lightsaber lies within 6 squares"


@pytest.mark.parametrize(("do", "distance", "dice"), [("recall", 7, {"A": 20}), ("pick-up", 2, {}), ("draw", 2, {})])
def test_the_dm_may_hand_back_a_weapon_that_lies_too_far_off(do, distance, dice):
    play = duel(saber(), distance=distance).do("A", "throw")
    keys = {"weapon": "single-bladed"} if do == "draw" else dice
    with pytest.raises(Illegal, match=r"lies within|on the ground"):
        play.do("A", do, **keys)
    assert (play.do("A", do, forced=True, **keys)["A"].held, play["A"].dropped) == ((0,), ())


def test_a_destroyed_weapon_is_shown_until_the_dm_lets_it_be_drawn():
    play = duel(saber(), SWORD).do("A", "attack", A=10, B=12, pick="block").skip()
    assert "Sword destroyed!" in play.badges("B")
    assert play.do("B", "draw", weapon="sword", forced=True)["B"].destroyed == frozenset()


def test_picking_up_with_full_hands_puts_the_off_hand_weapon_away():
    play = duel(SWORD | {"gear": ["knife", "club"]}).do("A", "throw").do("A", "draw", weapon="knife", off_hand="club")
    assert play.skip(2).do("A", "pick-up").lines[-1] == "A holds the Sword and the Knife"


def test_the_nearest_enemy_decides_whether_an_improvised_weapon_is_thrown():
    play = duel({}, C={}).do("", "set-distance", "AC", squares=4)
    assert form(play.option("improvised-attack").params)["thrown"] is False


def test_a_move_names_no_more_fighters_than_there_are():
    assert aim(duel({}).option("withdraw")) == "B 1-1 B"


def test_the_smallest_fighter_can_punch_in_a_grapple():
    assert duel({"size": "fine"}).dm("condition", "A", condition="grappled").option("attack").barred == ""


def test_a_shot_that_the_dm_allows_beyond_the_table_is_at_long_range():
    assert duel(PISTOL, distance=81).do("A", "attack", forced=True).rolls == ["A attack: d20, −10"]


@pytest.mark.parametrize(
    ("name", "label"), [("Shoto", "Lightshoto"), ("BLASTER pistol", "Blaster Pistol"), ("light-foil", "Lightfoil")]
)
def test_a_weapon_answers_to_its_aliases_however_they_are_spelt(name, label):
    assert duel({"weapon": name}).card("A").subtitle == label


def test_ones_own_weapons_are_each_carried_once():
    system = system_of("proficiencies")
    sheet = system.sheet({"weapon": "Axe", "own-weapons": {"Pick": {}, "Axe": {}}})
    assert [arm.label for arm in system.character(sheet).arms] == ["Axe", "Pick"]


@pytest.mark.parametrize(
    ("keys", "sources"),
    [
        ({"weapon": "knife", "perks": ["weapon-finesse"], "dexterity": 2}, ["Strength"]),
        (saber(spirit=2, force_sensitive=True, bonded=True), ["Soresu rank", "Strength"]),
    ],
)
def test_another_attribute_replaces_strength_only_if_it_is_higher(keys, sources):
    roll = duel(keys | {"strength": 2}).do("A", "attack").events[1].roll
    assert [each.source for each in roll.modifiers if not each.suppressed] == sources


@pytest.mark.parametrize(("sensitive", "why"), [(True, "the crystal is not bonded"), (False, "not Force-sensitive")])
def test_a_roll_says_why_spirit_does_not_count(sensitive, why):
    roll = duel(saber(spirit=3, force_sensitive=sensitive)).do("A", "attack").events[1].roll
    assert roll.remarks() == [f"Spirit does not count: {why}"]
