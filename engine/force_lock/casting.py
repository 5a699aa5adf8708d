"""Who may cast, cooldowns, and held powers."""

from engine.core.state import Effect
from engine.force_lock.rules import Rules
from engine.force_lock.state import COOLDOWN, CUT_OFF, Duellist, Fight, FightTable, Hold
from engine.force_lock.wording import turns_text


def suppressors(rules: Rules, state: Fight, name: str) -> list[Duellist]:
    return [f for f in state.fighters if f.held and f.held.target == name and rules.powers[f.held.power].suppresses]


def why_cut_off(rules: Rules, state: Fight, name: str) -> str:
    if state[name].effect(CUT_OFF.id):
        return "cut off from the Force"
    return next((f"suppressed by {each.name}" for each in suppressors(rules, state, name)), "")


def why_no_casting(rules: Rules, state: Fight, name: str) -> str:
    """Empty if they may begin a power now."""
    fighter = state[name]
    if reason := why_cut_off(rules, state, name):
        return reason
    if fighter.held and rules.cooldown_of(power := rules.powers[fighter.held.power]):
        return f"holding {power.label}"
    return f"cooldown, {turns_text(fighter.cooldown)} left" if fighter.cooldown else ""


def cooldown_effect(turns: int) -> Effect:
    ends = f"no powers for {turns_text(turns)} of theirs"
    return Effect(id=COOLDOWN, label="Cooldown", turns=turns, harmful=True, ends=ends)


def note_cast(table: FightTable, name: str) -> None:
    """A turn with a power in it does not count toward the cooldown."""
    if table.state.turns.current == name:
        table.update(name, cast_this_turn=True)


def spend_power(rules: Rules, table: FightTable, name: str, power_id: str) -> None:
    """A power is spent once it is declared, so that its caster cannot block with another in the same exchange."""
    let_go(rules, table, name)
    note_cast(table, name)
    _start_cooldown(rules, table, name, power_id)


def keep_hold(rules: Rules, table: FightTable, name: str, power_id: str, target: str) -> None:
    """A chained power has got through, for the first time or again."""
    power, held = rules.powers[power_id], table[name].held
    left = None if power.held_without_limit else (held.left if held and held.left else power.turns) - 1
    table.update(name, held=Hold(power_id, target, left))
    if not held:
        table.clear_effect(name, COOLDOWN, quiet=True)
        table.say("effect", f"{name} holds {power.label} on {target}", name)
    if left == 0:
        let_go(rules, table, name)


def let_go(rules: Rules, table: FightTable, name: str) -> None:
    if held := table[name].held:
        table.update(name, held=None)
        _start_cooldown(rules, table, name, held.power)
        table.say("effect", f"{name}'s {rules.powers[held.power].label} ends", name)


def count_turn(rules: Rules, table: FightTable, name: str) -> None:
    """One of their own turns has ended."""
    if table[name].cast_this_turn:
        table.update(name, cast_this_turn=False)
        return
    let_go(rules, table, name)
    if (left := table[name].cooldown) > 1:
        table.add_effect(name, cooldown_effect(left - 1), quiet=True)
    elif left:
        table.clear_effect(name, COOLDOWN, quiet=True)
        table.say("effect", f"{name}'s cooldown is over", name)


def drop_broken_holds(rules: Rules, table: FightTable) -> None:
    for fighter in table.state.fighters:
        if fighter.held and not _can_hold(rules, table.state, fighter, fighter.held):
            let_go(rules, table, fighter.name)


def _can_hold(rules: Rules, state: Fight, holder: Duellist, held: Hold) -> bool:
    present = holder.active and held.target in state.names and state[held.target].active
    in_reach = not rules.powers[held.power].touch or state.in_range(holder.name, held.target)
    return present and in_reach and not why_cut_off(rules, state, holder.name)


def _start_cooldown(rules: Rules, table: FightTable, name: str, power_id: str) -> None:
    turns = rules.cooldown_of(rules.powers[power_id])
    if turns > table[name].cooldown:
        table.add_effect(name, cooldown_effect(turns), quiet=True)
