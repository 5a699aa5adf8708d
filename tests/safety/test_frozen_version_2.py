"""A database and share files as version 2 wrote them. They are never made anew: every later release must open them."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from app import bestiary
from app.campaigns import open_campaign
from app.fights.session import Session
from app.missions.plan import plan_of
from engine.records import Fight
from support.co_dms import DM
from support.fights import hp, typed
from support.snapshot import snapshot

FIXTURES = Path(__file__).parents[1] / "fixtures"
CONTENTS = json.loads((FIXTURES / "database-2" / "contents.json").read_text(encoding="utf-8"))


def file(name):
    return (FIXTURES / "share-2" / f"{name}.duelbook").read_bytes()


@pytest.fixture
def dm(home):
    dm = DM(home)
    with closing(dm.book):
        yield dm


@pytest.fixture(params=["database", "share file"])
def whole(request, home):
    if request.param == "database":
        home.mkdir()
        shutil.copy(FIXTURES / "database-2" / "duelbook.sqlite3", home)
    dm = DM(home)
    if request.param == "share file":
        dm.take(file("campaign"))
    dm.campaign = open_campaign(dm.book).id
    with closing(dm.book):
        yield dm
        assert dm.book.unreadable == []


def session_of(dm, title):
    return Session(dm.book, next(fight.id for fight in dm.book.all(Fight) if fight.title == title))


def check_mission(dm):
    mission = session_of(dm, "The raid")
    (encounter,) = plan_of(dm.book, mission.fight).encounters.values()
    assert (hp(mission), encounter.notes) == ({"Aria": 80, "Bren": 70}, "Two doors")
    assert [npc.notes for npc in bestiary.npcs_of(dm.book, dm.campaign).values()] == ["Rusty"]


def check_open_duel(dm):
    duel = session_of(dm, "First to three")
    duel.answer(typed("10"))
    assert [fighter.pool("points") for fighter in duel.state.fighters] == [1, 1]


def test_everything_is_as_it_was(whole):
    assert snapshot(whole.book, whole.campaign) == CONTENTS
    assert (whole["Aria"].profile["Ship"], whole.record.clock) == ("Dawn", 86_400)
    check_mission(whole)
    check_open_duel(whole)


def test_the_co_dms_file_still_merges_against_what_both_last_shared(whole):
    assert whole.take(file("co-dm")).disputes == []
    assert (whole["Aria"].player, whole["Aria"].notes, whole.number("Aria", "mana", "lsp")) == (
        "moth",
        "Second notes",
        37,
    )
    check_mission(whole)


def test_character(dm):
    assert set(dm.take(file("character")).offered) == {"Vaapad", "Guild duel"}
    assert [entry.reason for entry in dm.history("Aria", "award")] == ["A good scene", "The gate"]
    assert (dm.number("Aria", "mana", "lsp"), dm.number("Aria", "force-lock", "injury")) == (35, 20)


def test_mission(dm):
    dm.take(file("mission"))
    check_mission(dm)


def test_fight(dm):
    dm.take(file("fight"))
    check_open_duel(dm)


def test_house_rules(dm):
    dm.take(file("house-rules"))
    assert dm.book.system(dm.campaign, "anaxes").rules.forms["vaapad"].label == "Vaapad"
    assert dm.record.rank_limits == {"anaxes": {"knight": {"forms": 3}}}
