"""How hard a plan's encounters are for a party: each by itself, and after those before it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from app.fights.session import Session
from app.lab.chunks import seeded_dice
from app.missions.encounters import enemy_entrants
from app.missions.plan import in_place, plan_of
from app.missions.running import fights_in, party_now
from engine.core.data import Raw
from engine.core.dice import Roller
from engine.core.entrants import PARTY, Entrant
from engine.core.odds.simulate import Simulator
from engine.core.odds.work import finish
from engine.core.options import Action
from engine.core.replay import plain_choices
from engine.core.runner import run_step
from engine.core.setup import carried_by, new_state
from engine.core.state import State
from engine.core.steps import INITIATIVE
from engine.records import Campaign
from resources.loader import load_system

CHUNKS = 40
_RUNS_A_CHUNK = 5


@dataclass
class Outcomes:
    fights: int = 0
    wins: int = 0
    falls: Counter[str] = field(default_factory=Counter)
    """How often each of the party, having come in on their feet, was down at the end."""

    def add(self, other: "Outcomes") -> None:
        self.fights += other.fights
        self.wins += other.wins
        self.falls.update(other.falls)


@dataclass
class Hardness:
    alone: Outcomes = field(default_factory=Outcomes)
    after: Outcomes | None = None
    """Of the runs in which the party won every encounter before it; None for the first."""


@dataclass(frozen=True)
class Hurdle:
    key: str
    enemies: tuple[Entrant, ...]
    settings: Raw
    in_order: bool


@dataclass(frozen=True)
class Gauntlet:
    """The question, in a form that can be sent to another process."""

    system_id: str
    house_rules: Raw
    party: tuple[Entrant, ...]
    hurdles: tuple[Hurdle, ...]

    def work(self, chunks: Sequence[int]) -> Iterator[dict[str, Hardness]]:
        simulator = Simulator(load_system(self.system_id, self.house_rules))
        for chunk in chunks:
            roller = seeded_dice(0, chunk)
            yield combined(self._run(simulator, roller) for _ in range(_RUNS_A_CHUNK))

    def _run(self, simulator: Simulator, roller: Roller) -> dict[str, Hardness]:
        first, *later = self.hurdles
        outcomes, worn = _fight(simulator, self.party, first, roller)
        found = {first.key: Hardness(outcomes)}
        for hurdle in later:
            # Both get the same dice, so that they differ by the party's wounds rather than by luck.
            after, seed = Outcomes(), roller(1_000_000)
            if worn:
                after, worn = _fight(simulator, worn, hurdle, seeded_dice(seed))
            found[hurdle.key] = Hardness(_fight(simulator, self.party, hurdle, seeded_dice(seed))[0], after)
        return found


def gauntlet_of(mission: Session) -> Gauntlet | None:
    """The fights that are still to be won or lost; None if there are none, or nobody to fight them."""
    book, fight = mission.book, mission.fight
    system, party = book.system(fight.campaign, fight.system), party_now(mission)
    finished = {each.encounter for each in fights_in(book, fight) if each.result}
    hurdles = tuple(
        Hurdle(key, enemy_entrants(book, system, each, list(mission.state.names)), each.settings, each.in_order)
        for key, each in in_place(plan_of(book, fight).encounters).items()
        if each.enemies and key not in finished
    )
    if fight.result or not party or not hurdles:
        return None
    return Gauntlet(fight.system, book.get(Campaign, fight.campaign).house_rules, tuple(party), hurdles)


def combined(parts: Iterable[dict[str, Hardness]]) -> dict[str, Hardness]:
    whole: dict[str, Hardness] = {}
    for part in parts:
        for key, hardness in part.items():
            total = whole.setdefault(key, Hardness(after=hardness.after and Outcomes()))
            total.alone.add(hardness.alone)
            if total.after and hardness.after:
                total.after.add(hardness.after)
    return whole


def _fight(
    simulator: Simulator, party: Sequence[Entrant], hurdle: Hurdle, roller: Roller
) -> tuple[Outcomes, tuple[Entrant, ...]]:
    """How it went, and the party afterwards if it won."""
    system = simulator.system
    # Plain play attacks whoever is listed first, who would then always be the one to fall.
    shuffled = sorted(party, key=lambda _: roller(1_000_000))
    before = new_state(system, [*shuffled, *hurdle.enemies], hurdle.settings)
    state: State[Any] | None = before
    if not system.result(before):
        if hurdle.in_order and system.takes_turns:
            before = run_step(system, before, Action(INITIATIVE, targets=before.names), plain_choices).state
        state = finish(simulator.play_out(before, roller))
    result = system.result(state) if state else None
    if state is None or result is None:
        return Outcomes(1), ()
    fallen = Counter(each.name for each in party if before[each.name].standing and not state[each.name].standing)
    if result.winner != PARTY:
        return Outcomes(1, 0, fallen), ()
    return Outcomes(1, 1, fallen), tuple(replace(each, carried=carried_by(system, state[each.name])) for each in party)
