"""One action as a person would post it, worded from its events' data: `Aria hits Guard 2 (19 v 12) for 2: down`."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, NamedTuple

from engine.core.cards import cards
from engine.core.checks import CHECK
from engine.core.errors import DuelbookError
from engine.core.events import HP, Event, GaugeChange, VerdictRecord, before_number
from engine.core.options import Action, complete
from engine.core.overrides import ACT_NOW
from engine.core.state import State
from engine.core.steps import INITIATIVE, find_option
from engine.core.system import AnySystem

_PLAIN_ATTACK = "attack"
"""The one action that needs no naming."""
_UNSAID = ("action", "roll", "choice", "round", "end")
_A_FEW = 3


class PlayedAction(NamedTuple):
    action: Action
    label: str
    events: Sequence[Event]
    finished: bool = True


def played_action(system: AnySystem, before: State[Any], action: Action, events: Sequence[Event]) -> PlayedAction:
    """With its name, and the targets that it took by default."""
    try:
        option = find_option(system, before, action)
        return PlayedAction(complete(option, action), option.label, events)
    except DuelbookError:
        return PlayedAction(action, "", events)


class Audience:
    """The fight as it stands, and what those who read the chat are told of it."""

    def __init__(self, system: AnySystem, state: State[Any], shown: Collection[str]) -> None:
        """Only the fighters in `shown` have their HP, pools and modifiers told."""
        self.system, self.state, self._shown = system, state, shown
        self.cards = {card.name: card for card in cards(system, state)}
        self._players = {fighter.name for fighter in state.fighters if fighter.active and not fighter.npc}

    def hides(self, name: str) -> bool:
        return bool(name) and name not in self._shown

    def gauge_label(self, name: str, gauge_id: str) -> str:
        gauges = self.cards[name].gauges if name in self.cards else ()
        return next((gauge.label for gauge in gauges if gauge.id == gauge_id), "HP" if gauge_id == HP else "")

    def names(self, names: Sequence[str]) -> str:
        return "everyone" if len(names) > _A_FEW and sorted(names) == sorted(self._players) else ", ".join(names)


@dataclass
class _Outcome:
    """What one roll, or one cause, did to `who`."""

    who: str
    by: str = ""
    verdict: VerdictRecord | None = None
    damage: int | None = None
    results: list[str] = field(default_factory=list)


class _Remark(NamedTuple):
    """Neighbours that differ only in `who` are told as one."""

    who: str
    words: str


class Teller:
    def __init__(self, audience: Audience, actions: Sequence[PlayedAction], *, brief: bool) -> None:
        """`brief` leaves out the dice, what is left, and the rules' asides."""
        self._audience, self._actions, self._brief = audience, actions, brief
        changes = (event for each in actions for event in each.events if event.change)
        self._latest = {(event.who, event.change.gauge): event for event in changes if event.change}

    def sentences(self) -> Iterator[str]:
        for each in self._actions:
            if each.action.do != ACT_NOW or len(each.events) > 1:
                yield from self._tell(each)

    def _tell(self, played: PlayedAction) -> Iterator[str]:
        parts: list[_Outcome | _Remark] = []
        for event in played.events:
            self._add(parts, played, event)
        actor = played.action.actor
        opens_itself = any(isinstance(part, _Outcome) and part.by == actor != part.who for part in parts)
        if not opens_itself and (heading := self._heading(played)):
            yield heading
        if not opens_itself and (rolls := self._loose_rolls(played)):
            parts.insert(0 if played.events[0].kind == "action" else 1, _Remark("", rolls))
        named = not opens_itself
        for (kind, key), run in groupby(parts, _run_key):
            group = list(run)
            outcomes = [part for part in group if isinstance(part, _Outcome)]
            if kind == "remark":
                names = self._audience.names([part.who for part in group])
                yield f"{names}: {key}" if group[0].who else key
            elif kind == "trial":
                yield from self._trials(outcomes)
            else:
                unnamed = key == actor and not named and played.action.do != _PLAIN_ATTACK
                yield self._blows(key, played.label if unnamed else "", outcomes)
                named = named or key == actor

    def _add(self, parts: list[_Outcome | _Remark], played: PlayedAction, event: Event) -> None:
        hidden, action = self._audience.hides(event.who), played.action
        theirs = [part for part in parts if isinstance(part, _Outcome) and part.who == event.who != part.by]
        if event.verdict:
            parts.append(_Outcome(event.who, event.verdict.by, event.verdict))
        elif event.kind == "damage" and event.change:
            self._add_damage(parts, theirs, action, event, event.change)
        elif event.kind in ("heal", "pool") and event.change and (words := self._change(event, event.change, played)):
            if event.kind == "heal" or not (hidden or (self._brief and event.change.amount < 0)):
                parts.append(_Remark(event.who, words))
        elif event.effect:
            if hidden and event.who == action.actor:
                return
            if event.effect.ended:
                parts += [] if self._brief else [_Remark(event.who, f"{event.effect.label} ends")]
            elif theirs:
                theirs[-1].results.append(event.effect.label)
            elif (event.who, event.effect.label) != (action.actor, played.label):
                parts.append(_Remark(event.who, event.effect.label))
        elif self._is_worth_quoting(played, event):
            shows_detail = event.detail and event.who and event.kind == "dm" and not hidden
            parts.append(_Remark("", f"{event.text} ({event.detail})" if shows_detail else event.text))
            if event.change and event.change.fell:
                parts.append(_Remark(event.who, "down"))

    def _is_worth_quoting(self, played: PlayedAction, event: Event) -> bool:
        """For an event that is only words."""
        if event.kind in _UNSAID or (event.kind in ("pool", "warning") and self._audience.hides(event.who)):
            return False
        if event.kind == "dm":
            return played.action.do != ACT_NOW
        if event.kind != "info" or not any(each.verdict for each in played.events):
            return True
        # Beside a verdict, an aside with numbers in it only explains that verdict.
        return not (self._brief or event.detail or played.action.do == CHECK)

    def _add_damage(
        self, parts: list[_Outcome | _Remark], theirs: list[_Outcome], action: Action, event: Event, change: GaugeChange
    ) -> None:
        landed = (each for each in theirs if each.verdict and each.verdict.won and each.damage is None)
        outcome = next((each for each in landed if change.by in (None, each.by)), None)
        if outcome is None and action.actor and event.who in action.targets and not theirs and not change.cause:
            parts.append(outcome := _Outcome(event.who, action.actor))
        left = self._left(event, change)
        if outcome:
            outcome.damage = -change.amount
            outcome.results += filter(None, [left])
        else:
            taken = f"{-change.amount} damage from {change.cause}" if change.cause else f"{-change.amount} damage"
            parts.append(_Remark(event.who, f"{taken}, {left}" if left else taken))

    def _left(self, event: Event, change: GaugeChange) -> str:
        """Only after the last change, since any other number is already out of date."""
        if change.fell:
            return "down"
        if self._brief or self._audience.hides(event.who) or self._latest[event.who, change.gauge] is not event:
            return ""
        return f"{change.left} {self._audience.gauge_label(event.who, change.gauge)} left"

    def _change(self, event: Event, change: GaugeChange, played: PlayedAction) -> str:
        if not (label := self._audience.gauge_label(event.who, change.gauge)):
            return ""
        words = f"{change.amount:+} {label}"
        if change.cause and not (played.label and played.label in change.cause):
            words += f" ({change.cause})"
        return f"{words}, now {change.left}" if self._left(event, change) else words

    def _heading(self, played: PlayedAction) -> str:
        action, events = played.action, played.events
        if not (action.actor and played.label):
            judged = any(event.verdict for event in events)
            return "" if judged else next((event.text for event in events if event.kind == "action"), "")
        touched = {event.who for event in events if event.change or event.effect}
        targets = self._audience.names([name for name in dict.fromkeys(action.targets) if name not in touched])
        if action.do == _PLAIN_ATTACK and targets:
            text = f"{action.actor} attacks {targets}"
        else:
            text = f"{action.actor}: {played.label} on {targets}" if targets else f"{action.actor}: {played.label}"
        totals = [str(event.roll.total) for event in events if event.roll and event.who == action.actor]
        return f"{text} ({', '.join(totals)})" if totals and not (self._brief and played.finished) else text

    def _loose_rolls(self, played: PlayedAction) -> str:
        """Those that neither the heading nor a verdict tells."""
        if (self._brief and played.action.do == INITIATIVE) or any(event.verdict for event in played.events):
            return ""
        rolled = (event for event in played.events if event.who != played.action.actor)
        return ", ".join(f"{before_number(event.who)} {event.roll.total}" for event in rolled if event.roll)

    def _blows(self, by: str, label: str, outcomes: list[_Outcome]) -> str:
        outcomes = sorted(outcomes, key=lambda each: each.damage is None)
        if outcomes[0].damage is not None:
            opening = f"{by}'s {label} hits" if label else f"{by} hits"
        else:
            opening = f"{by}'s {label} on" if label else f"{by} attacks"
        clauses = _grouped(outcomes, self._after_name)
        return f"{opening} " + "; ".join(f"{self._audience.names(names)}{words}" for words, names in clauses)

    def _after_name(self, outcome: _Outcome) -> str:
        verdict, asides, results = outcome.verdict, [], outcome.results
        if verdict and not verdict.told and not self._brief:
            asides.append(f"{verdict.attack} v {verdict.defence}")
        if verdict and outcome.damage is None:
            results = [verdict.words.replace(": ", ", "), *results]
        elif verdict and not self._brief:
            asides.append(verdict.words.removeprefix("hit").strip(":, "))
        words = f" ({', '.join(filter(None, asides))})" if any(asides) else ""
        if outcome.damage is not None:
            words += f" for {outcome.damage}"
        return f"{words}: {', '.join(results)}" if results else words

    def _trials(self, outcomes: list[_Outcome]) -> Iterator[str]:
        """Rolls against a number: `Passes: Aria 15, Bren 12`."""
        verdicts = [each.verdict for each in outcomes if each.verdict]
        for words in dict.fromkeys(verdict.words for verdict in verdicts):
            rolls = (f"{before_number(each.by)} {each.attack}" for each in verdicts if each.words == words)
            yield f"{words[:1].upper()}{words[1:]}: {', '.join(rolls)}"


def _run_key(part: _Outcome | _Remark) -> tuple[str, str]:
    if isinstance(part, _Remark):
        return "remark", part.words
    return ("trial", "") if part.by == part.who else ("blow", part.by)


def _grouped(outcomes: Iterable[_Outcome], words_of: Callable[[_Outcome], str]) -> list[tuple[str, list[str]]]:
    groups: dict[str, list[str]] = {}
    for outcome in outcomes:
        groups.setdefault(words_of(outcome), []).append(outcome.who)
    return list(groups.items())
