"""Fighting again with the same line-up."""

from msgspec.structs import replace

from app.book import Book
from app.fights.chain import setup_of
from app.fights.session import Session
from app.fights.start import sheet_ids, start_fight
from app.roster import entrant_for
from engine.core.entrants import Entrant
from engine.core.options import Action
from engine.core.steps import INITIATIVE
from engine.records import Campaign, Character, Fight


def begin(book: Book, fight: Fight, *, in_order: bool, at_once: bool = False) -> None:
    """Get a new fight going. Initiative waits for the DM, unless it is called for `at_once`."""
    session = Session(book, fight.id)
    if in_order and session.system.takes_turns:
        session.act(Action(INITIATIVE, targets=session.state.names))
    elif at_once or not session.system.takes_turns:
        session.act(Action(INITIATIVE))


def afresh(book: Book, fight: Fight, entrant: Entrant) -> Entrant:
    """With the sheets that their character has now. They start as before, where those still allow it."""
    character = book.find(Character, entrant.character)
    if character is None:
        return entrant
    sheets = entrant_for(character, sheet_ids(book.get(Campaign, fight.campaign), fight.system)).sheets
    system = book.system(fight.campaign, fight.system)
    start = {}
    for param in system.start_params(system.sheet(sheets.get(fight.system, {}))):
        value = entrant.start.get(param.id)
        if value is not None and (param.kind != "choice" or any(pick.id == value for pick in param.picks)):
            start[param.id] = value
    return replace(entrant, sheets=sheets, start=start)


def counts_again(fight: Fight) -> bool:
    """A mission or a tournament has had its result, so a rematch there is for practice."""
    return not (fight.practice or fight.mission or fight.tournament)


def rematch(session: Session) -> Fight:
    """A rematch that counts takes the characters as they are now; one for practice starts just as this fight did."""
    book, fight = session.book, session.fight
    setup, counts = setup_of(book, fight), counts_again(fight)
    entrants = [afresh(book, fight, each) if counts else each for each in setup.entrants]
    again = start_fight(
        book, fight.campaign, fight.system, entrants, setup.settings,
        title=fight.title, seats={each.name: session.seats[each.name] for each in entrants}, practice=not counts,
    )  # fmt: skip
    opening = next(
        (step.done.draft.action for step in session.steps() if step.done.draft.action.do == INITIATIVE), None
    )
    sparring = fight.practice and any(session.seats[each.name].bot for each in entrants)
    begin(book, again, in_order=bool(opening and opening.targets), at_once=sparring)
    return again
