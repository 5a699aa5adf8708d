"""The turn changing hands, intensity changing, and what the DM's overrides leave to mend."""

from msgspec.structs import replace

from engine.core.effects import expire_effects
from engine.core.events import GaugeChange
from engine.core.options import Action, Pick
from engine.core.outcomes import log_change
from engine.core.requests import Step, offer
from engine.core.state import Pool
from engine.core.system import AnySystem
from engine.core.turns import next_round, set_turns
from engine.intensity.dynamis import share_dynamis
from engine.intensity.player_turn import regeneration, settle_granted_buffs
from engine.intensity.rules import IntensityRules
from engine.intensity.state import (
    BUFFS,
    COOLDOWN,
    DYNAMIS,
    REGENERATION,
    SHIELD,
    STANCES,
    IntensityFighter,
    IntensityScene,
    IntensityState,
)

REFILL = "refill"


def end_turn(scene: IntensityScene, system: AnySystem) -> Step[None]:
    was_dm_turn = scene.state.dm_turn
    if was_dm_turn:
        _drop_protection(scene)
    else:
        _end_player_turn(scene, system.rules)
    fighters = tuple(replace(f, dealt=0, taken=0) if f.dealt or f.taken else f for f in scene.state.fighters)
    scene.set(dm_turn=not was_dm_turn, deeds=(), fighters=fighters)
    if was_dm_turn:
        yield from next_round(scene, system)
    else:
        set_turns(scene, acted=frozenset())
        scene.say("info", "The DM turn begins")
    awaited = {effect.until for fighter in scene.state.fighters for effect in fighter.effects}
    for fighter in scene.state.team(enemy=scene.state.dm_turn):
        if fighter.name in awaited:
            expire_effects(scene, fighter.name)


def _end_player_turn(scene: IntensityScene, rules: IntensityRules) -> None:
    deeds = [(deed, rules.actions[deed.do]) for deed in scene.state.deeds]
    just_cast = {name for deed, row in deeds if row.effect == "regenerate" for name in deed.targets}
    just_massed = {deed.actor for deed, row in deeds if row.mass}
    for player in scene.state.players:
        name = player.name
        for effect in player.effects:
            if effect.id in BUFFS or (effect.id == COOLDOWN and name not in just_massed):
                scene.clear_effect(name, effect.id, quiet=True)
            elif effect.id == REGENERATION and name not in just_cast and not player.away:
                scene.heal(name, effect.amount, "Regeneration")
                if effect.turns > 1:
                    scene.add_effect(name, regeneration(effect.amount, effect.turns - 1), quiet=True)
                else:
                    scene.clear_effect(name, REGENERATION)


def _drop_protection(scene: IntensityScene) -> None:
    for fighter in scene.state.fighters:
        if fighter.pool(SHIELD):
            scene.set_pool(fighter.name, SHIELD, 0)
        for effect in fighter.effects:
            if effect.id in STANCES:
                scene.clear_effect(fighter.name, effect.id, quiet=True)


def set_intensity(scene: IntensityScene, rules: IntensityRules, action: Action) -> Step[None]:
    before, level, side = scene.state, action.params["level"], action.params["side"]
    scene.set(
        party_level=before.party_level if side == "enemies" else level,
        enemy_level=before.enemy_level if side == "party" else level,
        level_at_zero=action.params["rolls-at"],
    )
    scene.say("info", f"Now at {levels_text(scene.state)}")
    if scene.state.enemy_level > before.enemy_level:
        left = max((enemy.pool(DYNAMIS) for enemy in before.team(enemy=True)), default=0)
        if left < rules.enemy_dynamis:
            share_dynamis(scene, rules.enemy_dynamis)
            change = GaugeChange(DYNAMIS, rules.enemy_dynamis - left, rules.enemy_dynamis, "rising intensity")
            log_change(scene, "", "The enemies' Dynamis returns", change, f"{change.left} actions")
    spent = [player for player in before.players if player.pool(DYNAMIS) < rules.player_dynamis]
    if spent and scene.state.party_level > before.party_level:
        prompt = f"Refill the party's Dynamis Points to {rules.player_dynamis}?"
        if (yield from offer("DM", prompt, Pick(REFILL, "Refill Dynamis Points"))):
            for player in spent:
                scene.change_pool(player.name, DYNAMIS, rules.player_dynamis - player.pool(DYNAMIS), "rising intensity")


def levels_text(state: IntensityState) -> str:
    if state.party_level == state.enemy_level:
        return f"intensity {state.party_level}"
    return f"intensity {state.party_level} (party) against {state.enemy_level} (enemies)"


def starting_pools(rules: IntensityRules, *, enemy: bool) -> tuple[Pool, ...]:
    if enemy:
        return (Pool(DYNAMIS, "Dynamis", rules.enemy_dynamis),)
    return Pool(SHIELD, "Shield", 0), Pool(DYNAMIS, "Dynamis", rules.player_dynamis)


def with_bosses_sized(state: IntensityState, rules: IntensityRules) -> IntensityState:
    def sized(fighter: IntensityFighter) -> IntensityFighter:
        if fighter.sized_for is None:
            return fighter
        level, turns = fighter.sized_for
        hp = rules.boss_hp(level or state.dice_level(enemy=True), max(1, len(state.players)), turns)
        return replace(fighter, hp=hp, max_hp=hp, sized_for=None)

    return replace(state, fighters=tuple(map(sized, state.fighters)))


def mend(scene: IntensityScene, rules: IntensityRules, before: IntensityState) -> None:
    if scene.state.names != before.names:
        _mend_cast(scene, rules, before)
    shared = next((enemy.pool(DYNAMIS) for enemy in before.team(enemy=True)), rules.enemy_dynamis)
    stayed = (enemy.pool(DYNAMIS) for enemy in scene.state.team(enemy=True) if enemy.name in before.names)
    share_dynamis(scene, next((value for value in stayed if value != shared), shared))
    _anchor_timed_effects(scene, before)
    settle_granted_buffs(scene, rules)


def _mend_cast(scene: IntensityScene, rules: IntensityRules, before: IntensityState) -> None:
    enemy_sides = {enemy.side for enemy in before.team(enemy=True)} - {player.side for player in before.players}
    for newcomer in scene.state.players:
        if newcomer.name not in before.names and newcomer.side in enemy_sides:
            scene.update(newcomer.name, enemy=True, npc=True, pools=starting_pools(rules, enemy=True))
    scene.state = with_bosses_sized(scene.state, rules)
    names = scene.state.names
    scene.set(
        deeds=tuple(
            replace(deed, targets=tuple(name for name in deed.targets if name in names))
            for deed in scene.state.deeds
            if deed.actor in names
        )
    )


def _anchor_timed_effects(scene: IntensityScene, before: IntensityState) -> None:
    """A round lasts until this side's turn comes again, so that the effect meets both a player and a DM turn."""
    acting = scene.state.team(enemy=scene.state.dm_turn)
    for fighter in scene.state.team(enemy=not scene.state.dm_turn):
        for effect in fighter.effects if acting and fighter.name in before.names else ():
            if effect.until == fighter.name and effect not in before[fighter.name].effects:
                scene.add_effect(fighter.name, replace(effect, until=acting[0].name), quiet=True)
