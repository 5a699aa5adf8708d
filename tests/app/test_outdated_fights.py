"""A fight that was set up before its rules or its fighters' sheets changed."""

import pytest
from msgspec.structs import replace

from app.campaigns import save_campaign
from app.fights.outdated import bring_up_to_date, why_outdated
from app.fights.seats import Seat
from app.fights.session import Session
from app.fights.start import start_fight
from app.roster import create_character, entrant_for, save_character, with_sheet
from engine.core.entrants import Entrant
from engine.core.options import Action
from engine.core.steps import INITIATIVE
from engine.records import Campaign, Fight


@pytest.fixture
def aria(book, campaign):
    return create_character(book, campaign, "Aria", {"anaxes": {"rank": "padawan"}})


def set_up(book, aria, system_id="anaxes", **more):
    entrants = [entrant_for(aria, [system_id]), Entrant("Guard")]
    return Session(book, start_fight(book, aria.campaign, system_id, entrants, **more).id)


def promote(book, aria):
    save_character(book, with_sheet(aria, "anaxes", {"rank": "knight"}), "Promote")


def test_a_promoted_fighter_comes_in_with_the_new_sheet_and_the_same_dice(book, aria):
    session = set_up(book, aria, title="Gate", seats={"Aria": Seat("totals")})
    assert why_outdated(session) == ""
    promote(book, aria)
    assert why_outdated(session) == "Aria's sheet has changed"
    again = Session(book, bring_up_to_date(session).id)
    assert (why_outdated(again), again.state["Aria"].hp, again.seats["Aria"].dice) == ("", 5, "totals")
    assert [(fight.id, fight.title) for fight in book.all(Fight)] == [(again.fight.id, "Gate")]


def test_a_house_rule_outdates_a_fight_that_has_not_begun(book, campaign, aria):
    session = set_up(book, aria, "ultimate")
    save_campaign(book, replace(book.get(Campaign, campaign), house_rules={"ultimate": {"damage": 3}}), "Harsher")
    assert why_outdated(session) == "The rules have changed"


@pytest.mark.parametrize("kind", ["begun", "practice", "is_mission"])
def test_other_fights_keep_what_they_started_with(book, aria, kind):
    session = set_up(book, aria, **({} if kind == "begun" else {kind: True}))
    if kind == "begun":
        session.act(Action(INITIATIVE, targets=session.state.names))
    promote(book, aria)
    assert why_outdated(session) == ""
