"""A tournament in words, which the screen, the page and the chat share."""

from collections.abc import Iterable

from app.fights.endings import result_text
from app.fights.listing import status_text
from app.tournaments.progress import Progress
from app.tournaments.stored import FORMATS, Tournament
from engine.core import brackets
from engine.core.brackets import NOBODY, Pair, Pairing, Scoring
from engine.core.words import counted

_MOST_GUESSES = 6
TABLE_COLUMNS = ("#", "Name", "Won", "Drawn", "Lost", "Points", "Tie-break")
_MOST_NOTES = 3
_LAST_ROUNDS = ("Final", "Semi-finals", "Quarter-finals")


def versus(names: Iterable[str]) -> str:
    return " vs ".join(names)


def round_name(progress: Progress, number: int) -> str:
    to_go = len(progress.rounds) - 1 - number
    return _LAST_ROUNDS[to_go] if progress.is_knockout and to_go < len(_LAST_ROUNDS) else f"Round {number + 1}"


def description(progress: Progress) -> str:
    tournament = progress.tournament
    listing = progress.catalogue.get(tournament.system)
    system = listing.label if listing else f"{tournament.system} (unknown to this version)"
    return f"{FORMATS[tournament.format]}, {system}, {len(tournament.entries)} entrants"


def forecast(tournament: Tournament) -> str:
    """What the draw would be."""
    is_knockout = tournament.format == "knockout"
    rounds = (brackets.knockout if is_knockout else brackets.round_robin)(tournament.names, {})
    byes = sum(NOBODY in pairing.sides for pairings in rounds for pairing in pairings)
    linked = sum(bool(entry.character) for entry in tournament.entries)
    text = f"{len(tournament.entries)} entrants, {linked} from the roster: "
    text += f"{counted(sum(map(len, rounds)) - byes, 'duel')} in {counted(len(rounds), 'round')}"
    return f"{text}, with {counted(byes, 'bye')}." if byes and is_knockout else f"{text}."


def guesses(tournament: Tournament, typed: str) -> str:
    """Whom on the roster the loosely typed names were taken for."""
    names = [entry.name for entry in tournament.entries if entry.character and entry.name not in typed]
    if len(names) > _MOST_GUESSES:
        names[_MOST_GUESSES:] = [f"and {len(names) - _MOST_GUESSES} more"]
    return f"Taken to mean {', '.join(names)}." if names else ""


def headline(progress: Progress) -> str:
    if champions := progress.champions:
        return f"{'Champion' if len(champions) == 1 else 'Joint champions'}: {', '.join(champions)}"
    if progress.over:
        return "Ended with no champion"
    duels = [each for each in progress.pairings if NOBODY not in each.sides]
    return f"{sum(progress.status(each) == 'done' for each in duels)} of {counted(len(duels), 'duel')} decided"


def scoring_text(scoring: Scoring) -> str:
    return (
        f"A win is {counted(scoring.win, 'point')} and a draw {scoring.draw}. Ties go to the results between those "
        "tied, then to more wins, then to stronger wins: the total points of those beaten."
    )


def table_rows(progress: Progress) -> list[tuple[str, ...]]:
    return [
        (
            str(each.place),
            each.name,
            *map(str, (each.wins, each.draws, each.losses, each.points)),
            "withdrew" if each.name in progress.withdrawn else each.tie_break,
        )
        for each in progress.table
    ]


def side_text(progress: Progress, pairing: Pairing, index: int) -> str:
    if (side := pairing.sides[index]) is not None:
        return side or ("a bye" if progress.is_knockout else "sits out")
    feeder = progress.rounds[pairing.round - 1][2 * pairing.place + index]
    return " or ".join(feeder.names) if feeder.pair else "to be decided"


def side_mark(progress: Progress, pairing: Pairing, index: int) -> str:
    """A word beside the name."""
    name, outcome = pairing.sides[index], pairing.outcome
    if not name:
        return ""
    if outcome is None:
        fight = progress.fight(pairing.pair)
        if name in progress.withdrawn:
            return "withdrew"
        return "due" if fight and name in fight.due else ""
    if outcome.winner == name:
        return "" if outcome.kind == "bye" else "won"
    return {"draw": "drew", "forfeit": "forfeit"}.get(outcome.kind, "")


def pairing_text(progress: Progress, pairing: Pairing) -> str:
    """`Aria beat Bren`"""
    outcome, both = pairing.outcome, " and ".join(pairing.names)
    if outcome is None:
        return versus(side_text(progress, pairing, index) for index in (0, 1))
    if outcome.kind == "bye":
        return f"{both} {'has a bye' if progress.is_knockout else 'sits out'}" if both else "Nobody is left here"
    if not outcome.winner:
        return f"{both} {'drew' if outcome.kind == 'draw' else 'both forfeited'}"
    loser = next(name for name in pairing.names if name != outcome.winner)
    return f"{outcome.winner} beat {loser}{' by forfeit' if outcome.kind == 'forfeit' else ''}"


def remark(progress: Progress, pairing: Pairing) -> str:
    """What the DM should know besides the result."""
    status, fight = progress.status(pairing), progress.fight(pairing.pair)
    if status == "drawn":
        return "Someone must advance: fight again, or record a winner"
    if pairing.pair in progress.rulings:
        if fight and progress.fought(pairing.pair) != pairing.outcome:
            return f"Recorded by the DM, over the duel ({result_text(fight.result) if fight.result else 'unfinished'})"
        return "Recorded by the DM"
    if pairing.outcome and pairing.outcome.kind == "forfeit":
        return f"{' and '.join(name for name in pairing.names if name in progress.withdrawn)} withdrew"
    if fight and status == "playing":
        return status_text(fight)
    return {"ready": "Ready", "waiting": "Waits for an earlier duel"}.get(status, "")


def stranded_text(progress: Progress, pair: Pair) -> str:
    fight = progress.fight(pair)
    state = "fought" if fight and fight.result else "begun"
    if pair in progress.rulings:
        state = "given a result"
    return (
        f"{versus(sorted(pair))} was already {state}, but they no longer meet. It is kept, and counts again if they do."
    )


def duel_notes(progress: Progress, pair: Pair, fight_id: str) -> list[str]:
    """For the fight screen: why this duel's result does not count, or which later duels it has left behind."""
    pairing, counting = progress.pairing(pair), progress.fight(pair)
    if not counting or counting.id != fight_id:
        return ["This duel no longer counts in the tournament."]
    if pairing is None:
        return [stranded_text(progress, pair)]
    notes = [stranded_text(progress, other) for other in progress.stranded if other & pair][:_MOST_NOTES]
    if pairing.outcome != progress.fought(pair) or progress.status(pairing) == "drawn":
        notes.insert(0, f"{pairing_text(progress, pairing)}. {remark(progress, pairing)}.")
    return notes
