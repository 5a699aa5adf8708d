"""Late changes, a changing cast and house rules. A, F and G face the boss B."""

import pytest

from engine.core.answers import Thrown
from engine.core.errors import Illegal, Invalid
from engine.core.options import Action
from engine.core.runner import run_step
from support.play import Play, aim, rows, system_of, titled


def raid(rules=None, **keys):
    system = system_of("intensity", **rules or {})
    return Play(system, **{"A": {}, "F": {}, "G": {}, "B": {"enemy": True, "hp": 300}, **keys})


def end(play, turns=1):
    for _ in range(turns):
        play.do("", "end-turn")
    return play


def logged_effects(play):
    return [event.effect.id for event in play.events if event.effect]


@pytest.mark.parametrize(
    ("do", "infused", "dealt"),
    [("attack", False, 10 + 4), ("vigilance", False, 14 // 2), ("attack", True, 14 + 5 + 5), ("vigilance", True, 12)],
)
def test_the_dms_modifier_on_one_roll_counts_once(do, infused, dealt):
    play = raid().do("F", "infuse", "A") if infused else raid()
    state = run_step(play.system, play.state, Action(do, "A"), lambda slot: Thrown((10,), bonus=4)).state
    assert state["B"].hp == 300 - dealt


@pytest.mark.parametrize("die", [12, 13])
@pytest.mark.parametrize("late", [False, True])
def test_an_odd_modifier_on_a_halved_roll_counts_the_same_before_and_after_infuse(die, late):
    play = raid() if late else raid().do("F", "infuse", "A")
    play.state = run_step(play.system, play.state, Action("vigilance", "A"), lambda slot: Thrown((die,), bonus=1)).state
    if late:
        play.do("F", "infuse", "A")
    assert play["B"].hp == 300 - (die + 1 + die // 2 + 5) // 2


def test_a_roll_below_zero_is_worth_nothing():
    assert raid().dm("effect", "A", amount=-5).do("A", "attack")["B"].hp == 300
    assert raid().do("A", "dynamis", "B", grant="damage", roll="d4-3")["B"].hp == 300


@pytest.mark.parametrize(
    ("do", "target", "roll"), [("vigilance", "B", "A attack: d25, halved"), ("mass-heal", "", "A heal: d6")]
)
def test_a_roll_is_named_for_its_effect(do, target, roll):
    assert raid().do("A", do, target).rolls == [roll]


def test_a_free_roll_is_no_total():
    play = raid().do("A", "free", roll="d6")
    assert (play.rolls, play.totals) == (["A check: d6"], [])


def test_a_buff_that_the_dm_grants_late_is_used_up_by_that_roll():
    play = raid().do("A", "attack", A=10).dm("condition", "A", condition="double")
    assert (play["B"].hp, play.effects("A"), logged_effects(play)) == (280, [], ["double"])


def test_routine_bookkeeping_stays_out_of_the_log():
    play = raid().do("F", "infuse", "A")
    assert logged_effects(play.do("A", "mass-shield")) == []
    assert logged_effects(end(play.do("G", "infuse", "F"), 1)) == []
    play = end(raid().do("F", "hasten", "A").do("A", "cover").do("A", "cover").do("G", "regenerate", "G"))
    assert logged_effects(play.do("B", "attack", "F", B=8, A=9, pick="F")) == []
    assert [logged_effects(end(play)) for _ in range(4)] == [[], [], [], ["regeneration"]]


def test_each_cover_is_used_once():
    play = end(raid().do("F", "hasten", "A").do("A", "cover").do("A", "cover"))
    play.do("B", "tankbuster", "F", B=[8, 8, 8], A=[9, 9], pick="F")
    assert play["F"].hp == 50 - 4


def test_an_intercept_meets_only_the_first_roll_at_its_ally():
    play = end(raid()).do("B", "tankbuster", "FAA", B=[8, 8, 8], G=9, intercept={"G": "A"})
    assert (play.hp[:3], play.rolls.count("G defence: d25")) == ((46, 46, 50), 1)


def test_a_party_at_zero_is_told_that_it_cannot_counter():
    play = end(raid().do("A", "vigilance")).do("", "intensity", level=0, side="party")
    assert play.do("B", "attack", "A", A=9).lines[-1] == "At intensity 0 the party cannot counter"


def test_a_house_attack_of_no_per_cent_deals_nothing():
    play = end(raid({"enemy_actions": {"attack": {"percent": 0}}})).do("B", "attack", "A", B=20)
    assert play["A"].hp == 50


def test_a_house_attack_of_two_strikes_is_one_like_a_tankbuster():
    play = end(raid({"enemy_actions": {"tankbuster": {"strikes": 2}}}))
    assert aim(play.option("tankbuster", "B")) == "AFG 1-30* A"
    assert rows(titled(play.system.reference())["Enemy actions"])["Tankbuster"][1] == "50% of the roll, 2 attacks"


def test_a_summons_may_fill_the_fight_but_not_overfill_it(monkeypatch):
    play = end(raid())
    monkeypatch.setattr(play.system, "most_fighters", 6)
    with pytest.raises(Illegal, match="at most 6 fighters"):
        play.do("B", "summon", count=3)
    assert len(play.do("B", "summon", count=2).state.fighters) == 6


@pytest.mark.parametrize(("heals", "hp"), [(1, 14), (2, 18), (4, 26)])
def test_a_regeneration_heals_as_often_as_the_house_says(heals, hp):
    play = raid({"regeneration_heals": heals}).dm("set", "F", value=10).do("A", "regenerate", "F", A=4)
    assert end(play, 10)["F"].hp == hp


@pytest.mark.parametrize(("do", "target"), [("shield", "F"), ("regenerate", "G")])
def test_a_late_infuse_raises_a_regeneration_that_nothing_has_replaced(do, target):
    play = raid().dm("set", "F", value=10).do("A", "regenerate", "F", A=4).do("G", do, target).do("F", "infuse", "A")
    assert end(play, 5)["F"].hp == 10 + 3 * 6


def test_a_refill_tops_dynamis_up_to_the_starting_points():
    play = raid({"player_dynamis": 3}).do("A", "dynamis").do("", "intensity", pick="refill")
    assert [play[name].pool("dynamis") for name in "AF"] == [3, 3]


def test_players_and_enemies_roll_the_dice_of_their_own_side():
    play = raid(intensity=1, enemy_intensity=3)
    assert (play.option("attack").cost, play.do("A", "attack").rolls) == ("d25", ["A attack: d25"])


def test_a_boss_is_sized_by_the_enemies_intensity_and_a_lone_player():
    assert Play("intensity", A={}, B={"enemy": True}, enemy_intensity=3)["B"].hp == 30 * 1 * 5


def test_only_the_enemies_have_acted_in_a_dm_turn():
    assert end(raid().do("A", "guard")).state.turns.acted == frozenset()


def test_a_newcomer_is_an_enemy_only_on_the_enemies_side():
    joining = [{"name": "Ally", "side": "us"}, {"name": "Imp", "side": "them"}]
    play = end(raid()).do("B", "partyquake").dm("add", entrants=joining)
    assert [(play[name].enemy, play[name].npc) for name in ("Ally", "Imp")] == [(False, False), (True, True)]
    assert [(pool.id, pool.value) for pool in play["Imp"].pools] == [("dynamis", 1)]


def test_someone_leaving_gives_nobody_their_action_back():
    assert raid().do("A", "attack").do("F", "heal", "A").dm("remove", "F").due == "G"


def test_an_effect_on_the_waiting_side_is_logged_once_and_others_keep_their_span():
    play = raid().dm("effect", "B", name="Curse", amount=-2, rolls=1)
    assert logged_effects(play.dm("effect", "B", name="Daze", amount=-1, rounds=1)) == ["dm:Daze"]
    assert end(play, 2).effects("B") == ["dm:Curse"]


def test_a_later_ruling_does_not_shorten_an_older_effect():
    play = end(raid().dm("effect", "A", amount=2, rounds=2)).dm("note", text="The ground shakes")
    assert [end(play, turns).effects("A") for turns in (2, 1)] == [["dm:DM's effect"], []]


def test_an_effect_can_be_laid_on_a_party_that_has_no_enemy_yet():
    play = end(Play("intensity", A={}, F={"side": "others"})).dm("effect", "A", amount=2, rounds=1)
    assert [play.effects("A"), end(play).effects("A")] == [["dm:DM's effect"], []]


def test_the_dm_may_call_the_fight_while_both_sides_stand():
    assert raid().dm("end", winner="them").result.winner == "them"


def test_the_summary_says_everyone_only_of_a_mass_action_that_reached_them_all():
    play = raid().do("A", "mass-heal", "AF", A=3)
    assert "Mass heal 3 from A for A, F." in play.system.summary(play.state)
    play = raid().dm("away", "FG").do("A", "heal", "A", A=3)
    assert "Heal 3 from A for A." in play.system.summary(play.state)


def test_a_side_at_zero_may_roll_the_top_levels_dice():
    assert raid({"level_at_zero": 3}, intensity=0).option("heal").cost == "d50"


@pytest.mark.parametrize(
    "rules", [{"actions": {"attack": {"effect": "heal"}}}, {"enemy_actions": {"attack": {"kind": "flat"}}}]
)
def test_neither_sides_attack_can_be_made_something_else(rules):
    with pytest.raises(Invalid, match="must stay attacks"):
        raid(rules)


@pytest.mark.parametrize("value", [0, 1, 3])
def test_dynamis_set_on_one_enemy_is_shared_by_all(value):
    play = raid(C={"trash": True}).dm("set", "C", pool="dynamis", value=value)
    assert [play[name].pool("dynamis") for name in "ABC"] == [1, value, value]
