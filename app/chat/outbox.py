"""A fight as messages for the game's chat."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from app.bestiary import npcs_of
from app.chat.hooks import hooks_for
from app.chat.news import Mark, mark_of, news_since, unfinished
from app.chat.style import Style
from app.fights.session import Session
from app.spoilers import public_lines
from engine.core.data import read
from engine.core.events import Event
from engine.core.overrides import ACT_NOW
from engine.core.runner import Slot
from engine.records import FightStep
from exchange.chat.audience import Audience, PlayedAction, played_action
from exchange.chat.messages import CHATS, Said, messages
from exchange.chat.posts import MOST_TOLD, next_text, post, standing

_RECENT_STEPS = 300


class Outbox:
    """The posts of the fight as it stands. Only `posted` changes anything."""

    def __init__(self, session: Session, style: Style) -> None:
        self._session, self._style, self._chat = session, style, CHATS[style.chat]
        self._key = f"chat-posted:{session.fight.id}"
        self._before, self._last = read(session.book.setting(self._key, ({}, {})), tuple[Mark, Mark])
        self._now, self._unfinished = mark_of(session), unfinished(session)
        state = session.shown_state
        shown = {fighter.name for fighter in state.fighters if not fighter.npc}
        if not style.hide_npcs:
            villains = {npc.name for npc in npcs_of(session.book, session.fight.campaign).values() if npc.villain}
            shown |= set(state.names) - villains
        self._audience = Audience(session.system, state, shown)

    @property
    def has_news(self) -> bool:
        return self._now != self._last and bool(self._session.tip.number or self._now.unfinished)

    def posts(self) -> list[str]:
        """The messages to post, in order. With nothing new, they are the last ones again."""
        return {"new": self._new, "exchange": self._exchange, "turn": self._turn, "all": self._all}[self._style.scope]()

    def posted(self) -> None:
        """What is new starts here from now on."""
        if self._now != self._last:
            self._session.book.set_setting(self._key, (self._last, self._now))

    def _new(self) -> list[str]:
        mark = self._before if self._now == self._last else self._last
        news = news_since(self._session, mark)
        if not news.corrects:
            # Attacks that wait together are posted together, and once.
            told = [each.action for each in mark.unfinished]
            if all(each.action in told for each in self._now.unfinished):
                pairs = zip(unfinished(self._session), self._now.unfinished, strict=True)
                self._unfinished = [action for action, announced in pairs if announced not in mark.unfinished]
            return self._tell(news.steps)
        retold = {step.done.draft.action.actor for step in news.steps}
        retold |= {action.actor for action, _ in self._unfinished}
        undone = dict.fromkeys(step.done.draft.action.actor for step in news.withdrawn)
        names = ", ".join(name for name in undone if name and name not in retold)
        opening = "Correction:"
        if names:
            opening = f"Correction: what {names} did is taken back"
        elif not retold:
            opening = "Correction: that is taken back"
        touched = {event.who for step in news.withdrawn for event in step.done.events if event.change or event.effect}
        return self._tell(news.steps, opening, touched)

    def _exchange(self) -> list[str]:
        steps = [] if self._now.unfinished else self._recent()
        acted = (place for place, step in enumerate(steps) if any(e.kind == "action" for e in step.done.events))
        return self._tell(steps[max(acted, default=0) :])

    def _turn(self) -> list[str]:
        session = self._session
        if summary := hooks_for(session).turn_summary():
            return messages([*map(Said, summary), self._next()], self._chat)
        number = session.tip.round - bool(session.tip.done.rounds_begun)
        in_round = [step for step in self._recent() if step.round - step.done.rounds_begun >= number]
        return self._tell(in_round, f"Round {number}:")

    def _all(self) -> list[str]:
        steps = [step for step in self._session.steps()[1:] if not step.done.flag]
        return self._itemised(steps, self._session.fight.title, self._audience.cards)

    def _recent(self) -> list[FightStep]:
        return [step for step in self._session.steps(limit=_RECENT_STEPS) if step.number and not step.done.flag]

    def _tell(self, steps: Sequence[FightStep], opening: str = "", restated: Collection[str] = ()) -> list[str]:
        if self._style.itemised:
            return self._itemised(steps, opening, restated)
        session, actions = self._session, []
        for step in steps:
            action = step.done.draft.action
            if len(steps) > MOST_TOLD:
                actions.append(PlayedAction(action, "", step.done.events))
            else:
                before = session.state_after(step.parent)
                actions.append(played_action(session.system, before, action, session.events_of(step)))
        for action, events in self._unfinished:
            actions.append(played_action(session.system, session.state, action, events)._replace(finished=False))
        return post(self._audience, actions, self._chat, self._waiting(), opening, restated)

    def _itemised(self, steps: Iterable[FightStep], opening: str, restated: Collection[str]) -> list[str]:
        blocks = [step.done.events for step in steps if step.done.draft.action.do != ACT_NOW or step.done.events[1:]]
        events = [event for block in (*blocks, *(events for _, events in self._unfinished)) for event in block]
        lines = [Said(opening, strong=True), *self._lines(events), *map(Said, standing(self._audience, restated))]
        return messages([*lines, self._next()], self._chat)

    def _lines(self, events: Iterable[Event]) -> Iterator[Said]:
        for event in (each for each in events if each.kind != "end"):
            if self._audience.hides(event.who):
                texts = list(public_lines([event], self._audience.state))
            else:
                texts = [f"{event.text} ({event.detail})" if event.detail and event.who else event.text]
            yield from (Said(text, strong=event.kind in ("action", "round")) for text in texts)

    def _waiting(self) -> list[Slot]:
        """For a declared attack, the roll behind any choice: the player may name a defence as they roll."""
        declared = (slot for each in self._session.declared for slot in each.ahead.waiting or each.played.waiting)
        return [*declared, *self._session.waiting]

    def _next(self) -> Said:
        return Said(next_text(self._audience, self._waiting()), strong=True)
