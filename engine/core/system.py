"""What a rule system provides. The core, the drivers and every screen know systems only through this."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeAlias, TypeVar

from msgspec.structs import fields, replace

from engine.core.data import Data, Raw, Sheet, carry_change, raw, read
from engine.core.entrants import Entrant
from engine.core.formula import Formula
from engine.core.guide import Guide
from engine.core.ledger import SideLedger
from engine.core.options import Action, Option, Param, Pick
from engine.core.requests import Check, Judge, Step, nothing
from engine.core.scene import S, Scene
from engine.core.state import Effect, F, Result, State
from engine.core.totals import RunningTotal
from engine.core.views import Badge, Fact, Section, SheetChange

R = TypeVar("R", bound=Data)
H = TypeVar("H", bound=Sheet)


class System(ABC, Generic[R, H, S, F]):
    """One system bound to one set of rule tables, so an instance may cache what follows from them."""

    id: str
    label: str
    rules_type: type[R]
    sheet_type: type[H]
    state_type: type[S]

    health: str = "HP"
    """What its hit points are called; empty if it has none, and a fighter is only in or out."""
    takes_turns: ClassVar[bool] = True
    """Whether the core runs initiative and the turn order. If not, override `due`."""
    by_verdict: ClassVar[bool] = False
    """Whether "hit" or "miss" can stand in for the totals, which holds where a total is never damage."""
    injures: ClassVar[bool] = False
    """Whether it has an `aftermath` of its own, besides what is spent of a running total's pool."""
    milestones: tuple[str, ...] = ()
    """The keys of the sheet, such as a rank, whose every change is written in the history."""
    most_fighters: ClassVar[int] = 100
    choice_keys: ClassVar[frozenset[str]] = frozenset()
    """The purposes of its choices besides `defend`, which a scenario's step may use as keys."""
    offer_ids: frozenset[str] = frozenset()
    """What a scenario may `accept`."""

    def __init__(self, rules: R, ledger: SideLedger | None = None) -> None:
        self.rules = rules
        self.ledger = ledger

    def check_rules(self) -> None:
        """Raise `Invalid`, naming the place, if the tables contradict themselves. House rules pass through here."""

    @abstractmethod
    def reference(self) -> list[Section]:
        """The rules in our own words, with every number taken from the tables."""

    # Sheets. Each of these must cope with ids that the rules do not know: keep them, and warn.

    def sheet(self, raw: Raw) -> H:
        return read(raw, self.sheet_type)

    def sheet_fields(self) -> tuple[Param, ...]:
        """Every field of the sheet, for spreadsheets, comparisons and quick NPCs."""
        return ()

    def sheet_warnings(self, sheet: H) -> list[str]:
        """The creation rules that the sheet breaks. It still saves, fights and prints."""
        return []

    def guide(self) -> Guide[H]:
        """Starter builds, what there is to choose, and the rolls that the sheet gives."""
        return Guide(self.sheet_fields())

    def sheet_sections(self, sheet: H) -> list[Section]:
        """The printed sheet, with its derived numbers."""
        return []

    def roster_facts(self, sheet: H) -> Mapping[str, Fact]:
        """Cells for the roster, by the column ids in the registry."""
        return {}

    def running_totals(self) -> tuple[RunningTotal, ...]:
        """The sheet's numbers that build up over a campaign: points, injuries."""
        return ()

    def take_back(self, sheet: Raw, before: Raw, after: Raw) -> Raw:
        """`sheet` without an earlier change. Numbers go back by their difference; else `MovedOn` if it has changed."""
        now, old, new = given = [raw(self.sheet(each)) for each in (sheet, before, after)]
        numbers = [key for key in now if all(type(each.get(key)) is int for each in (now, old, new))]
        for total in (*(RunningTotal(key, key, least=-(10**9)) for key in numbers), *self.running_totals()):
            value, was, became = (total.on(each) for each in given)
            if value is not None and was is not None and became is not None and was != became:
                now, new = total.put(now, value), total.put(new, value)
                old = total.put(old, total.bounded(value + was - became))
        return dict(carry_change(now, new, old))

    def round_seconds(self) -> int | None:
        """How far a round moves the campaign's clock, if its rules say."""
        return None

    def pass_time(self, sheet: H, since: int, until: int, *, in_rounds: bool) -> SheetChange | None:
        """What the campaign's clock does between two readings in seconds; None if nothing."""
        return None

    # Setting a fight up.

    def fight_params(self) -> tuple[Param, ...]:
        """The fight's settings; a scenario's `options`."""
        return ()

    def start_params(self, sheet: H) -> tuple[Param, ...]:
        """What is chosen for one fighter as a fight begins."""
        return ()

    def stand_in_params(self, own: H) -> tuple[Param, ...]:
        """What a player with the sheet `own` may know of an opponent who does not use Duelbook."""
        return ()

    def stand_in(self, name: str, known: Raw) -> Entrant:
        """That opponent, able to do whatever they may turn out to know."""
        return Entrant(name)

    def split_keys(self, keys: Raw) -> tuple[Raw, Raw]:
        """A scenario fighter's keys as a sheet and start values. Raise `Invalid` for an unknown id."""
        on_sheet = {field.encode_name for field in fields(self.sheet_type)}
        return {k: v for k, v in keys.items() if k in on_sheet}, {k: v for k, v in keys.items() if k not in on_sheet}

    def take_sides(self, entrants: Sequence[Entrant]) -> tuple[Entrant, ...]:
        """Any line-up, put into the sides that these rules allow."""
        return tuple(entrants)

    def one_of_many(self, entrant: Entrant) -> Entrant:
        """An enemy of whom the DM gave only a name and a number: `5 Guard`."""
        return entrant

    def dice_ranges(self) -> set[range]:
        """What the rules may roll besides dice that start at 1, so that chat keeps such a roll until it is due."""
        return set()

    def power_params(self) -> tuple[Param, ...]:
        """The few fields of a power made up for one fighter, `POWER_NAME` first; none if the rules have no powers."""
        return ()

    def with_power(self, fighter: F, values: Raw) -> F:
        """The fighter, with that power on their menu in place of any own one of the same name."""
        return fighter

    @abstractmethod
    def enlist(self, entrant: Entrant, sheet: H, start: Raw) -> F:
        """The fighter at full strength. The core then applies `hp`, carried HP and pools, and the roster link."""

    def setup(self, fighters: tuple[F, ...], settings: Raw) -> S:
        return self.state_type(fighters=fighters)

    def carry(self, fighter: F) -> Raw:
        """What lasts to the mission's next fight besides HP and pools; it comes back as `Entrant.carried`."""
        return {}

    def aftermath(self, entered: Raw, fighter: F, sheet: Raw) -> SheetChange | None:
        """What the fight did to the character, whose sheet was `entered` then and is `sheet` now."""
        after, lines = sheet, []
        for total in self.running_totals():
            pool = next((pool for pool in fighter.pools if pool.id == total.pool), None)
            then, now = total.on(entered), total.on(sheet)
            if pool and then is not None and now is not None and pool.value != then:
                after = total.put(after, total.bounded(now + pool.value - then))
                lines.append(f"{total.label} {now} → {total.on(after)}")
        return SheetChange(self.id, after, "spending", ". ".join(lines)) if lines else None

    # Playing.

    @abstractmethod
    def options(self, state: S, actor: str) -> list[Option]:
        """The actor's menu, the usual action first; for the actor "", the actions that belong to nobody."""

    def option(self, state: S, actor: str, do: str) -> Option | None:
        """One entry of the menu. Override it where building the whole menu at every step would be slow."""
        return next((option for option in self.options(state, actor) if option.id == do), None)

    @abstractmethod
    def perform(self, scene: Scene[S, F], action: Action) -> Step[None]:
        """Play an action that the core has checked against its option and logged. It may be forced."""

    @abstractmethod
    def plain_action(self, state: S) -> Action:
        """What whoever is due does under plain play: attack, or else reload, close in or end the turn."""

    def shorthand(self, state: S, action: Action) -> Iterable[Action]:
        """The actions that one step of a scenario stands for, such as a change of stance and an attack."""
        return (action,)

    def due(self, state: S) -> tuple[str, ...]:
        """Who may act now."""
        return (state.turns.current,) if state.turns.current else ()

    def result(self, state: S) -> Result | None:
        if state.called:
            return state.called
        sides = {fighter.side for fighter in state.fighters if fighter.standing}
        return Result(next(iter(sides), None)) if len(sides) < 2 else None

    def fixed_order(self, state: S) -> tuple[str, ...]:
        """The order of turns, where the rules set it without a roll."""
        return ()

    def initiative(self, fighter: F) -> tuple[Check, int]:
        """The roll, and a number whose higher value wins a tie before it is rolled again."""
        return Check(fighter.name, "initiative", tallied=False), 0

    def begin_turn(self, scene: Scene[S, F], name: str) -> Step[bool]:
        """Runs after the effects that last until this turn have ended. False if the turn is lost."""
        return nothing(True)

    def end_turn(self, scene: Scene[S, F], name: str) -> Step[None]:
        return nothing(None)

    def end_round(self, scene: Scene[S, F]) -> Step[None]:
        return nothing(None)

    def overridden(self, scene: Scene[S, F], before: S) -> None:
        """The DM or the side ledger has just changed the state, perhaps who is in it: mend what depends on that."""

    def conditions(self, state: S) -> tuple[Effect, ...]:
        """The system's named effects that the DM may put on anyone."""
        return ()

    def lay_condition(self, scene: Scene[S, F], name: str, effect: Effect) -> None:
        """One of `conditions`, from the DM. It replaces one of its kind, unless the system lets them add up."""
        scene.add_effect(name, effect)

    def check_stats(self) -> tuple[Pick, ...]:
        """The stats and skills on which the DM may call a check, which each then makes with their own."""
        return ()

    def stat_check(self, state: S, name: str, stat: str, difficulty: int) -> tuple[Formula, Judge | None]:
        """That fighter's dice for one of `check_stats`, and what judges them, if anything. 0 is no difficulty."""
        raise NotImplementedError

    # Working out odds.

    def is_worth_trying(self, state: S, action: Action) -> bool:
        """False for a legal action that best play need not weigh: another is as good, or it is the DM's to grant."""
        return True

    def essence(self, state: S) -> S:
        """The state without what cannot bear on how the fight ends, so that more positions count as one."""
        return without_ledgers(state)

    # Showing.

    def subtitle(self, state: S, fighter: F) -> str:
        """Under the name on a fighter's card: rank, stance, weapon."""
        return ""

    def badges(self, state: S, fighter: F) -> list[Badge]:
        """Conditions on the card that are not effects."""
        return []

    def phase(self, state: S) -> str:
        """Beside the round number: `Player turn, intensity 2`."""
        return ""

    def report(self, state: S) -> dict[str, dict[str, Any]]:
        """A step of `duelbook run --json`, less `totals`."""
        return {
            "hp": {fighter.name: fighter.hp for fighter in state.fighters},
            "fp": {fighter.name: fighter.pool("fp") for fighter in state.fighters},
        }


def without_ledgers(state: S) -> S:
    """For play that spends no mana, whose recharging would only multiply the states."""
    if not any(fighter.ledger for fighter in state.fighters):
        return state
    return replace(state, fighters=tuple(replace(fighter, ledger="") for fighter in state.fighters))


AnySystem: TypeAlias = System[Any, Any, Any, Any]


class SystemScene(Scene[Any, Any]):
    """A scene as the core plays it, which also knows whose rules apply."""

    def __init__(self, system: AnySystem, state: State[Any]) -> None:
        super().__init__(state)
        self.system = system
        self.health = system.health
