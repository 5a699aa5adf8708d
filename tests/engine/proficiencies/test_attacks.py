"""Ranks, attributes, sizes, ranges, armour and damage."""

import pytest

from engine.core.errors import Illegal, Invalid
from support.proficiencies import NEXT_ROUND, aria, blade, bonus, condition, duel, gun, lost, saber, totals
from support.scripts import log, step

LAST_SQUARES = {
    "pistols": (1, 20, 40, 60, 80),
    "primitive": (1, 20, 40, 60, 80),
    "rifles": (1, 30, 60, 150, 300),
    "heavy": (1, 50, 100, 250, 500),
    "thrown": (1, 6, 8, 10, 12),
}
EDGES = [
    (group, squares, penalty)
    for group, lasts in LAST_SQUARES.items()
    for before, last, penalty in zip((-1, *lasts), lasts, (-5, 0, -2, -5, -10), strict=False)
    for squares in (before + 1, last)
]


@pytest.mark.parametrize(("group", "squares", "penalty"), EDGES)
def test_both_edges_of_each_range_band(group, squares, penalty):
    assert bonus({"weapon": gun(group)}, distance=squares) == penalty


@pytest.mark.parametrize("group", LAST_SQUARES)
def test_nothing_reaches_past_long_range(group):
    with pytest.raises(Illegal, match=f"the limit is {LAST_SQUARES[group][-1]}"):
        bonus({"weapon": gun(group)}, distance=LAST_SQUARES[group][-1] + 1)


@pytest.mark.parametrize(("metres", "penalty"), [(1, -5), (2, 0), (30, 0), (31, -2), (60, -2), (61, -5), (120, -10)])
def test_metres_round_up_to_squares(metres, penalty):
    assert bonus({"weapon": gun()}, metres=metres) == penalty


def test_the_other_two_readings_of_point_blank():
    assert bonus({"weapon": gun()}, **{"point-blank": "none"}) == 0
    assert totals(duel({"weapon": gun()}, {}, aria("attack", 19, 4), **{"point-blank": "disadvantage"})) == [4]


def test_melee_uses_strength_and_range_uses_dexterity():
    keys = {"strength": 2, "dexterity": 4, "ranks": {"simple": 1, "pistols": 3}}
    assert bonus({**keys, "weapon": blade()}) == 3
    assert bonus({**keys, "weapon": gun()}, distance=2) == 7
    assert bonus({**keys, "weapon": gun("rifles")}, distance=2) == 4


def test_a_group_covers_both_a_blaster_and_a_slugthrower():
    for weapon in ("blaster-pistol", "Slugthrower Pistol"):
        assert bonus({"weapon": weapon, "ranks": {"pistols": 3}}, distance=2) == 3


def test_a_primitive_weapon_may_be_for_melee():
    assert bonus({"weapon": "club", "ranks": {"primitive": 2}, "strength": 1}) == 3


def test_each_exotic_weapon_is_its_own_proficiency():
    keys = {"gear": ["sith-sword"], "ranks": {"Sith Sword": 3, "simple": 4, "rifles": 4}}
    assert bonus({**keys, "weapon": "sith-sword"}) == 3
    assert bonus({**keys, "weapon": "bowcaster"}, distance=30) == 0


def test_a_hit_must_meet_reflex_which_defaults_to_ten_and_dexterity():
    bren = {"reflex": None, "dexterity": 3}
    assert lost(duel({"weapon": blade()}, bren, aria("attack", 12))) == 0
    assert duel({"weapon": blade()}, bren, aria("attack", 13, 4)).state["Bren"].hp == 26


@pytest.mark.parametrize(
    ("weapon", "distance", "damage"),
    [(blade(), 1, 7), (gun("thrown"), 2, 7), (gun(), 2, 4), (gun("thrown", explosive=True), 2, 4)],
)
def test_strength_adds_to_melee_and_thrown_damage(weapon, distance, damage):
    assert lost(duel({"weapon": weapon, "strength": 3}, {}, aria("attack", 20, 4), distance=distance)) == damage


def test_melee_needs_one_square_or_two_with_reach():
    assert bonus({"weapon": blade(reach=True)}, distance=2) == 0
    for weapon, distance in ((blade(), 2), (blade(reach=True), 3)):
        with pytest.raises(Illegal, match="squares away"):
            bonus({"weapon": weapon}, distance=distance)


@pytest.mark.parametrize(("size", "expected"), [("small", 3), ("medium", 1)])
def test_finesse_needs_a_light_weapon_and_leaves_damage_to_strength(size, expected):
    keys = {"weapon": blade(size), "strength": 1, "dexterity": 3, "perks": ["weapon-finesse"]}
    outcome = duel(keys, {}, aria("attack", 15, 2))
    assert (totals(outcome), lost(outcome)) == ([15 + expected], 3)
    assert bonus({**keys, "perks": []}) == 1


def test_a_two_handed_weapon_in_one_hand_is_at_disadvantage():
    assert bonus({"weapon": blade("large")}) == 0
    for keys in ({"hands": 1}, {"off_hand": "knife"}):
        assert totals(duel({"weapon": blade("large"), **keys}, {}, aria("attack", 18, 3))) == [3]


def test_an_ewok_cannot_fire_a_blaster_cannon_unless_it_is_mounted():
    with pytest.raises(Illegal, match=r"step 1: .*too large"):
        bonus({"size": "small", "weapon": "blaster-cannon"}, distance=5)
    assert bonus({"size": "small", "weapon": gun("heavy", "large", mounted=True)}, distance=5) == 0


def test_only_light_weapons_work_in_a_grapple():
    grappled = [condition("Aria", "grappled")]
    assert bonus({"weapon": blade("small")}, before=grappled) == 0
    with pytest.raises(Illegal, match="grapple"):
        bonus({"weapon": blade()}, before=grappled)


def test_weapon_focus_is_for_one_weapon_and_not_its_group():
    keys = {"weapon_focus": ["Quarterstaff"]}
    outcome = duel({**keys, "weapon": "quarterstaff"}, {}, aria("attack", 13, 4))
    assert (totals(outcome), lost(outcome)) == ([15], 6)
    assert bonus({**keys, "weapon": "sword"}) == 0
    assert bonus({"weapon": "sith-sword", "weapon_focus": ["Sith Sword"]}) == 2


@pytest.mark.parametrize(
    ("focus", "face", "flagged"), [([], 16, False), ([], 17, True), (["Blade"], 9, False), (["Blade"], 10, True)]
)
def test_damage_after_soak_that_meets_the_threshold_is_flagged(focus, face, flagged):
    keys = {"weapon": blade(damage="1d20"), "weapon_focus": focus}
    outcome = duel(keys, {"armour": {"class": "light", "soak": 2}}, aria("attack", 20, face))
    assert ("Damage Threshold" in log(outcome)) == flagged


def test_a_hit_deals_at_least_one():
    assert lost(duel({"weapon": blade(), "strength": -4}, {}, aria("attack", 20, 1))) == 1


@pytest.mark.parametrize(("weight", "penalty"), [("light", -2), ("medium", -5), ("heavy", -5)])
def test_armour_hinders_only_the_untrained(weight, penalty):
    keys = {"weapon": blade(), "armour": {"class": weight}}
    assert bonus(keys) == penalty
    assert bonus({**keys, "armour_ranks": ["light", weight]}) == 0


@pytest.mark.parametrize(("weight", "strength"), [("light", 1), ("medium", 2), ("heavy", 2)])
def test_powered_armour_adds_strength(weight, strength):
    keys = {"weapon": blade(), "armour": {"class": weight, "powered": True}, "armour_ranks": [weight]}
    outcome = duel(keys, {}, aria("attack", 15, 1))
    assert (totals(outcome), lost(outcome)) == ([15 + strength], 1 + strength)


def test_equipment_bonuses_need_training():
    keys = {"weapon": blade(), "armour": {"class": "light", "equipment": {"attack": 3}}}
    assert bonus(keys) == -2
    assert bonus({**keys, "armour_ranks": ["light"]}) == 3


def test_unarmed_is_rank_one_and_a_d4():
    outcome = duel({"strength": 2}, {}, aria("attack", 12, 4))
    assert (totals(outcome), lost(outcome)) == ([15], 6)
    with pytest.raises(Invalid, match="a d4 has no 5"):
        duel({"weapon": "unarmed"}, {}, aria("attack", 20, 5))


def test_unarmed_provokes_an_attack_that_comes_first():
    provoked = aria("attack", 14, 2, bren=[10, 5], accept=["opportunity"])
    outcome = duel({}, {"weapon": blade()}, provoked)
    assert (lost(outcome, "Aria"), lost(outcome)) == (5, 2)
    felled = duel({"hp": 5}, {"weapon": blade()}, aria("attack", bren=[10, 5], accept=["opportunity"]))
    assert (felled.report()["winner"], lost(felled)) == ("Bren", 0)


def test_martial_arts_is_better_and_does_not_provoke():
    outcome = duel({"perks": ["martial-arts"]}, {"weapon": blade()}, aria("attack", 13, 6, accept=["opportunity"]))
    assert (totals(outcome), lost(outcome), lost(outcome, "Aria")) == ([15], 6, 0)


@pytest.mark.parametrize(("group", "rank"), [("primitive", 3), ("simple", 1)], ids=["table leg", "poker"])
def test_an_improvised_weapon_takes_the_nearest_rank_at_disadvantage(group, rank):
    swing = aria("improvised-attack", 20, 14, 2, 3, group=group, damage="2d4")
    outcome = duel({"ranks": {"primitive": 3, "simple": 1}}, {}, swing)
    assert (totals(outcome), lost(outcome)) == ([14 + rank], 5)


def test_a_thrown_sword_is_improvised_and_a_thrown_spear_is_not():
    keys = {"ranks": {"simple": 1, "thrown": 3, "primitive": 2}, "dexterity": 1}
    sword = duel({**keys, "weapon": "sword"}, {}, aria("throw", 20, 13, 2, damage="1d4"), distance=3)
    assert (totals(sword), lost(sword), sword.state["Aria"].held) == ([15], 2, ())
    assert bonus({**keys, "weapon": "spear"}, "throw", distance=3) == 4


def test_a_thrown_weapon_is_a_supply():
    assert bonus({"weapon": "javelins"}, before=[aria("attack", 1), *NEXT_ROUND], distance=3) == 0


@pytest.mark.parametrize(("perks", "penalty"), [([], -5), (["two-weapon-fighting"], -2)])
def test_two_weapons_give_two_attacks(perks, penalty):
    keys = {"weapon": blade(), "off_hand": "knife", "perks": perks}
    outcome = duel(keys, {}, aria("double-attack", 20, 6, 20, 4))
    assert (totals(outcome), lost(outcome)) == ([20 + penalty] * 2, 10)
    assert bonus(keys) == bonus(keys, "off-hand-attack") == 0


def test_the_second_attack_is_not_rolled_at_the_fallen():
    outcome = duel({"weapon": blade(), "off_hand": "knife"}, {"hp": 3}, aria("double-attack", 20, 6))
    assert outcome.report()["winner"] == "Aria"


def test_one_weapon_gives_no_second_attack():
    with pytest.raises(Illegal, match="two weapons"):
        duel(saber(), {}, aria("double-attack", 1, 1))


def test_the_dms_effects_count_on_attacks_and_on_reflex():
    blessed = step(None, "dm-effect", "Aria", amount=3, on="attack")
    assert bonus({"weapon": blade()}, before=[blessed]) == 3
    cover = step(None, "dm-effect", "Bren", amount=2, on="defence")
    assert lost(duel({"weapon": blade()}, {}, cover, aria("attack", 16))) == 0
