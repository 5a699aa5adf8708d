"""Starter builds and what else the guide offers under a guild's own rules."""

import pytest

from support.guilds import does, guild

CLASS = {"kind": "list", "entries": {"thief": {}, "mage": {}}}


def points(total, *among):
    return {"kind": "budget", "formula": total, "among": list(among)}


def builds(parts, **values):
    system = guild(sheet=parts)
    return {each.label: each.keys["values"] for each in system.guide().starters(system.sheet({"values": values}))}


def test_an_even_spread_and_a_specialist_in_each_stat_up_to_its_maximum():
    assert builds({"bulk": {"most": 4}, "wits": {}, "points": points(6, "bulk", "wits")}) == {
        "All-rounder": {"bulk": 3, "wits": 3},
        "Bulk": {"bulk": 4, "wits": 2},
        "Wits": {"bulk": 0, "wits": 6},
    }


def test_a_build_is_offered_once():
    assert builds({"bulk": {}, "points": points(3, "bulk")}) == {"All-rounder": {"bulk": 3}}


def test_no_build_is_offered_that_would_break_a_rule():
    parts = {"bulk": {}, "wits": {}, "points": points(4, "bulk", "wits")}
    parts["knacks"] = {"kind": "traits", "formula": "Wits", "entries": {"keen": {}}}
    assert list(builds(parts, wits=1, knacks=["keen"])) == ["All-rounder", "Wits"]


def test_with_no_points_to_share_a_build_takes_the_first_of_each_players_list():
    parts = {"class": CLASS, "breed": {**CLASS, "only": "enemies"}, "knacks": {**CLASS, "kind": "traits"}}
    assert builds(parts) == {"Plain": {"class": "thief"}}
    assert builds(parts, **{"class": "mage"}) == {"Plain": {"class": "mage"}}
    assert builds({"bulk": {}}) == {}


@pytest.mark.parametrize(
    ("parts", "ranks"),
    [({"class": CLASS, "grade": {"kind": "list", "label": "Rank", "entries": {"page": {}}}}, ["page"]),
     ({"class": CLASS}, [""]), ({"rank": {**CLASS, "kind": "traits"}}, [""])],
)  # fmt: skip
def test_the_ranks_are_those_of_the_list_called_rank(parts, ranks):
    assert list(guild(sheet=parts).guide().ranks()) == ranks


def test_a_new_character_rolls_only_for_the_numbers_that_say_so():
    parts = {"skill": {"rolled": "d6 + 6"}, "bulk": {}, "motto": {"kind": "text", "rolled": "d6"}}
    assert guild(sheet=parts).guide().rolled_fields() == {"values.skill": "d6 + 6"}


def test_a_roll_from_the_sheet_has_an_amount_of_1_and_no_difficulty():
    system = guild(
        sheet={"bulk": {"default": 3}},
        actions={"zap": does(roll="(amount)d6", asks="Force", most=5)},
        checks={"roll": "d20 + stat - difficulty"},
    )
    rolls = system.guide().rolls(system.sheet({}))
    assert [(each.label, each.check.instruction()) for each in rolls] == [("Zap", "d6"), ("Bulk", "d20, +3")]
