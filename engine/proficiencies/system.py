"""Combat Proficiencies as the core sees it."""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec.structs import replace

from engine.core.data import Raw
from engine.core.entrants import Entrant
from engine.core.errors import Invalid
from engine.core.ledger import SideLedger
from engine.core.modifiers import Modifier, bonus_of, signed
from engine.core.options import Action, Option, Param, Pick
from engine.core.requests import Check, Step, nothing
from engine.core.state import Effect, Pool
from engine.core.system import System
from engine.core.totals import RunningTotal
from engine.core.views import Badge, Fact, Section
from engine.proficiencies.actions import perform_action
from engine.proficiencies.attacks import OPPORTUNITY, REDIRECT, RIPOSTE
from engine.proficiencies.fields import all_fields
from engine.proficiencies.guide import ProficiencyGuide
from engine.proficiencies.menu import Menu, distance_option
from engine.proficiencies.own_powers import POWER_PARAMS, with_power
from engine.proficiencies.problems import rule_faults, scenario_sheet, sheet_faults
from engine.proficiencies.referee import Referee
from engine.proficiencies.reference import articles
from engine.proficiencies.rules import MOST, ProficiencyRules
from engine.proficiencies.sheet import ProficiencySheet
from engine.proficiencies.state import (
    BOONS,
    COSTS,
    FLAT_FOOTED,
    GRAPPLED,
    ONE_HAND,
    REACTED,
    SLOWED,
    Dropped,
    ProficiencyFighter,
    ProficiencyScene,
    ProficiencyState,
)
from engine.proficiencies.summary import path_text, printed_sections
from engine.proficiencies.weapons import squares_in
from engine.proficiencies.wielder import telling
from engine.proficiencies.wording import armour_text, listed


class Proficiencies(System[ProficiencyRules, ProficiencySheet, ProficiencyState, ProficiencyFighter]):
    id = "proficiencies"
    label = "Combat Proficiencies"
    milestones = ("level",)
    rules_type = ProficiencyRules
    sheet_type = ProficiencySheet
    state_type = ProficiencyState
    offer_ids = frozenset({OPPORTUNITY, RIPOSTE, REDIRECT})

    def __init__(self, rules: ProficiencyRules, ledger: SideLedger | None = None) -> None:
        super().__init__(rules, ledger)
        self.referee = Referee(rules)
        self.character = self.referee.character

    def check_rules(self) -> None:
        for fault in rule_faults(self.rules):
            raise Invalid(fault)

    def reference(self) -> list[Section]:
        return articles(self.rules)

    def sheet_fields(self) -> tuple[Param, ...]:
        return all_fields(self.rules)

    def running_totals(self) -> tuple[RunningTotal, ...]:
        return (RunningTotal("boons", "Force Boons", most=MOST, aliases=("Boons",), pool=BOONS),)

    def guide(self) -> ProficiencyGuide:
        return ProficiencyGuide(self.sheet_fields(), self.rules)

    def sheet_warnings(self, sheet: ProficiencySheet) -> list[str]:
        return list(sheet_faults(self.character(sheet)))

    def sheet_sections(self, sheet: ProficiencySheet) -> list[Section]:
        return printed_sections(self.character(sheet))

    def roster_facts(self, sheet: ProficiencySheet) -> Mapping[str, Fact]:
        character = self.character(sheet)
        return {"path": Fact(path_text(character)), "proficiencies": Fact(str(character.bought), character.bought)}

    def fight_params(self) -> tuple[Param, ...]:
        rules = self.rules
        readings = (
            Pick("penalty", f"{signed(rules.bands.point_blank)} to hit"),
            Pick("disadvantage", "Disadvantage"),
            Pick("none", "No penalty"),
        )
        return (
            Param("distance", "Distance in squares", "number", default=1, most=MOST),
            Param("metres", "Or in metres", "number", most=MOST, text=f"A square is {rules.square_metres:g} m."),
            Param("point-blank", "Point-blank shots", picks=readings, default=rules.point_blank),
        )

    def start_params(self, sheet: ProficiencySheet) -> tuple[Param, ...]:
        character = self.character(sheet)
        params = [Param("hands", "Free hands", "number", default=2, least=1, most=2)]
        if forms := character.known_forms:
            picks = tuple(
                Pick(id_, self.rules.forms[id_].label) for id_ in dict.fromkeys([character.first_form, *forms])
            )
            params.insert(0, Param("stance", "Form", picks=picks, default=character.first_form))
        if any(arm.saber and arm.saber.double for arm in character.arms):
            params.append(Param("blades", "Blades lit", "number", default=2, least=1, most=2))
        return tuple(params)

    def split_keys(self, keys: Raw) -> tuple[Raw, Raw]:
        sheet, start = super().split_keys(keys)
        return scenario_sheet(self.rules, sheet), start

    def enlist(self, entrant: Entrant, sheet: ProficiencySheet, start: Raw) -> ProficiencyFighter:
        character = self.character(sheet)
        boons = Pool(BOONS, "Force Boons", sheet.boons, carries=True)
        return ProficiencyFighter(
            name=entrant.name,
            side=entrant.side,
            hp=character.number("hp"),
            max_hp=character.number("hp"),
            pools=(boons,) if sheet.boons or character.known_forms else (),
            effects=(ONE_HAND,) if start["hands"] == 1 else (),
            sheet=sheet,
            form=start.get("stance", character.first_form),
            held=character.first_held,
            one_blade=start.get("blades") == 1,
        )

    def power_params(self) -> tuple[Param, ...]:
        return POWER_PARAMS

    def with_power(self, fighter: ProficiencyFighter, values: Raw) -> ProficiencyFighter:
        return with_power(fighter, values)

    def setup(self, fighters: tuple[ProficiencyFighter, ...], settings: Raw) -> ProficiencyState:
        distance = squares_in(self.rules, settings["metres"]) if "metres" in settings else settings["distance"]
        return ProficiencyState(fighters=fighters, distance=distance, point_blank=settings["point-blank"])

    def options(self, state: ProficiencyState, actor: str) -> list[Option]:
        return Menu(self.referee, state, actor).all() if actor else [distance_option(state)]

    def option(self, state: ProficiencyState, actor: str, do: str) -> Option | None:
        return Menu(self.referee, state, actor).one(do) if actor else super().option(state, actor, do)

    def perform(self, scene: ProficiencyScene, action: Action) -> Step[None]:
        yield from perform_action(self.referee, scene, action)

    def plain_action(self, state: ProficiencyState) -> Action:
        return Menu(self.referee, state, state.turns.current).usual()

    def is_worth_trying(self, state: ProficiencyState, action: Action) -> bool:
        """What lies to hand, and what it counts as, is the DM's call."""
        return action.do != "improvised-attack"

    def shorthand(self, state: ProficiencyState, action: Action) -> Iterable[Action]:
        """An attack that names a fighter for each of two strikes is a double attack."""
        return (replace(action, do="double-attack") if action.do == "attack" and len(action.targets) == 2 else action,)

    def initiative(self, fighter: ProficiencyFighter) -> tuple[Check, int]:
        equipment = self.character(fighter.sheet).equipment("initiative")
        modifiers = telling([Modifier("Dexterity", fighter.sheet.dexterity), equipment])
        return Check(fighter.name, "initiative", modifiers=modifiers, tallied=False), 0

    def begin_turn(self, scene: ProficiencyScene, name: str) -> Step[bool]:
        # Their last turn never ended if they fell or went away in the middle of it.
        if scene[name].spent:
            scene.update(name, spent=frozenset())
        return nothing(True)

    def end_turn(self, scene: ProficiencyScene, name: str) -> Step[None]:
        scene.update(name, spent=frozenset())
        if (slowed := scene[name].effect(SLOWED.id)) and slowed.turns == 1:
            scene.clear_effect(name, SLOWED.id)
        return nothing(None)

    def end_round(self, scene: ProficiencyScene) -> Step[None]:
        for fighter in scene.state.fighters:
            scene.clear_effect(fighter.name, REACTED.id, quiet=True)
            if fighter.changed_form:
                scene.update(fighter.name, changed_form=False)
        return nothing(None)

    def overridden(self, scene: ProficiencyScene, before: ProficiencyState) -> None:
        names = set(scene.state.names)
        if names.issuperset(before.names):
            return
        scene.set(gaps=tuple(gap for gap in scene.state.gaps if names.issuperset(gap[:2])))
        for fighter in scene.state.fighters:
            dropped = tuple(each if each.near in names else Dropped(each.arm) for each in fighter.dropped)
            scene.update(fighter.name, dropped=dropped)

    def conditions(self, state: ProficiencyState) -> tuple[Effect, ...]:
        return FLAT_FOOTED, GRAPPLED, ONE_HAND, SLOWED, REACTED

    def subtitle(self, state: ProficiencyState, fighter: ProficiencyFighter) -> str:
        wielder = self.referee.wielder(state, fighter.name)
        form = self.rules.forms.get(fighter.form)
        return listed(
            form and wielder.has_saber and f"{form.label} {wielder.character.form_rank(fighter.form)}",
            " + ".join(arm.short_label for arm in wielder.held) or "Unarmed",
            between=" · ",
        )

    def badges(self, state: ProficiencyState, fighter: ProficiencyFighter) -> list[Badge]:
        wielder = self.referee.wielder(state, fighter.name)
        character, arms = wielder.character, wielder.character.arms
        reflex = character.number("reflex") + bonus_of(self.referee.reflex_modifiers(state, fighter.name))
        badges = [Badge(f"Reflex {reflex}", "What an attack must meet")]
        if character.armour.soak:
            badges.append(Badge(f"Soak {character.armour.soak}", armour_text(self.rules, character.armour)))
        if character.focuses_on_form(fighter.form) and (technique := wielder.technique()):
            badges.append(Badge(technique[0], "Kept on by Form Focus"))
        if wielder.main.saber and wielder.main.saber.double:
            badges.append(Badge("One blade" if fighter.one_blade else "Both blades"))
        for each in fighter.dropped:
            where = f"It lies by {each.near}" if each.near else "It lies at their feet"
            badges.append(Badge(f"{arms[each.arm].short_label} {'thrown' if each.near else 'dropped'}", where, True))
        return badges + [Badge(f"{arms[place].label} destroyed", harmful=True) for place in sorted(fighter.destroyed)]

    def phase(self, state: ProficiencyState) -> str:
        if not state.turns.current:
            return ""
        left = [cost for cost in COSTS if cost not in state[state.turns.current].spent]
        return f"{', '.join(left).capitalize() or 'Nothing'} left"

    def report(self, state: ProficiencyState) -> dict[str, dict[str, Any]]:
        nearest = {name: state.nearest_enemies(name) for name in state.names}
        return {
            **super().report(state),
            "boons": {fighter.name: fighter.pool(BOONS) for fighter in state.fighters},
            "distance": {name: state.gap(name, enemies[0]) for name, enemies in nearest.items() if enemies},
        }
