"""Which thing a name in a formula means, where several answer to it."""

import pytest

from engine.core.errors import Invalid
from engine.core.requests import Check
from engine.custom.reading import definition_of
from engine.custom.vocabulary import Vocabulary
from support.guilds import HURT, derived, does, effect, guild, pool, row, tables
from support.play import Play


def meanings(name, **parts):
    return [each.kind for each in Vocabulary(definition_of(tables(**parts))).meanings(name)]


def blow(formula, cast=None, faces=(), **parts):
    """A's blow on B, who has 99 HP."""
    system = guild(actions={"act": does(effect("damage", formula))}, health={"most": 99}, **parts)
    return Play(system, **(cast or {})).do("A", "act", A=faces)


def dealt(*args, **keys):
    return 99 - blow(*args, **keys)["B"].hp


def listing(*entries):
    return {"kind": "list", "entries": {key: {} for key in entries}}


@pytest.mark.parametrize(
    ("name", "parts", "kind"),
    [
        ("Rage", {"sheet": {"rage": {}}, "statuses": {"rage": {}}}, "part"),
        ("Rage", {"settings": {"rage": {}}, "statuses": {"rage": {}}}, "setting"),
        ("HP", {"statuses": {"hp": {}}}, "health"),
        ("max HP", {"sheet": {"perk": {"kind": "traits", "entries": {"big": {"label": "Max HP"}}}}}, "maximum"),
        ("Rage", {"statuses": {"rage": {}}, "sheet": {"path": listing("rage")}}, "status"),
        ("Rage", {"sheet": {"path": listing("rage")}, "actions": {"rage": {"learned": True}}}, "entry"),
        ("Allies", {"actions": {"allies": {"learned": True}}}, "ability"),
        ("Allies", {"actions": {"allies": {}}}, "fight"),
        ("Rage", {"sheet": {"rage": {"label": "Fury"}}, "statuses": {"mad": {"label": "Rage"}}}, "status"),
    ],
)
def test_a_shared_name_has_one_meaning(name, parts, kind):
    assert meanings(name, **parts) == [kind]


@pytest.mark.parametrize(
    ("formula", "value"),
    [("Raw power", 3), ("Might", 3), ("max mana", 7), ("maximum Spirit", 7), ("mage + 1", 2), ("Wizard + 1", 2)],
)
def test_a_renamed_part_still_answers_to_its_id(formula, value):
    sheet = {
        "raw-power": {"label": "Might", "default": 3},
        "mana": pool(7, label="Spirit", start=1),
        "class": {"kind": "list", "default": "mage", "entries": {"mage": {"label": "Wizard"}}},
    }
    assert dealt(formula, sheet=sheet) == value


def test_a_misspelt_name_is_met_with_the_nearest():
    with pytest.raises(Invalid, match=r"Strenght.*Strength"):
        blow("Strenght", sheet={"str": {"label": "Strength"}})


@pytest.mark.parametrize(("formula", "value"), [("(Blade is Big) + 1", 2), ("(Shield is Big) + 1", 1)])
def test_a_lists_name_tells_two_entries_of_one_name_apart(formula, value):
    sheet = {"blade": listing("big", "small"), "shield": listing("big", "small")}
    assert dealt(formula, {"A": {"blade": "big", "shield": "small"}, "B": {}}, sheet=sheet) == value
    with pytest.raises(Invalid, match="two things are called “Big”; write Blade is Big"):
        blow("Big", sheet=sheet)


def test_a_status_cannot_take_a_word_of_the_roll():
    with pytest.raises(Invalid, match="“Margin” has no value here: nothing has been rolled"):
        blow("Margin", statuses={"margin": {}})


@pytest.mark.parametrize(
    ("formula", "faces", "dice", "value"),
    [
        ("Face", [], [], 3),
        ("count(3d6, face >= 5)", [5, 6, 1], [(3, 6)], 2),
        ("count(3d6, face > Bulk)", [2, 6, 1], [(3, 6)], 1),
        ("count((Face)d6, face >= 5)", [5, 6, 1], [(3, 6)], 2),
        ("d(1..Face)", [2], [(1, 3)], 2),
        ("min(9, 8, 7, Face)", [], [], 3),
    ],
)
def test_face_is_a_dies_only_in_what_is_counted(formula, faces, dice, value):
    play = blow(formula, faces=faces, sheet={"face": {"default": 3}, "bulk": {"default": 2}})
    thrown = [slot.ask.dice for slot in play.asked if isinstance(slot.ask, Check)]
    assert ([(each.count, each.sides) for each in thrown], 99 - play["B"].hp) == (dice, value)


def test_in_a_price_value_is_the_number_bought_though_a_stat_has_the_name():
    points = {"kind": "budget", "formula": 5, "among": ["bulk"], "price": "2 * value"}
    system = guild(sheet={"bulk": {}, "value": {"default": 1}, "points": points})
    assert system.sheet_warnings(system.sheet({"values": {"bulk": 4}})) == ["Points: 8 spent, of 5"]


def test_an_amount_that_nothing_gave_is_0():
    strike = effect("damage", "amount + 2")
    triggers = {"opening": {"on": "fight-start", "only": "players", "do": [strike, effect("use", what="jab")]}}
    system = guild(actions={"act": does(HURT), "jab": does(strike, timing="follow-up")}, triggers=triggers)
    assert Play(system, A={}, B={"npc": True}).hp == (8, 8)


def test_an_action_that_asks_for_no_amount_has_0():
    assert dealt("amount + 2") == 2


def test_the_maximum_of_a_pool_that_has_none_or_that_someone_lacks_is_0():
    assert dealt("max Rage + 2", sheet={"rage": pool(start=4)}) == 2
    cast = {"A": {}, "B": {"npc": True}}
    assert dealt("max Mana + target's max Mana", cast, sheet={"mana": pool(5, only="players")}) == 5


@pytest.mark.parametrize(
    ("formula", "line"),
    [
        ("Bulk + target's Bulk", "Damage 6 (3 Bulk + 3 target's Bulk)"),
        ("1 + (if Bulk > 1 then 2)", "Damage 3 (1 + 2 if Bulk > 1)"),
        ("1 + (if Bulk > 1 then Twice)", "Damage 7 (1 + 6 Twice)"),
        ("1 + Heft", "Damage 6 (1 + 3 Bulk + 2)"),
    ],
)
def test_the_log_says_where_each_number_comes_from(formula, line):
    sheet = {"bulk": {"default": 3}, "twice": derived(6), "heft": derived("Bulk + 2")}
    assert line in blow(formula, sheet=sheet).lines


@pytest.mark.parametrize(("face", "hp"), [(6, 9), (5, 10), (2, 9), (1, 10)])
def test_a_rows_condition_may_branch_on_the_roll(face, hp):
    rows = [row("if roll > 3 then roll = 6 else roll = 2", HURT)]
    assert Play(guild(actions={"act": {"roll": "d6", "outcomes": rows}})).do("A", "act", A=face).hp == (10, hp)


@pytest.mark.parametrize(("away", "bulk"), [("", 2), ("B", 3), ("BC", 2)])
def test_with_no_target_it_is_the_first_enemy_who_is_there_or_else_the_first(away, bulk):
    cast = {"A": {"bulk": 9}, "F": {"bulk": 8}, "B": {"bulk": 2}, "C": {"bulk": 3}}
    play = Play(guild(actions={"act": does(aim="self", charges="target's Bulk")}, sheet={"bulk": {}}), **cast)
    for name in away:
        play.dm("away", name)
    assert play.option("act").cost == f"{bulk} uses left"
