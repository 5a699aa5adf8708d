"""From the attack to the damage: shots, extra strikes, cover, and what is sent back or countered."""

import pytest

from engine.core.errors import Illegal
from support.bouts import Bout, form, knows
from support.play import Play, system_of

M = {"rank": "master", "hp": 20}
BRAWLER = {"forms": {"martial-arts": "expert"}}


def duel(a, b=None, system="anaxes", **more):
    return Play(system, A=M | a, B=M | (b or {}), **more)


@pytest.mark.parametrize(
    ("a", "do", "keys"),
    [
        (knows("ambush"), "attack", {"augment": "ambush"}),
        (form("acq", "expert", **BRAWLER), "attack", {"augment": "integration"}),
        (form("assault"), "assault-precision", {}),
        (form("acq"), "offensive-flurry", {}),
    ],
)
def test_every_way_of_shooting_is_one_turn_of_fire(a, do, keys):
    assert "Shots 2/3" in duel(a | {"weapon": "blaster-rifle"}).do("A", do, "B", **keys).badges("A")


def test_integration_takes_the_place_of_a_lasting_augment_on_both_strikes():
    a = form("niman", "expert", forms={"bakuuni-hand": "expert"}, mastered=["force-speed"])
    bout = Bout(B={}, A=a).do("B", "attack", "A", defend="force-speed").do("A", "attack", "B", augment="integration")
    assert bout.totals["A"] == [10 + 2, 10 + 2]


def test_integration_after_a_grenade_strikes_only_the_first_target():
    bout = Bout(A=form("acq", weapon="grenades", **BRAWLER), B={}, C={}).hit("A", "attack", "BC", augment="integration")
    assert (bout.lost("B"), bout.lost("C")) == (2 + 1, 2)


def test_a_sweep_of_two_keeps_its_spare_place_for_an_ally():
    play = duel(form("shii-cho"), system=system_of("anaxes", actions={"sweep": {"most": 2}}), C=M, D=M, F=M)
    with pytest.raises(Illegal, match="at most 2 enemies, not 3"):
        play.do("A", "sweep", "BCD")


def test_an_ability_for_two_catches_two_within_a_double_cast():
    system = system_of("anaxes", abilities={"telekinesis-i": {"most": 2}})
    bout = Bout(system, A=form("potency", **knows("telekinesis-i")), B={}, C={}, D={})
    bout.hit("A", "double-cast", "B", first="telekinesis-i", second="telekinesis-i", area=True)
    assert [bout.lost(name) for name in "BCD"] == [2, 2, 0]


def test_pragmatism_allowed_without_an_ability_is_the_saber_attack_alone():
    assert duel(form("niman")).do("A", "jedi-pragmatism", "B", forced=True, A=20).hp == (20, 18)


def test_a_swarm_may_reroll_either_of_the_dice_that_follow_a_forfeited_defence():
    play = duel(form("ataru")).dm("condition", "B", condition="forfeit").do("A", "saber-swarm", "B", A=[15, 2])
    assert "Roll the 2 again" in [pick.label for slot in play.asked for pick in slot.picks]


@pytest.mark.parametrize(
    ("a", "do", "lost"), [({}, "unarmed-attack", 2), (form("bakuuni-hand", weapon="unarmed"), "flurry", 3 * 1)]
)
def test_an_augment_doubles_a_punch_but_not_a_strike_of_a_flurry(a, do, lost):
    assert Bout(A=a | knows("force-speed"), B={}).hit("A", do, "B", augment="force-speed").lost("B") == lost


def test_a_bonus_that_is_no_augment_leaves_a_punch_at_one_damage():
    assert Bout(A={}, B={}).do("", "dm-effect", "A", amount=2).hit("A", "unarmed-attack", "B").lost("B") == 1


def test_alter_damage_does_nothing_for_a_blaster():
    bout = Bout(A=knows("alter-damage", weapon="blaster"), B={})
    assert bout.hit("A", "attack", "B", augment="alter-damage").lost("B") == 2


def test_alter_damage_softens_a_sweep_only_for_its_user():
    bout = Bout(A=form("shii-cho"), B=knows("alter-damage", mastered=True), C={})
    bout.hit("A", "sweep", "BC", defend={"B": "alter-damage"})
    assert (bout.lost("B"), bout.lost("C")) == (1, 2)


def test_telekinesis_iv_shakes_everyone_but_damages_only_its_first_target():
    bout = Bout(A=knows("telekinesis-iv"), B={}, C={}).hit("A", "telekinesis-iv", "CB")
    assert [(bout.lost(name), bout.marks(name)) for name in "BC"] == [(0, ["-4 both x1"]), (4, ["-4 both x1"])]


def test_a_hit_without_damage_records_none():
    assert duel(knows("force-stun-i")).do("A", "force-stun-i", "B", A=20).changes == [("A", "fp", -2, 16)]


def test_a_headshot_costs_one_turn_even_where_lost_turns_add_up():
    play = duel(form("marksman", weapon="blaster"), system=system_of("anaxes", readings={"lost_turns_add_up": True}))
    assert play.do("A", "headshot", "B").badges("A") == ["Loses next action!"]


@pytest.mark.parametrize("face", [1, 20])
def test_a_house_ability_may_cost_its_user_something_hit_or_miss(face):
    strain = {"to": "user", "when": "always", "amount": -1, "uses": 1}
    system = system_of("anaxes", abilities={"telekinesis-i": {"effects": {"strain": strain}}})
    bout = Bout(system, A=knows("telekinesis-i"), B={}).do("A", "telekinesis-i", "B", dice={"A": [face]})
    assert bout.marks("A") == ["-1 both x1"]


@pytest.mark.parametrize(("do", "left"), [("force-light-ii-unleash", []), ("force-light-ii", ["gathered"])])
def test_only_unleashing_spends_the_gathered_light(do, left):
    bout = Bout(A=knows("force-light-ii", mastered=True), B={"dark": True}).do("A", "force-light-ii-gather")
    assert bout.paid("A") == 0
    assert bout.hit("A", do, "B").marks("A") == left
    assert "Power gathered ends" not in bout.log


@pytest.mark.parametrize(("level", "spared"), [("expert", False), ("master", True)])
def test_a_master_of_demolitions_is_said_to_spare_an_ally(level, spared):
    bout = Bout(A=form("demolitions", level, weapon="grenades"), B={}, F={}).hit("A", "attack", "BF")
    assert (bout.lost("F"), "F is spared" in bout.log) == (0 if spared else 2, spared)


def test_half_cover_wears_down_one_point_at_a_time():
    play = duel(form("heavy-infantry", weapon="blaster"), {"cover": "half"}).do("A", "suppressive-fire", "B", A=20)
    assert (play.changes[-1], play["B"].pool("cover"), play.hp) == (("B", "cover", -1, 1), 1, (20, 20))
    assert play.do("A", "attack", "B", A=20).changes == [("B", "cover", -1, 0), ("B", "hp", -1, 19)]


def test_a_harmless_net_does_not_touch_cover():
    system = system_of("anaxes", weapons={"electronet-launcher": {"damage": 0}})
    play = duel({"weapon": "electronet-launcher"}, {"cover": "half"}, system)
    assert play.do("A", "attack", "B", A=20).changes == []


def test_a_barrier_of_blades_counts_six_shots_down_and_ends_with_the_last():
    gunners = {name: {"weapon": "blaster"} for name in "BCDEHIJ"}
    bout = Bout(A=form("shien"), **gunners).do("A", "barrier-of-blades")
    for name in "BCDEHI":
        bout.hit(name, "attack", "A")
        assert (bout.lost(name), "A stops the shot" in bout.log) == (2, True)
        assert bout.log.count("A: Returns") == (name == "I")
    assert (bout.marks("A"), bout.lost("A")) == ([], 0)


def test_the_shooters_cover_soaks_a_bolt_that_comes_back():
    shooter = {"weapon": "blaster", "cover": "half"}
    blades = Bout(B=form("shien"), A=shooter).do("B", "barrier-of-blades").do("A", "attack", "B")
    deflected = Bout(A=shooter, B=knows("force-deflection")).miss("A", "attack", "B", defend="force-deflection")
    assert [(bout.lost("A"), bout.state["A"].pool("cover")) for bout in (blades, deflected)] == [(0, 0), (0, 1)]


@pytest.mark.parametrize(
    ("ability", "lost", "marks"),
    [("telekinesis-iv", 2, ["-2 both x1"]), ("force-stasis-i", 0, ["-2 both x1"]), ("force-stun-ii", 0, [])],
)
def test_deflection_returns_half_the_damage_and_penalties_and_no_conditions(ability, lost, marks):
    bout = Bout(A=knows(ability), B=knows("force-deflection", mastered=True))
    bout.miss("A", ability, "B", defend="force-deflection")
    assert (bout.lost("A"), bout.marks("A")) == (lost, marks)
    assert f"B sends {bout.system.rules.abilities[ability].label} back" in bout.log


def test_force_light_is_turned_aside_but_cannot_burn_a_caster_of_the_light():
    bout = Bout(A=knows("force-light-i"), B=knows("force-deflection", mastered=True, dark=True))
    bout.miss("A", "force-light-i", "B", defend="force-deflection")
    assert (bout.lost("A"), "B turns Force Light I aside, but it cannot affect A" in bout.log) == (0, True)


def test_reflecting_a_stun_does_not_cost_the_reflector_a_casters_forfeit():
    bout = Bout(A=knows("force-stun-ii"), C={}, B=form("affinity")).miss("A", "force-stun-ii", "B", accept=["reflect"])
    assert (bout.marks("A"), bout.marks("B")) == (["lose-action"], [])


def test_a_saber_cannot_be_reflected():
    bout = Bout(A={}, B=form("affinity", **knows("force-speed"), combat_points={"affinity": 1}, mastered=["malacia"]))
    bout.miss("A", "attack", "B", defend="force-speed", accept=["reflect", "malacia"])
    assert (bout.paid("B"), bout.marks("A")) == (1, [])


def test_an_affinity_counter_cannot_be_answered():
    adept = form("affinity", combat_points={"affinity": 1}, **knows("telekinesis-i"))
    bout = Bout(A=adept, B=adept)
    bout.do("A", "telekinesis-i", "B", dice={"A": [1, 20], "B": [20, 1]}, accept=["telekinesis-i"])
    assert (bout.paid("A"), bout.paid("B"), len(bout.totals["A"])) == (1, 1, 2)


def test_nobody_counters_from_full_cover():
    play = duel({}, form("marksman", weapon="blaster", cover="full")).do("A", "attack", "B", B=20, pick="counter")
    assert (len(play.rolls), play["B"].pool("fp")) == (2, 18)


def test_nobody_counters_with_an_empty_gun():
    bout = Bout(B=form("marksman", weapon="blaster-sniper"), A={})
    for _ in range(3):
        bout.miss("B", "attack", "A")
    assert bout.miss("A", "attack", "B", accept=["counter"]).paid("B") == 0


def test_nobody_counters_an_allys_sweep():
    bout = Bout(A=form("shii-cho"), B={}, F=form("djem-so")).miss("A", "sweep", "BF", accept=["counter"])
    assert (bout.paid("F"), len(bout.totals["F"])) == (0, 1)


def test_a_house_rule_may_open_a_counter_after_any_won_defence():
    bout = Bout(system_of("anaxes", counter_total=1), A={}, B=form("djem-so"))
    assert bout.do("A", "attack", "B", accept=["counter"]).paid("B") == 1


@pytest.mark.parametrize(("second", "bonus"), [("blaster", 3), ("vibroblade", 3 + 4)])
def test_acq_needs_two_enemies_with_melee_weapons(second, bonus):
    bout = Bout(A=form("acq", weapon="vibroaxe"), B={}, C={"weapon": second})
    assert bout.do("A", "attack", "B").bonus("A") == bonus


def test_a_force_weapon_makes_an_empty_handed_attacker_armed():
    bout = Bout(A=knows("force-weapon", weapon="unarmed"), B=form("martial-arts", "beginner"))
    assert bout.do("A", "attack", "B", augment="force-weapon").bonus("B") == 1 + 1 - 6


@pytest.mark.parametrize("one_falls", [False, True])
@pytest.mark.parametrize(("target", "bonus"), [("B", 5 + 1), ("E", 5)])
def test_a_limit_of_three_keeps_to_the_first_three_enemies_of_the_round(target, bonus, one_falls):
    bout = Bout(B={}, C={}, D={}, A=form("ataru"), E={})
    for name in "BCD":
        bout.miss(name, "attack", "A")
    if one_falls:
        bout.do("", "dm-set", "D", value=0)
    assert bout.do("A", "attack", target).bonus("A") == bonus


@pytest.mark.parametrize(("mastered", "bonus"), [(False, 6), (True, 6 + 2)])
def test_force_stasis_is_a_niman_ability_only_once_mastered(mastered, bonus):
    bout = Bout(A=form("niman", **knows("force-stasis-i", mastered)), B={})
    assert bout.do("A", "force-stasis-i", "B").bonus("A") == bonus


@pytest.mark.parametrize(("targets", "marks"), [("B", [["-6 both r1"], []]), ("BC", [["-4 both r1"]] * 2)])
def test_naming_several_targets_chooses_the_abilitys_own_area_use(targets, marks):
    bout = Bout(A={"mastered": ["telekinesis-iii", "malacia"]}, B={}, C={}).hit("A", "malacia", targets)
    assert [bout.marks("B"), bout.marks("C")] == marks


def test_an_area_ability_on_several_targets_stays_its_plain_use():
    bout = Bout(A=knows("telekinesis-iii", mastered=True), B={}, C={}).hit("A", "telekinesis-iii", "BC")
    assert (bout.lost("B"), bout.lost("C")) == (1, 1)
