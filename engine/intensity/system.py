"""Intensity as the core sees it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from engine.core.data import Raw, Sheet
from engine.core.entrants import ENEMIES, PARTY, Entrant
from engine.core.options import Action, Option, Param
from engine.core.powers import first_usable
from engine.core.requests import Step
from engine.core.state import Effect, Result
from engine.core.system import System
from engine.core.turns import set_turns
from engine.core.views import Section
from engine.intensity import dm_turn, dynamis, flow, menus, player_turn, summary
from engine.intensity.own_powers import POWER_PARAMS, rules_in, with_power
from engine.intensity.reference import reference
from engine.intensity.rules import DYNAMIS_ACTION, DYNAMIS_MOMENT, END_TURN, FREE_ACTION, SET_INTENSITY, IntensityRules
from engine.intensity.state import (
    BUFFS,
    DYNAMIS,
    MASS_COOLDOWN,
    SHIELD,
    STANCES,
    IntensityFighter,
    IntensityScene,
    IntensityState,
    actions_allowed,
)


class Intensity(System[IntensityRules, Sheet, IntensityState, IntensityFighter]):
    id = "intensity"
    label = "Intensity"
    rules_type = IntensityRules
    sheet_type = Sheet
    state_type = IntensityState
    takes_turns = False
    offer_ids = frozenset({flow.REFILL})

    def check_rules(self) -> None:
        self.rules.check()

    def reference(self) -> list[Section]:
        return reference(self.rules)

    def fight_params(self) -> tuple[Param, ...]:
        rules, top = self.rules, len(self.rules.levels)
        return (
            Param("intensity", "Intensity", "number", default=1, most=top),
            Param("enemy-intensity", "Enemies' intensity, if different", "number", most=top),
            Param("savage", "Savage or Ultimate", "flag", default=rules.savage, text="A won defence strikes back."),
            Param("ties-hit", "A tied defence fails", "flag", default=rules.ties_hit),
        )

    def start_params(self, sheet: Sheet) -> tuple[Param, ...]:
        return (
            Param("enemy", "Enemy", "flag", default=False),
            Param("trash", "Trash mob", "flag", default=False, text=f"An enemy with {self.rules.trash_hp} HP."),
            Param("turns", "Boss: expected turns", "number", least=1, most=99, text="Sets its HP, if none is given."),
            Param("level", "Boss: intensity", "number", least=1, most=len(self.rules.levels)),
        )

    def take_sides(self, entrants: Sequence[Entrant]) -> tuple[Entrant, ...]:
        """Whoever is not on the first player's side is an enemy."""
        players = [each for each in entrants if not (each.npc or each.start.get("enemy") or each.start.get("trash"))]
        party = [each for each in players if each.side == players[0].side]
        return tuple(
            replace(each, side=PARTY)
            if each in party
            else replace(each, side=ENEMIES, start={**each.start, "enemy": True})
            for each in entrants
        )

    def one_of_many(self, entrant: Entrant) -> Entrant:
        return replace(entrant, start={"trash": True})

    def enlist(self, entrant: Entrant, sheet: Sheet, start: Raw) -> IntensityFighter:
        rules, enemy = self.rules, start["enemy"] or start["trash"]
        hp = rules.trash_hp if enemy else rules.player_hp
        unsized = enemy and not start["trash"] and entrant.hp is None
        return IntensityFighter(
            name=entrant.name,
            side=entrant.side,
            hp=hp,
            max_hp=hp,
            pools=flow.starting_pools(rules, enemy=enemy),
            npc=enemy,
            enemy=enemy,
            sized_for=(start.get("level", 0), start.get("turns", rules.expected_turns)) if unsized else None,
        )

    def power_params(self) -> tuple[Param, ...]:
        return POWER_PARAMS

    def with_power(self, fighter: IntensityFighter, values: Raw) -> IntensityFighter:
        return with_power(fighter, values)

    def setup(self, fighters: tuple[IntensityFighter, ...], settings: Raw) -> IntensityState:
        state = IntensityState(
            fighters=fighters,
            party_level=settings["intensity"],
            enemy_level=settings.get("enemy-intensity", settings["intensity"]),
            level_at_zero=self.rules.level_at_zero,
            savage=settings["savage"],
            ties_hit=settings["ties-hit"],
        )
        return flow.with_bosses_sized(state, self.rules)

    def options(self, state: IntensityState, actor: str) -> list[Option]:
        fighter = state[actor] if actor else None
        return [menus.build_option(self.rules, state, fighter, do) for do in menus.option_ids(self.rules, fighter)]

    def option(self, state: IntensityState, actor: str, do: str) -> Option | None:
        fighter = state[actor] if actor else None
        known = do in menus.option_ids(self.rules, fighter)
        return menus.build_option(self.rules, state, fighter, do) if known else None

    def shorthand(self, state: IntensityState, action: Action) -> Iterable[Action]:
        other_names = {row.also.lower(): do for do, row in self.rules.actions.items() if row.also}
        known = action.do in self.rules.actions
        return (action if known else replace(action, do=other_names.get(action.do, action.do)),)

    def perform(self, scene: IntensityScene, action: Action) -> Step[None]:
        if action.do == END_TURN:
            yield from flow.end_turn(scene, self)
        elif action.do == SET_INTENSITY:
            yield from flow.set_intensity(scene, self.rules, action)
        elif action.do in (DYNAMIS_ACTION, DYNAMIS_MOMENT):
            yield from dynamis.dynamis_action(scene, self.rules, action)
        elif action.do == FREE_ACTION:
            yield from dynamis.free_action(scene, self.rules, action)
        else:
            if scene[action.actor].enemy:
                yield from dm_turn.act(scene, self, rules_in(self.rules, scene.state), action)
            else:
                yield from player_turn.act(scene, self.rules, action)
            set_turns(scene, acted=scene.state.turns.acted | {action.actor})

    def plain_action(self, state: IntensityState) -> Action:
        due, targets = self.due(state), state.active(enemy=not state.dm_turn)
        if not due or not targets or not state.level(enemy=state.dm_turn):
            return Action(END_TURN)
        if power := first_usable((self.option(state, due[0], do) for do, _ in state[due[0]].own_powers), due[0]):
            return power
        is_boss = state.dm_turn and not self.rules.is_trash(state[due[0]].max_hp)
        return Action("attack", due[0], targets if is_boss else targets[:1])

    def is_worth_trying(self, state: IntensityState, action: Action) -> bool:
        """How hard the enemies hit, and whom they summon, is the DM's call."""
        actor = state[action.actor]
        return not actor.enemy or (action.do in ("attack", *dict(actor.own_powers)) and not action.params.get("damage"))

    def essence(self, state: IntensityState) -> IntensityState:
        fighters = tuple(replace(fighter, dealt=0, taken=0, ledger="") for fighter in state.fighters)
        return replace(state, fighters=fighters)

    def due(self, state: IntensityState) -> tuple[str, ...]:
        if state.dm_turn:
            return tuple(name for name in state.active(enemy=True) if name not in state.turns.acted)
        done = Counter(deed.actor for deed in state.deeds)
        return tuple(each.name for each in state.players if each.active and done[each.name] < actions_allowed(each))

    def result(self, state: IntensityState) -> Result | None:
        """The players win or lose together, whatever their sides are called, and so do the enemies."""
        if state.called or len({fighter.enemy for fighter in state.fighters}) < 2:
            return super().result(state)
        standing = {fighter.enemy: fighter.side for fighter in reversed(state.fighters) if fighter.standing}
        return Result(next(iter(standing.values()), None)) if len(standing) < 2 else None

    def overridden(self, scene: IntensityScene, before: IntensityState) -> None:
        flow.mend(scene, self.rules, before)

    def conditions(self, state: IntensityState) -> tuple[Effect, ...]:
        return (*BUFFS.values(), *STANCES.values(), MASS_COOLDOWN)

    def subtitle(self, state: IntensityState, fighter: IntensityFighter) -> str:
        if not fighter.enemy:
            return summary.tag(fighter)
        return "Trash mob" if self.rules.is_trash(fighter.max_hp) else "Enemy"

    def phase(self, state: IntensityState) -> str:
        return summary.phase(state)

    def report(self, state: IntensityState) -> dict[str, dict[str, Any]]:
        pools = {pool: {fighter.name: fighter.pool(pool) for fighter in state.fighters} for pool in (SHIELD, DYNAMIS)}
        return super().report(state) | pools

    def tags(self, state: IntensityState) -> dict[str, str]:
        """Each player's `[12dmg, 50HP+5]`."""
        return {player.name: summary.tag(player) for player in state.players}

    def summary(self, state: IntensityState) -> str:
        """The open turn in a few lines, the tags last."""
        return summary.summary(self.rules, state)
