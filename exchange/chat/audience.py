"""What a post is worded from: the actions played, and the fight as its readers may see it."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from engine.core.cards import cards
from engine.core.errors import DuelbookError
from engine.core.events import HP, Event
from engine.core.options import Action, complete
from engine.core.state import State
from engine.core.steps import find_option
from engine.core.system import AnySystem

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
