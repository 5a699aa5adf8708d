"""What a fighter can do with a turn: free actions that cost nothing, such as a change of stance, and then a move."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from engine.core.errors import DuelbookError
from engine.core.odds.branches import Fork, Playing, Twig
from engine.core.odds.gauges import gauges_of
from engine.core.odds.moves import Legal, mover
from engine.core.options import Pick
from engine.core.requests import DECLINE, DEFEND
from engine.core.state import State
from engine.core.system import AnySystem

TIE = 1e-10


class Plan(NamedTuple):
    moves: tuple[Legal, ...]
    score: float
    """The chance of whoever makes it, with a draw as half a win."""


def ranked(plans: list[Plan]) -> list[Plan]:
    """The best first; of equals, the one that was found first, which is the plainest."""
    best = max((plan.score for plan in plans), default=0.0)
    return sorted(plans, key=lambda plan: -plan.score if plan.score < best - TIE else -best)


def plan_text(moves: Sequence[Legal]) -> str:
    """`Change stance: Soresu Master, then Attack with Force Speed`"""
    return ", then ".join(map(_move_text, moves))


def pick_texts(purpose: str, picks: Sequence[Pick]) -> dict[str, str]:
    """By id, and such that each can be read without its question."""
    texts = {pick.id: f"Defend with {pick.label}" if purpose == DEFEND else pick.label for pick in picks}
    if DECLINE in texts and len(picks) > 1:
        texts[DECLINE] = f"Decline {next(pick.label for pick in picks if pick.id != DECLINE)}"
    return texts


def _move_text(move: Legal) -> str:
    option, picked, notes = move.option, [], []
    for param in option.params:
        value, labels = move.action.params.get(param.id), {pick.id: pick.label for pick in param.picks}
        if param.kind in ("choice", "many") and value:
            picked += [labels.get(id_, id_) for id_ in ([value] if param.kind == "choice" else value)]
        elif param.kind in ("flag", "number") and value != param.default:
            notes.append(param.label.lower() if value is True else f"{param.label.lower()}: {value or 'no'}")
    text = option.label
    if picked:
        text += f"{': ' if option.free else ' with '}{' and '.join(picked)}"
    return (f"{text} ({', '.join(notes)})" if notes else text).replace("†", "").replace("‡", "")


def for_side(side: str, state: State[Any], score: float) -> float:
    """From the first side's chance to this side's, or back."""
    return score if side == state.sides[0] else 1 - score


def final_score(system: AnySystem, state: State[Any]) -> float | None:
    """The first side's; None while the fight goes on."""
    result = system.result(state) if state.started else None
    if result is None:
        return None
    return 0.5 if result.winner is None else float(result.winner == state.sides[0])


def after_free_action(system: AnySystem, state: State[Any], move: Legal) -> State[Any] | None:
    """None unless the move asks nothing, costs nothing and leaves the turn where it was."""
    if not move.option.free:
        return None
    try:
        playing = Playing(system, state, move.action, option=move.option)
    except DuelbookError:
        return None
    after = playing.scene.state
    idle = playing.ask is None and mover(system, after) == move.action.actor and gauges_of(after) == gauges_of(state)
    return after if idle and not playing.scene.rounds_begun else None


def tree_score(tree: list[Twig], first_side: str, score_of: Callable[[Any], float]) -> float | None:
    """The first side's chance if every choice is the best one; None if the rules refuse the step."""
    total = 0.0
    for chance, _, then in tree:
        if isinstance(then, DuelbookError):
            return None
        if isinstance(then, Fork):
            scores = (tree_score(after, first_side, score_of) for _, _, after in then.picks)
            best = max if then.side == first_side else min
            score = best((each for each in scores if each is not None), default=None)
            if score is None:
                return None
        else:
            score = score_of(then)
        total += chance * score
    return total
