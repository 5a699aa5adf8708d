"""A fight for one player, whose opponent does not use Duelbook."""

from typing import Literal

from msgspec.structs import replace

from app import roster
from app.book import Book
from app.fights.seats import PLAIN, DiceMode, Seat, Seats
from app.fights.session import Session
from app.fights.start import sheet_ids, start_fight
from engine.core.data import Raw
from engine.core.names import clean_name
from engine.core.options import Action, Param, complete_params
from engine.core.requests import DEFEND
from engine.core.steps import INITIATIVE
from engine.records import Campaign, Character, Fight

First = Literal["roll", "me", "them"]


def opponent_params(book: Book, character: Character, system_id: str) -> tuple[Param, ...]:
    system = book.system(character.campaign, system_id)
    return system.stand_in_params(system.sheet(character.sheets.get(system_id, {})))


def start_solo(
    book: Book,
    character: Character,
    system_id: str,
    opponent: str,
    known: Raw | None = None,
    *,
    hp: int | None = None,
    dice: DiceMode = "faces",
    first: First = "roll",
) -> Fight:
    """The opponent's numbers are taken as announced, and so is their defence: its total holds whatever they used."""
    system = book.system(character.campaign, system_id)
    values = complete_params(opponent_params(book, character, system_id), known or {})
    them = replace(system.stand_in(clean_name(opponent, "fighter"), values), hp=hp, npc=True, unseen=True)
    me = roster.entrant_for(character, sheet_ids(book.get(Campaign, character.campaign), system_id))
    seats = {me.name: Seat(dice), them.name: Seat("totals")}
    fight = start_fight(book, character.campaign, system_id, [me, them], seats=seats)
    Seats(book, fight.id).change(them.name, always={DEFEND: PLAIN})
    order = {"me": (me.name,), "them": (them.name,)}.get(first, ()) if system.takes_turns else ()
    Session(book, fight.id).act(Action(INITIATIVE, targets=order))
    return fight
