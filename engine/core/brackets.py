"""Who meets whom in a tournament, and who leads it, from the entrants in order of seed and the results so far.

Two entrants meet at most once, so a result belongs to its pair and not to a place in the draw. When an earlier result
changes, a later one is simply not reached, and counts again if that pair comes to meet after all.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from engine.core.data import Data

Format = Literal["knockout", "round-robin"]
Pair: TypeAlias = frozenset[str]
NOBODY = ""
MOST_POINTS = 99


class Scoring(Data, frozen=True):
    win: Annotated[int, Meta(ge=1, le=MOST_POINTS)] = 3
    draw: Annotated[int, Meta(ge=0, le=MOST_POINTS)] = 1


class PairingResult(Data, frozen=True):
    kind: Literal["win", "draw", "forfeit", "bye"]
    winner: str = NOBODY
    """Nobody after a draw, or when both forfeit."""


class Pairing(Data, frozen=True):
    round: int
    place: int
    sides: tuple[str | None, str | None]
    """A name, `NOBODY`, or None while an earlier duel is undecided."""
    outcome: PairingResult | None = None

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(side for side in self.sides if side)

    @property
    def pair(self) -> Pair | None:
        """None unless two entrants meet here."""
        return frozenset(self.names) if len(self.names) == 2 else None


Rounds: TypeAlias = list[list[Pairing]]


class Standing(Data, frozen=True):
    place: int
    """Shared by those whom no tie-break parts."""
    name: str
    wins: int
    draws: int
    losses: int
    points: int
    tie_break: str = ""
    """The last one that parted them from someone on the same points."""


def seed_order(count: int) -> list[int]:
    """Seeds from 0, top to bottom of the smallest bracket that holds `count`. The best meet as late as they can."""
    order = [0]
    while len(order) < max(count, 2):
        order = [each for seed in order for each in (seed, 2 * len(order) - 1 - seed)]
    return order


def knockout(names: Sequence[str], results: Mapping[Pair, PairingResult], withdrawn: Collection[str] = ()) -> Rounds:
    """The byes go to the top seeds. Nobody advances from a draw until it is settled."""
    field: list[str | None] = [names[seed] if seed < len(names) else NOBODY for seed in seed_order(len(names))]
    rounds: Rounds = []
    while len(field) > 1:
        pairings = []
        for place, sides in enumerate(zip(field[::2], field[1::2], strict=True)):
            outcome = _outcome(sides, results, withdrawn)
            if outcome and outcome.kind == "draw":
                outcome = _outcome(sides, {}, withdrawn) or outcome
            pairings.append(Pairing(len(rounds), place, sides, outcome))
        rounds.append(pairings)
        field = [each.outcome.winner if each.outcome and each.outcome.kind != "draw" else None for each in pairings]
    return rounds


def round_robin(names: Sequence[str], results: Mapping[Pair, PairingResult], withdrawn: Collection[str] = ()) -> Rounds:
    """By the circle method: one duel each a round, and the top two seeds meet last. In an odd field one sits out."""
    circle = [*names, *[NOBODY] * (len(names) % 2)]
    rounds: Rounds = []
    for number in range(len(circle) - 1):
        met = [(circle[place], circle[-1 - place]) for place in range(len(circle) // 2)]
        met = sorted(((a, b) if a else (b, a) for a, b in met), key=lambda sides: NOBODY in sides)
        rounds.append([Pairing(number, n, sides, _outcome(sides, results, withdrawn)) for n, sides in enumerate(met)])
        circle.insert(1, circle.pop())
    return rounds


def _outcome(
    sides: tuple[str | None, str | None], results: Mapping[Pair, PairingResult], withdrawn: Collection[str]
) -> PairingResult | None:
    first, second = sides
    if first is None or second is None:
        return None
    if NOBODY in sides:
        return PairingResult("bye", first or second)
    if result := results.get(frozenset((first, second))):
        return result
    staying = [name for name in (first, second) if name not in withdrawn]
    return PairingResult("forfeit", next(iter(staying), NOBODY)) if len(staying) < 2 else None


def standings(
    names: Sequence[str], rounds: Rounds, scoring: Scoring, withdrawn: Collection[str] = ()
) -> list[Standing]:
    """A round robin's table: by points, then head to head, wins, and the points of those beaten. The withdrawn last."""
    met: dict[str, dict[str, PairingResult]] = {name: {} for name in names}
    for pairing in (each for pairings in rounds for each in pairings):
        if pairing.pair and pairing.outcome:
            first, second = pairing.names
            met[first][second] = met[second][first] = pairing.outcome

    def beaten(name: str) -> list[str]:
        return [other for other, outcome in met[name].items() if outcome.winner == name]

    def drawn(name: str) -> list[str]:
        return [other for other, outcome in met[name].items() if outcome.kind == "draw"]

    def points(name: str, among: Collection[str] = met) -> int:
        wins, draws = (sum(other in among for other in others) for others in (beaten(name), drawn(name)))
        return wins * scoring.win + draws * scoring.draw

    totals = {name: points(name) for name in names}
    tie_breaks: dict[str, Callable[[str, Collection[str]], int]] = {
        "head to head": points,
        "more wins": lambda name, _: len(beaten(name)),
        "stronger wins": lambda name, _: sum(totals[other] for other in beaten(name)),
    }

    def parted(tied: list[str], reason: str) -> Iterator[tuple[list[str], str]]:
        """Whoever is still level after one tie-break starts again from the first, among themselves."""
        for label, measure in tie_breaks.items():
            if len(groups := _ranked({name: measure(name, tied) for name in tied})) > 1:
                for group in groups:
                    yield from parted(group, label)
                return
        yield tied, reason

    table: list[Standing] = []
    for out in (False, True):
        for level in _ranked({name: totals[name] for name in names if (name in withdrawn) == out}):
            for group, reason in parted(level, ""):
                place = len(table) + 1
                for name in group:
                    wins, draws = len(beaten(name)), len(drawn(name))
                    losses = len(met[name]) - wins - draws
                    table.append(Standing(place, name, wins, draws, losses, totals[name], reason))
    return table


def _ranked(scores: Mapping[str, int]) -> list[list[str]]:
    """Groups of equals, the highest first, each in the order given."""
    order: Iterable[str] = sorted(scores, key=lambda name: -scores[name])
    return [list(group) for _, group in groupby(order, key=scores.__getitem__)]
