"""Intensity in chat: a party turn's dice are due although no step is open, and emotes end in tags."""

from collections.abc import Collection, Sequence
from typing import cast

from app.chat.held import Held, Note
from app.chat.hooks import ChatHooks, Claim
from app.chat.names import Names
from app.fights.session import Session
from app.systems.intensity.board import ATTACK, Board
from app.systems.intensity.rows import state_of
from app.systems.intensity.tags import find_tags, tag_numbers
from engine.core.checks import CHECK
from engine.core.replay import Draft
from engine.intensity.rules import END_TURN
from engine.intensity.state import IntensityState
from engine.records import FightStep


class IntensityChat(ChatHooks):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._board = Board(session)

    def drafts_due(self, held: Sequence[Held]) -> list[Draft]:
        """The declared actions; then, as when it is typed, an attack for each player with only the combat die."""
        session, board, state = self.session, self._board, state_of(self.session)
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
        ready = [line.name for line in lines if line.due and line.name in rolled]
        return declared + [Draft(board.usual_action(name)) for name in ready if not board.option(name, ATTACK).barred]

    def misfit(self, name: str, sides: int) -> str:
        state, rules = state_of(self.session), self._board.system.rules
        if state.dm_turn or self.session.open or name not in self.session.due:
            return ""
        level = state.dice_level(enemy=False)
        sizes = sorted({rules.dice(level, row.die).sides for row in rules.actions.values() if row.rolls}, reverse=True)
        return "" if sides in sizes else f"this turn's dice are {', '.join(f'd{size}' for size in sizes)}"

    def ends_holding(self, step: FightStep) -> bool:
        return step.done.draft.action.do in (END_TURN, CHECK) and not step.done.flag

    def find_claims(self, text: str) -> list[Claim]:
        return find_tags(text)

    def check_claims(self, claims: Sequence[Claim], waiting: Collection[str] = ()) -> list[Note]:
        """Each player's last tag."""
        if not claims:
            return []
        names, ours = Names(self.session), self._board.system.tags(cast(IntensityState, self.session.shown_state))
        latest, notes = {}, []
        for tag in claims:
            if player := next((name for name in map(names.place, tag.speakers) if name and name in ours), None):
                latest[player] = tag.text
            else:
                notes.append(Note("skipped", f"{tag.text} is from no player in this fight"))
        for player, written in latest.items():
            if tag_numbers(written).agree_with(tag_numbers(ours[player])):
                notes.append(Note("agrees", f"{player} {written}"))
            elif player in waiting:
                notes.append(Note("info", f"{player}'s tag {written} is checked once their roll is used"))
            else:
                notes.append(Note("flagged", f"{player} wrote {written}; the grid has {ours[player]}"))
        return notes

    def turn_summary(self) -> list[str]:
        return self._board.summary().splitlines()
