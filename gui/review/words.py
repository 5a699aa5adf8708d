"""A review in a roleplayer's words."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from engine.core.events import HP, Event
from engine.core.odds.review import Review, Swing
from gui.odds.words import LEAST_COST, percent

_MOST_TURNING_POINTS = 3
_LEAST_TURN = 0.05
_LEAST_TOLD = 0.005
_LEAST_LESSON = 0.01
_EVEN = 0.03
_GRADES = ((0.10, "a blunder"), (0.04, "a mistake"), (0.01, "a slip"), (LEAST_COST, "nearly the best"))


class Share(NamedTuple):
    """One of the parts that lead from the hero's chance at the start to the result."""

    label: str
    change: float


class TurningPoint(NamedTuple):
    step: int
    text: str
    chances: str


def grade(cost: float) -> str:
    return next((words for least, words in _GRADES if cost >= least), "the best")


def points(change: float) -> str:
    rounded = round(100 * change, 1)
    return f"{'−' if rounded < 0 else '+'}{abs(rounded):.1f}" if rounded else "0"


class Telling:
    """It is told from the side of the *hero*: the winner, or after a draw the first fighter."""

    def __init__(self, review: Review, rounds: Sequence[int], events_of: Callable[[int], Sequence[Event]]) -> None:
        """Both by a step's number: the round in which it began, and what happened in it."""
        self.review, self.rounds, self._events_of = review, rounds, events_of
        self._sign = -1 if review.end < 0.5 else 1
        self.hero, self.rival = review.names[:: self._sign]
        self.start, self.end = self.own(review.start), self.own(review.end)

    def own(self, score: float) -> float:
        return 0.5 + self._sign * (score - 0.5)

    def when(self, step: int) -> str:
        return f"Round {self.rounds[step]}"

    @property
    def headline(self) -> str:
        if self.end == 0.5:
            return f"{self.hero} and {self.rival} fought to a draw"
        lowest = min([self.start, *(self.own(swing.after) for swing in self.review.swings)])
        if lowest < 0.25:
            return f"{self.hero} came back from {percent(lowest)} to beat {self.rival}"
        return f"{self.hero} beat {self.rival}{' against the odds' if self.start < 0.4 else ''}"

    @property
    def shares(self) -> list[Share]:
        """They are rounded as they are shown, and the dice take up the rounding, so that the figures add up."""
        review, sign = self.review, self._sign
        names = self.hero, self.rival
        slips = [Share(f"{name}'s slips", round(sign * review.total("choice", name), 3)) for name in names]
        ruled = review.total("ruling")
        rulings = [Share("The DM's rulings", round(sign * ruled, 3))] if ruled else []
        dice = self.end - round(self.start, 3) - sum(share.change for share in slips + rulings)
        return [*slips, Share("The dice", dice), *rulings]

    @property
    def story(self) -> str:
        return " ".join(filter(None, [self._opening(), self._play(), self._verdict()]))

    def _opening(self) -> str:
        if abs(self.start - 0.5) < _EVEN:
            return "On paper it was an even match."
        favourite = self.hero if self.start > 0.5 else self.rival
        return f"On paper {favourite} was the favourite, at {percent(max(self.start, 1 - self.start))}."

    def _play(self) -> str:
        if not self.choices:
            return "Neither had anything to choose."
        lost = {name: abs(self.review.total("choice", name)) for name in (self.hero, self.rival)}
        sharper, other = sorted(lost, key=lost.__getitem__)
        if lost[other] < _LEAST_TOLD:
            return "Neither put a foot wrong."
        if lost[sharper] < _LEAST_TOLD:
            return f"{sharper} never put a foot wrong, while {other} gave away {_chances(lost[other])}."
        if lost[other] - lost[sharper] < _EVEN:
            return f"They fought about equally well, each giving away some {_chances(lost[other])}."
        fewer, more = _chances(lost[sharper]), round(lost[other] * 100)
        return f"{sharper} fought the sharper duel, giving away {fewer} to {other}'s {more}."

    def _verdict(self) -> str:
        review = self.review
        luck, play, ruled = (self._sign * review.total(cause) for cause in ("luck", "choice", "ruling"))
        if self.end == 0.5:
            return f"The dice leaned toward {self.hero if luck > 0 else self.rival}." if abs(luck) > _EVEN else ""
        if ruled > max(luck, play):
            return "In the end the DM's word decided it."
        if luck <= 0:
            return f"The dice were against {self.hero}, who earned this one."
        if self.start - 0.5 > max(luck, play):
            return f"{self.hero} was simply the stronger, and the dice did not argue."
        if play < _EVEN:
            return f"It was the dice that gave it to {self.hero}."
        if play > luck:
            return f"{self.hero} won it more by skill than by luck."
        return f"About {play / (play + luck):.0%} of the win was skill, and the rest was the dice."

    @property
    def choices(self) -> list[Swing]:
        return [swing for swing in self.review.swings if swing.cause == "choice"]

    @property
    def turning_points(self) -> list[TurningPoint]:
        """The largest swings, in order. A step's luck counts as one, however many rolls it took."""
        luck: dict[int, Swing] = {}
        for swing in self.review.swings:
            if swing.cause != "choice":
                so_far = luck.get(swing.step)
                luck[swing.step] = swing._replace(before=swing.before - so_far.change) if so_far else swing
        largest = sorted([*luck.values(), *self.choices], key=lambda swing: -abs(swing.change))[:_MOST_TURNING_POINTS]
        told = [swing for swing in largest if abs(swing.change) >= _LEAST_TURN] or largest[:1]
        return [
            TurningPoint(
                swing.step,
                f"{self.when(swing.step)}: {self._what_happened(swing)}",
                f"{self.hero} {percent(min(1, max(0, self.own(swing.before))))} → {percent(self.own(swing.after))}",
            )
            for swing in sorted(told, key=lambda swing: (swing.step, swing.cause != "choice"))
        ]

    def _what_happened(self, swing: Swing) -> str:
        if swing.cause == "choice":
            return f"{swing.who} chose “{swing.did}”, {grade(self.review.cost(swing))}. Better was “{swing.best}”."
        events = self._events_of(swing.step)
        if swing.cause == "ruling":
            return f"the DM stepped in. {next((event.text for event in events), '')}".strip()
        harm = " and ".join(
            f"{event.who} {'fell' if event.change.fell else f'took {-event.change.amount}'}"
            for event in events
            if event.change and event.change.gauge == HP and event.change.amount < 0
        )
        lucky = self.hero if self._sign * swing.change > 0 else self.rival
        verdict = next((event.verdict for event in events if event.verdict), None)
        if swing.opening:
            return f"the initiative went {lucky}'s way."
        if not (swing.who and swing.did and verdict):
            return f"the dice went {lucky}'s way{', and ' if harm else ''}{harm}."
        rolls = "" if verdict.told else f" ({verdict.attack} against {verdict.defence})"
        outcome = "got through" if verdict.won == (verdict.by == swing.who) else "was turned aside"
        return f"{swing.who}'s {swing.did} {outcome}{rolls}{', and ' if harm else ''}{harm}."

    @property
    def lessons(self) -> list[str]:
        """For each fighter, the loser first, the move whose neglect cost them the most."""
        found = []
        for name in (self.rival, self.hero):
            missed: defaultdict[str, list[float]] = defaultdict(list)
            for swing in self.choices:
                if swing.who == name and (cost := self.review.cost(swing)) >= LEAST_COST:
                    missed[swing.best].append(cost)
            move = max(missed, key=lambda each: sum(missed[each]), default="")
            if (lost := sum(missed[move])) >= _LEAST_LESSON:
                count = len(missed[move])
                times = {1: "once", 2: "twice"}.get(count, f"{count} times")
                found.append(f"{name} should think of “{move}”: passing it up {times} cost {_chances(lost)}.")
        return found

    @property
    def footnote(self) -> str:
        kind = "Exact" if self.review.exact else "Estimated, since this duel is too large to solve"
        return f"{kind}. A chance assumes best play by both from there on; a point is 1% of it."

    def as_text(self) -> str:
        shares = ", ".join(f"{share.label} {points(share.change)}" for share in self.shares)
        costly = [swing for swing in self.choices if self.review.cost(swing) >= _LEAST_TOLD]
        lines = [self.headline, self.story, "", f"{self.hero} began at {percent(self.start, 1)}. {shares}."]
        lines += ["", "Turning points", *(f"- {each.text} ({each.chances})" for each in self.turning_points)]
        if self.lessons:
            lines += ["", "For next time", *(f"- {lesson}" for lesson in self.lessons)]
        if costly:
            lines += ["", "Choices that cost"]
            lines += [
                f"- {self.when(swing.step)}: {swing.who} chose “{swing.did}” ({points(-self.review.cost(swing))}). "
                f"Better was “{swing.best}”."
                for swing in costly
            ]
        return "\n".join([*lines, "", self.footnote])


def _chances(lost: float) -> str:
    count = max(1, round(lost * 100))
    return f"{count} point{'' if count == 1 else 's'}"
