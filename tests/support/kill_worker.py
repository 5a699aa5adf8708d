"""Edits, fights, imports, backups and restarts without end. It tells of each once it is saved, and gets killed."""

import contextlib
import io
import os
import random

from msgspec.structs import replace

from app import backups, roster
from app.book import Book
from app.campaigns import open_campaign
from app.fights.session import Session
from app.fights.start import start_fight
from cli.main import main
from engine.core.entrants import Entrant
from engine.core.options import Action
from engine.records import Fight

ROWS = 20


def edit(book, campaign, rng):
    counter = roster.named(book, campaign, "Counter")
    number = int(counter.notes or 0) + 1
    roster.save_character(book, replace(counter, notes=str(number), player=str(number)), "Count")
    return f"edit {number}"


def fight(book, campaign, rng):
    unfinished = book.all(Fight, campaign=campaign, over=False)
    cast = [roster.entrant_for(roster.named(book, campaign, "Counter"), []), Entrant("Rival")]
    session = Session(book, (unfinished[0] if unfinished else start_fight(book, campaign, "casual", cast)).id)
    session.act(Action("roll" if session.state.started else "initiative"))
    return f"step {session.fight.id} {session.tip.number}"


def bring_in(book, campaign, rng):
    first = roster.find_by_name(book, campaign, "Row 0")
    number = int(first.player) + 1 if first else 1
    path = book.home / "rows.csv"
    path.write_text("Name,Player\n" + "".join(f"Row {row},{number}\n" for row in range(ROWS)))
    with contextlib.redirect_stdout(io.StringIO()):
        assert main(["import", str(path)]) == 0
    return f"import {number}"


def back_up(book, campaign, rng):
    backups.back_up(book, backups.AUTOMATIC)
    return "backup 0"


def work(home, seed, acknowledgements):
    os.environ["DUELBOOK_HOME"] = str(home)
    rng = random.Random(seed)
    acknowledgements.send("started 0")
    while True:
        with contextlib.closing(Book()) as book:
            campaign = open_campaign(book).id
            for job in rng.choices([edit, fight, bring_in, back_up], [8, 8, 1, 1], k=8):
                acknowledgements.send(job(book, campaign, rng))
