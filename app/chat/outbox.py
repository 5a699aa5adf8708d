"""A fight as messages for the game's chat."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Literal

from app.book import Book
from app.chat.hooks import hooks_for
from app.fights.endings import result_text
from app.fights.session import Session
from engine.core.cards import Card, cards
from engine.core.data import Data, read
from engine.core.events import Event, before_number
from engine.core.requests import Check
from engine.core.runner import Slot
from engine.records import FightStep
from exchange.chat.messages import CHATS, Said, messages

Scope = Literal["new", "exchange", "turn", "all"]
SCOPES: Mapping[Scope, str] = {
    "new": "Everything since the last copy",
    "exchange": "The last exchange",
    "turn": "The turn's summary",
    "all": "The whole log",
}
_STYLE = "chat-style"
_IN_A_SUMMARY = ("action", "verdict", "damage", "heal", "lost-turn", "dm")
_RECENT_STEPS = 300


class Style(Data, frozen=True):
    chat: str = "ffxiv"
    scope: Scope = "new"
    hide_npcs: bool = True


class Mark(Data, frozen=True):
    """Where the last copy ended."""

    step: str = ""
    open_lines: tuple[str, ...] = ()


def style_of(book: Book) -> Style:
    return read(book.setting(_STYLE, {}), Style)


def set_style(book: Book, style: Style) -> None:
    book.set_setting(_STYLE, style)


class Outbox:
    def __init__(self, session: Session, style: Style) -> None:
        self._session = session
        self._style = style
        self._key = f"chat-copied:{session.fight.id}"
        self._open = session.open.events if session.open else []
        self._players = {fighter.name for fighter in session.shown_state.fighters if not fighter.npc}

    def copy(self) -> list[str]:
        """The messages to post, in order. The next "since the last copy" starts here."""
        session = self._session
        scopes = {"new": self._new, "exchange": self._exchange, "turn": self._turn, "all": self._all}
        posts = messages([*scopes[self._style.scope](), Said(self._due(), strong=True)], CHATS[self._style.chat])
        session.book.set_setting(self._key, Mark(session.tip.id, session.fight.open_lines))
        return posts

    def _new(self) -> Iterator[Said]:
        session = self._session
        mark = read(session.book.setting(self._key, {}), Mark)
        # After an undo or a correction the two chains part, and what was played anew is told anew.
        told = {step.id for step in session.steps(mark.step)} if mark.step else set()
        blocks = [*(step.done.events for step in session.steps() if step.number and step.id not in told), self._open]
        half_told = Counter(mark.open_lines)
        for block in blocks:
            goes_on = bool(block) and half_told[block[0].line()] > 0
            yield from self._lines(event for event in block if not (goes_on and _tick_off(half_told, event.line())))
        yield from self._standing()

    def _exchange(self) -> Iterator[Said]:
        steps = [] if self._open else self._recent()
        rolled = (place for place, step in enumerate(steps) if any(e.kind == "action" for e in step.done.events))
        yield from self._lines([*_events(steps[max(rolled, default=0) :]), *self._open])

    def _turn(self) -> Iterator[Said]:
        session = self._session
        if summary := hooks_for(session).turn_summary():
            yield from map(Said, summary)
            return
        number = session.tip.round - bool(session.tip.done.rounds_begun)
        in_round = [step for step in self._recent() if step.round - step.done.rounds_begun >= number]
        yield Said(f"Round {number}", strong=True)
        yield from self._lines(event for event in _events(in_round) if event.kind in _IN_A_SUMMARY)
        yield from self._standing()

    def _all(self) -> Iterator[Said]:
        yield Said(self._session.fight.title, strong=True)
        yield from self._lines([*_events(self._session.steps()[1:]), *self._open])
        yield from self._standing()

    def _recent(self) -> list[FightStep]:
        return [step for step in self._session.steps(limit=_RECENT_STEPS) if step.number]

    def _hides(self, name: str) -> bool:
        """Whoever is not known to be a player counts as an NPC, such as one who has since left the fight."""
        return self._style.hide_npcs and name not in self._players

    def _lines(self, events: Iterable[Event]) -> Iterator[Said]:
        for event in events:
            if self._hides(event.who):
                text = f"{before_number(event.who)} {event.roll.total}" if event.roll else event.text
            else:
                text = f"{event.text} ({event.detail})" if event.detail else event.text
            if event.kind != "end":
                yield Said(text, strong=event.kind in ("action", "round"))

    def _standing(self) -> Iterator[Said]:
        system, state = self._session.system, self._session.shown_state
        for card in cards(system, state):
            if text := self._card_text(card):
                yield Said(text)

    def _card_text(self, card: Card) -> str:
        hidden = self._hides(card.name)
        gauges = [
            f"{pool.value}{'' if pool.maximum is None else f'/{pool.maximum}'} {pool.label}"
            for pool in card.gauges
            if pool.value or pool.maximum
        ]
        parts = [
            *(() if hidden else gauges),
            *(badge.label for badge in card.badges if badge.effect or not hidden),
            *([card.status] if card.status in ("down", "away") else []),
        ]
        return f"{card.name}: {', '.join(parts)}" if parts else ""

    def _due(self) -> str:
        session = self._session
        if session.fight.result:
            return "" if session.fight.is_mission else result_text(session.fight.result)
        wanted: dict[str, list[str]] = {}
        for slot in session.waiting:
            wanted.setdefault(self._wanted(slot), []).append(slot.who)
        if wanted:
            return "Due: " + "; ".join(f"{', '.join(dict.fromkeys(who))} to {what}" for what, who in wanted.items())
        return f"Next: {', '.join(session.due)}" if session.due else ""

    def _wanted(self, slot: Slot) -> str:
        purpose = slot.ask.purpose.replace("-", " ").removesuffix(" roll")
        if not isinstance(slot.ask, Check):
            return f"choose ({purpose})"
        return f"roll {purpose}" if self._hides(slot.who) else f"roll {purpose} ({slot.ask.instruction()})"


def _events(steps: Iterable[FightStep]) -> list[Event]:
    return [event for step in steps if not step.done.flag for event in step.done.events]


def _tick_off(lines: Counter[str], line: str) -> bool:
    lines[line] -= 1
    return lines[line] >= 0
