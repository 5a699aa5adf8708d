"""Scenario files: a whole fight in TOML, played through the same engine as the window."""

from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import fields, replace

from engine import registry
from engine.core.answers import Answer, Picked, Thrown
from engine.core.data import Data, Raw, read
from engine.core.entrants import Entrant
from engine.core.errors import DuelbookError, Invalid, unknown
from engine.core.events import Event
from engine.core.options import Action
from engine.core.requests import DEFEND, Check, Choice
from engine.core.runner import Slot, run_step
from engine.core.setup import new_state
from engine.core.state import State
from engine.core.steps import INITIATIVE
from engine.core.system import AnySystem
from engine.registry import catalogue_of
from exchange.system_files import LARGEST_SYSTEM, is_system_path, read_system
from exchange.text_files import MEGABYTE, read_text
from exchange.toml_files import read_toml
from resources.loader import load_system

LARGEST_SCENARIO = 5 * MEGABYTE
_CHECKER_KEYS = ("expect", "refused")
T = TypeVar("T", bound=Struct)


class _File(Data, frozen=True):
    system: str
    order: tuple[str, ...] = ()
    options: dict[str, Any] = {}
    rules: dict[str, dict[str, Any]] = {}
    fighter: tuple[dict[str, Any], ...] = ()
    step: tuple[dict[str, Any], ...] = ()


class _FighterKeys(Data, frozen=True):
    name: str
    side: str = ""
    hp: int | None = None
    npc: bool = False
    ledger: dict[str, Any] | None = None


class _StepKeys(Data, frozen=True):
    do: str
    actor: str = ""
    target: str | None = None
    targets: tuple[str, ...] = ()
    dice: dict[str, tuple[int, ...]] = {}
    accept: tuple[str, ...] = ()
    forced: bool = False


@dataclass
class StepResult:
    state: State[Any]
    events: list[Event]
    actions: list[tuple[State[Any], Action, list[Event]]] = field(default_factory=list)
    """Each with the state before it, and its own events."""


@dataclass
class ScenarioRun:
    system: AnySystem
    state: State[Any]
    """Where the steps end."""
    fights: bool
    opening: list[Event] = field(default_factory=list)
    steps: list[StepResult] = field(default_factory=list)

    def report(self) -> dict[str, Any]:
        """The JSON of `duelbook run --json`."""
        result = self.system.result(self.state) if self.state.started else None
        return {
            "steps": [{**self.system.report(step.state), "totals": _totals(step.events)} for step in self.steps],
            "over": result is not None,
            "winner": result.winner if result else None,
        }


def run_file(path: Path) -> ScenarioRun:
    with place(str(path)):
        return run_text(read_text(path, LARGEST_SCENARIO), path.parent)


def run_text(text: str, folder: Path = Path()) -> ScenarioRun:
    return run_scenario(read_toml(text), folder)


def run_scenario(raw: Raw, folder: Path = Path()) -> ScenarioRun:
    """`folder` is where the path of a system file starts from."""
    file = read({key: value for key, value in raw.items() if key not in _CHECKER_KEYS}, _File)
    if file.system not in catalogue_of(file.rules) and is_system_path(file.system):
        with place(file.system):
            own = read_system(read_text(folder / file.system, LARGEST_SYSTEM))
        file = replace(file, system=own["id"], rules={**file.rules, own["id"]: own})
    catalogue = catalogue_of(file.rules)
    for system_id in file.rules.keys() - catalogue.keys():
        raise unknown("system in `rules`:", system_id, catalogue)
    system = load_system(file.system, file.rules, with_ledger=any("ledger" in keys for keys in file.fighter))
    entrants = []
    for number, keys in enumerate(file.fighter, 1):
        with place(f"fighter {number}"):
            entrants.append(_entrant(system, keys))
    outcome = ScenarioRun(system, new_state(system, entrants, file.options), catalogue[system.id].fights)
    if outcome.fights and len(outcome.state.sides) < 2:
        raise Invalid("a fight needs at least two sides")
    with place("order"):
        _check_names(file.order, outcome.state)
        if file.order or not system.takes_turns:
            opening = Action(INITIATIVE, targets=file.order if system.takes_turns else ())
            played = run_step(system, outcome.state, opening, _Script(system, _StepKeys(INITIATIVE), {}))
            outcome.state, outcome.opening = played.state, played.events
    for number, keys in enumerate(file.step, 1):
        with place(f"step {number}"):
            outcome.steps.append(_play(system, outcome.state, keys))
        outcome.state = outcome.steps[-1].state
    return outcome


@contextmanager
def place(where: str) -> Iterator[None]:
    """Prefix any error for the user with where it arose."""
    try:
        yield
    except DuelbookError as error:
        raise type(error)(f"{where}: {error}") from None


def _split(keys: Raw, common: type[T]) -> tuple[T, dict[str, Any]]:
    """The keys that all systems share, typed, and the system's own."""
    names = {each.encode_name for each in fields(common)}
    own = {key: value for key, value in keys.items() if key not in names and key not in _CHECKER_KEYS}
    return read({key: value for key, value in keys.items() if key in names}, common), own


def _entrant(system: AnySystem, keys: Raw) -> Entrant:
    common, own = _split(keys, _FighterKeys)
    sheet, start = system.split_keys(own)
    sheets = {system.id: sheet} | ({} if common.ledger is None else {registry.LEDGER: common.ledger})
    return Entrant(common.name, common.side, sheets, start, common.hp, npc=common.npc)


def _check_names(names: Any, state: State[Any]) -> None:
    for name in names:
        if name not in state.names:
            raise unknown("fighter", name, state.names)


def _play(system: AnySystem, state: State[Any], keys: Raw) -> StepResult:
    step, own = _split(keys, _StepKeys)
    if step.target is not None and step.targets:
        raise Invalid("give `target` or `targets`, not both")
    targets = step.targets if step.target is None else (step.target,)
    choices = {key: own.pop(key) for key in own.keys() & {DEFEND, *system.choice_keys}}
    script = _Script(system, step, choices)
    _check_names([*filter(None, [step.actor]), *targets, *step.dice, *script.choosers], state)
    result = StepResult(state, [])

    def run(action: Action) -> None:
        played = run_step(system, result.state, action, script)
        result.actions.append((result.state, action, played.events))
        result.state = played.state
        result.events += played.events

    if not state.started and step.do != INITIATIVE:
        run(Action(INITIATIVE))
    for action in system.shorthand(result.state, Action(step.do, step.actor, targets, own, step.forced)):
        run(action)
    script.check_used_up()
    return result


class _Script:
    """Answers one step from what the file says."""

    def __init__(self, system: AnySystem, step: _StepKeys, choices: Raw) -> None:
        offers = system.offer_ids | (system.ledger.offer_ids if system.ledger else frozenset())
        for word in set(step.accept) - offers:
            raise unknown("offer", word, offers)
        self._accept = step.accept
        self._dice = {name: deque(faces) for name, faces in step.dice.items()}
        self._choices: dict[tuple[str, str], deque[str]] = {}
        for purpose, given in choices.items():
            table = given if isinstance(given, Mapping) else {"": given}
            for who, ids in read(table, dict[str, str | list[str]], purpose).items():
                self._choices[purpose, who] = deque([ids] if isinstance(ids, str) else ids)
        self.choosers = {who for _, who in self._choices if who}

    def __call__(self, slot: Slot) -> Answer:
        return self._throw(slot.ask) if isinstance(slot.ask, Check) else self._pick(slot, slot.ask)

    def check_used_up(self) -> None:
        for name, faces in self._dice.items():
            if faces:
                raise Invalid(f"too many dice for {name}: {', '.join(map(str, faces))} left over")

    def _throw(self, check: Check) -> Thrown:
        faces = self._dice.get(check.who, deque())
        if len(faces) < check.faces_needed:
            raise Invalid(f"too few dice for {check.who}, whose {check.purpose} is {check.instruction()}")
        return Thrown(tuple(faces.popleft() for _ in range(check.faces_needed)), source="script")

    def _pick(self, slot: Slot, choice: Choice) -> Picked:
        if given := self._choices.get((choice.purpose, choice.who)) or self._choices.get((choice.purpose, "")):
            # The last one stands for all the rest.
            return Picked(given.popleft() if len(given) > 1 else given[0])
        open_ids = {pick.id for pick in slot.picks if not pick.barred} if choice.kind == "offer" else set()
        return Picked(next((word for word in self._accept if word in open_ids), choice.default))


def _totals(events: list[Event]) -> dict[str, list[int]]:
    totals: dict[str, list[int]] = {}
    for event in events:
        if event.roll and event.roll.tallied:
            totals.setdefault(event.who, []).append(event.roll.total)
    return totals
