"""A tournament as it is saved."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, Literal

from msgspec.structs import replace

from app.fights.seats import DiceMode
from engine.core.brackets import NOBODY, Format, Scoring
from engine.core.data import Data, Raw, read
from engine.core.errors import Invalid
from engine.core.names import clean_name, name_key

KIND = "tournament"
FORMATS: Mapping[Format, str] = {"knockout": "Single elimination", "round-robin": "Round robin"}
MOST_ENTRANTS: Mapping[Format, int] = {"knockout": 128, "round-robin": 32}


class Entry(Data, frozen=True, omit_defaults=True):
    name: str
    character: str = ""


class Ruling(Data, frozen=True, omit_defaults=True):
    """The DM's word on a pair, or on one entrant. The latest on each stands; `clear` only takes back those before."""

    kind: Literal["win", "draw", "forfeit", "withdraw", "clear"]
    names: tuple[str, ...]
    at: float
    winner: str = NOBODY
    fights: tuple[str, ...] = ()
    """Duels that no longer count."""


class Tournament(Data, frozen=True):
    name: str
    system: str
    entries: tuple[Entry, ...]
    """In order of seed."""
    format: Format = "knockout"
    settings: Mapping[str, Any] = {}
    """Those of each duel."""
    dice: DiceMode = "app"
    scoring: Scoring = Scoring()
    archived: bool = False
    edited: float = 0
    """When any of the above last changed."""
    begun: bool = False
    """Set by the first duel, outside any undo stack, so that a stray undo cannot take the tournament away."""
    rulings: tuple[Ruling, ...] = ()
    """Only ever added to, so that two copies of a tournament can be merged."""

    @property
    def names(self) -> list[str]:
        return [entry.name for entry in self.entries]


def check(tournament: Tournament) -> Tournament:
    clean_name(tournament.name, "tournament")
    count, most = len(tournament.entries), MOST_ENTRANTS[tournament.format]
    if count < 2:
        raise Invalid("A tournament needs at least two entrants.")
    if count > most:
        raise Invalid(f"{FORMATS[tournament.format]} takes at most {most} entrants, not {count}.")
    times = Counter(name_key(clean_name(name, "fighter")) for name in tournament.names)
    if twice := next((name for name in tournament.names if times[name_key(name)] > 1), None):
        raise Invalid(f"{twice} is entered twice.")
    for ruling in tournament.rulings:
        sizes = {"withdraw": (1,), "clear": (1, 2)}.get(ruling.kind, (2,))
        winners = {"win": ruling.names, "forfeit": (*ruling.names, NOBODY)}.get(ruling.kind, (NOBODY,))
        if len(set(ruling.names)) not in sizes or ruling.winner not in winners:
            raise Invalid(f"The result of {' vs '.join(ruling.names)} does not fit those who meet.")
    return tournament


def read_tournament(body: Raw) -> Tournament:
    return check(read(body, Tournament, KIND))


def merged(ours: Tournament, theirs: Tournament) -> Tournament:
    """The set-up that was edited last, with the rulings of both."""
    rulings = dict.fromkeys((*ours.rulings, *theirs.rulings))
    newer = theirs if theirs.edited > ours.edited else ours
    in_order = tuple(sorted(rulings, key=lambda ruling: ruling.at))
    return replace(newer, begun=ours.begun or theirs.begun, rulings=in_order)
