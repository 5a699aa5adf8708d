"""Setting a tournament up, starting its duels, and the DM's rulings. These are undone on the campaign's stack."""

import random
import re
import time
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from app import roster
from app.book import Book, new_id
from app.fights.seats import Seat
from app.fights.session import Session
from app.fights.start import sheet_ids, start_fight
from app.tournaments.progress import Progress
from app.tournaments.stored import KIND, Entry, Ruling, Tournament, check
from app.tournaments.wording import versus
from engine.core.brackets import Pair, Pairing, PairingResult
from engine.core.data import Raw, raw
from engine.core.entrants import Entrant
from engine.core.errors import Illegal, Invalid, unknown
from engine.core.names import ambiguous, clean_name, meant, name_key
from engine.core.options import Action, complete_params
from engine.core.steps import INITIATIVE
from engine.records import Campaign, Character, Document, Fight
from engine.registry import catalogue_of

_LIST_MARK = re.compile(r"^\s*(?:[0-9]{1,3}[.)]|[-*•])\s+")


def duelling_systems(campaign: Campaign) -> list[str]:
    """Those that the campaign shows, or all if it shows none."""
    fitting = [system_id for system_id, listing in catalogue_of(campaign.house_rules).items() if listing.one_on_one]
    return [system_id for system_id in fitting if system_id in campaign.systems] or fitting


def known_entries(book: Book, campaign_id: str, entered: Sequence[Entry] = ()) -> dict[str, Entry]:
    """For `read_entries`. Those already `entered` keep their spelling, which their results go by."""
    characters = (Entry(row.name, row.id) for row in roster.roster_rows(book, campaign_id))
    return {name_key(entry.name): entry for entry in (*characters, *entered)}


def read_entries(text: str, known: Mapping[str, Entry]) -> tuple[Entry, ...]:
    """A name a line, or several with commas between. The numbers or bullets of a pasted list are dropped."""
    names: list[str] = []
    for line in text.splitlines():
        line = line if name_key(line) in known else _LIST_MARK.sub("", line)
        names += [line] if name_key(line) in known else re.split(r"[,;\t]", line)
    listed = set(map(name_key, names))
    others = {entry.name: entry for key, entry in known.items() if key not in listed}
    return tuple(known.get(name_key(name)) or _entry_meant(name.strip(), others) for name in names if name.strip())


def _entry_meant(name: str, others: Mapping[str, Entry]) -> Entry:
    fitting = meant(name, others, whole_words=True)
    if len(fitting) > 1:
        raise Invalid(f"{ambiguous(name, fitting)} Give more of the name.")
    return others[fitting[0]] if fitting else Entry(clean_name(name, "fighter"))


def shuffled(entries: Sequence[Entry]) -> tuple[Entry, ...]:
    return tuple(random.SystemRandom().sample(entries, len(entries)))


def create(book: Book, campaign_id: str, tournament: Tournament) -> str:
    """Returns its id."""
    document = Document(id=new_id(), campaign=campaign_id, kind=KIND)
    _save(book, document, _checked(book, campaign_id, tournament), f"Create {tournament.name.strip()}")
    return document.id


def edit(book: Book, tournament_id: str, tournament: Tournament) -> None:
    """Every result is kept, and counts wherever its two entrants still meet."""
    progress = Progress(book, tournament_id)
    old, new = progress.tournament, _checked(book, progress.document.campaign, tournament)
    _save(book, progress.document, replace(new, begun=old.begun, rulings=old.rulings), f"Edit {old.name}")


def set_archived(book: Book, tournament_id: str, archived: bool) -> None:
    progress = Progress(book, tournament_id)
    tournament = replace(progress.tournament, archived=archived, edited=time.time())
    _save(book, progress.document, tournament, f"{'Archive' if archived else 'Restore'} {tournament.name}")


def entrants_of(book: Book, progress: Progress, pairing: Pairing) -> list[Entrant]:
    """With their sheets as they are now, and under the names that they entered with."""
    campaign, tournament = book.get(Campaign, progress.document.campaign), progress.tournament
    links, entrants = {entry.name: entry.character for entry in tournament.entries}, []
    for name in pairing.names:
        character = book.find(Character, links[name]) or roster.find_by_name(book, campaign.id, name)
        sheets = sheet_ids(campaign, tournament.system)
        entrants.append(replace(roster.entrant_for(character, sheets), name=name) if character else Entrant(name))
    return entrants


def open_duel(
    book: Book, tournament_id: str, pair: Pair, starts: Mapping[str, Raw] = {}, seats: Mapping[str, Seat] = {}
) -> Fight:
    """The pair's duel; a fresh one, with these `starts` and `seats` by name, if they have none."""
    progress = Progress(book, tournament_id)
    pairing, tournament = _meeting(progress, pair), progress.tournament
    if fight := progress.fight(pair):
        return fight
    if pairing.outcome:
        raise Illegal(f"{versus(pairing.names)} was settled without a duel. Take that back to fight it.")
    entrants = [replace(each, start=starts.get(each.name, {})) for each in entrants_of(book, progress, pairing)]
    with book.change(f"Start {versus(pairing.names)}", None) as command:
        fight = start_fight(
            book, progress.document.campaign, tournament.system, entrants, tournament.settings,
            title=f"{versus(pairing.names)} · {tournament.name}",
            seats={name: seats.get(name, Seat(dice=tournament.dice)) for name in pairing.names},
            tournament=tournament_id, lasting=False,
        )  # fmt: skip
        command.put(replace(progress.document, body=raw(replace(tournament, begun=True))))
    session = Session(book, fight.id)
    if not session.system.takes_turns:
        session.act(Action(INITIATIVE))
    return session.fight


def record(book: Book, tournament_id: str, pair: Pair, outcome: PairingResult) -> None:
    """A result without a duel, or in place of the duel's own."""
    progress = Progress(book, tournament_id)
    names = _meeting(progress, pair).names
    assert outcome.kind != "bye"
    _rule(book, progress, Ruling(outcome.kind, names, time.time(), outcome.winner), f"Record {versus(names)}")


def take_back(book: Book, tournament_id: str, pair: Pair) -> None:
    """The recorded result goes, and the duel's own counts again, if there is one."""
    names = tuple(sorted(pair))
    ruling = Ruling("clear", names, time.time())
    _rule(book, Progress(book, tournament_id), ruling, f"Take back the result of {versus(names)}")


def start_over(book: Book, tournament_id: str, pair: Pair) -> None:
    """Nothing between these two counts any longer. Their duels are kept, the unfinished ones in the archive."""
    progress, names = Progress(book, tournament_id), tuple(sorted(pair))
    fights, label = progress.fights.get(pair, []), f"Discount {versus(names)}"
    with book.change(label, progress.document.campaign) as command:
        _rule(book, progress, Ruling("clear", names, time.time(), fights=tuple(each.id for each in fights)), label)
        for fight in fights:
            if not fight.result:
                command.put(replace(fight, archived=True))


def set_withdrawn(book: Book, tournament_id: str, name: str, withdrawn: bool) -> None:
    progress = Progress(book, tournament_id)
    if name not in progress.tournament.names:
        raise unknown("entrant", name, progress.tournament.names)
    ruling = Ruling("withdraw" if withdrawn else "clear", (name,), time.time())
    _rule(book, progress, ruling, f"{'Withdraw' if withdrawn else 'Bring back'} {name}")


def _meeting(progress: Progress, pair: Pair) -> Pairing:
    if pairing := progress.pairing(pair):
        return pairing
    raise Illegal(f"{' and '.join(sorted(pair))} do not meet as the tournament stands.")


def _checked(book: Book, campaign_id: str, tournament: Tournament) -> Tournament:
    listing = book.catalogue(campaign_id)[tournament.system]
    if not listing.one_on_one:
        raise Invalid(f"{listing.label} has no one-on-one duels.")
    complete_params(book.system(campaign_id, tournament.system).fight_params(), tournament.settings)
    return replace(tournament, name=clean_name(tournament.name, "tournament"), edited=time.time())


def _rule(book: Book, progress: Progress, ruling: Ruling, label: str) -> None:
    earlier = progress.tournament.rulings
    # A merge sorts by time, so a clock that runs behind must not put this before what it overrules.
    ruling = replace(ruling, at=max(ruling.at, earlier[-1].at + 0.001)) if earlier else ruling
    _save(book, progress.document, replace(progress.tournament, rulings=(*earlier, ruling)), label)


def _save(book: Book, document: Document, tournament: Tournament, label: str) -> None:
    with book.change(label, document.campaign) as command:
        command.put(replace(document, body=raw(check(tournament))))
