"""A guild's own system and its points, between two DMs."""

import pytest
from msgspec.structs import replace

from app.campaigns import create_campaign, save_campaign
from app.roster import entrant_for
from app.sharing.packing import character_share, fight_share
from app.systems.custom.library import create_system, templates
from exchange.share_files import write_share
from support.co_dms import DM
from support.fights import begin


def system_with(awarded):
    tables = templates()[0]
    return {**tables, "sheet": {**tables["sheet"], "xp": {"label": "XP", "kind": "number", "awarded": awarded}}}


@pytest.fixture
def dms(tmp_path):
    a, b = DM(tmp_path / "a"), DM(tmp_path / "b")
    a.found()
    yield a, b
    a.book.close()
    b.book.close()


def xp(dm, system_id):
    return dm["Aria"].sheets[system_id]["values"]["xp"]


def test_its_points_are_awarded_by_name_and_add_up(dms):
    a, b = dms
    ours = create_system(a.book, a.campaign, system_with(True), "Ours")
    b.take(a.file())
    a.award("Aria", "xp", 5)
    b.award("Aria", "XP", 2)
    assert (a.take(b.file()).disputes, xp(a, ours)) == ([], 7)


def test_a_number_that_comes_to_count_keeps_its_value_on_both_machines(dms):
    a, b = dms
    ours = create_system(a.book, a.campaign, system_with(False), "Ours")
    a.set("Aria", ours, "values", {"xp": 3})
    b.take(a.file())
    b.set("Aria", ours, "values", {"xp": 7})
    rules = {**a.record.house_rules[ours], "sheet": system_with(True)["sheet"]}
    save_campaign(a.book, replace(a.record, house_rules={ours: rules}), "Count XP")
    a.award("Aria", "XP", 1)
    assert xp(a, ours) == 4
    assert [each.difference for each in b.take(a.file(), keep_mine=True).disputes] == [("XP", "8", "4")]
    assert xp(b, ours) == 8


@pytest.mark.parametrize("what", ["character", "fight"])
def test_it_is_on_offer_with_a_character_or_a_fight(dms, what):
    a, b = dms
    ours = create_system(a.book, a.campaign, system_with(True), "Ours")
    a.award("Aria", "XP", 5)
    fight = begin(a.book, a.campaign, ours, [entrant_for(a["Aria"], [ours]), "Guard"]).fight
    share = character_share(a.book, [a["Aria"]]) if what == "character" else fight_share(a.book, fight)
    b.campaign = create_campaign(b.book, "Another guild").id
    assert b.take(write_share(share)).offered == ["Ours"]
    assert b.record.house_rules == a.record.house_rules and ours in b.record.systems
