"""Dice codes, warnings, what is printed, and house rules."""

import pytest
from msgspec.structs import fields

from engine.core.errors import Invalid
from engine.mana.sheet import ManaSheet, read_code
from resources.loader import load_system
from support.mana import KNIGHT, after, do, ledger, use

MANA = load_system("mana")


@pytest.mark.parametrize("text", ["4d+2", "4D + 2", "4D6+2", " 4 d 6 + 2 ", "4D+1+1"])
def test_codes_are_read_as_people_type_them(text):
    assert str(read_code(text)) == "4D+2"


@pytest.mark.parametrize("text", ["", "four", "4", "D", "4D+", "4d8", "4d6kh3", "0D", "999D", "4 4D", "4D+2x"])
def test_nonsense_is_named(text):
    with pytest.raises(Invalid, match=r"not a dice code|out of range"):
        read_code(text)


@pytest.mark.parametrize(
    ("keys", "why"),
    [
        ({"rank": "knigt"}, "did you mean 'knight'"),
        ({"alignment": "drak"}, "'dark'"),
        ({"willpower": "4d8"}, "Willpower"),
    ],
)
def test_what_a_scenario_refuses_a_sheet_keeps_and_warns_of(keys, why):
    with pytest.raises(Invalid, match=why):
        ledger(**keys)
    sheet = MANA.sheet(KNIGHT | keys)
    (warning,) = MANA.sheet_warnings(sheet)
    assert why in warning
    assert MANA.roster_facts(sheet)["mana"].text == "20/20"
    assert MANA.sheet_sections(sheet)


def test_a_blank_sheet_is_valid():
    assert MANA.sheet_warnings(MANA.sheet({})) == []


def test_every_key_has_a_field():
    assert {param.id.split(".")[0] for param in MANA.sheet_fields()} == {f.encode_name for f in fields(ManaSheet)}


@pytest.mark.parametrize(
    ("keys", "cells"),
    [
        ({"dsp": 5, "lsp": 10, "spent": "5/2"}, ["17/20", "5:10", "Tainted"]),
        ({"alignment": "dark"}, ["25/25", "0:0", "Fallen"]),
        ({"alignment": "grey", "dsp": 5, "lsp": 5}, ["20/20", "5:5", "Grey"]),
        ({"rank": "student", "dsp": 5, "lsp": 10}, ["20/20", "5:10", "Light"]),
    ],
)
def test_roster_cells(keys, cells):
    assert [fact.text for fact in MANA.roster_facts(MANA.sheet(KNIGHT | keys)).values()] == cells


def test_the_printed_costs_include_the_ratio():
    costs = MANA.sheet_sections(MANA.sheet(KNIGHT | {"dsp": 5, "lsp": 10}))[1]
    assert [row[:3] for row in costs.rows] == [("Light use", "8", "10"), ("Dark use", "1", "3"), ("Upkeep", "1", "2")]


def test_house_rules_change_numbers_and_add_rows():
    elder = {"label": "Elder", "order": 6, "upgrade-divisor": 10, "tap-difficulty": 6}
    rules = {"costs": {"raise-per-die": 3}, "ranks": {"elder": elder}}
    result = after(use(4), do("promote", 1, 1, 2), rank="master", mana=198, rules=rules)
    assert (result["mana"], result["upgrade-cost"]) == (188, 20)
    rows = [row for section in load_system("mana", {"mana": rules}).reference() for row in section.rows]
    assert {("Raise a power", "3 a die"), ("Elder", "base ÷ 10", "6", "yes")} <= set(rows)


@pytest.mark.parametrize(
    ("rules", "place"),
    [
        ({"tap": {"powers": ["emptyness"]}}, "tap.powers"),
        ({"ranks": {"master": {"order": 4}}}, "ranks.knight.order"),
        ({"ratio": {"again": {"dsp": 2, "lsp": 4}}}, "ratio.1-to-2"),
        ({"recharge": {"round-seconds": 7}}, "recharge.round-seconds"),
    ],
)
def test_contradictory_tables_are_refused_with_their_place(rules, place):
    with pytest.raises(Invalid, match=place):
        load_system("mana", {"mana": rules})
