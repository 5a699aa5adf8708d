"""Playing each action."""

from itertools import combinations

from msgspec.structs import replace

from engine.core.errors import Illegal, unknown
from engine.core.options import Action
from engine.core.requests import Step
from engine.force_lock.attacks import Attack, ForceLockAttack
from engine.force_lock.casting import drop_broken_holds, let_go, note_cast, spend_power
from engine.force_lock.menu import Menu
from engine.force_lock.moves import CAST, HOLD, MOVE, MOVES, PASS, RELEASE, SET_RANGE
from engine.force_lock.rules import ForceLockRules
from engine.force_lock.state import ForceLockScene, ForceLockState, set_range


def play_action(rules: ForceLockRules, scene: ForceLockScene, action: Action) -> Step[None]:
    name = action.actor
    if action.do == SET_RANGE:
        _rule_on_range(scene, action)
    elif action.do == HOLD and (held := scene[name].held):
        note_cast(scene, name)
        exchange = ForceLockAttack(rules, scene)
        yield from exchange.deliver(Attack(name, held.target, held.power))
    else:
        let_go(rules, scene, name)
        if action.do == MOVE:
            for other in action.targets:
                set_range(scene, name, other, melee=not scene.state.in_range(name, other))
        elif action.do not in (PASS, RELEASE):
            yield from _play_move(rules, scene, action)
    drop_broken_holds(rules, scene)


def spelt_out(rules: ForceLockRules, state: ForceLockState, action: Action) -> Action:
    """A scenario's `cast` with a `power`, as the menu has it: that power's own entry, or holding it."""
    wanted = action.params.get("power")
    if wanted is not None and not (isinstance(wanted, str) and wanted in rules.powers):
        raise unknown("power", wanted, rules.powers)
    casts = action.do in MOVES and "cast" in MOVES[action.do].blows
    if action.actor not in state.names or not (casts or action.do == HOLD):
        return action
    fighter, known = state[action.actor], Menu(rules, state, action.actor).castable()
    others = {key: value for key, value in action.params.items() if key != "power"}
    held = fighter.held
    if held and action.do in (CAST, HOLD) and wanted in (None, held.power) and action.targets in ((), (held.target,)):
        return replace(action, do=HOLD, params=others)
    if action.do == HOLD:
        holding = f"{rules.powers[held.power].label} on {held.target}" if held else "no power"
        raise Illegal(f"{fighter.name} is holding {holding}")
    if (power_id := wanted or next(iter(known), "")) in known:
        return replace(action, do=f"{CAST}-{power_id}", params=others) if action.do == CAST else action
    if wanted and rules.powers[wanted].use == "block":
        raise Illegal(f"{rules.powers[wanted].label} is cast as a defence, not as an action")
    if not action.forced:
        raise Illegal(f"{fighter.name} does not know {rules.powers[wanted].label if wanted else 'any power to cast'}")
    return action


def _play_move(rules: ForceLockRules, scene: ForceLockScene, action: Action) -> Step[None]:
    name, (target,) = action.actor, action.targets
    move = MOVES.get(action.do, MOVES[CAST])
    power_id = str(action.params.get("power", "")) if action.do in MOVES else action.do.removeprefix(f"{CAST}-")
    casts = "cast" in move.blows
    if casts:
        if target == name and rules.powers[power_id].use != "heal":
            raise Illegal(f"{rules.powers[power_id].label} cannot be aimed at its own caster")
        spend_power(rules, scene, name, power_id)
    exchange = ForceLockAttack(rules, scene, return_power="" if casts else power_id)
    first, *rest = (Attack(name, target, power_id if blow == "cast" else "", move.halved) for blow in move.blows)
    if move.footwork == "enter":
        set_range(scene, name, target, melee=True)
    if first.power and action.do in MOVES:
        scene.say("info", f"{name} casts {rules.powers[power_id].label}", name)
    yield from exchange.deliver(first)
    for attack in rest:
        yield from exchange.follow_up(attack)
    if move.footwork == "leave" and scene[name].standing:
        set_range(scene, name, target, melee=False)


def _rule_on_range(scene: ForceLockScene, action: Action) -> None:
    named, names = action.targets, scene.state.names
    pairs = [(named[0], other) for other in named[1:] or names] if named else combinations(names, 2)
    for one, other in pairs:
        set_range(scene, one, other, melee=action.params["range"] == "in")
