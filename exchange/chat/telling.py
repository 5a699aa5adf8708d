"""One action as a person would post it, worded from its events' data: `Aria hits Guard 2 (19 v 12) for 2: down`."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from msgspec.structs import replace

from engine.core.checks import CHECK, ROLL
from engine.core.effect_text import which_rolls
from engine.core.events import HP, EffectChange, Event, GaugeChange, VerdictRecord, before_number
from engine.core.options import Action
from engine.core.overrides import ACT_NOW, RETURN
from engine.core.steps import INITIATIVE
from exchange.chat.audience import Audience, PlayedAction
from exchange.chat.phrases import DOWN, Outcome, Phrases, Remark

_PLAIN_ATTACK = "attack"
"""The one action that needs no naming."""
_DEFENCE = "defence"
_OF_INITIATIVE = ("action", "roll", "info")
_UNSAID = ("action", "roll", "choice", "round", "end")


class Teller:
    def __init__(self, audience: Audience, actions: Sequence[PlayedAction], *, brief: bool) -> None:
        """`brief` leaves out the dice, what is left, and the rules' asides."""
        self._audience, self._actions, self._brief = audience, actions, brief
        self._phrases = Phrases(audience, brief=brief)
        changes = (event for each in actions for event in each.events if event.change)
        self._latest = {(event.who, event.change.gauge): event for event in changes if event.change}

    def sentences(self) -> Iterator[str]:
        for each in self._actions:
            if each.action.do == INITIATIVE and self._audience.state.turns.order:
                yield self._order(each)
                yield from self._tell(each._replace(events=[e for e in each.events if e.kind not in _OF_INITIATIVE]))
            elif each.action.do == RETURN:
                yield from (event.text for event in each.events if event.kind == "dm")
            elif each.action.do not in (ACT_NOW, INITIATIVE) or (each.finished and len(each.events) > 1):
                yield from self._tell(each)

    def _order(self, played: PlayedAction) -> str:
        """With each one's rolls, and what settled a tie."""
        rolls = [(event.who, event.roll) for event in played.events if event.roll and not self._brief]
        totals: dict[str, list[str]] = {}
        for name, rolled in rolls:
            if rolled.purpose == rolls[0][1].purpose:
                totals.setdefault(name, []).append(str(rolled.total))
        order = self._audience.state.turns.order
        places = (f"{name} ({', then '.join(totals[name])})" if name in totals else name for name in order)
        is_by_rank = any(one == other[: len(one)] for one, other in permutations(totals.values(), 2))
        return f"Order: {', '.join(places)}{'; a tie goes to the higher rank' if is_by_rank else ''}"

    def _tell(self, played: PlayedAction) -> Iterator[str]:
        parts: list[Outcome | Remark] = []
        for event in played.events:
            self._add(parts, played, event)
        actor = played.action.actor
        opens_itself = any(isinstance(part, Outcome) and part.by == actor != part.who for part in parts)
        if not opens_itself and (heading := self._heading(played, is_told=bool(parts))):
            yield heading
        if not opens_itself and (rolls := self._loose_rolls(played)):
            parts.insert(0 if played.events[0].kind == "action" else 1, Remark("", rolls))
        label = played.label if opens_itself and played.action.do != _PLAIN_ATTACK else ""
        yield from self._phrases.sentences([*parts, *self._pools(played)], played.action, label)

    def _add(self, parts: list[Outcome | Remark], played: PlayedAction, event: Event) -> None:
        theirs = [part for part in parts if isinstance(part, Outcome) and part.who == event.who != part.by]
        if event.verdict and event.who:
            parts.append(self._judged(played, event.who, event.verdict))
        elif event.kind == "damage" and event.change:
            self._add_damage(parts, theirs, played.action, event, event.change)
        elif event.kind == "heal" and event.change:
            healed = f"{event.change.amount} {self._audience.gauge_label(event.who, HP)}"
            if event.change.amount:
                parts.append(Remark(event.who, _with_left(healed, self._left(event, event.change)), "regain"))
        elif event.effect:
            words = self._effect(played, event.who, event.effect)
            if words and not event.effect.ended and theirs and (not theirs[-1].verdict or theirs[-1].verdict.won):
                theirs[-1].results.append(words)
            elif words and parts and isinstance(last := parts[-1], Remark) and (last.who, last.verb) == (event.who, ""):
                parts[-1] = last._replace(words=f"{last.words}, {words}")
            elif words:
                parts.append(Remark(event.who, words))
        elif self._is_worth_quoting(played, event):
            shows_detail = event.detail and event.who and event.kind == "dm" and not self._audience.hides(event.who)
            parts.append(Remark("", f"{event.text} ({event.detail})" if shows_detail else event.text))
            if event.change and event.change.fell:
                parts.append(Remark(event.who, DOWN))

    def _judged(self, played: PlayedAction, who: str, verdict: VerdictRecord) -> Outcome:
        rolls = [(event.who, event.roll.purpose) for event in played.events if event.roll]
        if self._audience.hides(who) and who not in dict(rolls):
            verdict = replace(verdict, alone=True)  # It is a number from their sheet.
        purposes = {purpose for name, purpose in rolls if name == verdict.by}
        if who != played.action.actor or who == verdict.by or purposes != {_DEFENCE}:
            return Outcome(who, verdict.by, verdict)
        # Where enemies never roll, it is the defence that is judged, against the attacker's number.
        if not verdict.alone:
            verdict = replace(verdict, attack=verdict.defence, defence=verdict.attack)
        return Outcome(verdict.by, who, replace(verdict, won=True))

    def _effect(self, played: PlayedAction, who: str, effect: EffectChange) -> str:
        """Nothing is said of one that came and went, or that only repeats the action's name."""
        same = [each.effect for each in played.events if each.who == who and each.effect]
        same = [each for each in same if each.id == effect.id]
        own = who == played.action.actor
        if effect is not same[-1] or (own and (self._audience.hides(who) or effect.label == played.label)):
            return ""
        if not effect.ended:
            state = self._audience.state
            return effect.label + (which_rolls(state[who], effect.id) if who in state.names else "")
        return "" if self._brief or len(same) > 1 else f"{effect.label} ends"

    def _is_on_a_gauge(self, event: Event) -> bool:
        """Other numbers have no name but the one in the event's own words."""
        change = event.change if event.kind == "pool" else None
        return bool(change and self._audience.gauge_label(event.who, change.gauge))

    def _pools(self, played: PlayedAction) -> Iterator[Remark]:
        """Each pool's net change, after what it paid for."""
        moved: dict[tuple[str, str], tuple[int, str]] = {}
        for event in played.events:
            if self._is_on_a_gauge(event) and (change := event.change) and not self._audience.hides(event.who):
                amount = moved.get((event.who, change.gauge), (0, ""))[0] + change.amount
                moved[event.who, change.gauge] = amount, f" ({change.left} left)" if self._left(event, change) else ""
        for (who, gauge), (amount, left) in moved.items():
            label = self._audience.gauge_label(who, gauge)
            if amount > 0:
                yield Remark(who, f"{amount} {label}", "gain")
            elif amount and not self._brief:
                yield Remark(who, f"{-amount} {label}{left}", "use")

    def _is_worth_quoting(self, played: PlayedAction, event: Event) -> bool:
        """For an event that is only words."""
        if event.kind in _UNSAID or self._is_on_a_gauge(event):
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
        self, parts: list[Outcome | Remark], theirs: list[Outcome], action: Action, event: Event, change: GaugeChange
    ) -> None:
        landed = (each for each in theirs if each.verdict and each.verdict.won and each.damage is None)
        outcome = next((each for each in landed if change.by in (None, each.by)), None)
        if outcome is None and action.actor and event.who in action.targets and not theirs and not change.cause:
            if outcome := _beaten_stand_in(parts, action):
                outcome.who = event.who
            else:
                parts.append(outcome := Outcome(event.who, action.actor))
        left = self._left(event, change)
        if outcome:
            outcome.damage = -change.amount
            outcome.results += filter(None, [left])
        else:
            # An NPC's cause may tell of their armour.
            cause = "" if self._audience.hides(event.who) else change.cause
            taken = f"{-change.amount} from {cause}" if cause else f"{-change.amount} damage"
            parts.append(Remark(event.who, _with_left(taken, left), "take"))

    def _left(self, event: Event, change: GaugeChange) -> str:
        """Only after the last change, since any other number is already out of date."""
        if change.fell:
            return DOWN
        if self._brief or self._audience.hides(event.who) or self._latest[event.who, change.gauge] is not event:
            return ""
        if change.amount > 0:
            return f"now {change.left}"
        return f"{change.left} {self._audience.gauge_label(event.who, change.gauge)} left"

    def _heading(self, played: PlayedAction, *, is_told: bool) -> str:
        action, events = played.action, played.events
        if not (action.actor and played.label):
            return _unowned_heading(played, is_told=is_told)
        touched = {event.who for event in events if (event.change and event.change.amount) or event.effect}
        targets = self._audience.names([name for name in dict.fromkeys(action.targets) if name not in touched])
        if action.do == _PLAIN_ATTACK and targets:
            text = f"{action.actor} attacks {targets}"
        else:
            label = self._power_paid_for(played) or played.label
            text = f"{action.actor}: {label} on {targets}" if targets else f"{action.actor}: {label}"
        totals = [str(event.roll.total) for event in events if event.roll and event.who == action.actor]
        return f"{text} ({', '.join(totals)})" if totals and not (self._brief and played.finished) else text

    def _power_paid_for(self, played: PlayedAction) -> str:
        """A side ledger has one action for all its powers, so only the payment names the power."""
        ledger = self._audience.system.ledger
        if not ledger or not ledger.claims(played.action.do):
            return ""
        changes = (event.change for event in played.events if event.who == played.action.actor)
        return next((each.cause for each in changes if each and each.gauge == ledger.id and each.amount < 0), "")

    def _loose_rolls(self, played: PlayedAction) -> str:
        """Those that neither the heading nor a verdict tells."""
        if any(event.verdict for event in played.events):
            return ""
        # A defence that the app has rolled ahead would tell the attacker what to beat.
        events = [each for each in played.events if played.finished or not each.roll or each.roll.purpose != _DEFENCE]
        rolls = [(each.who, each.roll.total) for each in events if each.roll and each.who != played.action.actor]
        totals = dict(rolls)  # Several kinds of dice end in their sum.
        if played.action.do == ROLL:
            return "".join(f"Result: {total}" for total in totals.values())
        return ", ".join(f"{before_number(who)} {total}" for who, total in totals.items())


def _beaten_stand_in(parts: Sequence[Outcome | Remark], action: Action) -> Outcome | None:
    """The failed defence of someone who rolled it in a target's place."""
    blows = [part for part in parts if isinstance(part, Outcome) and part.by == action.actor != part.who]
    rolled = [blow.who for blow in blows]
    landed = (blow for blow in blows if blow.verdict and blow.verdict.won and blow.damage is None)
    return next((blow for blow in landed if rolled.count(blow.who) > action.targets.count(blow.who)), None)


def _unowned_heading(played: PlayedAction, *, is_told: bool) -> str:
    """Such an action's name is an order to the app, like `End the turn`, so what came of it is said instead."""
    if any(event.verdict for event in played.events):
        return ""
    texts = {event.kind: event.text for event in played.events}
    if "action" in texts and "round" in texts:
        return texts["round"]
    return "" if is_told else texts.get("action", "")


def _with_left(words: str, left: str) -> str:
    return f"{words}: {left}" if left else words
