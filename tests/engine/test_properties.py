"""What must hold in the systems other than Anaxes, whatever is played."""

import random
from importlib import import_module

import pytest
from msgspec.structs import replace

from engine.core.errors import DuelbookError
from engine.core.modifiers import bonus_of
from engine.core.options import Action
from engine.core.runner import run_step
from engine.core.setup import new_state
from engine.core.steps import INITIATIVE
from engine.intensity.state import BUFFS, STANCES
from engine.mana.costs import raising
from engine.proficiencies.build import Build
from engine.proficiencies.state import JAR_KAI, TECHNIQUE
from engine.proficiencies.wielder import Wielder
from resources.loader import load_system
from support.casts import proficiencies
from support.random_play import random_action, random_answerer

seeds = pytest.mark.parametrize("seed", range(6))
USES = ("attack", "riposte", "disarm", "hold", "block", "deflect")


def steps_of(system_id, seed, count=70):
    """Each step of a random fight, as the state before, the action and the state after."""
    rng, system = random.Random(seed), load_system(system_id)
    cast = import_module(f"support.casts.{system_id.replace('-', '_')}").entrants(rng, system, 4)
    state, action, steps = new_state(system, cast, {}), Action(INITIATIVE), []
    while len(steps) < count and not system.result(state):
        try:
            steps.append((state, action, run_step(system, state, action, random_answerer(rng)).state))
            state = steps[-1][-1]
        except DuelbookError:
            pass
        action = random_action(rng, system, state)
    assert len(steps) > 3
    return steps


@seeds
def test_no_power_is_held_by_or_on_the_fallen_or_by_the_suppressed(seed):
    for _, _, state in steps_of("force-lock", seed):
        holders = [each for each in state.fighters if each.held]
        suppressed = {each.held.target for each in holders if each.held.power == "force-suppression"}
        for holder in holders:
            assert holder.standing and state[holder.held.target].standing
            assert holder.name not in suppressed


@seeds
def test_a_cooldown_runs_down_only_on_ones_own_turns_one_at_a_time(seed):
    for before, action, after in steps_of("force-lock", seed):
        for fighter in before.fighters:
            assert fighter.cooldown - after[fighter.name].cooldown <= (fighter.name == action.actor)
            assert after[fighter.name].max_hp == fighter.max_hp


@seeds
def test_buffs_end_with_the_player_turn_and_protection_with_the_dms(seed):
    for before, _, after in steps_of("intensity", seed):
        for player in after.players if before.dm_turn != after.dm_turn else ():
            effects = {effect.id for effect in player.effects}
            assert effects.isdisjoint(BUFFS)
            assert after.dm_turn or (effects.isdisjoint(STANCES) and not player.pool("shield"))


@seeds
def test_a_late_buff_never_lessens_a_deed_and_none_counts_twice(seed):
    for before, _, after in steps_of("intensity", seed):
        assert all(old.worth <= new.worth for old, new in zip(before.deeds, after.deeds, strict=False))
        for player in after.players:
            buffs = [buff for deed in after.deeds_of(player.name) for buff in deed.buffs]
            assert len(buffs) == len(set(buffs))


@seeds
def test_a_technique_ends_with_its_form_and_a_weapon_is_in_one_place(seed):
    for before, _, after in steps_of("proficiencies", seed):
        for fighter in after.fighters:
            if fighter.form != before[fighter.name].form:
                assert not fighter.has(TECHNIQUE) and not fighter.has(JAR_KAI)
            places = [*fighter.held, *(each.arm for each in fighter.dropped), *fighter.destroyed]
            assert len(places) == len(set(places))
            assert fighter.destroyed >= before[fighter.name].destroyed


def bonuses(rules, sheet, form):
    """Of every check with every weapon."""
    build = Build(rules, sheet)
    return [bonus_of(Wielder(build, (arm,), form).check(arm, use)) for arm in build.catalogue for use in USES]


@seeds
def test_more_training_never_lowers_a_check(seed):
    rng, system = random.Random(seed), load_system("proficiencies")
    rules = system.rules
    sheet, form = system.sheet(proficiencies.sheet(rng, rules)), rng.choice(list(rules.forms))
    gains = [
        *({"perks": (*sheet.perks, perk)} for perk in rules.perks),
        {"saber_types": tuple(rules.saber_types)},
        {"armour_ranks": tuple(rules.armour_ranks)},
        {"ranks": dict.fromkeys([*rules.groups, *rules.forms], 4)},
        {"force_sensitive": True, "bonded": True},
    ]
    plain = bonuses(rules, sheet, form)
    for gain in gains:
        assert all(old <= new for old, new in zip(plain, bonuses(rules, replace(sheet, **gain), form), strict=True))


@seeds
def test_a_forms_bonuses_count_only_with_a_saber(seed):
    table = {"attack": 3, "block": 3, "disarm": 3, "riposte": 3}
    system = load_system("proficiencies", {"proficiencies": {"forms": {"makashi": {"bonuses": table}}}})
    sheet = replace(system.sheet(proficiencies.sheet(random.Random(seed), system.rules)), ranks={"makashi": 2})
    with_saber = [bool(arm.saber) for arm in Build(system.rules, sheet).catalogue for _ in USES]
    plain, raised = (bonuses(each.rules, sheet, "makashi") for each in (load_system("proficiencies"), system))
    assert [new > old for old, new in zip(plain, raised, strict=True)] == with_saber


@pytest.mark.parametrize("lsp", [0, 1, 7, 30])
@pytest.mark.parametrize("dice", [1, 4])
def test_more_dsp_never_cheapen_a_light_use_or_make_a_dark_one_dearer(lsp, dice):
    system = load_system("mana")
    sheets = [system.sheet({"rank": "knight", "dsp": dsp, "lsp": lsp}) for dsp in range(lsp + 3)]
    light, dark = ([bonus_of(raising(system.rules, s, dice, dark=side)) for s in sheets] for side in (False, True))
    assert (light, dark) == (sorted(light), sorted(dark, reverse=True))
    assert (light[-1], dark[-1]) == (2 * dice + 10, max(1, 2 * dice - 5))
