"""The players' board: where a fight stands, with nothing on it that the DM keeps back."""

from app.fights.endings import result_text
from app.fights.session import Session
from app.spoilers import health_word, public_badges
from engine.core.cards import cards
from engine.core.data import Data
from engine.core.state import Pool
from engine.core.views import Badge


class BoardLine(Data, frozen=True):
    name: str
    side: int
    """Its number among the sides."""
    hp: Pool | None
    """None for an NPC, or where the rules count nothing."""
    health: str
    """`unhurt`, `hurt` or `down`."""
    badges: tuple[Badge, ...]
    status: str
    """As on a card."""


class PlayersBoard(Data, frozen=True):
    title: str
    status: str
    lines: tuple[BoardLine, ...]
    ordered: bool
    """Whether the lines are in the order of turns."""


def board_of(session: Session) -> PlayersBoard:
    """The present, whatever step the DM is looking at. An NPC who is away may be a surprise, and is left out."""
    state = session.shown_state
    lines = tuple(
        BoardLine(
            card.name,
            state.sides.index(card.side),
            card.gauges[0] if not card.npc and (session.system.health or state[card.name].pools) else None,
            health_word(state[card.name]),
            public_badges(card),
            card.status,
        )
        for card in cards(session.system, state)
        if not (card.npc and card.status == "away")
    )
    return PlayersBoard(session.fight.title, _status(session), lines, bool(state.turns.order))


def _status(session: Session) -> str:
    fight, state = session.fight, session.shown_state
    if fight.is_mission:
        return "The mission is over" if fight.result else "The party"
    if fight.result:
        return result_text(fight.result)
    if not state.started:
        return "About to begin"
    return " · ".join(filter(None, [f"Round {session.tip.round}", session.system.phase(state)]))
