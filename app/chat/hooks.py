"""What chat asks of a system. These answers suit any; a system with others names a subclass in the registry."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from app import registry
from app.chat.held import Held, Note
from app.fights.session import Session
from engine.core.checks import CHECK
from engine.core.overrides import SKIP, TOLD
from engine.core.replay import Draft
from engine.core.steps import ends_turn, find_option
from engine.records import FightStep


class Claim(NamedTuple):
    """What a player writes in chat of their own numbers."""

    speakers: tuple[str, ...]
    """What the speaker's name may be, the likeliest first."""
    text: str


class ChatHooks:
    def __init__(self, session: Session) -> None:
        self.session = session

    def drafts_due(self, held: Sequence[Held]) -> list[Draft]:
        """The actions besides the open one that pasted dice may answer."""
        return [exchange.draft for exchange in self.session.declared]

    def misfit(self, name: str, sides: int) -> str:
        """Why no action of this fighter's could use such a die, where that is known before one is picked."""
        return ""

    def ends_holding(self, step: FightStep) -> bool:
        """Whether the dice that were held before this step lapse with it."""
        session, action = self.session, step.done.draft.action
        if step.done.flag or not step.parent:
            return False
        option = find_option(session.system, session.state_after(step.parent), action)
        rolled = not option.anytime and any(event.roll for event in step.done.events)
        return rolled or ends_turn(option, action) or action.do in (CHECK, SKIP, TOLD)

    def find_claims(self, text: str) -> list[Claim]:
        return []

    def check_claims(self, claims: Sequence[Claim], waiting: Collection[str] = ()) -> list[Note]:
        """Those `waiting` have a roll that is not entered yet, so theirs may still come right."""
        return []

    def turn_summary(self) -> list[str]:
        """The turn in the system's own words, if it has any."""
        return []


def hooks_for(session: Session) -> ChatHooks:
    location = registry.CHAT_HOOKS.get(session.system.id)
    hooks: ChatHooks = registry.load(location)(session) if location else ChatHooks(session)
    return hooks
