import shutil
from pathlib import Path

from pytest import approx

from app.book import Book
from app.campaigns import open_campaign
from app.fights.session import Session
from app.lab.questions import Reviewing, can_advise, rules_of
from engine.records import Fight

FROZEN = Path(__file__).parents[1] / "fixtures" / "database-1" / "duelbook.sqlite3"


def test_a_duel_of_the_first_release_is_reviewed_to_its_stored_result(home):
    home.mkdir()
    shutil.copy(FROZEN, home)
    book = Book(home)
    sessions = [Session(book, fight.id) for fight in book.all(Fight, campaign=open_campaign(book).id) if fight.result]
    session = min(filter(can_advise, sessions), key=lambda each: each.tip.number)
    (_, start), *steps = [(step.done, session.state_after(step.id)) for step in session.steps()]
    *_, (count, review) = Reviewing(rules_of(session), start, tuple(steps)).answers()
    book.close()
    assert count == len(steps)
    parts = sum(map(review.total, ("choice", "luck", "ruling")))
    assert review.start + parts == approx(float(session.fight.result.winner == start.sides[0]))
