"""Where a tournament stands. It is worked out anew each time, so an undone blow needs no inverse here."""

from functools import cached_property
from typing import Literal

from app.book import Book
from app.fights.chain import setup_of
from app.tournaments.stored import KIND, Ruling, Tournament, read_tournament
from engine.core import brackets
from engine.core.brackets import Pair, Pairing, PairingResult, Standing
from engine.records import Document, Fight

Status = Literal["waiting", "ready", "playing", "drawn", "done"]
"""`drawn` is a draw that holds a bracket up."""

_pairs: dict[str, Pair] = {}
"""By the key of a fight's set-up, which never changes."""


def tournaments_of(book: Book, campaign_id: str) -> dict[str, Tournament]:
    """By id: the newest first, and the archived last."""
    documents = book.all(Document, campaign=campaign_id, kind=KIND)
    found = {each.id: read_tournament(each.body) for each in reversed(documents)}
    return dict(sorted(found.items(), key=lambda item: item[1].archived))


def pair_of(book: Book, fight: Fight) -> Pair:
    if fight.setup not in _pairs:
        _pairs[fight.setup] = frozenset(entrant.name for entrant in setup_of(book, fight).entrants)
    return _pairs[fight.setup]


class Progress:
    def __init__(self, book: Book, tournament_id: str) -> None:
        self.id = tournament_id
        self.document = book.get(Document, tournament_id)
        self.tournament = tournament = read_tournament(self.document.body)
        self.catalogue = book.catalogue(self.document.campaign)
        self.is_knockout = tournament.format == "knockout"
        self.seeds = {name: seed for seed, name in enumerate(tournament.names, 1)}
        latest = {frozenset(ruling.names): ruling for ruling in tournament.rulings}
        self.withdrawn = {ruling.names[0] for ruling in latest.values() if ruling.kind == "withdraw"}
        self.rulings: dict[Pair, Ruling] = {}
        """The results that the DM has recorded. They overrule the duels."""
        self.fights: dict[Pair, list[Fight]] = {}
        """Oldest first, without those that no longer count."""
        dropped = {fight_id for ruling in tournament.rulings for fight_id in ruling.fights}
        for fight in sorted(book.all(Fight, tournament=tournament_id), key=lambda each: each.created):
            if fight.id not in dropped and (fight.result or not fight.archived):
                self.fights.setdefault(pair_of(book, fight), []).append(fight)
        results = {pair: outcome for pair in self.fights if (outcome := self.fought(pair))}
        for pair, ruling in latest.items():
            if ruling.kind != "withdraw" and ruling.kind != "clear":
                self.rulings[pair], results[pair] = ruling, PairingResult(ruling.kind, ruling.winner)
        draw = brackets.knockout if self.is_knockout else brackets.round_robin
        self.rounds = draw(tournament.names, results, self.withdrawn)
        self.pairings = [pairing for pairings in self.rounds for pairing in pairings]

    def fight(self, pair: Pair | None) -> Fight | None:
        """The duel that counts. Where two machines each began one, a won duel goes before any other."""
        fights = self.fights.get(pair, []) if pair else []
        won = [fight for fight in fights if fight.result and fight.result.winner]
        return (won or fights)[-1] if fights else None

    def fought(self, pair: Pair | None) -> PairingResult | None:
        """A win by a third fighter, whom the DM added, settles nothing between these two."""
        if not (pair and (fight := self.fight(pair)) and fight.result):
            return None
        winner = fight.result.winner
        return PairingResult("win", winner) if winner and winner in pair else PairingResult("draw")

    def pairing(self, pair: Pair) -> Pairing | None:
        return next((each for each in self.pairings if each.pair == pair), None)

    def status(self, pairing: Pairing) -> Status:
        if pairing.outcome:
            return "drawn" if self.is_knockout and pairing.outcome.kind == "draw" else "done"
        if not pairing.pair:
            return "waiting"
        return "playing" if self.fight(pairing.pair) else "ready"

    @cached_property
    def due(self) -> list[Pairing]:
        """What can be played now, round by round."""
        return [each for each in self.pairings if self.status(each) in ("ready", "playing", "drawn")]

    @cached_property
    def stranded(self) -> list[Pair]:
        """Pairs with a duel or a recorded result who, since something earlier changed, do not meet."""
        meeting = {pairing.pair for pairing in self.pairings}
        return [pair for pair in {**self.fights, **self.rulings} if pair not in meeting]

    @cached_property
    def table(self) -> list[Standing]:
        """Empty for a bracket."""
        if self.is_knockout:
            return []
        return brackets.standings(self.tournament.names, self.rounds, self.tournament.scoring, self.withdrawn)

    @property
    def over(self) -> bool:
        return not self.due

    @property
    def champions(self) -> list[str]:
        """Several if no tie-break parts them; none before the end, or if the last ones forfeit."""
        if not self.over:
            return []
        if self.is_knockout:
            final = self.pairings[-1].outcome
            return [final.winner] if final and final.winner else []
        return [each.name for each in self.table if each.place == 1 and each.name not in self.withdrawn]
