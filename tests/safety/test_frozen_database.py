"""A database as version 1 left it, and the same campaign as a share file. Every later release must open both whole."""

import json
import random
import shutil
from pathlib import Path

import pytest

from app import backups
from app.bestiary import npcs_of
from app.book import Book
from app.campaigns import open_campaign
from app.fights.feed import Feed
from app.fights.session import Session
from app.importing.files import open_file
from app.roster import named, portrait_of
from app.sharing.arrivals import arrival_of
from app.tournaments.progress import Progress
from db.audit import audit
from engine.records import Document, Fight
from support.fights import hp, typed
from support.random_play import random_answerer
from support.snapshot import snapshot

FOLDER = Path(__file__).parents[1] / "fixtures" / "database-1"
CONTENTS = json.loads((FOLDER / "contents.json").read_text(encoding="utf-8"))


@pytest.fixture
def frozen(home):
    home.mkdir()
    shutil.copy(FOLDER / "duelbook.sqlite3", home)
    book = Book(home)
    yield book, open_campaign(book).id
    assert book.unreadable == []
    book.close()


def session_of(book, campaign, title):
    return Session(book, next(fight.id for fight in book.all(Fight, campaign=campaign) if fight.title == title))


def test_every_sheet_history_and_fight_is_as_it_was(frozen):
    assert snapshot(*frozen) == CONTENTS


def test_so_is_the_share_file(book):
    campaign = arrival_of(book, "", open_file(FOLDER / "campaign.duelbook")).accept.take().campaign
    assert snapshot(book, campaign) == CONTENTS


def test_house_rules_templates_portraits_and_tournaments_are_kept(frozen):
    book, campaign = frozen
    assert book.system(campaign, "ultimate").rules.hp == 7
    assert [(each.name, each.entrant.hp) for each in npcs_of(book, campaign, "anaxes").values()] == [("Guard", 9)]
    assert portrait_of(book, named(book, campaign, "Aria Venn"))
    (cup,) = book.all(Document, campaign=campaign, kind="tournament")
    assert Progress(book, cup.id).rounds[1][0].sides == ("Aria Venn", "Mox")


def test_undo_reaches_back_into_the_old_release(frozen):
    book, campaign = frozen
    assert book.undo(campaign) == "Change Eshka's player"
    assert named(book, campaign, "Eshka").player == "moth"
    session = session_of(book, campaign, "Half a blow")
    session.answer(typed("4"))
    assert hp(session) == {"Mox": 1, "Pell": 1}
    for _ in range(3):
        session.undo()
    assert hp(session) == {"Mox": 3, "Pell": 3}


@pytest.mark.parametrize("title", [title for title in CONTENTS["fights"] if title.startswith("Untidy")])
def test_an_open_step_of_every_system_goes_on(frozen, title):
    session = session_of(*frozen, title)
    before = session.tip.number
    session.answer(Feed(source=random_answerer(random.Random(1))))
    assert session.tip.number > before


def test_the_backup_from_before_the_update_can_be_restored(frozen):
    book, campaign = frozen
    backups.restore(book, backups.list_backups(book.home)[0].path)
    assert snapshot(book, campaign) == CONTENTS
    book.undo(campaign)
    assert audit(book.store.path).sound
