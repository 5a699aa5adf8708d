"""What is paid, refunded and regained, and what the menus offer for it."""

import pytest

from support.bouts import Bout, form, knows
from support.play import Play, aim, bars, system_of

M = {"rank": "master", "hp": 20}


def duel(a, system="anaxes", **more):
    return Play(system, A=M | a, B=M, **more)


def test_channel_refunds_even_a_single_point():
    bout = Bout(A=form("channel", "expert", **knows("force-blinding")), B={})
    assert bout.do("A", "force-blinding", "B").paid("A") == 2


def test_channel_focus_regains_what_was_spent_after_the_refund():
    bout = Bout(A=form("channel", fp=10, **knows("malacia")), B={}).do("A", "malacia", "B")
    assert [bout.state["A"].pool("fp"), bout.do("A", "channel-focus").state["A"].pool("fp")] == [9, 10]


def test_a_long_focus_needs_spending_in_only_one_of_its_two_rounds():
    bout = Bout(A=form("channel", combat_points={"channel": 1}, **knows("malacia")), B={}).do("A", "malacia", "B")
    assert bout.do("A", "pass").do("A", "channel-focus").paid("A") == 0


@pytest.mark.parametrize("a", [{}, form("channel", carried={"focused": True})])
def test_no_count_of_spending_is_kept_for_someone_who_cannot_regain_it(a):
    assert Bout(A=a | knows("malacia"), B={}).do("A", "malacia", "B").state["A"].spent == ()


def test_holding_with_force_stasis_costs_two_more():
    assert duel(knows("force-stasis-ii", mastered=True)).option("force-stasis-ii-hold").cost == f"{4 - 1 + 2} FP"


def test_a_house_rule_may_make_a_tier_free():
    bout = Bout(system_of("anaxes", tier_costs=[0, 2, 3, 4]), A=knows("telekinesis-i"), B={})
    assert bout.do("A", "telekinesis-i", "B").paid("A") == 0


def test_an_unknown_ability_that_the_dm_allows_is_not_mastered():
    play = duel({}).do("A", "telekinesis-ii", "B", forced=True)
    assert (play.totals[0], play["A"].pool("fp")) == (1 + 4, 18 - 2)


def test_mana_prices_are_shown_and_the_last_of_it_may_be_spent():
    system = system_of("anaxes", mana_powered=True, readings={"augmented_casts": True})
    a = form("potency", abilities=["telekinesis-ii", "force-speed"], mastered=["force-light-ii"], ledger={"mana": 6})
    play = duel(a, system)
    assert [play.option(id_).cost for id_ in ("telekinesis-ii", "force-light-ii-gather")] == ["4 mana", ""]
    assert play.do("A", "telekinesis-ii", "B", augment="force-speed")["A"].ledger.exhausted


@pytest.mark.parametrize("mana_powered", [False, True])
def test_mana_bears_on_the_odds_only_where_it_pays_for_abilities(mana_powered):
    play = duel({"ledger": {"mana": 6}}, system_of("anaxes", mana_powered=mana_powered))
    assert (play.system.essence(play.state)["A"].ledger == play["A"].ledger) == mana_powered


@pytest.mark.parametrize(("all_in", "cost"), [(False, "2 FP"), (True, "")])
def test_pragmatism_prices_its_ability_unless_it_is_all_in(all_in, cost):
    play = duel(form("niman", **knows("telekinesis-ii")), system_of("anaxes", readings={"pragmatism_all_in": all_in}))
    assert [pick.cost for pick in play.option("jedi-pragmatism").params[0].picks] == [cost]


def test_a_shield_that_cannot_be_paid_for_shows_its_lowest_price():
    option = duel(knows("thought-shield", fp=0)).option("thought-shield")
    assert (option.cost, option.params[0].default, option.barred) == ("1 FP", "1", "needs 1 FP, has 0")


def test_a_double_cast_offers_only_force_attacks():
    play = duel(form("potency", abilities=["telekinesis-i", "force-speed", "force-barrier", "artillery-strike"]))
    assert [pick.id for pick in play.option("double-cast").params[0].picks] == ["telekinesis-i"]


def test_a_ward_and_a_last_stand_are_no_actions():
    known = ["force-barrier", "force-body-ii", "force-body-i"]
    assert duel({"abilities": known}).menu().keys() & known == {"force-body-i"}


@pytest.mark.parametrize(("a", "do"), [(knows("telekinesis-i"), "telekinesis-i"), (form("shii-cho"), "press")])
def test_neither_a_cast_nor_press_offers_an_augment(a, do):
    assert duel(a | {"mastered": ["force-speed"]}).option(do).params == ()


def test_an_augment_carries_no_warning_against_an_enemy_who_will_roll():
    (pick,) = duel(knows("force-speed")).option("attack").params[0].picks
    assert "⚠" not in pick.text


def test_after_a_quick_healing_attacks_and_free_actions_are_left():
    a = form("mastery", abilities=["telekinesis-i", "force-body-i"], mastered=["force-healing-iii"])
    play = duel(a, system_of("anaxes", readings={"attack_after_healing": True})).do("A", "force-healing-iii", "A")
    barred = bars(play.menu())
    assert (barred["telekinesis-i"], barred["mastery-surge"]) == ("", "")
    assert barred["force-body-i"] == "only an attack is left this turn"


@pytest.mark.parametrize(
    ("a", "do", "targets"),
    [
        (knows("telekinesis-iii"), "telekinesis-iii", "B 1-1 B"),
        (knows("reinforcements"), "reinforcements", "F 1-1 F"),
        (knows("reinforcements", mastered=True), "reinforcements", "F 0-1 F"),
        (knows("revitalize", mastered=True), "revitalize-allies", "F 1-1 F"),
    ],
)
def test_a_wide_ability_takes_no_more_targets_than_there_are(a, do, targets):
    assert aim(duel(a, F=M).option(do)) == targets


def test_the_dm_may_say_who_faces_whom_at_any_time():
    assert duel({}).option("facing", "").anytime


def test_an_initiate_may_use_a_power_of_their_own():
    play = Play("anaxes", A={"rank": "initiate", "powers_of_their_own": [{"name": "Roar", "damage": 3}]}, B=M)
    do, _ = play.plain
    assert play.do("A", do, "B", A=20).hp == (3, 17)


def test_a_power_replaces_only_the_one_of_the_same_name():
    powers = [{"name": "Roar", "damage": 1}, {"name": "Bite", "damage": 2}, {"name": "roar", "damage": 3}]
    play = duel({"powers_of_their_own": powers})
    assert [(power.name, power.damage) for power in play["A"].own_powers] == [("Bite", 2), ("roar", 3)]
