"""One action as a person would post it, worded from its events' data: `Aria hits Guard 2 (19 v 12) for 2: down`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from engine.core.checks import CHECK, ROLL
from engine.core.events import HP, EffectChange, Event, GaugeChange, VerdictRecord, before_number
from engine.core.options import Action
from engine.core.overrides import ACT_NOW
from engine.core.steps import INITIATIVE
from exchange.chat.audience import Audience, PlayedAction

_PLAIN_ATTACK = "attack"
"""The one action that needs no naming."""
_UNSAID = ("action", "roll", "choice", "round", "end")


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
    verb: str = ""
    """For several, as in `Aria, Bren take 2`. Without one the words follow a colon."""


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
        label = played.label if opens_itself and played.action.do != _PLAIN_ATTACK else ""
        for (kind, by), run in groupby([*parts, *self._pools(played)], _run_key):
            group = list(run)
            outcomes = [part for part in group if isinstance(part, _Outcome)]
            if kind == "remark":
                yield from self._remarks([part for part in group if isinstance(part, _Remark)])
            elif kind == "trial":
                yield from self._trials(played, outcomes)
            elif by == actor:
                yield self._blows(by, label, outcomes)
                label = ""
            else:
                yield self._blows(by, "", outcomes)

    def _add(self, parts: list[_Outcome | _Remark], played: PlayedAction, event: Event) -> None:
        theirs = [part for part in parts if isinstance(part, _Outcome) and part.who == event.who != part.by]
        if event.verdict and event.who:
            parts.append(_Outcome(event.who, event.verdict.by, event.verdict))
        elif event.kind == "damage" and event.change:
            self._add_damage(parts, theirs, played.action, event, event.change)
        elif event.kind == "heal" and event.change:
            healed = f"{event.change.amount} {self._audience.gauge_label(event.who, HP)}"
            if event.change.amount:
                parts.append(_Remark(event.who, _with_left(healed, self._left(event, event.change)), "regain"))
        elif event.effect:
            words = self._effect(played, event.who, event.effect)
            if words and not event.effect.ended and theirs and (not theirs[-1].verdict or theirs[-1].verdict.won):
                theirs[-1].results.append(words)
            elif words:
                parts.append(_Remark(event.who, words))
        elif self._is_worth_quoting(played, event):
            shows_detail = event.detail and event.who and event.kind == "dm" and not self._audience.hides(event.who)
            parts.append(_Remark("", f"{event.text} ({event.detail})" if shows_detail else event.text))
            if event.change and event.change.fell:
                parts.append(_Remark(event.who, "down"))

    def _effect(self, played: PlayedAction, who: str, effect: EffectChange) -> str:
        """Nothing is said of one that came and went, or that only repeats the action's name."""
        same = [each.effect for each in played.events if each.who == who and each.effect]
        same = [each for each in same if each.id == effect.id]
        own = who == played.action.actor
        if effect is not same[-1] or (own and (self._audience.hides(who) or effect.label == played.label)):
            return ""
        if not effect.ended:
            return effect.label
        return "" if self._brief or len(same) > 1 else f"{effect.label} ends"

    def _pools(self, played: PlayedAction) -> Iterator[_Remark]:
        """Each pool's net change, after what it paid for."""
        moved: dict[tuple[str, str], tuple[int, str]] = {}
        for event in played.events:
            if event.kind == "pool" and (change := event.change) and not self._audience.hides(event.who):
                amount = moved.get((event.who, change.gauge), (0, ""))[0] + change.amount
                moved[event.who, change.gauge] = amount, f" ({change.left} left)" if self._left(event, change) else ""
        for (who, gauge), (amount, left) in moved.items():
            label = self._audience.gauge_label(who, gauge) or gauge
            if amount > 0:
                yield _Remark(who, f"{amount} {label}", "gain")
            elif amount and not self._brief:
                yield _Remark(who, f"{-amount} {label}{left}", "use")

    def _remarks(self, remarks: list[_Remark]) -> Iterator[str]:
        groups: dict[tuple[str, str], list[str]] = {}
        for remark in remarks:
            groups.setdefault((remark.verb, remark.words), []).append(remark.who)
        for (verb, words), who in groups.items():
            names = self._audience.names(list(filter(None, who)))
            if verb:
                yield f"{names} {verb if ', ' in names and len(who) > 1 else f'{verb}s'} {words}"
            else:
                yield f"{names}: {words}" if names else words

    def _is_worth_quoting(self, played: PlayedAction, event: Event) -> bool:
        """For an event that is only words."""
        if event.kind in _UNSAID or (event.kind == "pool" and event.change):
            return False
        if event.kind in ("pool", "warning") and self._audience.hides(event.who):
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
            # An NPC's cause may tell of their armour.
            cause = "" if self._audience.hides(event.who) else change.cause
            taken = f"{-change.amount} from {cause}" if cause else f"{-change.amount} damage"
            parts.append(_Remark(event.who, _with_left(taken, left), "take"))

    def _left(self, event: Event, change: GaugeChange) -> str:
        """Only after the last change, since any other number is already out of date."""
        if change.fell:
            return "down"
        if self._brief or self._audience.hides(event.who) or self._latest[event.who, change.gauge] is not event:
            return ""
        if change.amount > 0:
            return f"now {change.left}"
        return f"{change.left} {self._audience.gauge_label(event.who, change.gauge)} left"

    def _heading(self, played: PlayedAction) -> str:
        action, events = played.action, played.events
        if not (action.actor and played.label):
            judged = any(event.verdict for event in events)
            return "" if judged else next((event.text for event in events if event.kind == "action"), "")
        touched = {event.who for event in events if (event.change and event.change.amount) or event.effect}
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
        rolls = [(each.who, each.roll.total) for each in played.events if each.roll and each.who != played.action.actor]
        # A tie for initiative is rolled again, and several kinds of dice end in their sum.
        totals = dict(reversed(rolls)) if played.action.do == INITIATIVE else dict(rolls)
        if played.action.do == ROLL:
            return "".join(f"Result: {total}" for total in totals.values())
        return ", ".join(f"{before_number(who)} {totals[who]}" for who in dict(rolls))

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
            asides.append(str(verdict.attack) if verdict.alone else f"{verdict.attack} v {verdict.defence}")
        if verdict and outcome.damage is None:
            results = [verdict.words.replace(": ", ", "), *results]
        elif verdict and not self._brief:
            asides.append(verdict.words.removeprefix("hit").strip(":, "))
        words = f" ({', '.join(filter(None, asides))})" if any(asides) else ""
        if outcome.damage is not None:
            words += f" for {outcome.damage}"
        return f"{words}: {', '.join(results)}" if results else words

    def _trials(self, played: PlayedAction, outcomes: list[_Outcome]) -> Iterator[str]:
        """Rolls against a number. A check has told its number already: `Passes: Aria 15, Bren 12`."""
        if played.action.do != CHECK:
            yield from (f"{each.who}{self._after_name(each)}" for each in outcomes)
            return
        verdicts = [each.verdict for each in outcomes if each.verdict]
        for words in dict.fromkeys(verdict.words for verdict in verdicts):
            rolls = (f"{before_number(each.by)} {each.attack}" for each in verdicts if each.words == words)
            yield f"{words[:1].upper()}{words[1:]}: {', '.join(rolls)}"


def _with_left(words: str, left: str) -> str:
    return f"{words}: {left}" if left else words


def _run_key(part: _Outcome | _Remark) -> tuple[str, str]:
    if isinstance(part, _Remark):
        return "remark", ""
    return ("trial", "") if part.by == part.who else ("blow", part.by)


def _grouped(outcomes: Iterable[_Outcome], words_of: Callable[[_Outcome], str]) -> list[tuple[str, list[str]]]:
    groups: dict[str, list[str]] = {}
    for outcome in outcomes:
        groups.setdefault(words_of(outcome), []).append(outcome.who)
    return list(groups.items())
