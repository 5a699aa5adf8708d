"""Kills at random moments. DUELBOOK_KILLS sets how many."""

import multiprocessing
import os
import random
import sys
import time
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path

import pytest

from app import backups, roster
from app.book import Book
from app.campaigns import create_campaign
from app.fights.session import Session
from db.audit import audit
from engine.records import Fight, HistoryEntry
from support import kill_worker

TESTS = Path(__file__).parents[1]
KILLS = int(os.environ.get("DUELBOOK_KILLS", "8"))
KILLS_IN_A_FOLDER = 20


@pytest.fixture
def processes(monkeypatch):
    """Forked from a process that has imported everything, a worker starts in milliseconds."""
    if sys.platform == "win32":
        return multiprocessing.get_context("spawn")
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(map(str, (TESTS.parent, TESTS))))
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([kill_worker.__name__, "cli.commands.import_file"])
    return context


def acknowledged_before_a_kill(processes, home, seed):
    rng, (ours, theirs) = random.Random(seed), processes.Pipe(duplex=False)
    worker = processes.Process(target=kill_worker.work, args=(home, seed, theirs), daemon=True)
    worker.start()
    theirs.close()
    lines = [ours.recv() for _ in range(rng.randint(1, 10))]
    time.sleep(rng.uniform(0, 0.04))
    assert worker.is_alive()
    worker.kill()
    worker.join()
    with ours, suppress(EOFError, OSError):
        while True:
            lines.append(ours.recv())
    return [line.split() for line in lines]


def check(book, campaign, acknowledged, last):
    """`last` has the numbers as the check before found them, and gets those that this one finds."""
    last |= {line[0]: int(line[-1]) for line in acknowledged}
    counter = roster.named(book, campaign, "Counter")
    players = [row.player for row in roster.roster_rows(book, campaign) if row.name.startswith("Row")]
    assert counter.notes == counter.player and (len(players), len(set(players))) in ((0, 0), (kill_worker.ROWS, 1))
    found = {"edit": int(counter.notes or 0), "import": int(players[0]) if players else 0}
    assert all(number - last.get(job, 0) in (0, 1) for job, number in found.items())
    last |= found
    for fight_id, number in {line[1]: int(line[2]) for line in acknowledged if line[0] == "step"}.items():
        session = Session(book, fight_id)
        assert len(session.steps()) - 1 == session.tip.number >= number
    assert len(book.all(HistoryEntry, character=counter.id)) == len(book.all(Fight, over=True))
    assert audit(book.store.path).sound and not book.unreadable
    made = backups.list_backups(book.home)
    assert sorted(backups.folder_of(book.home).glob("*")) == sorted(backup.path for backup in made)
    assert next(iter(made), None) == backups.newest_good_backup(book.home)


def test_nothing_acknowledged_is_lost_and_nothing_is_half_done(processes, tmp_path):
    jobs = Counter()
    for first in range(0, KILLS, KILLS_IN_A_FOLDER):
        home, last = tmp_path / str(first), {}
        with closing(Book(home)) as book:
            campaign = create_campaign(book, "Kills").id
            roster.create_character(book, campaign, "Counter")
        for seed in range(first, min(first + KILLS_IN_A_FOLDER, KILLS)):
            acknowledged = acknowledged_before_a_kill(processes, home, seed)
            jobs.update(line[0] for line in acknowledged)
            with closing(Book(home)) as book:
                check(book, campaign, acknowledged, last)
    print(jobs)
    assert jobs["edit"] and jobs["step"]
