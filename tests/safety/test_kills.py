"""Kills at random moments. DUELBOOK_KILLS sets how many."""

import os
import random
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

from app import roster
from app.book import Book
from app.fights.session import Session
from engine.records import Fight, HistoryEntry

HERE = Path(__file__).parent


def acknowledged_before_a_kill(seed, delay):
    environment = {**os.environ, "PYTHONPATH": str(HERE.parent.parent)}
    command = [sys.executable, str(HERE / "kill_worker.py"), str(seed)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as worker:
        warm_up = [worker.stdout.readline() for _ in range(3)]
        time.sleep(delay)
        assert worker.poll() is None
        worker.kill()
        return [line.split() for line in warm_up + worker.stdout.readlines() if line.endswith("\n")]


def check(book, campaign, acknowledged):
    last = {line[0]: int(line[-1]) for line in acknowledged}
    counter = roster.named(book, campaign, "Counter")
    assert counter.notes == counter.player
    assert int(counter.notes) - last["edit"] in (0, 1)
    players = [row.player for row in roster.roster_rows(book, campaign) if row.name.startswith("Row")]
    assert (len(players), len(set(players))) == (20, 1)
    assert int(players[0]) - last["import"] in (0, 1)
    for fight_id, number in {line[1]: int(line[2]) for line in acknowledged if line[0] == "step"}.items():
        session = Session(book, fight_id)
        assert len(session.steps()) - 1 == session.tip.number >= number
    assert len(book.all(HistoryEntry, character=counter.id)) == len(book.all(Fight, over=True))
    assert book.store.database.pragma("integrity_check") == "ok"


def test_nothing_acknowledged_is_lost_and_nothing_is_half_done(book, campaign, home):
    roster.create_character(book, campaign, "Counter")
    book.close()
    rng = random.Random(9)
    for seed in range(int(os.environ.get("DUELBOOK_KILLS", "6"))):
        acknowledged = acknowledged_before_a_kill(seed, rng.uniform(0, 0.25))
        with closing(Book(home)) as again:
            check(again, campaign, acknowledged)
