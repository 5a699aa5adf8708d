"""The turn changing hands, intensity changing, and what the DM's overrides leave to mend."""

from msgspec.structs import replace

from engine.core.effects import expire_effects
from engine.core.options import Action, Pick
from engine.core.requests import Step, offer
from engine.core.state import Pool
from engine.core.turns import next_round, set_turns
from engine.intensity.dynamis import share_dynamis
from engine.intensity.player_turn import regeneration, settle_granted_buffs
from engine.intensity.rules import Rules
from engine.intensity.state import (
    BUFFS,
    COOLDOWN,
    DYNAMIS,
    REGENERATION,
    SHIELD,
    STANCES,
    Combatant,
    IntensityState,
    IntensityTable,
)

REFILL = "refill"


def end_turn(table: IntensityTable, rules: Rules) -> Step[None]:
    was_dm_turn = table.state.dm_turn
    if was_dm_turn:
        _drop_protection(table)
    else:
        _end_player_turn(table, rules)
    fighters = tuple(replace(f, dealt=0, taken=0) if f.dealt or f.taken else f for f in table.state.fighters)
    table.set(dm_turn=not was_dm_turn, deeds=(), fighters=fighters)
    if was_dm_turn:
        yield from next_round(table)
    else:
        set_turns(table, acted=frozenset())
        table.say("info", "The DM turn begins")
    awaited = {effect.until for fighter in table.state.fighters for effect in fighter.effects}
    for fighter in table.state.team(enemy=table.state.dm_turn):
        if fighter.name in awaited:
            expire_effects(table, fighter.name)


def _end_player_turn(table: IntensityTable, rules: Rules) -> None:
    deeds = [(deed, rules.actions[deed.do]) for deed in table.state.deeds]
    just_cast = {name for deed, row in deeds if row.effect == "regenerate" for name in deed.targets}
    just_massed = {deed.actor for deed, row in deeds if row.mass}
    for player in table.state.players:
        name = player.name
        for effect in player.effects:
            if effect.id in BUFFS or (effect.id == COOLDOWN and name not in just_massed):
                table.clear_effect(name, effect.id, quiet=True)
            elif effect.id == REGENERATION and name not in just_cast and not player.away:
                table.heal(name, effect.amount, "Regeneration")
                if effect.turns > 1:
                    table.add_effect(name, regeneration(effect.amount, effect.turns - 1), quiet=True)
                else:
                    table.clear_effect(name, REGENERATION)


def _drop_protection(table: IntensityTable) -> None:
    for fighter in table.state.fighters:
        if fighter.pool(SHIELD):
            table.set_pool(fighter.name, SHIELD, 0)
        for effect in fighter.effects:
            if effect.id in STANCES:
                table.clear_effect(fighter.name, effect.id, quiet=True)


def set_intensity(table: IntensityTable, rules: Rules, action: Action) -> Step[None]:
    before, level, side = table.state, action.params["level"], action.params["side"]
    table.set(
        party_level=before.party_level if side == "enemies" else level,
        enemy_level=before.enemy_level if side == "party" else level,
        level_at_zero=action.params["rolls-at"],
    )
    table.say("info", f"Now at {levels_text(table.state)}")
    if table.state.enemy_level > before.enemy_level:
        left = max((enemy.pool(DYNAMIS) for enemy in before.team(enemy=True)), default=0)
        if left < rules.enemy_dynamis:
            share_dynamis(table, rules.enemy_dynamis)
            table.say("pool", "The enemies' Dynamis returns", detail=f"{rules.enemy_dynamis} actions")
    spent = [player for player in before.players if player.pool(DYNAMIS) < rules.player_dynamis]
    if spent and table.state.party_level > before.party_level:
        prompt = f"Refill the party's Dynamis Points to {rules.player_dynamis}?"
        if (yield from offer("DM", prompt, Pick(REFILL, "Refill Dynamis Points"))):
            for player in spent:
                table.change_pool(player.name, DYNAMIS, rules.player_dynamis - player.pool(DYNAMIS), "rising intensity")


def levels_text(state: IntensityState) -> str:
    if state.party_level == state.enemy_level:
        return f"intensity {state.party_level}"
    return f"intensity {state.party_level} (party) against {state.enemy_level} (enemies)"


def starting_pools(rules: Rules, *, enemy: bool) -> tuple[Pool, ...]:
    if enemy:
        return (Pool(DYNAMIS, "Dynamis", rules.enemy_dynamis),)
    return Pool(SHIELD, "Shield", 0), Pool(DYNAMIS, "Dynamis", rules.player_dynamis)


def with_bosses_sized(state: IntensityState, rules: Rules) -> IntensityState:
    def sized(fighter: Combatant) -> Combatant:
        if fighter.sized_for is None:
            return fighter
        level, turns = fighter.sized_for
        hp = rules.boss_hp(level or state.dice_level(enemy=True), max(1, len(state.players)), turns)
        return replace(fighter, hp=hp, max_hp=hp, sized_for=None)

    return replace(state, fighters=tuple(map(sized, state.fighters)))


def mend(table: IntensityTable, rules: Rules, before: IntensityState) -> None:
    if table.state.names != before.names:
        _mend_cast(table, rules, before)
    shared = next((enemy.pool(DYNAMIS) for enemy in before.team(enemy=True)), rules.enemy_dynamis)
    stayed = (enemy.pool(DYNAMIS) for enemy in table.state.team(enemy=True) if enemy.name in before.names)
    share_dynamis(table, next((value for value in stayed if value != shared), shared))
    _anchor_timed_effects(table, before)
    settle_granted_buffs(table, rules)


def _mend_cast(table: IntensityTable, rules: Rules, before: IntensityState) -> None:
    enemy_sides = {enemy.side for enemy in before.team(enemy=True)} - {player.side for player in before.players}
    for newcomer in table.state.players:
        if newcomer.name not in before.names and newcomer.side in enemy_sides:
            table.update(newcomer.name, enemy=True, npc=True, pools=starting_pools(rules, enemy=True))
    table.state = with_bosses_sized(table.state, rules)
    names = table.state.names
    table.set(
        deeds=tuple(
            replace(deed, targets=tuple(name for name in deed.targets if name in names))
            for deed in table.state.deeds
            if deed.actor in names
        )
    )


def _anchor_timed_effects(table: IntensityTable, before: IntensityState) -> None:
    """A round lasts until this side's turn comes again, so that the effect meets both a player and a DM turn."""
    acting = table.state.team(enemy=table.state.dm_turn)
    for fighter in table.state.team(enemy=not table.state.dm_turn):
        for effect in fighter.effects if acting and fighter.name in before.names else ():
            if effect.until == fighter.name and effect not in before[fighter.name].effects:
                table.add_effect(fighter.name, replace(effect, until=acting[0].name), quiet=True)
