"""What a rule may ask. Rules yield these and never roll; drivers answer."""

from collections.abc import Callable, Generator, Hashable, Sequence
from typing import Any, Generic, Literal, NamedTuple, TypeAlias, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from engine.core.dice import D20, Dice, chances, hands
from engine.core.modifiers import Modifier, bonus_of, edge_of, signed
from engine.core.options import Pick

T = TypeVar("T")
Outcome_co = TypeVar("Outcome_co", bound=Hashable, covariant=True)
DECLINE = "decline"
DEFEND = "defend"
"""The purpose of the `Choice` of a defence."""
UNTHROWN = 0


class Score(NamedTuple):
    total: int
    natural: int
    """The dice alone. For an announced total, what they must have shown."""
    faces: tuple[int, ...] = ()
    """Lowest first; only for a check that reads them `singly`, and never for an announced total."""
    ruling: int = 0
    """The DM's modifier on a halved throw, which cannot be told from its total."""


class Check(Struct, frozen=True):
    """One fighter's roll: the dice and all that goes into the total."""

    who: str
    purpose: str
    """Names the answer, so it must not change between releases: `attack`, `defence`, `damage`."""
    dice: Dice = D20
    modifiers: tuple[Modifier, ...] = ()
    halved: bool = False
    tallied: bool = True
    """Whether it is an attack or defence roll, which a scenario lists under `totals`."""
    given: int | None = None
    """The natural result, if an earlier `Roll` has already settled it. Nobody is asked."""
    singly: bool = False
    """Whether the rule reads each face, as for doubles, and not only their sum."""
    given_faces: tuple[int, ...] = ()

    @property
    def edge(self) -> int:
        return edge_of(self.modifiers)

    @property
    def faces_needed(self) -> int:
        return self.dice.count * (2 if self.edge else 1)

    def score(self, natural: int, faces: tuple[int, ...] = ()) -> Score:
        total = natural + bonus_of(self.modifiers)
        return Score(total // 2 if self.halved else total, natural, faces)

    def score_of(self, faces: Sequence[int]) -> Score:
        """From all the `faces_needed`, in the order thrown."""
        dice = self.dice
        hand = faces[: dice.count]
        if self.edge:
            hand = (max if self.edge > 0 else min)(hand, faces[dice.count :], key=dice.sum)
        return self.score(dice.sum(hand), tuple(sorted(hand)) if self.singly else ())

    def settled(self, score: Score) -> "Check":
        """To be judged later, as it has been rolled now: whatever was announced or ruled beyond the dice stays."""
        beyond = score.total - self.score(score.natural).total
        modifiers = (*self.modifiers, Modifier("as given", beyond)) if beyond else self.modifiers
        return replace(self, modifiers=modifiers, given=score.natural, given_faces=score.faces)

    def scores(self) -> tuple[tuple[Score, float], ...]:
        """Each score that throwing the dice can give, with its chance."""
        sums = chances(self.dice, self.edge)
        if not self.singly:
            return tuple((self.score(natural), chance) for natural, chance in sums)
        plain, throws = dict(chances(self.dice)), len(self.dice.faces) ** self.dice.count
        lift = {natural: chance / plain[natural] for natural, chance in sums}
        thrown = ((self.dice.sum(hand), hand, ways) for hand, ways in hands(self.dice))
        return tuple((self.score(natural, hand), ways / throws * lift[natural]) for natural, hand, ways in thrown)

    def instruction(self) -> str:
        """What to roll: `2d20, keep the higher, +5`."""
        parts = [str(self.dice)]
        if self.edge:
            twice = f"2{self.dice}" if self.dice.count == 1 else f"{self.dice} twice"
            parts = [twice, f"keep the {'higher' if self.edge > 0 else 'lower'}"]
        if bonus := bonus_of(self.modifiers):
            parts.append(signed(bonus))
        return ", ".join([*parts, "halved"] if self.halved else parts)


class Verdict(NamedTuple, Generic[Outcome_co]):
    outcome: Outcome_co
    """All that the rule learns. Odds merge equal outcomes, so keep them few."""
    text: str
    """For the log: `hit`, `held: a tie goes to the defender`. Empty logs nothing."""
    won: bool
    """Whether the attacker prevailed, for the chance to hit."""


Judge = Callable[[Score, Score], Verdict[Hashable]]
"""Pure, from the attack's and the defence's score. Make it a function or a frozen struct: odds cache on it."""


class Opposition(Struct, Generic[Outcome_co], frozen=True):
    """What an attack is compared with: a defender's roll, or a fixed number."""

    who: str
    against: Check | int
    judge: Callable[[Score, Score], Verdict[Outcome_co]]
    attack_extra: tuple[Modifier, ...] = ()
    """Amounts that one roll at several targets gains against this one alone."""
    alone: bool = False
    """There is nothing to beat: the judge reads the roll on a table, and `against` is not shown."""


class Contest(Struct, frozen=True):
    """Answered with a tuple of outcomes, one for each opposition."""

    attack: Check
    oppositions: tuple[Opposition[Hashable], ...]


class Roll(Struct, frozen=True):
    """For where the number itself matters. Answered with a `Score`."""

    check: Check
    early: bool = False
    """Under plain play the die only comes back as a later `Check.given`, so odds may leave it `UNTHROWN` till then."""


class Choice(Struct, frozen=True):
    """Answered with the id of a pick."""

    who: str
    purpose: str
    """Names the answer, and is the scenario key that gives it: `defend`, `cover`."""
    prompt: str
    picks: Callable[[], Sequence[Pick]]
    """Lazy, since plain play never looks. Call it before the step goes on."""
    default: str
    """The plain answer, which is never barred."""
    kind: Literal["pick", "offer"] = "pick"
    """An offer's default is `DECLINE`, and a scenario takes it through `accept`."""


class Gather(Struct, frozen=True):
    """Several requests, answered in any order. The rule gets a tuple of their answers."""

    requests: tuple[Contest | Roll | Choice, ...]


Request: TypeAlias = Contest | Roll | Choice | Gather
Step: TypeAlias = Generator[Request, Any, T]
"""Rule code that may ask. Call it with `yield from`; a test catches a call without."""


def contest(attack: Check, opposition: Opposition[Outcome_co]) -> Step[Outcome_co]:
    """The outcome of one roll against one opposition."""
    outcomes: tuple[Outcome_co] = yield Contest(attack, (opposition,))
    return outcomes[0]


def roll(check: Check) -> Step[Score]:
    score: Score = yield Roll(check)
    return score


def offer(who: str, prompt: str, *picks: Pick) -> Step[str | None]:
    """The id of the pick that `who` takes, or None if they decline."""
    all_picks = (Pick(DECLINE, "Decline"), *picks)
    taken: str = yield Choice(who, picks[0].id, prompt, lambda: all_picks, DECLINE, "offer")
    return None if taken == DECLINE else taken


def nothing(result: T) -> Step[T]:
    """A step that asks nothing, for hooks that only some systems need to ask in."""
    yield from ()
    return result
