"""Force Lock as the core sees it."""

from collections.abc import Iterable, Mapping
from itertools import combinations
from typing import Any

from engine.core.data import Raw
from engine.core.entrants import Entrant
from engine.core.errors import Illegal, unknown
from engine.core.ledger import SideLedger
from engine.core.options import Action, Option, Param, Pick
from engine.core.powers import first_usable
from engine.core.requests import Step, nothing
from engine.core.state import Effect
from engine.core.system import System
from engine.core.totals import RunningTotal
from engine.core.views import Badge, Fact, Section, SheetChange
from engine.force_lock.actions import play_action, spelt_out
from engine.force_lock.casting import cooldown_effect, count_turn, drop_broken_holds, suppressors
from engine.force_lock.guide import ForceLockGuide
from engine.force_lock.menu import Menu, range_option
from engine.force_lock.moves import ATTACK, CAST, MOVE, PASS, RETURN_POWER
from engine.force_lock.own_powers import power_params, rules_in, with_power
from engine.force_lock.pages import articles, printed_sections
from engine.force_lock.rules import MOST_HP, ForceLockRules, check_tables
from engine.force_lock.sheet import SYSTEM_ID, ForceLockSheet, after_fight, after_treatment, injury_of, maximum_hp
from engine.force_lock.state import CUT_OFF, ForceLockFighter, ForceLockScene, ForceLockState, pair
from engine.force_lock.wording import power_text, short_name, turns_text


class ForceLock(System[ForceLockRules, ForceLockSheet, ForceLockState, ForceLockFighter]):
    id = SYSTEM_ID
    label = "Force Lock"
    rules_type = ForceLockRules
    sheet_type = ForceLockSheet
    state_type = ForceLockState
    injures = True
    choice_keys = frozenset({RETURN_POWER})

    def __init__(self, rules: ForceLockRules, ledger: SideLedger | None = None) -> None:
        super().__init__(rules.as_read(), ledger)

    def check_rules(self) -> None:
        check_tables(self.rules)

    def reference(self) -> list[Section]:
        return articles(self.rules)

    def sheet_fields(self) -> tuple[Param, ...]:
        rules = self.rules
        powers = tuple(
            Pick(id_, power.label, text=power_text(rules, power), aliases=power.aliases)
            for id_, power in rules.powers.items()
        )
        treatments = tuple(Pick(id_, each.label) for id_, each in rules.treatments.items())
        return (
            Param("powers", "Powers", "many", powers),
            Param("injury", "Injuries", "number", default=0, most=MOST_HP, aliases=("Injury", "HP lost")),
            Param("treatment", "Treatment", picks=treatments),
            Param("full-hp", "Full HP", "number", least=1, most=MOST_HP, text=f"In place of {rules.hp}."),
        )

    def running_totals(self) -> tuple[RunningTotal, ...]:
        return (RunningTotal("injury", "Injuries", awarded=False),)

    def guide(self) -> ForceLockGuide:
        return ForceLockGuide(self.sheet_fields(), self.rules)

    def sheet_warnings(self, sheet: ForceLockSheet) -> list[str]:
        warnings = [f"These rules have no power '{id_}'." for id_ in sheet.powers if id_ not in self.rules.powers]
        if sheet.treatment and sheet.treatment not in self.rules.treatments:
            warnings.append(f"These rules have no treatment '{sheet.treatment}', so it heals nothing.")
        if not maximum_hp(self.rules, sheet):
            warnings.append("Injuries leave them 0 HP in Force Lock, so they cannot start a fight there until treated.")
        return warnings

    def sheet_sections(self, sheet: ForceLockSheet) -> list[Section]:
        return printed_sections(self.rules, sheet)

    def roster_facts(self, sheet: ForceLockSheet) -> Mapping[str, Fact]:
        injury = injury_of(self.rules, sheet)
        if not injury:
            return {"injuries": Fact("")}
        healing = ", healing" if sheet.treatment in self.rules.treatments else ""
        return {"injuries": Fact(f"−{injury} HP{healing}", injury, ("injured",))}

    def pass_time(self, sheet: ForceLockSheet, since: int, until: int, *, in_rounds: bool) -> SheetChange | None:
        return after_treatment(self.rules, sheet, since, until)

    def fight_params(self) -> tuple[Param, ...]:
        return (Param("apart", "Start out of range", "flag", default=False),)

    def split_keys(self, keys: Raw) -> tuple[Raw, Raw]:
        on_sheet, start = super().split_keys(keys)
        sheet = self.sheet(on_sheet)
        for id_ in (id_ for id_ in sheet.powers if id_ not in self.rules.powers):
            raise unknown("power", id_, self.rules.powers)
        if sheet.treatment and sheet.treatment not in self.rules.treatments:
            raise unknown("treatment", sheet.treatment, self.rules.treatments)
        return on_sheet, start

    def enlist(self, entrant: Entrant, sheet: ForceLockSheet, start: Raw) -> ForceLockFighter:
        hp = maximum_hp(self.rules, sheet)
        # Someone who fell on a mission still goes along with the party.
        if not hp and entrant.hp is None and not entrant.carried:
            raise Illegal("injuries have left a maximum of 0 HP. Treat them first, or set their HP for this fight")
        return ForceLockFighter(
            name=entrant.name,
            side=entrant.side,
            hp=hp,
            max_hp=hp,
            powers=tuple(id_ for id_ in dict.fromkeys(sheet.powers) if id_ in self.rules.powers),
            injury=injury_of(self.rules, sheet) if entrant.hp is None else 0,
        )

    def setup(self, fighters: tuple[ForceLockFighter, ...], settings: Raw) -> ForceLockState:
        foes = (pair(one.name, other.name) for one, other in combinations(fighters, 2) if one.side != other.side)
        return ForceLockState(fighters=fighters, apart=tuple(sorted(foes)) if settings["apart"] else ())

    def power_params(self) -> tuple[Param, ...]:
        return power_params(self.rules)

    def with_power(self, fighter: ForceLockFighter, values: Raw) -> ForceLockFighter:
        return with_power(fighter, values)

    def carry(self, fighter: ForceLockFighter) -> Raw:
        return {"max-hp": fighter.max_hp}

    def aftermath(self, entered: Raw, fighter: ForceLockFighter, sheet: Raw) -> SheetChange | None:
        return after_fight(self.rules, self.sheet(entered), fighter.hp, self.sheet(sheet))

    def options(self, state: ForceLockState, actor: str) -> list[Option]:
        return Menu(rules_in(self.rules, state), state, actor).all() if actor else [range_option(state)]

    def option(self, state: ForceLockState, actor: str, do: str) -> Option | None:
        return Menu(rules_in(self.rules, state), state, actor).one(do) if actor else super().option(state, actor, do)

    def perform(self, scene: ForceLockScene, action: Action) -> Step[None]:
        yield from play_action(rules_in(self.rules, scene.state), scene, action)

    def plain_action(self, state: ForceLockState) -> Action:
        actor = state.turns.current
        own = (self.option(state, actor, f"{CAST}-{power_id}") for power_id, _ in state[actor].own_powers)
        if action := first_usable(own, actor):
            return action
        if near := state.near(actor):
            return Action(ATTACK, actor, near[:1])
        return Action(MOVE, actor, far[:1]) if (far := state.far(actor)) else Action(PASS, actor)

    def shorthand(self, state: ForceLockState, action: Action) -> Iterable[Action]:
        return (spelt_out(rules_in(self.rules, state), state, action),)

    def begin_turn(self, scene: ForceLockScene, name: str) -> Step[bool]:
        # Their last turn never ended if they fell or went away in the middle of it.
        if scene[name].cast_this_turn:
            scene.update(name, cast_this_turn=False)
        return nothing(True)

    def end_turn(self, scene: ForceLockScene, name: str) -> Step[None]:
        count_turn(rules_in(self.rules, scene.state), scene, name)
        return nothing(None)

    def overridden(self, scene: ForceLockScene, before: ForceLockState) -> None:
        names = set(scene.state.names)
        scene.set(apart=tuple(each for each in scene.state.apart if names.issuperset(each)))
        drop_broken_holds(rules_in(self.rules, scene.state), scene)

    def conditions(self, state: ForceLockState) -> tuple[Effect, ...]:
        return (cooldown_effect(self.rules.cooldown), CUT_OFF) if self.rules.cooldown else (CUT_OFF,)

    def subtitle(self, state: ForceLockState, fighter: ForceLockFighter) -> str:
        return ", ".join(short_name(rules_in(self.rules, state).powers[id_]) for id_ in fighter.powers) or "No powers"

    def badges(self, state: ForceLockState, fighter: ForceLockFighter) -> list[Badge]:
        badges = []
        if held := fighter.held:
            limit = "without limit" if held.left is None else f"for up to {turns_text(held.left)} more"
            label = f"{short_name(rules_in(self.rules, state).powers[held.power])} held on {held.target}"
            badges.append(Badge(label, f"{limit}; ends when it is defended, or on any other action"))
        for holder in suppressors(rules_in(self.rules, state), state, fighter.name):
            badges.append(Badge(f"Suppressed by {holder.name}", "no powers until it is defended or let go", True))
        if fighter.injury:
            badges.append(Badge(f"Injured −{fighter.injury}", "off their maximum HP until treated", True))
        return badges

    def report(self, state: ForceLockState) -> dict[str, dict[str, Any]]:
        return {
            **super().report(state),
            "cooldown": {fighter.name: fighter.cooldown for fighter in state.fighters},
            "held": {fighter.name: fighter.held.power for fighter in state.fighters if fighter.held},
            "out-of-range": {name: [o for o in state.names if not state.in_range(name, o)] for name in state.names},
        }
