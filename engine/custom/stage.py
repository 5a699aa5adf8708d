"""What one step under a guild's own rules works with: the scene, who does what to whom, and its limits."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from engine.core.formula import Formula, Number, no_names
from engine.core.requests import Check, Roll, Step
from engine.core.rolling import amount_of, plain_check
from engine.custom.definition import Written
from engine.custom.rulebook import Rulebook
from engine.custom.state import OwnScene, OwnState
from engine.custom.viewpoint import Viewpoint

DEEPEST_CHAIN = 8
"""Actions, each set off by the last."""
MOST_IN_A_STEP = 300
"""Rolls of a table, and follow-ups, in one step."""


@dataclass(frozen=True, slots=True)
class Doing:
    """Who is doing something, to whom, and how it came about."""

    actor: str
    target: str
    cause: str = ""
    known: Mapping[str, int] = field(default_factory=dict)
    depth: int = 0
    target_rolls: bool = False
    reacting: bool = False
    """It answers a blow, so its own damage cannot be answered in turn."""
    share: tuple[int, int] = (0, 1)
    """The target's place among those who split an amount, and how many they are."""


class Stage:
    def __init__(self, book: Rulebook, scene: OwnScene, follow: Callable[["Stage", str, Doing], Step[None]]) -> None:
        self.book, self.scene = book, scene
        self._follow = follow
        self.tallies: dict[tuple[str, str], int] = {}
        self.fired: set[tuple[str, str]] = set()
        self.falling: set[str] = set()
        """Down, but still answering their fall."""
        self._spent = 0

    def view(self, doing: Doing) -> Viewpoint:
        state = self.scene.state
        actor = state[doing.actor]
        return Viewpoint(
            self.book, state, actor, actor, state[doing.target], doing.known, self.tallies, doing.target_rolls
        )

    def alone(self, name: str, cause: str = "") -> Doing:
        """For what happens to one fighter, where `target` means their first enemy."""
        return Doing(name, first_enemy(self.scene.state, name), cause)

    def can_act(self, name: str) -> bool:
        return name in self.falling or self.scene[name].active

    def follow(self, action_id: str, doing: Doing) -> Step[None]:
        """Play an action that another has set off."""
        return self._follow(self, action_id, doing)

    def within_limits(self, doing: Doing) -> bool:
        self._spent += 1
        if doing.depth <= DEEPEST_CHAIN and self._spent <= MOST_IN_A_STEP:
            return True
        if ("", "limit") not in self.fired:
            self.fired.add(("", "limit"))
            self.scene.say("warning", "These rules keep setting each other off, so the chain stops here")
        return False

    def amount(self, view: Viewpoint, written: Written, purpose: str, *, quiet: bool = False) -> Step[int]:
        """Rolled if it has dice, and itemised in the log if there is anything to explain."""
        if isinstance(written, int) or not written:
            return int(written or 0)
        formula, blank = view.bound(written), Check(view.me.name, purpose, tallied=False)
        if not formula.has_dice:
            total = formula.value(no_names)
        elif (check := plain_check(formula, blank)) and check.given is None:
            self.scene.say("info", purpose.capitalize(), view.me.name, check.instruction())
            return int((yield Roll(check)).total)
        else:
            total = yield from amount_of(formula, blank)
        if formula.parts and not quiet:
            self.scene.say("info", f"{purpose.capitalize()} {total}", view.me.name, itemised(formula))
        return total


def first_enemy(state: OwnState, name: str) -> str:
    """Standing if possible; with none at all, themselves."""
    side = state[name].side
    others = [each for each in state.fighters if each.side != side]
    return next((each.name for each in others if each.active), others[0].name if others else name)


def itemised(formula: Formula) -> str:
    """`2 + 3 Strength − max(0, Armour − 1) with Armour 2`"""
    words = []
    for sign, term in formula.terms():
        if isinstance(term, Number):
            text = f"{term.number}" if term.text.isdigit() or not term.text else f"{term.number} {term.text}"
        else:
            named = {each.text: each.number for each in term.walk() if isinstance(each, Number)}
            values = ", ".join(f"{name} {number}" for name, number in named.items() if name and not name.isdigit())
            text = f"{term.text} ({values})" if values else term.text
        words.append(f"{'+' if sign > 0 else '−'} {text}")
    return " ".join(words).removeprefix("+ ")
