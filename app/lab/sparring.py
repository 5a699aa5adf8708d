"""A practice duel against the app, which leaves no mark on anyone."""

from collections.abc import Mapping

from msgspec.structs import replace

from app import bestiary, registry, roster
from app.book import Book
from app.fights.seats import DiceMode, Seat, Strength
from app.fights.session import Session
from app.fights.start import sheet_ids, start_fight
from engine.core.entrants import Entrant
from engine.core.names import name_key
from engine.core.options import Action
from engine.core.steps import INITIATIVE
from engine.records import Campaign, Character, Fight

STRENGTHS: Mapping[Strength, tuple[str, str]] = {
    "plain": ("Gentle", "Makes plain attacks and plain defences, and spends nothing."),
    "bot": ("Keen", "Uses all that is on the sheet, but looks only one move ahead."),
    "best": ("Merciless", "Plays the best move there is, or the best that a search can find."),
}


def partners_for(book: Book, character: Character, system_id: str) -> dict[str, Entrant]:
    """By what to call them in a list: the system's ready-made ones, a mirror image, the roster and the bestiary."""
    system = book.system(character.campaign, system_id)
    own = character.sheets.get(system_id, {})
    found: dict[str, Entrant] = {}
    if location := registry.SPARRING_PARTNERS.get(system_id):
        for name, about, sheet in registry.load(location)(system.rules, system.sheet(own)):
            found[f"{name}: {about}"] = Entrant(name, sheets={system_id: sheet})
    found["Your shadow: the same sheet as yours"] = Entrant("Shadow", sheets={system_id: own})
    others = book.all(Character, campaign=character.campaign)
    for other in sorted(others, key=lambda each: name_key(each.name)):
        if other.id != character.id and system_id in other.sheets and not other.archived:
            found[f"{other.name}: from the roster"] = roster.entrant_for(other, [system_id])
    for npc in bestiary.npcs_of(book, character.campaign, system_id).values():
        found[f"{npc.name}: from the bestiary"] = npc.entrant_in(system_id)
    return found


def start_sparring(
    book: Book, character: Character, system_id: str, partner: Entrant, strength: Strength, dice: DiceMode = "app"
) -> Fight:
    me = roster.entrant_for(character, sheet_ids(book.get(Campaign, character.campaign), system_id))
    name = f"The other {partner.name}" if name_key(partner.name) == name_key(me.name) else partner.name
    them = replace(partner, name=name, side="", npc=True, character="")
    entrants = book.system(character.campaign, system_id).take_sides([me, them])
    seats = {me.name: Seat(dice), name: Seat(bot=True, strength=strength)}
    title = f"Sparring: {me.name} vs {name}"
    fight = start_fight(book, character.campaign, system_id, entrants, title=title, seats=seats, practice=True)
    Session(book, fight.id).act(Action(INITIATIVE))
    return fight
