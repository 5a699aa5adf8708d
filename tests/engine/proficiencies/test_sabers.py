"""The ten types, forms and techniques, Lightsaber Defence, throws and crystals."""

import pytest

from engine.core.errors import Illegal, Invalid
from support.proficiencies import NEXT_ROUND, aria, blade, bonus, bren, condition, duel, gun, lost, saber, totals
from support.scripts import last, log, step

SWORD = {"weapon": blade()}
# Damage dice, then what the type adds to: attack, block, riposte, disarm, and an opponent's disarm.
TYPES = {
    "single-bladed": (2, 0, 0, 2, 2, 0),
    "saberstaff": (2, 0, 0, 0, 0, 0),
    "lightshoto": (1, 0, 2, 0, 0, 0),
    "guard-shoto": (1, -2, 4, -2, -2, 0),
    "lightclub": (3, 0, 0, 0, 0, 0),
    "lightwhip": (2, 0, 0, 0, 0, 0),
    "lightpike": (2, 0, 0, 0, 0, 0),
    "long-handled": (2, 0, 2, 0, 0, -2),
    "lightfoil": (2, 0, 0, 2, 0, 0),
    "crossguard": (2, 0, 1, 0, 0, 0),
}


def parry_and_riposte(keys, *dice, **top):
    blow = aria("attack", 15, bren=[20, *dice], defend={"Bren": "block"}, accept=["riposte"])
    return duel(SWORD, keys, blow, **top)


@pytest.mark.parametrize("kind", TYPES)
def test_each_type(kind):
    dice, attack, block, riposte, disarm, against = TYPES[kind]
    save = [20] if kind == "lightwhip" else []
    hit = duel(saber(kind), {"armour": {"class": "heavy", "soak": 7}}, aria("attack", 18, *[8] * dice, bren=save))
    assert (totals(hit), lost(hit)) == ([20 + attack], 8 * dice)
    assert totals(parry_and_riposte(saber(kind), 1), "Bren") == [22 + block, 3 + riposte]
    assert totals(duel(saber(kind), SWORD, aria("disarm", 10, bren=[1]))) == [12 + disarm]
    assert totals(duel(SWORD, saber(kind), aria("disarm", 10, bren=[1]))) == [10 + against]


def test_resistant_armour_soaks_a_saber():
    armour = {"class": "light", "soak": 7, "resistant": True}
    assert lost(duel(saber(), {"armour": armour}, aria("attack", 20, 5, 5))) == 3


def test_a_saber_needs_both_its_type_and_a_form():
    assert bonus(saber()) == 2
    assert bonus(saber(saber_types=["lightfoil"])) == bonus(saber(ranks={})) == 0


def test_the_first_form_is_the_best_unless_one_is_named():
    assert bonus(saber(ranks={"soresu": 1, "juyo": 3}, stance="")) == 3
    assert bonus(saber(ranks={"soresu": 1, "juyo": 3})) == 1


def test_shien_shares_the_rank_of_djem_so():
    assert bonus(saber(form="djem-so", stance="shien")) == 2


@pytest.mark.parametrize(
    ("sensitive", "bonded", "spirit", "used"),
    [(True, True, 4, 4), (True, False, 4, 1), (False, True, 4, 1), (True, True, 0, 1)],
)
def test_spirit_needs_the_force_and_a_bonded_crystal(sensitive, bonded, spirit, used):
    keys = {"strength": 1, "spirit": spirit, "force_sensitive": sensitive, "bonded": bonded}
    assert bonus(saber(**keys)) == 2 + used
    assert bonus({**SWORD, **keys}) == 1


@pytest.mark.parametrize(
    ("other", "expected"), [("lightshoto", 14), ("guard-shoto", 14), ("crossguard", 12), ("knife", 12)]
)
def test_a_single_blade_keeps_its_bonus_only_beside_a_shoto(other, expected):
    assert totals(duel(saber(off_hand=other), SWORD, aria("disarm", 10, bren=[1]))) == [expected]


def test_the_shoto_blocks_and_the_main_blade_ripostes():
    keys = saber(off_hand="lightshoto", saber_types=["single-bladed", "lightshoto"])
    assert totals(parry_and_riposte(keys, 1), "Bren") == [24, 5]


def test_a_saberstaff_attacks_twice_with_both_blades_and_is_surer_with_one():
    twice = step("Aria", "attack", ["Bren", "Bren"], dice={"Aria": [10, 11]})
    assert totals(duel(saber("saberstaff"), {}, twice)) == [7, 8]
    with pytest.raises(Illegal, match="two weapons or blades"):
        duel(saber("saberstaff"), {}, aria("switch-blades"), twice)
    assert totals(duel(SWORD, saber("saberstaff", blades=1), aria("disarm", 10, bren=[1]))) == [8]


def test_which_large_sabers_need_both_hands():
    assert bonus(saber("saberstaff", hands=1)) == 2
    for kind in ("lightclub", "lightpike"):
        assert totals(duel(saber(kind, hands=1, size="large"), {}, aria("attack", 20, 3))) == [5]


@pytest.mark.parametrize("kind", ["saberstaff", "lightwhip", "long-handled"])
def test_some_sabers_take_no_second_weapon(kind):
    keys = saber(kind, off_hand="knife")
    assert duel(keys, {}).state["Aria"].held == (0,)
    with pytest.raises(Illegal, match="cannot be wielded together"):
        duel(keys, {}, aria("draw", weapon=kind, off_hand="knife"))


@pytest.mark.parametrize("kind", ["lightwhip", "lightpike"])
def test_reach(kind):
    assert bonus(saber(kind), distance=2) == 2


@pytest.mark.parametrize(("save", "moved"), [(12, 3), (13, 6)])
def test_a_lightwhip_halves_the_next_move_only(save, moved):
    steps = aria("attack", 20, 1, 1, bren=[save]), aria("end-turn"), bren("withdraw")
    keys = saber("lightwhip"), {"dexterity": 2}
    assert last(duel(*keys, *steps))["distance"]["Bren"] == 1 + moved
    later = duel(*keys, *steps, bren("end-turn"), aria("end-turn"), bren("withdraw"))
    assert last(later)["distance"]["Bren"] == 7 + moved


def test_the_butt_of_a_lightpike_is_no_blade():
    assert lost(duel(saber("lightpike"), {"armour": {"class": "light", "soak": 3}}, aria("butt-strike", 20, 8))) == 5


def test_a_lightfoil_favours_makashi():
    assert bonus(saber("lightfoil", "makashi")) == 3


def test_a_crossguard_adds_a_d4_to_a_riposte():
    assert lost(parry_and_riposte(saber("crossguard"), 20, 1, 2, 4), "Aria") == 7


@pytest.mark.parametrize(
    ("perks", "reflex"), [([], 16), (["lightsaber-defence-1"], 17), (["lightsaber-defence-2"], 18)]
)
def test_lightsaber_defence(perks, reflex):
    guard = aria("lightsaber-defence"), aria("end-turn")
    keys = saber(reflex=15, perks=perks)
    assert lost(duel(keys, SWORD, *guard, bren("attack", reflex - 1)), "Aria") == 0
    assert lost(duel(keys, SWORD, *guard, bren("attack", reflex, 2)), "Aria") == 2


def test_lightsaber_defence_ends_at_the_next_turn_and_fails_the_flat_footed():
    for between in (NEXT_ROUND, [condition("Aria", "flat-footed")]):
        steps = aria("lightsaber-defence"), *between, aria("end-turn"), bren("attack", 15, 2)
        assert lost(duel(saber(reflex=15), SWORD, *steps), "Aria") == 2


@pytest.mark.parametrize(("keys", "why"), [(saber(weapon="sword"), "in hand"), ({"weapon": "lightfoil"}, "training")])
def test_lightsaber_defence_needs_a_saber_and_training(keys, why):
    with pytest.raises(Illegal, match=why):
        duel(keys, {}, aria("lightsaber-defence"))


TWO_FORMS = saber(ranks={"soresu": 2, "juyo": 4}, dexterity=2, boons=1)
HOUSE = {
    "forms": {
        "soresu": {
            "bonuses": {"block": 3, "deflect": 1, "when": "against-ranged"},
            "technique": {"bonuses": {"attack": 5, "damage": 1, "reflex": 2}},
        }
    },
    "jar-kai": {"bonuses": {"attack": 7}},
}


@pytest.mark.parametrize(("save", "rank"), [(12, 2), (13, 4)])
def test_changing_form_takes_a_save_and_the_swift_action(save, rank):
    change = aria("change-form", save, stance="juyo")
    assert bonus(TWO_FORMS, before=[change]) == rank
    with pytest.raises(Illegal, match="the swift action is spent"):
        duel(TWO_FORMS, {}, change, aria("lightsaber-defence"))


def test_the_form_changes_once_a_round_and_only_to_a_known_one():
    there, back = aria("change-form", 20, stance="juyo"), aria("change-form", 20, stance="soresu")
    assert duel(TWO_FORMS, {}, there, *NEXT_ROUND, back).state["Aria"].form == "soresu"
    with pytest.raises(Illegal, match="already changed this round"):
        duel(TWO_FORMS, {}, there, aria("end-turn"), step(None, "dm-act-now", "Aria"), back)
    with pytest.raises(Illegal, match="no rank"):
        duel(TWO_FORMS, {}, aria("change-form", 20, stance="ataru"))


def test_a_technique_costs_a_boon_and_lasts_until_the_form_changes():
    outcome = duel(TWO_FORMS, {}, aria("technique"), *NEXT_ROUND, aria("attack", 8, 1, 1), rules=HOUSE)
    assert (totals(outcome), lost(outcome), last(outcome)["boons"]["Aria"]) == ([15], 3, 0)
    assert "+2 Soresu technique" in log(
        duel(TWO_FORMS, SWORD, aria("technique"), aria("end-turn"), bren("attack", 13), rules=HOUSE)
    )
    away = aria("technique"), aria("change-form", 20), *NEXT_ROUND, aria("change-form", 20)
    assert bonus(TWO_FORMS, before=away, rules=HOUSE) == 2
    with pytest.raises(Illegal, match="not enough Force Boons"):
        duel(TWO_FORMS, {}, *away, aria("technique"))


def test_form_focus_keeps_the_technique_on():
    assert bonus(saber(form_focus=["soresu"]), rules=HOUSE) == 7


def test_a_forms_bonuses_hold_only_in_their_situation():
    shot = aria("attack", 15, bren=[10], defend={"Bren": "deflect"})
    assert totals(duel({"weapon": gun()}, saber(), shot, distance=5, rules=HOUSE), "Bren") == [16]
    assert totals(parry_and_riposte(saber(), 1, rules=HOUSE), "Bren")[0] == 22


def test_jar_kai_replaces_the_technique_with_two_sabers():
    keys = saber(off_hand="lightshoto", perks=["two-weapon-fighting"], boons=1)
    assert bonus(keys, before=[aria("technique"), aria("jar-kai")], rules=HOUSE) == 9
    for lacking in ({"off_hand": "knife"}, {"perks": []}):
        with pytest.raises(Illegal, match="two lightsabers"):
            duel({**keys, **lacking}, {}, aria("jar-kai"))


def test_a_thrown_saber_uses_the_form_and_thrown_ranges():
    outcome = duel(saber(dexterity=3, strength=1), {}, aria("throw", 12, 4, 5), distance=7)
    assert (totals(outcome), lost(outcome), outcome.state["Aria"].held) == ([15], 10, ())


@pytest.mark.parametrize(("face", "held"), [(15, ()), (16, (0,))])
def test_recall_is_a_dc_20_telekinesis_check(face, held):
    outcome = duel(saber(telekinesis=4), {}, aria("throw", 1), aria("recall", face), distance=6)
    assert outcome.state["Aria"].held == held


def test_a_far_saber_must_be_fetched():
    for do in ("recall", "pick-up"):
        with pytest.raises(Illegal, match="lies within"):
            duel(saber(), {}, aria("throw", 1), aria(do), distance=7)
    fetched = duel(saber(), {}, aria("throw", 1), aria("close"), *NEXT_ROUND, aria("pick-up"), distance=7)
    assert fetched.state["Aria"].held == (0,)


@pytest.mark.parametrize(
    ("crystal", "dice", "damage"), [("focusing", [1, 1], 4), ("searing", [1, 1, 4], 6), ("unstable", [10, 9], 19)]
)
def test_power_crystals(crystal, dice, damage):
    assert lost(duel(saber(crystal=crystal), {}, aria("attack", 20, *dice))) == damage
    with pytest.raises(Invalid, match="too many dice"):
        duel({**SWORD, "crystal": crystal}, {}, aria("attack", 20, 1, 1))
