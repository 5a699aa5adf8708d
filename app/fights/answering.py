"""Who answers a step's requests: what is stored, the user's feed, the app's dice, or the bot."""

from typing import Any

from msgspec.structs import replace

from app.fights.feed import Feed, Feeder
from app.fights.position import AnswererFor, Position
from app.fights.seats import Seat, Seats
from engine.core.answers import Answer, Picked
from engine.core.odds.moves import is_duel
from engine.core.replay import Draft
from engine.core.requests import Choice
from engine.core.runner import Answerer, Slot, from_stored
from engine.core.state import State
from engine.core.system import AnySystem

_MOST_BOT_STEPS = 200


def answerers(system: AnySystem, seats: Seats, feeder: Feeder) -> AnswererFor:
    def answerer_for(state: State[Any], draft: Draft) -> Answerer:
        so_far: dict[str, Answer] = {}

        def fresh(slot: Slot) -> Answer | None:
            if isinstance(slot.ask, Choice) and seats[slot.who].bot:
                if _waits(seats[slot.who], state):
                    return None
                if seats[slot.who].strength == "plain":
                    return Picked(slot.ask.default)
                from engine.core.odds.bot import choose_pick

                return Picked(choose_pick(system, state, draft.action, so_far, slot))
            return feeder(slot)

        def answerer(slot: Slot) -> Answer | None:
            if answer := from_stored(draft.answers, fresh)(slot):
                so_far[slot.key] = answer
            return answer

        return answerer

    return answerer_for


def given_first(feed: Feed, usual: AnswererFor) -> AnswererFor:
    """The feed's answers by key replace stored ones, and one that does not fit is an error."""

    def answerer_for(state: State[Any], draft: Draft) -> Answerer:
        others = usual(state, replace(draft, answers={**draft.answers, **feed.answers}))
        return lambda slot: feed.answers.get(slot.key) or others(slot)

    return answerer_for


def play_bots(position: Position, seats: Seats, unattended: AnswererFor) -> None:
    system = position.system
    for _ in range(_MOST_BOT_STEPS):
        state = position.state
        if position.drafts or not state.started or system.result(state):
            return
        actor = next((name for name in system.due(state) if seats[name].bot and not _waits(seats[name], state)), None)
        watching = all(seats[fighter.name].bot for fighter in state.fighters if fighter.active)
        if actor is None or (watching and any(done.rounds_begun for done, _ in position.new_steps)):
            return
        from engine.core.odds.bot import choose_action

        plain = system.plain_action(state) if seats[actor].strength == "plain" else None
        position.drafts.append(Draft(plain or choose_action(system, state, actor)))
        position.resume(unattended)
        if position.new_steps and position.new_steps[-1][0].flag:
            return


def _waits(seat: Seat, state: State[Any]) -> bool:
    return seat.needs_thought and is_duel(state)
