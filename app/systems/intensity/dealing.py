"""Intensity's party turn, in which rolls are due although no step is open. Imported only for such a fight."""

from app.chat.held import Held
from app.fights.session import Session
from app.systems.intensity.board import ATTACK, Board
from app.systems.intensity.rows import state_of
from engine.core.replay import Draft


def drafts_due(session: Session, held: tuple[Held, ...]) -> list[Draft]:
    """The grid's declared actions; then, as when it is typed, an attack for each player with only the combat die."""
    board, state = Board(session), state_of(session)
    if not state.started or session.fight.result or board.dm_offer():
        return []
    lines = board.lines()
    moves = dict.fromkeys(move for line in lines for move in (line.move, *line.attacks) if move)
    declared = [move.draft for move in moves if move.declared]
    if state.dm_turn or session.open:
        return declared
    aimed_at = (deed.targets[0] for deed in reversed(state.deeds) if deed.do == ATTACK and deed.targets)
    board.focus = next(aimed_at, "")
    sides = board.system.rules.dice(state.dice_level(enemy=False)).sides
    rolled = {roll.fighter for roll in held if roll.sides == sides}
    attackers = [line.name for line in lines if line.due and line.name in rolled]
    return declared + [Draft(board.usual_action(name)) for name in attackers if not board.option(name, ATTACK).barred]


def dice_in_use(session: Session, name: str) -> list[int]:
    """The sizes that a player's actions take at this intensity; empty if they are not about to act."""
    state, rules = state_of(session), Board(session).system.rules
    if state.dm_turn or session.open or name not in session.due:
        return []
    level = state.dice_level(enemy=False)
    return sorted({rules.dice(level, row.die).sides for row in rules.actions.values() if row.rolls}, reverse=True)
