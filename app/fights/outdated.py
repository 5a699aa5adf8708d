"""A fight that was set up, but not begun, before its rules or its fighters' sheets changed."""

from msgspec.json import encode

from app.fights.chain import setup_of
from app.fights.rematch import afresh, counts_again
from app.fights.session import Session
from app.fights.start import start_fight, tables_in_force
from engine.records import Campaign, Fight


def why_outdated(session: Session) -> str:
    """Empty if it is up to date, has begun, or is not the DM's alone to set up."""
    book, fight = session.book, session.fight
    if session.tip.number or fight.drafts or fight.is_mission or not counts_again(fight):
        return ""
    if fight.system not in book.catalogue(fight.campaign):
        return ""
    setup = setup_of(book, fight)
    if book.store.blob(setup.rules) != tables_in_force(book.get(Campaign, fight.campaign), fight.system):
        return "The rules have changed"
    for entrant in setup.entrants:
        then, now = (each.sheets.get(fight.system) for each in (entrant, afresh(book, fight, entrant)))
        if encode(then, order="sorted") != encode(now, order="sorted"):
            return f"{entrant.name}'s sheet has changed"
    return ""


def bring_up_to_date(session: Session) -> Fight:
    """The fight that takes its place, with the same line-up."""
    book, fight = session.book, session.fight
    setup = setup_of(book, fight)
    entrants = [afresh(book, fight, each) for each in setup.entrants]
    with book.change(f"Bring {fight.title} up to date", fight.campaign) as command:
        command.remove(fight)
        return start_fight(
            book, fight.campaign, fight.system, entrants, setup.settings, title=fight.title,
            seats={each.name: session.seats[each.name] for each in entrants}, lasting=bool(fight.stakes),
        )  # fmt: skip
