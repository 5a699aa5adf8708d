"""Mana on its own: no turns and no end. Scenarios and the sheet's tab both play through it."""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec.structs import replace

from engine.core.data import MovedOn, Raw, raw
from engine.core.entrants import Entrant
from engine.core.errors import Illegal, Invalid
from engine.core.options import Action, Option, Param
from engine.core.requests import Step
from engine.core.scene import Scene
from engine.core.state import Fighter, Result, State
from engine.core.system import System
from engine.core.totals import RunningTotal
from engine.core.views import Badge, Fact, Section, SheetChange
from engine.mana import describe, menu, pool
from engine.mana.account import Account, sheet_of
from engine.mana.actions import ACTIONS
from engine.mana.changes import carry_over, tick_terms, time_summary
from engine.mana.guide import ManaGuide
from engine.mana.recharge import after_rounds, after_seconds
from engine.mana.reference import reference
from engine.mana.resisting import RESIST, RESISTER
from engine.mana.rules import ManaRules, check
from engine.mana.sheet import POINTS, ManaSheet
from engine.mana.sides import GREY_ROLL, WILLPOWER_CHECK


class ManaState(State[Fighter], frozen=True, kw_only=True):
    """Each fighter's sheet is their `ledger`."""


class Mana(System[ManaRules, ManaSheet, ManaState, Fighter]):
    id = "mana"
    label = "Mana"
    rules_type = ManaRules
    sheet_type = ManaSheet
    state_type = ManaState
    takes_turns = False
    milestones = ("rank",)
    offer_ids = frozenset({GREY_ROLL, WILLPOWER_CHECK, RESIST})
    choice_keys = frozenset({RESISTER})

    def check_rules(self) -> None:
        check(self.rules)

    def reference(self) -> list[Section]:
        return reference(self.rules)

    def sheet_fields(self) -> tuple[Param, ...]:
        return describe.fields(self.rules)

    def running_totals(self) -> tuple[RunningTotal, ...]:
        aliases = {"dsp": ("Dark Side Points",), "lsp": ("Light Side Points",), "character-points": ("CP",)}
        return (
            *(RunningTotal(key, label, aliases=aliases[key]) for key, label in POINTS.items()),
            RunningTotal("mana", "Base mana", awarded=False),
            RunningTotal("spent", "Mana spent", most=10**18, awarded=False, exact=True),
        )

    def guide(self) -> ManaGuide:
        return ManaGuide(self.sheet_fields(), self.rules)

    def sheet_warnings(self, sheet: ManaSheet) -> list[str]:
        return describe.warnings(self.rules, sheet)

    def sheet_sections(self, sheet: ManaSheet) -> list[Section]:
        return describe.sections(self.rules, sheet)

    def roster_facts(self, sheet: ManaSheet) -> Mapping[str, Fact]:
        return describe.facts(self.rules, sheet)

    def take_back(self, sheet: Raw, before: Raw, after: Raw) -> Raw:
        now, old, new = self.sheet(sheet), self.sheet(before), self.sheet(after)
        if old.rank != new.rank != now.rank:
            raise MovedOn
        return dict(raw(carry_over(self.rules, now, new, old)))

    def round_seconds(self) -> int:
        return self.rules.recharge.round_seconds

    def pass_time(self, sheet: ManaSheet, since: int, until: int, *, in_rounds: bool) -> SheetChange | None:
        length = self.rules.recharge.round_seconds
        if in_rounds:
            after = after_rounds(self.rules, sheet, until // length - since // length)
        else:
            after = after_seconds(self.rules, sheet, until - since)
        if after == sheet:
            return None
        text = f"{time_summary(self.rules, sheet, after)} ({tick_terms(self.rules, sheet)})"
        return SheetChange(self.id, raw(after), "recharge", text)

    def split_keys(self, keys: Raw) -> tuple[Raw, Raw]:
        sheet, start = super().split_keys(keys)
        for fault in describe.faults(self.rules, self.sheet(sheet)):
            raise Invalid(fault)
        return sheet, start

    def enlist(self, entrant: Entrant, sheet: ManaSheet, start: Raw) -> Fighter:
        return Fighter(name=entrant.name, side=entrant.side, hp=1, max_hp=1, ledger=sheet)

    def sheet_options(self, sheet: ManaSheet) -> list[Option]:
        return [*menu.play_options(self.rules, sheet), *menu.career_options(self.rules, sheet)]

    def options(self, state: ManaState, actor: str) -> list[Option]:
        return self.sheet_options(sheet_of(state[actor])) if actor else menu.time_options(self.rules)

    def shorthand(self, state: ManaState, action: Action) -> Iterable[Action]:
        """A difficulty may be a band's name; a sheet that lists no powers may use one that has no row."""
        params = dict(action.params)
        if isinstance(params.get("difficulty"), str):
            params["difficulty"] = self.rules.difficulty(params["difficulty"])
        unlisted = action.do == "use" and action.actor and not sheet_of(state[action.actor]).powers
        if unlisted and isinstance(params.get("power"), str) and params["power"] not in self.rules.powers:
            params["name"] = params.pop("power")
        return (replace(action, params=params),)

    def perform(self, scene: Scene[ManaState, Fighter], action: Action) -> Step[None]:
        if action.actor:
            yield from ACTIONS[action.do](Account(self.rules, scene, action.actor), action)
        else:
            self._pass(scene, action)

    def _pass(self, scene: Scene[ManaState, Fighter], action: Action) -> None:
        count, trance = action.params["count"], action.params.get("with", "")
        accounts = [Account(self.rules, scene, name) for name in scene.state.names]
        entranced = [account for account in accounts if trance and (action.forced or account.sheet.may_use(trance))]
        if trance and not entranced:
            raise Illegal(f"nobody has {self.rules.power(trance).label} among their powers")
        for account in accounts:
            before = account.sheet
            sheet = replace(before, trance=trance) if account in entranced else before
            if action.do == "rounds":
                sheet = after_rounds(self.rules, sheet, count)
            else:
                sheet = after_seconds(self.rules, sheet, count * 60)
            account.put(replace(sheet, trance=before.trance))
            if account.sheet != before:
                text = f"{account.name}: {time_summary(self.rules, before, account.sheet)}"
                account.log_mana(text, before, "time passing", "")

    def plain_action(self, state: ManaState) -> Action:
        return Action("rounds")

    def due(self, state: ManaState) -> tuple[str, ...]:
        return state.names

    def result(self, state: ManaState) -> Result | None:
        return None

    def badges(self, state: ManaState, fighter: Fighter) -> list[Badge]:
        return describe.badges(self.rules, sheet_of(fighter))

    def report(self, state: ManaState) -> dict[str, dict[str, Any]]:
        sheets = {fighter.name: sheet_of(fighter) for fighter in state.fighters}
        return {
            "mana": {name: pool.whole(self.rules, sheet) for name, sheet in sheets.items()},
            "max-mana": {name: pool.maximum(self.rules, sheet) for name, sheet in sheets.items()},
            "alignment": {name: sheet.alignment for name, sheet in sheets.items()},
            "dsp": {name: sheet.dsp for name, sheet in sheets.items()},
            "lsp": {name: sheet.lsp for name, sheet in sheets.items()},
            "upgrade-cost": {name: pool.upgrade_cost(self.rules, sheet) for name, sheet in sheets.items()},
        }
