"""Random use of the whole window. DUELBOOK_MONKEY=FIRST:LAST:STEPS sets the seeds, and the steps of each."""

import os
import shutil
from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import replace

from app import backups
from app.book import Book
from app.campaigns import save_campaign, set_open_campaign
from app.sample import create_sample
from db.audit import audit
from db.files import FILE_NAME
from engine.records import Campaign
from support.monkey import Monkey
from support.window import close_window, open_window

TESTS = Path(__file__).parents[1]
FIRST, LAST, STEPS = map(int, os.environ.get("DUELBOOK_MONKEY", "1:2:100").split(":"))


def fill(home, seed):
    """The first release's campaign, with fights under way in every system, and the sample beside it."""
    home.mkdir()
    shutil.copyfile(TESTS / "fixtures" / "database-1" / FILE_NAME, home / FILE_NAME)
    with closing(Book(home)) as book:
        create_sample(book)
        campaign = book.all(Campaign)[seed % 2]
        save_campaign(book, replace(campaign, systems=tuple(book.catalogue(campaign.id))), "Show every system")
        set_open_campaign(book, campaign.id)
        backups.back_up(book, "manual")


@pytest.mark.parametrize("seed", range(FIRST, LAST + 1))
def test_random_use_raises_nothing(home, tmp_path, monkeypatch, seed):
    fill(home, seed)
    files = shutil.copytree(TESTS / "fixtures" / "share-1", tmp_path / "files")
    shutil.copy(TESTS / "inputs" / "roster.csv", files)
    window = open_window(Book(home))
    monkey = Monkey(window, seed, files, monkeypatch)
    monkey.play(STEPS)
    print(f"seed {seed}: {len(monkey.done)} kinds of move in", *sorted(monkey.seen))
    assert window.isVisible() and not window.ctx.book.unreadable
    close_window(window)
    assert not monkey.errors, "\n".join(monkey.errors[:5])
    assert monkey.done["_restore"] and monkey.done["_switch_campaign"] and audit(home / FILE_NAME).sound
