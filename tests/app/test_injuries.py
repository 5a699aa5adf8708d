"""Injuries through saved fights, the clock, restarts and undo."""

import pytest

from app.book import Book
from app.clock import pass_time
from app.fights.session import Session
from app.fights.start import start_fight
from app.history import history_of, reverse_entry
from app.roster import create_character, entrant_for, roster_rows
from app.systems.force_lock import injuries
from engine.core.entrants import Entrant
from engine.core.errors import Illegal
from engine.core.options import Action
from engine.records import Character
from support.fights import attack, begin, hp


@pytest.fixture
def john(book, campaign):
    return create_character(book, campaign, "John").id


def maximum(book, id_):
    return 100 - book.get(Character, id_).sheets.get("force-lock", {}).get("injury", 0)


def entrant(book, id_):
    return entrant_for(book.get(Character, id_), ["force-lock"])


def care(book, id_, what):
    injuries.give_care(book, book.get(Character, id_), what)


def wounded(book, campaign, id_, *blows, **more):
    """A fight in which John has taken these blows, and needs one more of his own to win."""
    session = begin(book, campaign, "force-lock", [Entrant("Bob", hp=5), entrant(book, id_)], **more)
    for number, blow in enumerate(blows):
        if number:
            attack(session, "John", "Bob", "1 2")
        attack(session, "Bob", "John", f"{blow} 1")
    return session


def win(session):
    attack(session, "John", "Bob", "5 1")
    assert session.fight.result.winner == "John"
    return session


def test_the_sources_example_holds_through_the_clock_a_restart_and_an_undone_ending(book, campaign, john, home):
    first = wounded(book, campaign, john, 20, 10)
    assert (first.state["John"].max_hp, maximum(book, john)) == (100, 100)
    win(first)
    assert maximum(book, john) == 70
    care(book, john, injuries.set_treatment("meditation"))
    pass_time(book, campaign, 1, "days")
    second = wounded(book, campaign, john, 20)
    assert (second.state["John"].max_hp, hp(second)["John"]) == (80, 60)
    win(second)
    book.close()

    book = Book(home)
    assert maximum(book, john) == 60
    book.undo(second.fight.id)
    assert maximum(book, john) == 80
    win(Session(book, second.fight.id))
    assert [(entry.kind, entry.clock, entry.text) for entry in history_of(book, john) if entry.kind != "fight"] == [
        ("injury", 0, "Injured: maximum HP 100 → 70"),
        ("treatment", 0, "Begins treatment: Healing meditation, 10 HP a day"),
        ("treatment", 86_400, "Healing meditation: maximum HP 70 → 80"),
        ("injury", 86_400, "Injured: maximum HP 80 → 60"),
    ]
    (row,) = roster_rows(book, campaign)
    assert (row.facts["injuries"].text, row.facts["injuries"].order) == ("−40 HP, healing", 40)
    book.close()


def test_a_fight_that_the_dm_reopens_takes_its_injuries_back(book, campaign, john):
    session = win(wounded(book, campaign, john, 20))
    session.act(Action("dm-gain", targets=("Bob",)))
    assert (session.fight.result, maximum(book, john), history_of(book, john)) == (None, 100, [])


def test_healing_done_while_a_fight_is_open_is_kept(book, campaign, john):
    care(book, john, injuries.set_injury(30))
    care(book, john, injuries.set_treatment("meditation"))
    session = wounded(book, campaign, john, 20)
    pass_time(book, campaign, 1, "days")
    win(session)
    assert maximum(book, john) == 60


def test_a_sparring_fight_leaves_no_injury(book, campaign, john):
    win(wounded(book, campaign, john, 20, lasting=False))
    assert maximum(book, john) == 100


def test_an_injury_is_reversed_after_later_entries(book, campaign, john):
    win(wounded(book, campaign, john, 20))
    win(wounded(book, campaign, john, 15))
    reverse_entry(book, next(entry.id for entry in history_of(book, john) if entry.kind == "injury"))
    assert maximum(book, john) == 85


def test_the_fallen_fight_again_once_treated(book, campaign, john):
    care(book, john, injuries.set_injury(90))
    assert wounded(book, campaign, john, 12).fight.result.winner == "Bob"
    with pytest.raises(Illegal, match="maximum of 0"):
        wounded(book, campaign, john)
    with pytest.raises(Illegal, match="Choose a treatment"):
        care(book, john, injuries.treat_for(2))
    care(book, john, injuries.set_treatment("meditation"))
    care(book, john, injuries.treat_for(2))
    assert hp(wounded(book, campaign, john))["John"] == 20
    assert history_of(book, john)[-1].reason == "Treated for 2 days"


def test_someone_who_falls_on_a_mission_returns_to_its_party(book, campaign, john):
    care(book, john, injuries.set_injury(90))
    mission = start_fight(book, campaign, "force-lock", [entrant(book, john)], is_mission=True)
    wounded(book, campaign, john, 12, mission=mission.id)
    assert (hp(Session(book, mission.id)), maximum(book, john)) == ({"John": 0}, 0)


def test_treatment_between_a_missions_fights_is_kept(book, campaign, john):
    mission = start_fight(book, campaign, "force-lock", [entrant(book, john)], is_mission=True).id
    win(wounded(book, campaign, john, 20, 10, mission=mission))
    care(book, john, injuries.set_treatment("meditation"))
    pass_time(book, campaign, 1, "days")
    second = wounded(book, campaign, john, 20, mission=mission)
    assert hp(second)["John"] == 60
    win(second)
    assert maximum(book, john) == 60
