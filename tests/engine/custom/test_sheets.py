"""A sheet under a guild's own rules: its fields, warnings, print, roster cells and guide."""

import pytest

from engine.core.errors import Invalid
from engine.custom.listing import has_sheet, is_definition, roster_columns
from engine.custom.reading import for_file
from engine.custom.system import own_system
from support.guilds import HURT, derived, does, guild, pool, tables
from support.play import Play, entries, form, titled

PARTS = {
    "sheet": {
        "bulk": {"default": 1, "most": 4, "group": "Stats"},
        "rank": {"kind": "list", "entries": {"page": {}, "lord": {"gives": {"bulk": 2, "hp": 5}}}},
        "luck": {"least": -2, "most": 3, "group": "Stats"},
        "points": {"kind": "budget", "formula": 5, "among": ["bulk", "luck"]},
        "knacks": {"kind": "traits", "formula": 1, "entries": {"quick": {}, "keen": {}}},
        "blade": {"kind": "dice", "default": "d6"},
        "swing": derived("Blade + Bulk"),
        "brave": {"kind": "flag", "default": 1},
        "motto": {"kind": "text", "default": "Onward"},
        "fame": {"awarded": True, "default": 2},
        "dread": {"only": "enemies"},
        "mana": pool("2 * Bulk"),
        "rage": pool(),
        "gold": pool(start=70),
    },
    "actions": {
        "hit": does(HURT, roll="d20 + Bulk"),
        "zap": does(HURT, roll="d8 - 1", learned=True, has="Bulk > 1", asks="Force", least=2, cost={"mana": "amount"}),
        "hex": does(HURT, roll="d6", rolled_by="target", learned=True),
        "jab": does(HURT, roll="d4", timing="follow-up"),
        "nap": does(),
    },
    "most_abilities": 1,
}


@pytest.fixture
def system():
    return guild(**PARTS)


def sheet(system, abilities=(), **values):
    return system.sheet({"values": values, "abilities": abilities})


def test_the_fields(system):
    fields = system.sheet_fields()
    assert {key.removeprefix("values."): each for key, each in form(fields).items()} == {
        "bulk": (1, 0, 9999), "rank": None, "luck": (0, -999, 9999), "knacks": None, "blade": "d6", "brave": True,
        "motto": "Onward", "fame": (2, 0, 9999), "dread": (0, 0, 9999), "abilities": None,
    }  # fmt: skip
    assert [field.group for field in fields if field.group] == ["Stats", "Stats", "For enemies"]
    assert [(total.id, total.start) for total in system.running_totals()] == [("values.fame", 2)]


@pytest.mark.parametrize(
    ("values", "warnings"),
    [
        ({"bulk": 4, "luck": 1, "knacks": ["keen"], "blade": "0", "rank": "", "abilities": ["zap"]}, []),
        ({"bulk": 0, "luck": -2, "blade": "2d6"}, []),
        ({"bulk": 3, "luck": 3}, ["Points: 6 spent, of 5"]),
        ({"bulk": 5, "luck": -3}, ["Bulk is 5, and should be from 0 to 4", "Luck is -3, and should be from -2 to 3"]),
        ({"bulk": "lots"}, ["Bulk is lots, and should be from 0 to 4"]),
        ({"blade": "sharp"}, ["Blade: “sharp” is not dice, and counts as 0"]),
        ({"rank": "king"}, ["Rank no longer has “king”"]),
        ({"knacks": ["quick", "keen"]}, ["Knacks: 2 picked, of 1"]),
        ({"abilities": ["zap"]}, ["Zap is only for those with: Bulk > 1"]),
        ({"abilities": ["hex", "fly"]}, ["These rules have no ability “fly” to learn", "Abilities: 2 learned, of 1"]),
    ],
)
def test_warnings(system, values, warnings):
    assert system.sheet_warnings(sheet(system, **values)) == warnings


def test_a_budget_may_have_a_price():
    parts = {"bulk": {}, "points": {"kind": "budget", "formula": 8, "among": ["bulk"], "price": "value * value"}}
    system = guild(sheet=parts)
    assert system.sheet_warnings(sheet(system, bulk=3)) == ["Points: 9 spent, of 8"]


def test_the_printed_sheet(system):
    pages = titled(system.sheet_sections(sheet(system, ["zap", "hex"], rank="lord", knacks=["quick", "keen"])))
    assert list(pages) == ["In a fight", "Stats", "Sheet", "Actions", "Your turn"]
    assert dict(pages["In a fight"].facts) == {"HP": "15", "Mana": "6", "Gold": "70"}
    assert pages["In a fight"].boxes == (("HP", 15), ("Mana", 6))
    assert dict(pages["Stats"].facts) == {"Bulk": "3 (1 Bulk + 2 Lord)", "Luck": "0"}
    assert dict(pages["Sheet"].facts) == {
        "Rank": "Lord", "Points": "1 of 5", "Knacks": "Quick, Keen", "Blade": "d6", "Swing": "d6 + 3",
        "Brave": "Yes", "Motto": "Onward", "Fame": "2",
    }  # fmt: skip
    tags = {name: entry.tag for name, entry in entries(pages["Actions"]).items()}
    assert tags == {"Hit": "d20 + 3", "Zap": "d8 − 1 · 2 Mana", "Hex": "", "Nap": ""}
    other = dict(titled(system.sheet_sections(sheet(system, dread=2, brave=False, motto="Hold")))["Sheet"].facts)
    assert (other["Dread"], other["Brave"], other["Motto"]) == ("2", "No", "Hold")
    bare = guild(health={"most": ""})
    assert list(titled(bare.sheet_sections(sheet(bare)))) == ["Your turn"]


@pytest.mark.parametrize(("most", "hp", "mana"), [(-5, 1, 0), (0, 1, 0), ("900000 * 2", 10**6, 10**6)])
def test_maxima_stay_in_bounds(most, hp, mana):
    play = Play(guild(health={"most": most}, sheet={"mana": pool(most), "rage": pool(3, start=most)}))
    assert [(each.value, each.maximum) for each in play.card("A").gauges] == [(hp, hp), (mana, mana), (min(3, mana), 3)]


def test_the_roster(system):
    facts = system.roster_facts(sheet(system, rank="lord"))
    assert [(facts[f"own-own:{key}"].text, facts[f"own-own:{key}"].order) for key in ("rank", "bulk")] == [
        ("Lord", 0), ("3", 3),
    ]  # fmt: skip
    assert list(roster_columns("x", tables(**PARTS)).values()) == ["Rank", "Bulk", "Luck", "Fame"]
    assert list(roster_columns("x", tables(sheet={f"n{n}": {} for n in range(12)}))) == [f"x:n{n}" for n in range(6)]
    assert [has_sheet(tables(**keys)) for keys in ({}, {"sheet": {"bulk": {}}}, {"actions": PARTS["actions"]})] == [
        False, True, True,
    ]  # fmt: skip
    assert [is_definition(each) for each in (tables(), {}, ["duelbook-system"])] == [True, False, False]


def test_the_guide(system):
    guide, lord = system.guide(), sheet(system, ["zap", "hex"], rank="lord", luck=2)
    steps = {step.label: (step.count, step.least, step.most, step.can_limit) for step in guide.steps(lord)}
    assert steps == {
        "Rank": (1, 1, 1, False), "Points": (3, 5, 5, True), "Knacks": (0, 0, 1, True), "Abilities": (2, 0, 1, True),
    }  # fmt: skip
    texts = [step.text for step in guide.steps(lord)][:3]
    assert texts == ["Pick one.", "Share them among Bulk and Luck.", "Pick those that fit."]
    assert (guide.rank_of(lord), guide.rank_of(sheet(system)), list(guide.ranks())) == ("lord", "", ["page", "lord"])
    assert [(each.label, each.check.instruction()) for each in guide.rolls(lord)] == [
        ("Hit", "d20, +3"), ("Zap", "d8, −1"), ("Bulk", "d20, +3"), ("Luck", "d20, +2"),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"blk": 1}, "unknown key 'blk'"),
        ({"rank": "lard"}, "unknown rank 'lard'"),
        ({"knacks": ["x"]}, "unknown knacks"),
    ],
)
def test_a_scenarios_unknown_words(system, keys, cause):
    with pytest.raises(Invalid, match=cause):
        system.split_keys(keys)


@pytest.mark.parametrize(("most", "boxes"), [(60, (("HP", 60),)), (61, ())])
def test_only_a_gauge_that_fits_the_page_has_boxes_to_tick(most, boxes):
    system = guild(health={"most": most})
    assert titled(system.sheet_sections(sheet(system)))["In a fight"].boxes == boxes


def test_a_pool_without_a_maximum_of_its_own_has_what_a_pick_gives():
    parts = {"luck": pool(), "class": {"kind": "list", "entries": {"thief": {"gives": {"luck": 1}}}}}
    play = Play(guild(sheet=parts), A={"class": "thief"}, B={})
    assert [(each.value, each.maximum) for name in "AB" for each in play[name].pools] == [(1, 1), (0, None)]


def test_dice_left_in_what_is_now_a_number_count_as_0_and_are_warned_of(system):
    old = sheet(system, bulk="d6", luck=2)
    pages = titled(system.sheet_sections(old))
    assert (dict(pages["Stats"].facts)["Bulk"], dict(pages["Sheet"].facts)["Points"]) == ("0", "2 of 5")
    assert system.sheet_warnings(old) == ["Bulk is d6, and should be from 0 to 4"]


def test_parts_stand_by_their_order_and_then_their_id():
    kept = tables(sheet={"wits": {}, "grit": {}, "bulk": {}})
    kept["sheet"]["grit"]["order"] = kept["sheet"]["bulk"]["order"] = 1
    del kept["sheet"]["wits"]["order"]
    in_order = ["Wits", "Bulk", "Grit"]
    assert [field.label for field in own_system(kept).sheet_fields()] == in_order
    assert list(roster_columns("x", kept).values()) == in_order
    assert [part["label"] for part in for_file(kept)["sheet"].values()] == in_order
