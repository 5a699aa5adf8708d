"""A guild's own system, behind the same interface as every built-in one."""

from collections.abc import Mapping
from typing import Any, cast

from msgspec.structs import replace

from engine.core.data import Raw, read
from engine.core.entrants import Entrant
from engine.core.errors import Invalid, unknown
from engine.core.formula import Formula, Number, Throw
from engine.core.guide import Guide
from engine.core.ledger import SideLedger
from engine.core.options import Action, Option, Param, Pick
from engine.core.requests import Check, Judge, Step
from engine.core.state import Effect, Result
from engine.core.system import System, SystemScene
from engine.core.totals import RunningTotal
from engine.core.turns import finish_turn, give_turn, roll_initiative, set_turns
from engine.core.views import Badge, Fact, Section
from engine.core.words import counted
from engine.custom import menus, order, own_powers, printed, sheets, upkeep
from engine.custom.changes import status_effect
from engine.custom.consequences import CHOOSE
from engine.custom.definition import Definition
from engine.custom.flaws import flaws
from engine.custom.guide import OwnGuide, checkable, stat_check
from engine.custom.own_powers import book_in
from engine.custom.plays import WHOM, play_action, stage_for
from engine.custom.readiness import has_action, is_own_turn
from engine.custom.reading import definition_of
from engine.custom.reference import reference
from engine.custom.rulebook import Rulebook
from engine.custom.stage import Doing
from engine.custom.state import OwnFighter, OwnScene, OwnSheet, OwnState, with_count
from engine.custom.viewpoint import picked_in
from engine.custom.vocabulary import AMOUNT, spots

MOST_FLAWS_TOLD = 5
_MOST_IDLE_ROUNDS = 30
"""After so many rounds in one step, whoever is due is asked to act, whatever would take their turn away."""


def own_system(tables: Raw, ledger: SideLedger | None = None) -> "OwnSystem":
    """Raises `Invalid`, with a line for each flaw."""
    system = OwnSystem(definition_of(tables), ledger)
    if found := flaws(system.book):
        raise Invalid("\n".join(flaw.text(tables) for flaw in found[:MOST_FLAWS_TOLD]))
    return system


def _stands_in_for(book: Rulebook, ledger: SideLedger) -> bool:
    """One id cannot name two gauges or two actions, so the guild's own take the ledger's place."""
    return ledger.id in book.pools or any(map(ledger.claims, book.actions))


class OwnSystem(System[Definition, OwnSheet, OwnState, OwnFighter]):
    rules_type = Definition
    sheet_type = OwnSheet
    state_type = OwnState
    choice_keys = frozenset({CHOOSE, WHOM})

    def __init__(self, rules: Definition, ledger: SideLedger | None = None) -> None:
        self.book = Rulebook(rules)
        super().__init__(rules, None if ledger and _stands_in_for(self.book, ledger) else ledger)
        self.id, self.label, self.offer_ids = rules.id, rules.name, frozenset(rules.actions)
        self.health = rules.health.label if self.book.has_health else ""

    def reference(self) -> list[Section]:
        return reference(self.book)

    def sheet_fields(self) -> tuple[Param, ...]:
        return sheets.sheet_fields(self.book)

    def sheet_warnings(self, sheet: OwnSheet) -> list[str]:
        return list(sheets.sheet_warnings(sheets.sheet_view(self.book, sheet)))

    def sheet_sections(self, sheet: OwnSheet) -> list[Section]:
        return printed.sheet_sections(sheets.sheet_view(self.book, sheet))

    def roster_facts(self, sheet: OwnSheet) -> Mapping[str, Fact]:
        return printed.roster_facts(sheets.sheet_view(self.book, sheet))

    def running_totals(self) -> tuple[RunningTotal, ...]:
        return tuple(
            RunningTotal(sheets.field_id(key), part.label, int(part.default or 0), least=part.least)
            for key, part in self.book.sheet.items()
            if part.kind == "number" and part.awarded
        )

    def guide(self) -> Guide[OwnSheet]:
        return OwnGuide(self.book)

    def fight_params(self) -> tuple[Param, ...]:
        return tuple(
            Param(key, each.label, "flag", default=bool(each.default), text=each.text)
            if each.kind == "flag"
            else Param(key, each.label, "number", (), each.default, each.least, each.most, text=each.text)
            for key, each in self.book.settings.items()
        )

    def split_keys(self, keys: Raw) -> tuple[Raw, Raw]:
        fields = {field.id.removeprefix(sheets.field_id("")): field for field in self.sheet_fields()}
        for key, value in keys.items():
            if key not in fields:
                raise unknown("key", key, fields)
            known = [pick.id for pick in fields[key].picks]
            for word in value if isinstance(value, list) else [value]:
                if known and word not in known:
                    raise unknown(fields[key].label.lower(), word, known)
        values = {key: value for key, value in keys.items() if fields[key].id != sheets.ABILITIES}
        return {"values": values, "abilities": keys.get(sheets.ABILITIES, []) if self.book.learned else []}, {}

    def enlist(self, entrant: Entrant, sheet: OwnSheet, start: Raw) -> OwnFighter:
        used = tuple(sorted(read(entrant.carried.get("used", {}), dict[str, int]).items()))
        blank = OwnFighter(
            name=entrant.name, side=entrant.side, hp=1, max_hp=1, npc=entrant.npc, sheet=sheet, used=used
        )
        return sheets.at_full_strength(self.book, blank, sheets.usual_settings(self.book))

    def setup(self, fighters: tuple[OwnFighter, ...], settings: Raw) -> OwnState:
        numbers = usual = sheets.usual_settings(self.book)
        for key, value in settings.items():
            numbers = with_count(numbers, key, int(value))
        enemies = order.enemies_among(fighters) if self.rules.turns.party else [each.npc for each in fighters]
        fighters = tuple(
            each if (npc, numbers) == (each.npc, usual) else sheets.refitted(self.book, each, numbers, npc=npc)
            for each, npc in zip(fighters, enemies, strict=True)
        )
        opens = self.book.triggers("fight-start") or self.book.triggers("round-start")
        return OwnState(fighters=fighters, numbers=numbers, opening="fight" if opens else "")

    def dice_ranges(self) -> set[range]:
        nodes = (node for spot in spots(self.rules) for node in self.book.formula(spot.written).walk())
        ends = (node.parts[1:3] for node in nodes if isinstance(node, Throw))
        return {range(a.number, b.number + 1) for a, b in ends if isinstance(a, Number) and isinstance(b, Number)}

    def power_params(self) -> tuple[Param, ...]:
        return own_powers.power_params(self.book)

    def with_power(self, fighter: OwnFighter, values: Raw) -> OwnFighter:
        return own_powers.with_power(fighter, values)

    def carry(self, fighter: OwnFighter) -> Raw:
        actions = self.book.actions
        return {
            "used": {key: n for key, n in fighter.used if key in actions and actions[key].charges_last == "mission"}
        }

    def options(self, state: OwnState, actor: str) -> list[Option]:
        return menus.all_options(book_in(self.book, state), state, actor) if actor else []

    def option(self, state: OwnState, actor: str, do: str) -> Option | None:
        book = book_in(self.book, state)
        if not actor or do not in book.actions:
            return super().option(state, actor, do)
        view = menus.view_of(book, state, actor)
        return menus.option_of(view, do) if is_own_turn(book.actions[do]) and has_action(view, do) else None

    def plain_action(self, state: OwnState) -> Action:
        return menus.plain_action(book_in(self.book, state), state, state.turns.current)

    def perform(self, scene: OwnScene, action: Action) -> Step[None]:
        actor, whole = action.actor, cast(SystemScene, scene)
        if not action.late and scene.state.turns.current != actor:
            yield from give_turn(whole, actor)
            if scene.state.turns.current != actor or not scene[actor].active:
                return
        if action.do == menus.PASS:
            return
        book = book_in(self.book, scene.state)
        rule, stage = book.actions[action.do], stage_for(book, scene)
        targets = action.targets or (actor,)
        doing = Doing(actor, targets[0], known={AMOUNT: action.params.get(AMOUNT, 0)})
        menus.check_affordable(stage.view(doing), action)
        yield from play_action(stage, action.do, doing, targets)
        for name in targets if rule.mutual and not action.late else ():
            if name != actor and name not in scene.state.turns.acted:
                yield from self.end_turn(scene, name)
                set_turns(scene, acted=scene.state.turns.acted | {name})
        if rule.timing == "turn" and not (scene.keeps_turn or action.late):
            taken = scene.state.taken + 1
            if taken < stage.view(doing).number(self.rules.turns.actions):
                scene.set(taken=taken)
                scene.keeps_turn = True
        upkeep.drop_cut_turn(scene, scene.state.turns.current)

    def overridden(self, scene: OwnScene, before: OwnState) -> None:
        upkeep.drop_cut_turn(scene, before.turns.current)

    def due(self, state: OwnState) -> tuple[str, ...]:
        return order.due(self.book, state)

    def result(self, state: OwnState) -> Result | None:
        return state.called or order.victory(self.book, state) or super().result(state)

    def fixed_order(self, state: OwnState) -> tuple[str, ...]:
        return order.fixed_order(self.book, state)

    def initiative(self, fighter: OwnFighter) -> tuple[Check, int]:
        return order.initiative(self.book, fighter), 0

    def begin_turn(self, scene: OwnScene, name: str) -> Step[bool]:
        acts = yield from upkeep.start_turn(stage_for(self.book, scene), name)
        if scene.rounds_begun > _MOST_IDLE_ROUNDS:
            return True
        if scene[name].npc and not menus.own_actions(menus.view_of(book_in(self.book, scene.state), scene.state, name)):
            yield from finish_turn(cast(SystemScene, scene), name)
            return True
        return acts

    def end_turn(self, scene: OwnScene, name: str) -> Step[None]:
        return upkeep.close_turn(stage_for(self.book, scene), name)

    def end_round(self, scene: OwnScene) -> Step[None]:
        yield from upkeep.close_round(stage_for(self.book, scene))
        if self.rules.turns.order == "each-round" and self.result(scene.state) is None:
            state = scene.state
            names = self.fixed_order(state) or (yield from roll_initiative(cast(SystemScene, scene), state.names))
            set_turns(scene, order=tuple(names))

    def conditions(self, state: OwnState) -> tuple[Effect, ...]:
        def whole(written: object) -> int:
            return int(str(written)) if str(written).lstrip("-").isdecimal() else 0

        return tuple(
            replace(status_effect(key, status, whole(status.amount), whole(status.turns)), uses=whole(status.rolls))
            for key, status in self.book.statuses.items()
        )

    def check_stats(self) -> tuple[Pick, ...]:
        return tuple(Pick(*item) for item in checkable(self.book).items())

    def stat_check(self, state: OwnState, name: str, stat: str, difficulty: int) -> tuple[Formula, Judge | None]:
        return stat_check(menus.view_of(self.book, state, name), stat, difficulty)

    def subtitle(self, state: OwnState, fighter: OwnFighter) -> str:
        lists = [(key, part) for key, part in self.book.lists.items() if part.kind == "list"]
        return " · ".join(entry.label for key, part in lists for entry in picked_in(part, key, fighter.sheet).values())

    def badges(self, state: OwnState, fighter: OwnFighter) -> list[Badge]:
        actions = book_in(self.book, state).actions
        badges = [Badge(f"{actions[key].label} waits", counted(left, "turn")) for key, left in fighter.waits]
        return [*badges, Badge(f"{fighter.owed} damage due", "as the round ends", True)] if fighter.owed else badges

    def phase(self, state: OwnState) -> str:
        return order.settings_text(self.book, state)

    def report(self, state: OwnState) -> dict[str, dict[str, Any]]:
        pools = {key: {each.name: each.pool(key) for each in state.fighters} for key in self.book.pools}
        return {**pools, "hp": {each.name: each.hp for each in state.fighters}}
