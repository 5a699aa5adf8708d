"""What the party grid says around its box."""

from collections.abc import Sequence
from typing import cast

from app.fights.endings import result_text
from app.systems.intensity.board import Board
from app.systems.intensity.rows import PartyRow
from engine.core.requests import Choice
from engine.intensity.state import IntensityState


def placeholder(line: PartyRow, state: IntensityState) -> str:
    if line.choice:
        return f"{line.name}: an ally's name, or Enter for nobody"
    if line.fighter.enemy and state.dm_turn and not line.asked:
        return f"{line.name}: action, targets and die"
    return f"{line.name}'s die, or: name action target die"


def progress(board: Board, lines: Sequence[PartyRow]) -> str:
    session = board.session
    if (offer := board.dm_offer()) and isinstance(offer.ask, Choice):
        return f"{offer.ask.prompt} Type yes or no."
    if session.fight.result:
        return result_text(session.fight.result)
    state = cast(IntensityState, session.shown_state)
    total = sum(player.dealt for player in state.players)
    dealt = f" · {total} dealt this turn" if total else ""
    asked = [line for line in lines if line.asked and state.dm_turn]
    names = list(dict.fromkeys(line.name for line in asked or lines if line.waiting))
    if not names:
        return f"Nobody is left to {'roll' if state.dm_turn else 'act'}: F9 ends the turn{dealt}"
    verb = "roll" if asked else "act"
    if any(line.choice for line in asked):
        verb = "choose"
    return f"{len(names)} to {verb}: {', '.join(names)}{dealt}"
