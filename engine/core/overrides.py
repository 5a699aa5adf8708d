"""What the DM may do in any fight. Each is an action like any other, so it is logged, replayed and undone."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from engine.core.checks import CHECK, ROLL, call_check, check_option, roll_dice, roll_option
from engine.core.data import read
from engine.core.effects import use_effects
from engine.core.entrants import Entrant
from engine.core.errors import Illegal, Invalid
from engine.core.events import Event, GaugeChange
from engine.core.options import DM_GROUP, Action, Option, Param, Pick, Targets
from engine.core.powers import complete_power
from engine.core.requests import Step
from engine.core.setup import MOST_HP, new_fighter
from engine.core.state import Effect, Result, State
from engine.core.system import AnySystem, SystemScene
from engine.core.turns import finish_turn, give_turn, set_turns

PREFIX = "dm-"
ACT_NOW = "dm-act-now"
SKIP = "dm-skip"
TOLD = "dm-told"
AWAY = "dm-away"
ADD = "dm-add"
RETURN = "dm-return"
NOTE = "dm-note"
SET = "dm-set"
END = "dm-end"
CLEAR_EFFECT = "dm-clear-effect"
POWER = "dm-power"

_ROLLS = (Pick("both", "All rolls"), Pick("attack", "Attacks"), Pick("defence", "Defences"))
_EDGES = {"advantage": 1, "disadvantage": -1}


def dm_options(system: AnySystem, state: State[Any]) -> list[Option]:
    def option(id_: str, label: str, text: str, targets: Targets | None = None, *params: Param) -> Option:
        return Option(id_, label, DM_GROUP, text=text, targets=targets, params=params, anytime=True)

    one, some = Targets(state.names), Targets(state.names, 1, len(state.names))
    pools = {pool.id: pool.label for fighter in state.fighters for pool in fighter.pools}
    if system.ledger and any(fighter.ledger for fighter in state.fighters):
        pools[system.ledger.id] = system.ledger.id.capitalize()
    health = system.health or "Life"
    gauges = tuple(Pick(*item) for item in {"hp": health, "max-hp": f"Maximum {health}", **pools}.items())
    gauge = Param("pool", "What", picks=gauges, default="hp")
    amount = Param("amount", "Amount", "number", default=1, most=MOST_HP)
    reason = Param("reason", "Reason", "text")
    effects = {effect.id: effect.label for fighter in state.fighters for effect in fighter.effects}
    options = [
        option("dm-lose", "Damage or cost", "Take HP, or points from a pool.", some, amount, gauge, reason),
        option("dm-gain", "Heal or restore", "Give HP, or points to a pool.", some, amount, gauge, reason),
        option(
            SET, "Set HP or a pool", "Set the number outright.", some,
            Param("value", "To", "number", required=True, most=MOST_HP), gauge, reason,
        ),
        option(
            "dm-effect", "Add an effect", "A modifier of your own that lasts.", some,
            Param("name", "Name", "text", default="DM's effect"),
            Param("amount", "Modifier", "number", default=0, least=-99, most=99),
            Param("edge", "Dice", picks=tuple(Pick(word, word.capitalize()) for word in _EDGES)),
            Param("on", "On", picks=_ROLLS, default="both"),
            Param("rolls", "For how many rolls", "number", least=1, most=99),
            Param("rounds", "For how many rounds", "number", least=1, most=99),
        ),
        option(
            CLEAR_EFFECT, "Clear an effect", "End one effect, or all of them.", some,
            Param("effect", "Effect (none: all)", picks=tuple(Pick(*item) for item in effects.items())),
        ),
        check_option(system, state),
        roll_option(),
        option(NOTE, "Write a note", "Goes into the log.", None, Param("text", "Note", "text", required=True)),
        option(AWAY, "Away or back", "Someone who is away is skipped, and is no target.", some),
        option(ADD, "Add fighters", "They join this round.", None, Param("entrants", "Who", "json", required=True)),
        option("dm-remove", "Remove a fighter", "They leave the fight.", one),
        option(
            END, "End the fight", "Name the winner, or call it a draw.", None,
            Param("winner", "Winner (none: a draw)", picks=tuple(Pick(side, side) for side in state.sides)),
        ),
    ]  # fmt: skip
    if conditions := system.conditions(state):
        picks = tuple(Pick(effect.id, effect.label) for effect in conditions)
        condition = Param("condition", "Condition", picks=picks, default=picks[0].id)
        options.insert(4, option("dm-condition", "Add a condition", "One of the system's own.", some, condition))
    npcs = tuple(fighter.name for fighter in state.fighters if fighter.npc)
    if npcs and (fields := system.power_params()):
        text = "Make up a power for one NPC. It joins their actions."
        options.append(option(POWER, "Give a power", text, Targets(npcs), *fields))
    if not state.started:
        returning = Param("entrants", "Who", "json", required=True), Param("text", "From", "text", required=True)
        source = Param("fight", "Fight", "text"), Param("tip", "Its last step", "text")
        options.append(
            option(RETURN, "Return from a fight", "A mission's party comes back.", None, *returning, *source)
        )
    elif system.takes_turns:
        present = Targets(tuple(fighter.name for fighter in state.fighters if fighter.active))
        due = state.turns.current
        options += [
            option(ACT_NOW, "Act now", "Let someone act out of order.", present),
            option(SKIP, "Skip this turn", "Whoever is due does nothing.", None, reason),
            option(
                TOLD,
                "Hit, as told",
                "Whoever is due hits with no roll, and their turn ends.",
                Targets(present.candidates, 1, len(present.candidates), state.enemies(due)[:1] if due else ()),
                Param("damage", "Damage", "number", default=2),
                Param("debuff", "Penalty on rolls", "number", default=0, most=99),
                Param("rolls", "For how many rolls", "number", default=1, least=1, most=99),
            ),
            option("dm-order", "Change the order", "Those you name go first, in that order.", some),
            option("dm-by-sides", "Run rounds by sides", "All players, then all enemies."),
        ]
    return options


def override(scene: SystemScene, action: Action) -> Step[None]:
    if action.do == CHECK:
        yield from call_check(scene, action)
    elif action.do == ROLL:
        yield from roll_dice(scene, action)
    elif action.do == ACT_NOW:
        scene.say("dm", f"{action.targets[0]} acts now", action.targets[0])
        yield from give_turn(scene, action.targets[0])
    elif action.do == SKIP:
        if name := scene.state.turns.current:
            scene.say("dm", f"{name}'s turn passes{_reason(action)}", name)
            yield from finish_turn(scene, name)
    elif action.do == TOLD:
        yield from _hit_as_told(scene, action)
    else:
        _EDITS[action.do](scene, action)


def _hit_as_told(scene: SystemScene, action: Action) -> Step[None]:
    attacker, params = scene.state.turns.current, action.params
    if not attacker:
        raise Illegal("nobody is due")
    scene.say("action", f"{attacker} hits {', '.join(action.targets)}, as told", attacker)
    use_effects(scene, attacker, "attack")
    for name in action.targets:
        use_effects(scene, name, "defence")
        if params["damage"]:
            scene.hurt(name, params["damage"])
        if params["debuff"]:
            debuff = Effect(
                id="dm:told", label="Debuff", amount=-params["debuff"], rolls="both", uses=params["rolls"], harmful=True
            )
            scene.add_effect(name, debuff)
    yield from finish_turn(scene, attacker)


def _reason(action: Action) -> str:
    return f": {action.params['reason']}" if action.params.get("reason") else ""


def _change_gauge(scene: SystemScene, action: Action) -> None:
    gauge, ledger = action.params["pool"], scene.system.ledger
    for name in action.targets:
        fighter = scene[name]
        health = scene.health or "life"
        gauges = {"hp": (health, fighter.hp), "max-hp": (f"maximum {health}", fighter.max_hp)}
        gauges |= {pool.id: (pool.label, pool.value) for pool in fighter.pools}
        if ledger and fighter.ledger:
            gauges[ledger.id] = (ledger.id, ledger.gauge(fighter).value)
        if gauge not in gauges:
            raise Illegal(f"{name} has no {gauge}")
        label, before = gauges[gauge]
        if action.do == SET:
            value = action.params["value"]
        else:
            value = max(0, before + action.params["amount"] * (1 if action.do == "dm-gain" else -1))
        after = _write_gauge(scene, name, gauge, value, raise_maximum=action.do == SET)
        what = f"{name} {'gains' if after > before else 'loses'} {abs(after - before)} {label}"
        reason = _reason(action)
        text = (f"The DM sets {name}'s {label}" if action.do == SET else what) + reason
        fell = fighter.standing and not scene[name].standing
        change = GaugeChange(gauge, after - before, after, action.params.get("reason", ""), fell, by="")
        scene.events.append(Event("dm", text, name, f"now {after}", change=change))


def _write_gauge(scene: SystemScene, name: str, gauge: str, value: int, *, raise_maximum: bool) -> int:
    """Returns the value that it ends at. Setting a number past its maximum moves the maximum: the DM has ruled."""
    fighter, ledger = scene[name], scene.system.ledger
    if gauge == "max-hp":
        scene.update(name, max_hp=value, hp=min(fighter.hp, value))
        return value
    if gauge == "hp":
        maximum: int = max(fighter.max_hp, value) if raise_maximum else fighter.max_hp
        scene.update(name, max_hp=maximum, hp=min(value, maximum))
        return min(value, maximum)
    if ledger and fighter.ledger and gauge == ledger.id:
        ledger.set_gauge(scene, name, value)
        return ledger.gauge(scene[name]).value
    if raise_maximum:
        pools = tuple(
            replace(pool, maximum=max(pool.maximum, value)) if pool.id == gauge and pool.maximum is not None else pool
            for pool in fighter.pools
        )
        scene.update(name, pools=pools)
    scene.set_pool(name, gauge, value)
    return int(scene[name].pool(gauge))


def _add_effect(scene: SystemScene, action: Action) -> None:
    params = action.params
    edge = _EDGES.get(params.get("edge", ""), 0)
    for name in action.targets:
        effect = Effect(
            id=f"dm:{params['name']}",
            label=params["name"],
            amount=params["amount"],
            edge=edge,
            rolls=params["on"],
            uses=params.get("rolls", 0),
            until=(scene.state.turns.current or name) if "rounds" in params else "",
            turns=params.get("rounds", 1),
            harmful=params["amount"] < 0 or edge < 0,
        )
        scene.add_effect(name, effect)


def _add_condition(scene: SystemScene, action: Action) -> None:
    effect = next(each for each in scene.system.conditions(scene.state) if each.id == action.params["condition"])
    for name in action.targets:
        scene.system.lay_condition(scene, name, effect)


def _clear_effect(scene: SystemScene, action: Action) -> None:
    for name in action.targets:
        for effect in scene[name].effects:
            if action.params.get("effect", effect.id) == effect.id:
                scene.clear_effect(name, effect.id)


def _give_power(scene: SystemScene, action: Action) -> None:
    (name,) = action.targets
    values = complete_power(scene.system.power_params(), action.params)
    armed = scene.system.with_power(scene[name], values)
    scene.set(fighters=tuple(armed if other.name == name else other for other in scene.state.fighters))
    scene.say("dm", f"{name} gathers power", name, values["name"])


def _note(scene: SystemScene, action: Action) -> None:
    scene.say("dm", action.params["text"])


def _toggle_away(scene: SystemScene, action: Action) -> None:
    for name in action.targets:
        scene.update(name, away=not scene[name].away)
        scene.say("dm", f"{name} is {'away' if scene[name].away else 'back'}", name)


def _add_fighters(scene: SystemScene, action: Action) -> None:
    for entrant in read(action.params["entrants"], list[Entrant], "entrants"):
        if entrant.name in scene.state.names:
            raise Invalid(f"{entrant.name} is already in the fight")
        if len(scene.state.fighters) >= scene.system.most_fighters:
            raise Illegal(f"{scene.system.label} takes at most {scene.system.most_fighters} fighters")
        scene.set(fighters=(*scene.state.fighters, new_fighter(scene.system, entrant)))
        if scene.system.takes_turns and scene.state.started:
            set_turns(scene, order=(*scene.state.turns.order, entrant.name))
        scene.say("dm", f"{entrant.name} joins the fight", entrant.name)


def _return(scene: SystemScene, action: Action) -> None:
    scene.say("dm", action.params["text"])
    for entrant in read(action.params["entrants"], list[Entrant], "entrants"):
        back = replace(new_fighter(scene.system, entrant), away=scene[entrant.name].away)
        scene.set(fighters=tuple(back if other.name == back.name else other for other in scene.state.fighters))
        left = [f"{back.hp} HP", *(f"{pool.value} {pool.label}" for pool in back.pools if pool.carries)]
        scene.say("info", f"{back.name} rejoins the party", back.name, ", ".join(left))


def _remove_fighter(scene: SystemScene, action: Action) -> None:
    (name,) = action.targets
    if len(scene.state.fighters) == 1:
        raise Illegal("the last fighter cannot be removed")
    scene.say("dm", f"{name} leaves the fight", name)
    for fighter in scene.state.fighters:
        for effect in fighter.effects:
            if name in (effect.until, effect.through):
                scene.clear_effect(fighter.name, effect.id, quiet=fighter.name == name)
    turns = scene.state.turns
    scene.set(fighters=tuple(fighter for fighter in scene.state.fighters if fighter.name != name))
    set_turns(
        scene,
        order=tuple(other for other in turns.order if other != name),
        current="" if turns.current == name else turns.current,
        acted=turns.acted - {name},
        interrupted=turns.interrupted - {name},
    )


def _end_fight(scene: SystemScene, action: Action) -> None:
    scene.say("dm", "The DM ends the fight")
    scene.set(called=Result(action.params.get("winner")))


def _reorder(scene: SystemScene, action: Action) -> None:
    """Who has acted this round is kept by name, so nobody is skipped or acts twice."""
    state = scene.state
    if action.do == "dm-by-sides":
        order = sorted(state.turns.order, key=lambda name: (state[name].npc, state.sides.index(state[name].side)))
    else:
        order = list(dict.fromkeys([*action.targets, *state.turns.order]))
    interrupted = (state.turns.interrupted | {state.turns.current}) - {""}
    set_turns(scene, order=tuple(order), current="", interrupted=interrupted)
    scene.say("dm", f"The order is now {', '.join(order)}")


_EDITS: dict[str, Callable[[SystemScene, Action], None]] = {
    "dm-lose": _change_gauge,
    "dm-gain": _change_gauge,
    SET: _change_gauge,
    "dm-effect": _add_effect,
    "dm-condition": _add_condition,
    CLEAR_EFFECT: _clear_effect,
    POWER: _give_power,
    NOTE: _note,
    AWAY: _toggle_away,
    ADD: _add_fighters,
    RETURN: _return,
    "dm-remove": _remove_fighter,
    END: _end_fight,
    "dm-order": _reorder,
    "dm-by-sides": _reorder,
}
