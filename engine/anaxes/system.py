"""Anaxes and 5th Omega, as the core sees them."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from engine.anaxes import creation, pages, printed, pruning, stand_in
from engine.anaxes.attacks import REROLL, basic_attack, use_move
from engine.anaxes.blows import act_bar, attack_bar, weapon_bar
from engine.anaxes.checks import roll_ability_check
from engine.anaxes.chore_menus import CHORE_OPTIONS, borrow_picks, cover_picks, facing_option, stance_picks
from engine.anaxes.costs import with_dark_uses
from engine.anaxes.defences import USE_SHIELD
from engine.anaxes.favourite import favoured_form
from engine.anaxes.guide import AnaxesGuide
from engine.anaxes.harm import AFFECT, drop_cover
from engine.anaxes.kit import Codex
from engine.anaxes.lasting import lay_effect
from engine.anaxes.menus import attack_option, is_an_action, move_option
from engine.anaxes.own_powers import POWER_PARAMS
from engine.anaxes.potency import EMPOWER, EMPOWER_BOTH, EMPOWER_DEBUFF
from engine.anaxes.rules import AnaxesRules
from engine.anaxes.sheet import AnaxesSheet, known_forms, track_of, usual_weapon
from engine.anaxes.shorthand import expand_step
from engine.anaxes.state import (
    ATTACK,
    BORROW,
    CHECK,
    COVER,
    FACING,
    FP,
    LAST_STAND,
    LEAVE_COVER,
    LOST_TURNS,
    NONE,
    PASS,
    PUNCH,
    RECOVER,
    RELOAD,
    SABER,
    STANCE,
    UNARMED,
    VARIANT,
    WEAPON,
    AnaxesFighter,
    AnaxesScene,
    AnaxesState,
    OwnPower,
    condition,
)
from engine.anaxes.strikes import COUNTER, COUNTER_HP, REFLECT
from engine.anaxes.upkeep import CHORES, FACINGS, cover_pool, open_turn, raise_mind_shield
from engine.anaxes.validation import check_tables
from engine.core.data import Raw
from engine.core.entrants import Entrant
from engine.core.errors import Illegal
from engine.core.ledger import SideLedger
from engine.core.names import name_key
from engine.core.options import Action, Option, Param, Pick
from engine.core.powers import first_usable, own_power_id
from engine.core.requests import Check, Step, nothing
from engine.core.state import Effect, Pool
from engine.core.system import System
from engine.core.totals import RunningTotal
from engine.core.views import Badge, Fact, Section

_USUAL = "usual"
_OFFERS = (COUNTER, COUNTER_HP, REFLECT, EMPOWER, EMPOWER_DEBUFF, EMPOWER_BOTH, REROLL, USE_SHIELD)


class Anaxes(System[AnaxesRules, AnaxesSheet, AnaxesState, AnaxesFighter]):
    id = "anaxes"
    label = "Anaxes"
    milestones = ("rank",)
    rules_type = AnaxesRules
    sheet_type = AnaxesSheet
    state_type = AnaxesState
    by_verdict = True
    choice_keys = frozenset({AFFECT})

    def __init__(self, rules: AnaxesRules, ledger: SideLedger | None = None) -> None:
        super().__init__(rules.as_read(), ledger)
        self.codex = Codex(self.rules, ledger)
        # Abilities are offered under their own ids, and house rules may add some.
        self.offer_ids = frozenset([*_OFFERS, *self.codex.moves[False]])

    def check_rules(self) -> None:
        check_tables(self.rules)

    def reference(self) -> list[Section]:
        return pages.reference_pages(self.rules)

    def sheet_fields(self) -> tuple[Param, ...]:
        return creation.fields_of(self.rules)

    def running_totals(self) -> tuple[RunningTotal, ...]:
        points = [field for field in self.sheet_fields() if field.kind == "number"]
        points.sort(key=lambda field: field.id != "progression-points")
        return tuple(RunningTotal(field.id, field.label, most=field.most, aliases=field.aliases) for field in points)

    def guide(self) -> AnaxesGuide:
        return AnaxesGuide(self)

    def sheet_warnings(self, sheet: AnaxesSheet) -> list[str]:
        return creation.warnings_of(self.rules, sheet)

    def sheet_sections(self, sheet: AnaxesSheet) -> list[Section]:
        return printed.printed_sections(self, sheet)

    def roster_facts(self, sheet: AnaxesSheet) -> Mapping[str, Fact]:
        return pages.roster_cells(self.rules, sheet)

    def start_params(self, sheet: AnaxesSheet) -> tuple[Param, ...]:
        rules = self.rules
        forms = known_forms(rules, sheet)
        stance = sheet.stance if sheet.stance in (*forms, NONE) else favoured_form(self.codex, sheet) or NONE
        weapons = (Pick(_USUAL, "Their usual weapon"), *creation.picks_of(rules.weapons))
        params = [
            Param(STANCE, "Stance", picks=stance_picks(rules, sheet), default=stance),
            Param(WEAPON, "Weapon", picks=weapons, default=_USUAL),
            Param(COVER, "Cover", picks=cover_picks(rules)),
            Param(FP, track_of(rules, sheet).pool, "number", text="In place of the rank's."),
        ]
        if any(self.codex.kit_for(sheet, id_).borrows for id_ in forms):
            params.append(Param(BORROW, "Borrowed traits", "many", borrow_picks(rules, sheet)))
        if trained := {
            id_: row for id_, row in rules.variants.items() if any(id_ in v for v in sheet.variants.values())
        }:
            params.append(Param(VARIANT, "Saber variant", picks=creation.picks_of(trained)))
        return tuple(params)

    def stand_in_params(self, own: AnaxesSheet) -> tuple[Param, ...]:
        return stand_in.params_for(self.rules, own)

    def stand_in(self, name: str, known: Raw) -> Entrant:
        return stand_in.entrant_from(self.rules, name, known)

    def split_keys(self, keys: Raw) -> tuple[Raw, Raw]:
        sheet, start = super().split_keys({key: value for key, value in keys.items() if key not in (STANCE, WEAPON)})
        for error in creation.unknown_words(self.rules, self.sheet(sheet)):
            raise error
        return sheet, {**start, STANCE: keys.get(STANCE, NONE), WEAPON: keys.get(WEAPON, SABER)}

    def enlist(self, entrant: Entrant, sheet: AnaxesSheet, start: Raw) -> AnaxesFighter:
        rules, stance = self.rules, "" if start[STANCE] == NONE else start[STANCE]
        kit = self.codex.kit_for(sheet, stance)
        borrowed = tuple(sorted(set(start.get(BORROW, ()))))
        if len(borrowed) > kit.borrows > 0:
            raise Illegal(f"{kit.title} borrows from at most {kit.borrows}, not {len(borrowed)}")
        weapon = usual_weapon(rules, sheet, stance) if start[WEAPON] == _USUAL else start[WEAPON]
        fp, cover = start.get(FP, kit.rank.fp), start.get(COVER, "")
        pool = Pool(FP, kit.pool, fp, max(fp, kit.rank.fp), carries=True)
        focused = bool(entrant.carried.get("focused"))
        return AnaxesFighter(
            name=entrant.name,
            side=entrant.side,
            hp=kit.rank.hp,
            max_hp=kit.rank.hp,
            pools=(pool, cover_pool(rules, cover)) if cover else (pool,),
            sheet=sheet,
            stance=stance,
            weapon=weapon,
            arms=tuple(
                id_ for id_ in dict.fromkeys([weapon, *sheet.weapons, sheet.weapon, UNARMED]) if id_ in rules.weapons
            ),
            variant=start[VARIANT] if start.get(VARIANT) in sheet.variants.get(stance, ()) else "",
            borrowed=borrowed,
            cover=cover,
            spent=(0,) * (kit.focus_rounds + 1) if kit.focus_rounds and not focused else (),
            focused=focused,
            revitalized=entrant.carried.get("revitalized", 0),
        )

    def power_params(self) -> tuple[Param, ...]:
        return POWER_PARAMS

    def with_power(self, fighter: AnaxesFighter, values: Raw) -> AnaxesFighter:
        others = [power for power in fighter.own_powers if name_key(power.name) != name_key(values["name"])]
        return replace(fighter, own_powers=(*others, OwnPower(**values)))

    def carry(self, fighter: AnaxesFighter) -> Raw:
        return {"focused": fighter.focused, "revitalized": fighter.revitalized}

    def options(self, state: AnaxesState, actor: str) -> list[Option]:
        if not actor:
            return [facing_option(state)]
        codex, fighter = self.codex, state[actor]
        kit, attack = codex.kit(fighter), attack_option(codex, state, fighter)
        moves = [
            move_option(codex, state, fighter, m) for m in (kit.actions | kit.abilities).values() if is_an_action(m)
        ]
        punch = [attack_option(codex, state, fighter, PUNCH)] if codex.drawn(fighter) != UNARMED else []
        chores = [option for build in CHORE_OPTIONS.values() if not (option := build(codex, fighter)).barred]
        if not kit.form and not fighter.sheet.forms:
            chores = [option for option in chores if option.id != STANCE]
        usual = self._plain_id(state, fighter)
        listed = [attack, *moves[: len(kit.actions)], *punch, *moves[len(kit.actions) :], *chores]
        return sorted(listed, key=lambda option: option.id != usual)

    def option(self, state: AnaxesState, actor: str, do: str) -> Option | None:
        if not actor:
            return facing_option(state) if do == FACING else None
        fighter = state[actor]
        if do in (ATTACK, PUNCH):
            return attack_option(self.codex, state, fighter, do)
        if do in CHORE_OPTIONS:
            return CHORE_OPTIONS[do](self.codex, fighter)
        move = self.codex.move(fighter, do)
        return move_option(self.codex, state, fighter, move) if move and is_an_action(move) else None

    def perform(self, scene: AnaxesScene, action: Action) -> Step[None]:
        step = self._perform(scene, action)
        return with_dark_uses(self.ledger, scene, step) if self.ledger and self.rules.mana_powered else step

    def _perform(self, scene: AnaxesScene, action: Action) -> Step[None]:
        if action.do in (ATTACK, PUNCH):
            return basic_attack(self.codex, scene, action)
        if action.do in CHORES:
            CHORES[action.do](self.codex, scene, action)
            return nothing(None)
        fighter = scene[action.actor]
        if action.do == CHECK:
            ability_id = action.params.get("ability", "")
            if ability := self.rules.abilities.get(ability_id):
                scene.say("info", f"{fighter.name} tries {ability.label}", fighter.name)
            return roll_ability_check(fighter.name, fighter.sheet, ability_id, action.params["difficulty"])
        move = self.codex.move(fighter, action.do)
        assert move is not None
        if move.ability.role == "shield":
            return raise_mind_shield(self.codex, scene, action, move)
        return use_move(self.codex, scene, action, move)

    def plain_action(self, state: AnaxesState) -> Action:
        actor = state.turns.current
        own = (self.option(state, actor, own_power_id(power.name)) for power in state[actor].own_powers)
        if action := first_usable(own, actor):
            return action
        do = self._plain_id(state, state[actor])
        return Action(do, actor, state.enemies(actor)[:1] if do == ATTACK and not self._has_area(state[actor]) else ())

    def _has_area(self, fighter: AnaxesFighter) -> bool:
        return self.rules.weapons[self.codex.drawn(fighter)].area

    def _plain_id(self, state: AnaxesState, fighter: AnaxesFighter) -> str:
        if act_bar(fighter) or not state.enemies(fighter.name):
            return PASS
        if weapon_bar(self.codex, fighter, self.codex.drawn(fighter)):
            return RECOVER if fighter.has("disarmed") else RELOAD
        return LEAVE_COVER if fighter.cover and attack_bar(self.codex, fighter) else ATTACK

    def is_worth_trying(self, state: AnaxesState, action: Action) -> bool:
        return pruning.is_worth_trying(self.codex, state, action)

    def essence(self, state: AnaxesState) -> AnaxesState:
        return state if self.rules.mana_powered else super().essence(state)

    def shorthand(self, state: AnaxesState, action: Action) -> Iterable[Action]:
        return expand_step(self.codex, state, action)

    def initiative(self, fighter: AnaxesFighter) -> tuple[Check, int]:
        return super().initiative(fighter)[0], self.codex.kit(fighter).rank.step

    def begin_turn(self, scene: AnaxesScene, name: str) -> Step[bool]:
        return open_turn(self.codex, scene, name)

    def end_round(self, scene: AnaxesScene) -> Step[None]:
        for fighter in scene.state.fighters:
            if fighter.met:
                scene.update(fighter.name, met=())
        return nothing(None)

    def overridden(self, scene: AnaxesScene, before: AnaxesState) -> None:
        for fighter in scene.state.fighters:
            if fighter.cover and not fighter.pool(COVER):
                drop_cover(scene, fighter.name)
            if fighter.hp:
                scene.clear_effect(fighter.name, LAST_STAND)

    def conditions(self, state: AnaxesState) -> tuple[Effect, ...]:
        ids = ("lose-action", "forfeit", "disarmed", "helpless", "halved", "force-immune", "steadfast", "shelter")
        return (*map(condition, ids), condition("lingering", 1))

    def lay_condition(self, scene: AnaxesScene, name: str, effect: Effect) -> None:
        if effect.id in LOST_TURNS:
            lay_effect(self.rules, scene, name, effect)
        else:
            super().lay_condition(scene, name, effect)

    def subtitle(self, state: AnaxesState, fighter: AnaxesFighter) -> str:
        kit, variant = self.codex.kit(fighter), self.rules.variants.get(fighter.variant)
        weapon = self.rules.weapons[self.codex.drawn(fighter)]
        arm = variant.label if variant and weapon.kind == "saber" else weapon.label
        # The stance leads, since a crowded screen cuts the end off.
        return " · ".join([*([kit.title] if kit.form else []), kit.rank.label, arm])

    def badges(self, state: AnaxesState, fighter: AnaxesFighter) -> list[Badge]:
        rules, badges = self.rules, []
        if shots := rules.weapons[fighter.weapon].shots:
            left = shots - fighter.shots_fired(fighter.weapon)
            badges.append(Badge(f"Shots {left}/{shots}" if left else "Empty", "until reloaded", not left))
        if fighter.cover:
            badges.append(Badge(rules.covers[fighter.cover].label, "until destroyed or left"))
        if fighter.facing:
            badges.append(Badge(f"Faces {FACINGS[fighter.facing].lower()}", "until the DM changes it"))
        lenders = fighter.borrowed[: self.codex.kit(fighter).borrows]
        badges += [Badge(f"Borrows {rules.forms[id_].label}", "until changed") for id_ in lenders]
        natures = (("Dark Side", fighter.sheet.dark), ("Mechanical", fighter.sheet.mechanical))
        return [*badges, *(Badge(word) for word, holds in natures if holds)]
