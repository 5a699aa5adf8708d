"""One open fight: every command on it is one transaction, and one step of its own undo stack."""

import re
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace

from app.book import Book
from app.dice import app_die
from app.fights.chain import append_step, state_at, system_of
from app.fights.endings import settle, unsettle
from app.fights.feed import Feed, Feeder
from app.fights.position import AnswererFor, Position
from app.fights.seats import Seats
from app.fights.start import claim_stakes
from engine.core import overrides
from engine.core.answers import Answer, Picked
from engine.core.data import raw
from engine.core.dice import Roller
from engine.core.entrants import Entrant
from engine.core.errors import Illegal, Invalid
from engine.core.events import Event
from engine.core.options import Action, Option, Pick
from engine.core.replay import Draft, plain_choices, try_draft
from engine.core.requests import Choice
from engine.core.runner import Answerer, Played, Slot, from_stored, run_step
from engine.core.state import Result, State
from engine.core.steps import INITIATIVE, find_option, menu
from engine.records import Fight, FightStep

NO_FEED = Feed()
_MOVES_THE_TURN = (overrides.ACT_NOW, "dm-order", "dm-by-sides")
_TAKES_THE_TURN = (overrides.SKIP, overrides.TOLD)
_MOST_BOT_STEPS = 200
_WITH_OUTCOME = ("verdict", "damage", "heal", "pool", "effect")


class Session:
    tip: FightStep
    state: State[Any]
    """After the last finished step."""
    open: Played | None
    """The step that waits for answers, as far as it has come."""
    restarted: bool
    """This release plays the saved open step differently, so it has begun again; see `keep_recorded_dice`."""

    def __init__(self, book: Book, fight_id: str, roller: Roller = app_die) -> None:
        self.book = book
        self.roller = roller
        self.fight = book.get(Fight, fight_id)
        self.system = system_of(book, self.fight)
        self.seats = Seats(book, fight_id)
        self._load()

    def refresh(self) -> None:
        """Follow an undo, or a change made elsewhere."""
        if (fight := self.book.get(Fight, self.fight.id)) != self.fight:
            self.fight = fight
            self._load()

    def _load(self) -> None:
        self.tip = self.book.store.steps.get(self.fight.tip)
        self.state = state_at(self.book, self.system, self.tip.id)
        self.open, self.restarted = None, False
        if self.fight.drafts:
            draft = self.fight.drafts[-1]
            self.open = try_draft(self.system, self.state, draft)
            if not self.open or not _plays_as_saved(self.open, self.fight):
                self.open, self.restarted = try_draft(self.system, self.state, Draft(draft.action)), True

    # Looking.

    @property
    def shown_state(self) -> State[Any]:
        return self.open.state if self.open else self.state

    @property
    def waiting(self) -> list[Slot]:
        return self.open.waiting if self.open else []

    @property
    def due(self) -> tuple[str, ...]:
        """Who the fight is waiting for."""
        return self.fight.due

    def menu(self, actor: str) -> list[Option]:
        options = [option for option in menu(self.system, self.state, actor) if option.id != overrides.RETURN]
        if self.fight.is_mission:
            return [option for option in options if option.id not in (INITIATIVE, overrides.END)]
        return [option for option in options if not self.fight.result or option.id.startswith(overrides.PREFIX)]

    def steps(self, last: str = "", limit: int = -1) -> list[FightStep]:
        """Up to `limit` steps that end at `last` or else at the tip, oldest first."""
        return self.book.store.steps.chain(last or self.tip.id, limit)

    def events_of(self, step: FightStep) -> tuple[Event, ...]:
        """Its events, with their outcomes. Format 1 stored none, so such a step is played again to learn them."""
        stored = step.done.events
        if step.done.flag or not step.parent or any(event.verdict or event.change or event.effect for event in stored):
            return stored
        if not any(event.kind in _WITH_OUTCOME for event in stored):
            return stored
        played = try_draft(self.system, self.state_after(step.parent), step.done.draft)
        if played is None or played.waiting:
            return stored
        return _with_outcomes(stored, played.events)

    def state_after(self, step_id: str) -> State[Any]:
        return state_at(self.book, self.system, step_id)

    def preview(self, action: Action, answers: Mapping[str, Answer] | None = None) -> Played:
        """`action` up to its first rolls, with the standing or else the plain choices. Saves nothing."""

        def choose(slot: Slot) -> Answer | None:
            standing = Picked(self.seats[slot.who].always.get(slot.ask.purpose, ""))
            return plain_choices(slot) if slot.misfit(standing) else standing

        return run_step(self.system, self.state, action, from_stored(answers or {}, choose))

    def preview_pick(self, slot: Slot, pick: Pick) -> Played:
        """The open step up to its next rolls, were `pick` taken."""
        given = self.open.answers if self.open else {}
        return self.preview(self.fight.drafts[-1].action, {**given, slot.key: Picked(pick.id, forced=True)})

    # Playing.

    def act(self, action: Action, feed: Feed = NO_FEED) -> None:
        """Begin a step. An override goes before the open step; any other action sets that step aside."""
        option = find_option(self.system, self.state, action)
        with self.command(f"{action.actor}: {option.label}" if action.actor else option.label) as position:
            if position.drafts and action.do in _TAKES_THE_TURN and not position.drafts[-1].action.late:
                position.drafts.pop()
            elif position.drafts and (not option.anytime or action.do in _MOVES_THE_TURN):
                position.set_aside()
            position.drafts.append(Draft(action))
            self._feed(position, feed)
            if action.actor and not option.anytime:
                self.seats.change(action.actor, last_action=action)

    def answer(self, feed: Feed) -> None:
        """Give the open step more answers, or other ones."""
        if not self.open:
            raise Illegal("No roll or choice is due.")
        asked = [slot for slot in self.open.slots if slot.key in feed.answers] or self.waiting
        with self.command(f"{asked[0].who}'s {asked[0].ask.purpose}" if asked else "Go on") as position:
            self._feed(position, feed)
            for slot in asked:
                if isinstance(picked := feed.answers.get(slot.key), Picked):
                    picks = {**self.seats[slot.who].last_picks, slot.ask.purpose: picked.id}
                    self.seats.change(slot.who, last_picks=picks)

    def keep_recorded_dice(self) -> None:
        with self.command("Keep the recorded dice") as position:
            position.drafts = list(self.fight.drafts)

    def cancel(self) -> None:
        with self.command("Take the action back") as position:
            del position.drafts[-1:]

    def set_aside(self) -> None:
        if not self.open or not (self.state.started or self.fight.is_mission):
            raise Illegal("There is no step to set aside.")
        with self.command("Set a step aside") as position:
            position.set_aside()

    def take_up(self, index: int) -> None:
        """Go on with a step that was set aside."""
        with self.command("Take up a step") as position:
            position.drafts.append(position.parked.pop(index))

    def let_app_play(self) -> None:
        """The fighters that the app plays go on, for at most a round."""
        with self.command("The app plays"):
            pass

    def add_fighters(self, entrants: list[Entrant]) -> None:
        with self.book.change("Add fighters", self.fight.id) as command:
            self.act(Action(overrides.ADD, params={"entrants": raw(entrants)}))
            if not self.fight.is_mission and not self.fight.tournament:
                stakes, _ = claim_stakes(self.book, self.fight.campaign, self.system, entrants, self.fight.id)
                self.fight = command.put(replace(self.fight, stakes={**stakes, **self.fight.stakes}))

    def undo(self, *, redo: bool = False) -> str | None:
        label = self.book.undo(self.fight.id, redo=redo)
        self.refresh()
        return label

    @contextmanager
    def command(self, label: str) -> Iterator[Position]:
        """Change the position; then what can go on by itself does, and all of it is saved."""
        drafts = list(self.fight.drafts)
        if self.restarted:
            drafts[-1] = Draft(drafts[-1].action)
        position = Position(self.system, self.tip, self.state, drafts, list(self.fight.parked))
        try:
            with self.book.change(label, self.fight.id):
                yield position
                unattended = self._answerers(Feeder(NO_FEED, self.seats, self.roller))
                position.resume(unattended)
                self._play_bots(position, unattended)
                self._save(position, label)
        except BaseException:
            self.refresh()
            raise

    def _feed(self, position: Position, feed: Feed) -> None:
        if any(entry.hit is not None for entry in feed.entries) and not self.system.by_verdict:
            raise Invalid(f"In {self.system.label} the numbers matter, so type them, or use “Hit, as told”.")
        feeder = Feeder(feed, self.seats, self.roller)
        usual = self._answerers(feeder)

        def given_first(state: State[Any], draft: Draft) -> Answerer:
            others = usual(state, replace(draft, answers={**draft.answers, **feed.answers}))
            return lambda slot: feed.answers.get(slot.key) or others(slot)

        position.play_top(given_first)
        feeder.check_used_up()

    def _answerers(self, feeder: Feeder) -> AnswererFor:
        def answerer_for(state: State[Any], draft: Draft) -> Answerer:
            so_far: dict[str, Answer] = {}

            def fresh(slot: Slot) -> Answer | None:
                if isinstance(slot.ask, Choice) and self.seats[slot.who].bot:
                    from engine.core.odds.bot import choose_pick

                    return Picked(choose_pick(self.system, state, draft.action, so_far, slot))
                return feeder(slot)

            def answerer(slot: Slot) -> Answer | None:
                if answer := from_stored(draft.answers, fresh)(slot):
                    so_far[slot.key] = answer
                return answer

            return answerer

        return answerer_for

    def _play_bots(self, position: Position, answerers: AnswererFor) -> None:
        for _ in range(_MOST_BOT_STEPS):
            state = position.state
            if position.drafts or not state.started or self.system.result(state):
                return
            actor = next((name for name in self.system.due(state) if self.seats[name].bot), None)
            watching = all(self.seats[fighter.name].bot for fighter in state.fighters if fighter.active)
            if actor is None or (watching and any(done.rounds_begun for done, _ in position.new_steps)):
                return
            from engine.core.odds.bot import choose_action

            position.drafts.append(Draft(choose_action(self.system, state, actor)))
            position.resume(answerers)
            if position.new_steps and position.new_steps[-1][0].flag:
                return

    def _save(self, position: Position, label: str) -> None:
        tip, state, before = position.base, position.state, self.fight
        for done, after in position.new_steps:
            tip = append_step(self.book, tip, done, after)
        result: Result | None = before.result
        if not before.is_mission:
            result = self.system.result(state) if state.started else None
        if position.open:
            due = tuple(dict.fromkeys(slot.who for slot in position.open.waiting))
        else:
            due = self.system.due(state) if state.started and not result else ()
        fight = replace(
            before,
            tip=tip.id,
            drafts=tuple(position.drafts),
            parked=tuple(position.parked),
            open_lines=_lines(position.open) if position.open else (),
            open_facts=_facts(position.open) if position.open else None,
            due=due,
            result=result,
        )
        if fight == before:
            return
        with self.book.change(label, before.id) as command:
            if not before.is_mission and (result, state.fighters) != (before.result, self.state.fighters):
                if before.result:
                    unsettle(self.book, command, before)
                if result:
                    settle(self.book, command, fight, self.system, state, result)
            self.fight = command.put(replace(fight, updated=time.time()))
        self.tip, self.state, self.open, self.restarted = tip, state, position.open, False


def _lines(played: Played) -> tuple[str, ...]:
    return tuple(event.line() for event in played.events)


def _facts(played: Played) -> tuple[str, ...]:
    return tuple(filter(None, (event.facts() for event in played.events)))


def _plays_as_saved(played: Played, fight: Fight) -> bool:
    """New wording is no reason to begin a step again. Format 1 kept only words, so there their numbers must agree."""
    if fight.open_facts is not None:
        return _facts(played) == fight.open_facts
    return re.findall(r"\d+", " ".join(_lines(played))) == re.findall(r"\d+", " ".join(fight.open_lines))


def _with_outcomes(stored: tuple[Event, ...], replayed: list[Event]) -> tuple[Event, ...]:
    """Each stored event takes the outcome of the replayed one that has the same place among its kind."""
    fresh: dict[tuple[str, str], list[Event]] = {}
    for event in reversed(replayed):
        fresh.setdefault((event.kind, event.who), []).append(event)
    events = []
    for event in stored:
        twins = fresh.get((event.kind, event.who))
        twin = twins.pop() if twins else event
        events.append(replace(event, verdict=twin.verdict, change=twin.change, effect=twin.effect))
    return tuple(events)
