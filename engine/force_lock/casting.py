"""Who may cast, cooldowns, and held powers."""

from engine.core.events import EffectChange
from engine.core.outcomes import log_effect
from engine.core.state import Effect
from engine.force_lock.rules import ForceLockRules
from engine.force_lock.state import COOLDOWN, CUT_OFF, ForceLockFighter, ForceLockScene, ForceLockState, Hold
from engine.force_lock.wording import turns_text

_HELD = "held"


def suppressors(rules: ForceLockRules, state: ForceLockState, name: str) -> list[ForceLockFighter]:
    return [f for f in state.fighters if f.held and f.held.target == name and rules.powers[f.held.power].suppresses]


def why_cut_off(rules: ForceLockRules, state: ForceLockState, name: str) -> str:
    if state[name].effect(CUT_OFF.id):
        return "cut off from the Force"
    return next((f"suppressed by {each.name}" for each in suppressors(rules, state, name)), "")


def why_no_casting(rules: ForceLockRules, state: ForceLockState, name: str) -> str:
    """Empty if they may begin a power now."""
    fighter = state[name]
    if reason := why_cut_off(rules, state, name):
        return reason
    if fighter.held and rules.cooldown_of(power := rules.powers[fighter.held.power]):
        return f"holding {power.label}"
    return f"cooldown, {turns_text(fighter.cooldown)} left" if fighter.cooldown else ""


def is_concentrating(rules: ForceLockRules, fighter: ForceLockFighter) -> bool:
    """A power held without limit takes all their focus, so to strike or cast back is to let it go."""
    return fighter.held is not None and rules.powers[fighter.held.power].held_without_limit


def cooldown_effect(turns: int) -> Effect:
    ends = f"no powers for {turns_text(turns)} of theirs"
    return Effect(id=COOLDOWN, label="Cooldown", turns=turns, harmful=True, ends=ends)


def note_cast(scene: ForceLockScene, name: str) -> None:
    """A turn with a power in it does not count toward the cooldown."""
    if scene.state.turns.current == name:
        scene.update(name, cast_this_turn=True)


def spend_power(rules: ForceLockRules, scene: ForceLockScene, name: str, power_id: str) -> None:
    """A power is spent once it is declared, so that its caster cannot block with another in the same exchange."""
    let_go(rules, scene, name)
    note_cast(scene, name)
    _start_cooldown(rules, scene, name, power_id)


def keep_hold(rules: ForceLockRules, scene: ForceLockScene, name: str, power_id: str, target: str) -> None:
    """A chained power has got through, for the first time or again."""
    power, held = rules.powers[power_id], scene[name].held
    left = None if power.held_without_limit else (held.left if held and held.left else power.turns) - 1
    scene.update(name, held=Hold(power_id, target, left))
    if not held:
        # Its own cooldown waits for its end; a longer one from before runs on.
        if scene[name].cooldown <= rules.cooldown_of(power):
            scene.clear_effect(name, COOLDOWN, quiet=True)
        holding = EffectChange(_HELD, f"{power.label} held on {target}")
        log_effect(scene, name, f"{name} holds {power.label} on {target}", holding)
    if left == 0:
        let_go(rules, scene, name)


def let_go(rules: ForceLockRules, scene: ForceLockScene, name: str) -> None:
    if held := scene[name].held:
        scene.update(name, held=None)
        _start_cooldown(rules, scene, name, held.power)
        label = rules.powers[held.power].label
        log_effect(scene, name, f"{name}'s {label} ends", EffectChange(_HELD, label, ended=True))


def count_turn(rules: ForceLockRules, scene: ForceLockScene, name: str) -> None:
    """One of their own turns has ended."""
    if scene[name].cast_this_turn:
        scene.update(name, cast_this_turn=False)
        return
    let_go(rules, scene, name)
    if (left := scene[name].cooldown) > 1:
        scene.add_effect(name, cooldown_effect(left - 1), quiet=True)
    elif left:
        scene.clear_effect(name, COOLDOWN, quiet=True)
        log_effect(scene, name, f"{name}'s cooldown is over", EffectChange(COOLDOWN, "Cooldown", ended=True))


def drop_broken_holds(rules: ForceLockRules, scene: ForceLockScene) -> None:
    for fighter in scene.state.fighters:
        if fighter.held and not _can_hold(rules, scene.state, fighter, fighter.held):
            let_go(rules, scene, fighter.name)


def _can_hold(rules: ForceLockRules, state: ForceLockState, holder: ForceLockFighter, held: Hold) -> bool:
    present = holder.active and held.target in state.names and state[held.target].active
    in_reach = not rules.powers[held.power].touch or state.in_range(holder.name, held.target)
    return present and in_reach and not why_cut_off(rules, state, holder.name)


def _start_cooldown(rules: ForceLockRules, scene: ForceLockScene, name: str, power_id: str) -> None:
    turns = rules.cooldown_of(rules.powers[power_id])
    if turns > scene[name].cooldown:
        scene.add_effect(name, cooldown_effect(turns), quiet=True)
