"""Planned missions for tests."""

from app import roster
from app.book import new_id
from app.fights.seats import Seat
from app.fights.session import Session
from app.fights.start import sheet_ids, start_fight
from app.missions.encounters import enemies_named
from app.missions.plan import Encounter, save_encounter
from app.systems.custom.library import create_system, templates
from engine.core.entrants import PARTY
from engine.records import Campaign
from engine.registry import catalogue_of

TEMPLATES = {tables["name"]: tables for tables in templates()}
FIGHTING = [*(key for key, listing in catalogue_of({}).items() if listing.fights), *TEMPLATES]
"""Each built-in system's id, and the name of each template for a guild's own."""


def in_force(book, campaign, system):
    """The id of one of `FIGHTING`."""
    return create_system(book, campaign, TEMPLATES[system], "Our rules") if system in TEMPLATES else system


def new_mission(book, campaign, system_id="anaxes", names=("Aria", "Bren"), sheet=None, dice="faces"):
    characters = [roster.create_character(book, campaign, name, sheet and {system_id: sheet}) for name in names]
    party = [roster.entrant_for(each, sheet_ids(book.get(Campaign, campaign), system_id), PARTY) for each in characters]
    seats = {name: Seat(dice=dice) for name in names}
    return Session(book, start_fight(book, campaign, system_id, party, title="Raid", seats=seats, is_mission=True).id)


def plan(mission, name, enemies="", checks=(), **more):
    """The key of a new encounter, in which the party goes first."""
    book, fight = mission.book, mission.fight
    typed = enemies_named(book, fight.campaign, fight.system, enemies)
    encounter = Encounter(
        name=name,
        enemies={f"{place}": enemy for place, enemy in enumerate(typed)},
        checks={new_id(): check for check in checks},
        **{"in_order": True, **more},
    )
    return save_encounter(book, fight, encounter)
