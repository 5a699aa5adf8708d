"""A tournament for paper and for chat."""

from collections.abc import Iterator

from app.tournaments import wording
from app.tournaments.progress import Progress
from engine.core.brackets import NOBODY, Pairing
from engine.core.views import Section
from engine.core.words import counted
from exchange.chat.inert import one_line
from exchange.chat.messages import CHATS, Said, messages
from exchange.handout import Handout, Part

_WIDEST_CROSS_TABLE = 16


def handout(progress: Progress) -> Handout:
    """Duels still to come have room to write their result in."""
    sections = [] if progress.is_knockout else list(_tables(progress))
    rows = []
    for number, pairings in enumerate(progress.rounds):
        for place, pairing in enumerate(each for each in pairings if each.sides != (NOBODY, NOBODY)):
            rows.append(("" if place else wording.round_name(progress, number), *_printed(progress, pairing)))
    sections.append(Section("Duels", columns=("Round", "Duel", "Result"), rows=tuple(rows)))
    subtitle = f"{wording.description(progress)}\n{wording.headline(progress)}"
    return Handout(progress.tournament.name, subtitle, (Part("", tuple(sections)),))


def as_text(progress: Progress) -> str:
    lines = [("\n" if said.strong else "") + one_line(said.text) for said in _everything(progress)]
    return "\n".join(lines).lstrip()


def for_chat(progress: Progress, chat_id: str, *, only_due: bool = False) -> list[str]:
    """The messages to post, in order."""
    return messages(_due(progress) if only_due else _everything(progress), CHATS[chat_id])


def _everything(progress: Progress) -> Iterator[Said]:
    yield Said(progress.tournament.name, strong=True)
    yield Said(wording.description(progress))
    yield Said(wording.headline(progress))
    if progress.table:
        yield Said("Standings:", strong=True)
    for place, name, wins, draws, losses, points, note in wording.table_rows(progress):
        record = f"{wins} won, {draws} drawn, {losses} lost{f'; {note}' if note else ''}"
        yield Said(f"({place}) {name}: {counted(int(points), 'point')} ({record})")
    for number, pairings in enumerate(progress.rounds):
        if known := [pairing for pairing in pairings if pairing.names]:
            yield Said(f"{wording.round_name(progress, number)}:", strong=True)
            yield from (Said(wording.pairing_text(progress, pairing)) for pairing in known)


def _due(progress: Progress) -> Iterator[Said]:
    if progress.over:
        yield Said(f"{progress.tournament.name}. {wording.headline(progress)}", strong=True)
        return
    number = progress.due[0].round
    yield Said(f"{progress.tournament.name}, {wording.round_name(progress, number)}:", strong=True)
    yield from (Said(wording.versus(pairing.names)) for pairing in progress.due if pairing.round == number)


def _printed(progress: Progress, pairing: Pairing) -> tuple[str, ...]:
    outcome = pairing.outcome
    if outcome and outcome.kind == "bye":
        return outcome.winner, "Bye" if progress.is_knockout else "Sits out"
    duel = wording.versus(wording.side_text(progress, pairing, index) for index in (0, 1))
    if outcome and outcome.winner:
        return duel, f"{outcome.winner} won{' by forfeit' if outcome.kind == 'forfeit' else ''}"
    if outcome is None:
        return duel, ""
    return duel, "A draw" if outcome.kind == "draw" else "Both forfeited"


def _tables(progress: Progress) -> Iterator[Section]:
    text = wording.scoring_text(progress.tournament.scoring)
    yield Section("Standings", text, columns=wording.TABLE_COLUMNS, rows=tuple(wording.table_rows(progress)))
    names = [each.name for each in progress.table]
    if len(names) > _WIDEST_CROSS_TABLE:
        return
    outcomes = {pairing.pair: pairing.outcome for pairing in progress.pairings}

    def mark(name: str, other: str) -> str:
        if not (outcome := outcomes.get(frozenset((name, other)))):
            return "–" if name == other else ""
        if outcome.kind == "draw":
            return "D"
        return "W" if outcome.winner == name else "L"

    numbers = [str(number) for number in range(1, len(names) + 1)]
    rows = tuple((f"{n}. {a}", *(mark(a, b) for b in names)) for n, a in zip(numbers, names, strict=True))
    yield Section("Against each other", "Read along a row: Won, Drawn or Lost.", columns=("Name", *numbers), rows=rows)
