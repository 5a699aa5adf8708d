"""What outlasts an action: spent actions, a lightwhip's slowing, forms and Force Boons."""

import pytest

from engine.core.setup import carried_by
from support.play import Play, form, system_of
from support.proficiencies import saber

SWORD = {"weapon": "sword"}
TWO_SABERS = saber(off_hand="lightshoto", perks=["two-weapon-fighting"], boons=1)


def duel(a, b=(), rules=None, **more):
    return Play(system_of("proficiencies", **rules or {}), A=dict(a), B=dict(b), **more)


def speed(play, name):
    return play.option("withdraw", name).text


def test_a_late_action_spends_nothing_of_this_turn():
    assert duel(SWORD).do("A", "attack", late=True).option("attack").barred == ""


def test_the_first_form_takes_no_save_and_no_action():
    play = duel({"weapon": "lightfoil"}).do("A", "change-form", stance="juyo", forced=True)
    assert (play["A"].form, play.rolls, play.due) == ("juyo", [], "A")
    assert play.system.phase(play.state) == "Standard, move, swift left"


def test_actions_come_back_as_the_turn_ends():
    assert duel(SWORD).do("A", "attack").do("A", "end-turn").option("attack").barred == ""


def test_actions_come_back_to_someone_who_left_in_mid_turn():
    play = duel(SWORD, F={}).do("A", "attack").dm("away", "A").dm("away", "A").skip(2)
    assert (play.due, play.option("attack").barred) == ("A", "")


def test_a_reaction_is_spent_and_returns_without_a_line_in_the_log():
    play = duel(SWORD, SWORD).do("A", "attack", A=10, B=10, pick="block")
    assert (play.effects("B"), "Reaction" in play.log) == (["reaction-spent"], False)
    assert (play.skip(2).effects("B"), "Reaction" in play.log) == ([], False)


def test_slowed_ends_with_the_turn_that_it_slows():
    play = duel(saber("lightwhip")).do("A", "attack", A=10).skip()
    assert (speed(play, "B"), play.skip().effects("B")) == ("Up to 3 squares.", [])


def test_a_whips_riposte_slows_the_attackers_next_turn_and_not_this_one():
    play = duel(saber(), saber("lightwhip")).do("A", "attack", A=10, B=[20, 10], pick="block riposte")
    assert [speed(play, "A"), speed(play.skip(2), "A")] == ["Up to 6 squares.", "Up to 3 squares."]


def test_a_second_wound_during_the_slowed_turn_slows_both_turns():
    play = duel(saber("lightwhip"), saber()).do("A", "attack", A=10).skip()
    play.do("B", "attack", B=10, A=[20, 10], pick="block riposte")
    assert [speed(play, "B"), speed(play.skip(2), "B")] == ["Up to 3 squares."] * 2
    assert speed(play.skip(2), "B") == "Up to 6 squares."


@pytest.mark.parametrize(("do", "effects"), [("attack", ["slowed"]), ("butt-strike", [])])
def test_only_the_blade_slows_and_the_save_is_no_total(do, effects):
    play = duel(saber("lightpike"), rules={"saber_types": {"lightpike": {"slow_dc": 15}}}).do("A", do, A=10)
    assert (play.effects("B"), play.totals) == (effects, [12])


def test_a_change_of_form_suggests_the_best_other_one():
    play = duel(saber(ranks={"soresu": 4, "makashi": 1, "niman": 3, "juyo": 2}))
    assert form(play.option("change-form").params) == {"stance": "niman"}


@pytest.mark.parametrize(("blades", "label"), [(2, "Light one blade only"), (1, "Light both blades")])
def test_switching_blades_is_named_for_what_it_will_do(blades, label):
    assert duel(saber("saberstaff", blades=blades)).option("switch-blades").label == label


def test_form_focus_in_djem_so_covers_shien():
    assert "Shien technique" in duel(saber(form="djem-so", stance="shien", form_focus=["djem-so"])).badges("A")


TECHNIQUES = {
    "forms": {"soresu": {"technique": {"label": "Still water", "bonuses": {"attack": 1}}}},
    "jar_kai": {"label": "Twin fangs", "bonuses": {"attack": 4}},
}


def last_attack_bonus(play):
    modifier = play.do("A", "attack").events[1].roll.modifiers[-1]
    return modifier.source, modifier.amount


@pytest.mark.parametrize(("do", "bonus"), [("technique", ("Still water", 1)), ("jar-kai", ("Twin fangs", 4))])
def test_with_two_sabers_the_chosen_technique_counts(do, bonus):
    assert last_attack_bonus(duel(TWO_SABERS, rules=TECHNIQUES).do("A", do)) == bonus


def test_jar_kai_gives_way_to_the_forms_technique_when_a_saber_is_put_away():
    play = duel(TWO_SABERS, rules=TECHNIQUES).do("A", "jar-kai").do("A", "draw", weapon="single-bladed")
    assert last_attack_bonus(play) == ("Still water", 1)


@pytest.mark.parametrize(("others", "bonus"), [({}, 5), ({"C": {}}, 2)])
def test_a_bonus_against_one_opponent_is_lost_against_two(others, bonus):
    rules = {"forms": {"soresu": {"bonuses": {"when": "one-opponent", "attack": 3}}}}
    assert duel(saber(), rules=rules, **others).do("A", "attack").rolls == [f"A attack: d20, +{bonus}"]


@pytest.mark.parametrize(("keys", "pools"), [({}, {}), ({"boons": 2}, {"boons": 2}), (saber(), {"boons": 0})])
def test_whoever_has_boons_or_a_form_carries_their_boons_to_the_next_fight(keys, pools):
    play = duel(keys)
    assert carried_by(play.system, play["A"])["pools"] == pools


def test_initiative_is_no_total():
    play = duel({}, begin=False).do("", "initiative", A=3, B=9)
    assert (play.due, play.totals) == ("B", [])
