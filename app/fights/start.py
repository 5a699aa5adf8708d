"""Starting a fight or a mission."""

import time
from collections.abc import Mapping, Sequence

import msgspec

from app.book import Book, new_id
from app.fights.carry_over import as_carried, check_free
from app.fights.chain import append_step, put_json, system_from
from app.fights.seats import Seat, Seats
from engine.core.data import Raw
from engine.core.entrants import Entrant
from engine.core.errors import Invalid
from engine.core.events import Event
from engine.core.options import Action
from engine.core.replay import Done, Draft
from engine.core.setup import new_state
from engine.core.system import AnySystem
from engine.records import Campaign, Fight, FightSetup
from engine.registry import catalogue_of
from resources.loader import rule_tables

SETUP = Draft(Action("setup"))


def sheet_ids(campaign: Campaign, system_id: str) -> list[str]:
    """The sheets that a character brings into a fight."""
    return [system_id, *_ledgers(campaign)]


def _ledgers(campaign: Campaign) -> list[str]:
    catalogue = catalogue_of(campaign.house_rules)
    return [each for each in campaign.systems if each in catalogue and catalogue[each].is_ledger]


def tables_in_force(campaign: Campaign, system_id: str, *, is_mission: bool = False) -> bytes:
    """The copy of the rules that a fight begun now would keep."""
    with_ledger = bool(_ledgers(campaign)) and not is_mission
    return msgspec.json.encode(rule_tables(system_id, campaign.house_rules, with_ledger=with_ledger))


def start_fight(
    book: Book,
    campaign_id: str,
    system_id: str,
    entrants: Sequence[Entrant],
    settings: Raw | None = None,
    *,
    title: str = "",
    seats: Mapping[str, Seat] | None = None,
    mission: str = "",
    tournament: str = "",
    lasting: bool = True,
    practice: bool = False,
    is_mission: bool = False,
) -> Fight:
    """A fight before its first roll. Unless it is `lasting`, only its result goes into the histories.

    Of a `practice` fight nothing does, and its mission's party stays as it is.
    """
    lasting = lasting and not practice and not is_mission
    tables = tables_in_force(book.get(Campaign, campaign_id), system_id, is_mission=is_mission)
    system = system_from(system_id, tables)
    with book.change("Start a fight", None) as command:
        if mission:
            if not practice:
                check_free(book, book.get(Fight, mission), entrants)
            entrants = as_carried(book, book.get(Fight, mission), entrants, lasting=lasting)
        state = new_state(system, entrants, settings or {}, may_be_empty=is_mission)
        if not is_mission and system.result(state):
            raise Invalid("A fight needs someone standing on each of at least two sides.")
        stakes, notes = claim_stakes(book, campaign_id, system, entrants if lasting else ())
        setup = FightSetup(book.store.put_blob(tables), tuple(entrants), settings or {})
        now = time.time()
        fight = Fight(
            id=new_id(),
            campaign=campaign_id,
            title=" ".join(title.split()) or _title(entrants),
            system=system_id,
            setup=put_json(book, setup),
            is_mission=is_mission,
            mission=mission,
            tournament=tournament,
            stakes=stakes,
            practice=practice,
            tip=append_step(book, None, Done(SETUP, tuple(Event("warning", note) for note in notes)), state).id,
            created=now,
            updated=now,
        )
        stored = Seats(book, fight.id)
        for name, seat in (seats or {}).items():
            stored.change(name, dice=seat.dice, bot=seat.bot, strength=seat.strength)
        return command.put(fight)


def claim_stakes(
    book: Book, campaign_id: str, system: AnySystem, entrants: Sequence[Entrant], fight_id: str = ""
) -> tuple[dict[str, str], list[str]]:
    """What a character carries over belongs to one unfinished fight at a time; the notes say who is held elsewhere."""
    unfinished = [f for f in book.all(Fight, campaign=campaign_id, over=False) if not f.archived and f.id != fight_id]
    holders = {character: fight.title for fight in unfinished for character in fight.stakes}
    marks = system.injures or any(total.pool for total in system.running_totals())
    stakes, notes = {}, []
    for entrant in entrants:
        if not entrant.character or not (marks or (system.ledger and system.ledger.id in entrant.sheets)):
            continue
        if entrant.character in holders:
            notes.append(
                f"{entrant.name} is still in “{holders[entrant.character]}”, "
                "so what this fight costs them will not go onto their sheet"
            )
        else:
            stakes[entrant.character] = put_json(book, entrant.sheets)
    return stakes, notes


def _title(entrants: Sequence[Entrant]) -> str:
    sides: dict[str, list[str]] = {}
    for entrant in entrants:
        sides.setdefault(entrant.side or entrant.name, []).append(entrant.name)
    return " vs ".join(names[0] if len(names) == 1 else side for side, names in sides.items())
