import pytest

from engine.core.errors import Illegal
from engine.core.options import Action
from engine.core.runner import from_stored, run_step
from support.boss_fights import END, PARTY, act, boss, fight, hp, level, set_hp
from support.scripts import last, log, step


def party(result):
    return [result[name] for name in PARTY]


def test_one_roll_for_all_and_a_tie_holds():
    result = last(fight(END, boss("attack", PARTY, Drake=13, Aria=12, Bren=13, Cade=14)))
    assert party(result["hp"]) == [44, 50, 50]
    assert result["totals"] == {"Drake": [13], "Aria": [12], "Bren": [13], "Cade": [14]}
    assert result["hp"]["Drake"] == 300


def test_the_tie_option():
    assert hp(END, boss("attack", "Aria", Drake=13, Aria=13), ties_hit=True)["Aria"] == 44


def test_a_roll_for_each_target():
    assert party(hp(END, boss("attack", ["Aria", "Bren"], each=True, Drake=[10, 20], Aria=1, Bren=1))) == [45, 40, 50]


def test_an_enemy_may_go_on_attacking():
    attack = boss("attack", "Aria", Drake=10, Aria=1)
    assert hp(END, attack, attack)["Aria"] == 40


def test_guard_halves_every_hit_for_one_dm_turn():
    attack, quake = boss("attack", "Aria", Drake=22, Aria=1), boss("partyquake", Drake=9)
    assert hp(act("Aria", "guard"), END, attack, quake)["Aria"] == 50 - 5 - 4
    assert hp(act("Aria", "guard"), END, END, END, attack)["Aria"] == 39


def test_savage_deals_the_difference_of_each_won_defence():
    assert hp(END, boss("attack", PARTY, Drake=10, Aria=17, Bren=10, Cade=12), savage=True)["Drake"] == 291


def test_the_highest_face_always_holds():
    result = hp(END, boss("attack", ["Aria", "Bren"], Drake=80, Aria=25, Bren=24), enemy_intensity=3, savage=True)
    assert (result["Aria"], result["Bren"], result["Drake"]) == (50, 10, 300)
    assert hp(END, boss("attack", "Aria", Drake=25, Aria=25), ties_hit=True)["Aria"] == 50


def test_a_perfect_defence_cancels_one_other_hit_if_asked():
    dice = {"Drake": 20, "Aria": 25, "Bren": 1, "Cade": 1}
    assert party(hp(END, boss("attack", PARTY, intercept={"Aria": "Cade"}, **dice))) == [50, 40, 50]
    assert party(hp(END, boss("attack", PARTY, **dice))) == [50, 40, 40]


@pytest.mark.parametrize(
    ("target", "interceptor", "expected"),
    [(5, 20, [50, 50]), (22, 20, [50, 50]), (5, 19, [40, 40]), (22, 19, [50, 40])],
)
def test_intercept(target, interceptor, expected):
    attack = boss("attack", "Aria", intercept={"Bren": "Aria"}, Drake=20, Aria=target, Bren=interceptor)
    assert party(hp(END, attack))[:2] == expected


@pytest.mark.parametrize(
    ("attack", "why"),
    [
        (boss("attack", ["Aria", "Bren"], intercept={"Bren": "Aria"}, Drake=9, Aria=1, Bren=24), "attacked too"),
        (boss("attack", "Aria", intercept={"Bren": "Cade"}, Drake=9, Aria=1, Bren=9), "not attacked"),
        (boss("attack", "Aria", intercept={"Drake": "Aria"}, Drake=9, Aria=1), "not a standing player"),
        (boss("attack", "Aria", cover={"Bren": "Aria"}, Drake=9, Aria=1, Bren=9), "no Cover ready"),
    ],
)
def test_protection_that_is_refused(attack, why):
    with pytest.raises(Illegal, match=why):
        fight(END, attack)


@pytest.mark.parametrize(("face", "expected"), [(20, [50, 50]), (19, [50, 40])])
def test_cover(face, expected):
    attack = boss("attack", "Aria", cover={"Bren": "Aria"}, Drake=20, Aria=5, Bren=face)
    assert party(hp(act("Bren", "cover"), END, attack))[:2] == expected


def test_a_coverer_who_is_attacked_too_rolls_anew():
    attack = boss("attack", ["Aria", "Bren"], cover={"Bren": "Aria"}, Drake=20, Aria=5, Bren=[3, 4])
    assert party(hp(act("Bren", "cover"), END, attack)) == [50, 30, 50]


def test_cover_works_once_and_is_kept_until_then():
    needless = boss("attack", "Aria", cover={"Bren": "Aria"}, Drake=20, Aria=21)
    covered = boss("attack", "Aria", cover={"Bren": "Aria"}, Drake=20, Aria=5, Bren=21)
    assert hp(act("Bren", "cover"), END, needless, covered)["Aria"] == 50
    for between in ([covered], [END, END]):
        with pytest.raises(Illegal, match="no Cover"):
            fight(act("Bren", "cover"), END, *between, covered)


def test_bystanders_are_asked_nothing():
    outcome = fight(END)
    played = run_step(outcome.system, outcome.state, Action("attack", "Drake", ("Aria",)), from_stored({}))
    assert [slot.who for slot in played.waiting] == ["Drake", "Aria"]


def test_vigilance_counters_each_won_defence_with_half_a_new_roll():
    ready = [act("Aria", "vigilance", None, 2), END]
    result = last(fight(*ready, boss("attack", "Aria", Drake=10, Aria=[11, 17])))
    assert (result["hp"]["Drake"], result["totals"]["Aria"]) == (299 - 8, [11, 8])
    assert hp(*ready, boss("attack", "Aria", Drake=10, Aria=9))["Drake"] == 299
    assert hp(*ready, END, END, boss("attack", "Aria", Drake=10, Aria=11))["Drake"] == 299


@pytest.mark.parametrize("how", ["intercept", "cover"])
def test_vigilance_and_savage_follow_a_won_intercept_or_cover(how):
    ready = [act("Cade", "hasten", "Bren"), act("Bren", "vigilance", None, 2), act("Bren", "cover"), END]
    attack = boss("attack", "Aria", **{how: {"Bren": "Aria"}}, Drake=10, Aria=1, Bren=[13, 20])
    assert hp(*ready, attack, savage=True)["Drake"] == 299 - 3 - 10


def test_a_tankbuster_is_defended_strike_by_strike():
    assert hp(END, boss("tankbuster", "Aria", Drake=[20, 10, 8], Aria=[1, 11, 7]))["Aria"] == 36
    named = boss("tankbuster", ["Aria", "Aria", "Bren"], Drake=[20, 10, 8], Aria=[1, 1], Bren=1)
    assert party(hp(END, named)) == [35, 46, 50]
    shared = boss("tankbuster", ["Aria", "Bren"], strikes=2, Drake=[20, 10], Aria=[1, 1], Bren=[21, 1])
    assert party(hp(END, shared)) == [35, 45, 50]


@pytest.mark.parametrize(("last_face", "left"), [(11, 50), (10, 40)])
def test_a_partybuster_needs_a_higher_sum(last_face, left):
    assert party(hp(END, boss("partybuster", Drake=10, Aria=1, Bren=19, Cade=last_face))) == [left] * 3


def test_a_partybuster_counts_only_the_standing():
    assert party(hp(set_hp("Cade", 0), END, boss("partybuster", Drake=10, Aria=10, Bren=11))) == [50, 50, 0]


def test_the_dm_may_change_any_amount():
    assert hp(END, boss("attack", "Aria", damage=30, Drake=10, Aria=1))["Aria"] == 20
    assert party(hp(END, boss("partyquake", damage=3, Drake=10))) == [47] * 3


def test_flat_damage_meets_guard_and_shield():
    steps = [act("Aria", "guard"), act("Bren", "shield", "Bren", 4), END, boss("flat-damage", damage=10)]
    assert party(hp(*steps)) == [45, 44, 40]


def test_summoned_trash_dies_to_anything_and_shares_the_dynamis():
    summon = boss("summon", name="Imp", count=2)
    assert last(fight(END, summon))["dynamis"]["Imp 2"] == 1
    result = hp(END, summon, END, act("Aria", "attack", "Imp 1", 1))
    assert (result["Imp 1"], result["Imp 2"]) == (0, 1)
    with pytest.raises(Illegal, match="no Dynamis"):
        fight(END, summon, act("Imp 1", "partyquake", None, 1), boss("partyquake", Drake=1))


def test_enemy_dynamis_returns_only_when_their_intensity_rises():
    quake = boss("partyquake", Drake=1)
    assert hp(END, quake, quake, level(2), quake, quake)["Aria"] == 46
    for change in (level(2), level(1), level(3, side="party")):
        with pytest.raises(Illegal, match="no Dynamis"):
            fight(END, quake, quake, change, quake, intensity=2)


def test_the_dm_sets_the_enemies_dynamis_on_any_of_them():
    outcome = fight(END, boss("summon", name="Imp"), step(None, "dm-set", "Imp", pool="dynamis", value=5))
    assert last(outcome)["dynamis"]["Drake"] == 5
    assert "Imp joins the fight" in log(outcome)
