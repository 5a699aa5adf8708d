"""What the DM may do in any fight. Each is an action like any other, so it is logged, replayed and undone."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from engine.core.checks import CHECK, ROLL, call_check, check_option, roll_dice, roll_option
from engine.core.data import read
from engine.core.effects import use_effects
from engine.core.entrants import Entrant
from engine.core.errors import Illegal, Invalid
from engine.core.options import DM_GROUP, Action, Option, Param, Pick, Targets
from engine.core.requests import Step
from engine.core.setup import MOST_HP, new_fighter
from engine.core.state import Effect, Result, State
from engine.core.system import AnySystem
from engine.core.table import AnyTable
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

_ROLLS = (Pick("both", "All rolls"), Pick("attack", "Attacks"), Pick("defence", "Defences"))
_EDGES = {"advantage": 1, "disadvantage": -1}


def dm_options(system: AnySystem, state: State[Any]) -> list[Option]:
    def option(id_: str, label: str, text: str, targets: Targets | None = None, *params: Param) -> Option:
        return Option(id_, label, DM_GROUP, text=text, targets=targets, params=params, anytime=True)

    one, some = Targets(state.names), Targets(state.names, 1, len(state.names))
    pools = {pool.id: pool.label for fighter in state.fighters for pool in fighter.pools}
    if system.ledger and any(fighter.ledger for fighter in state.fighters):
        pools[system.ledger.id] = system.ledger.id.capitalize()
    gauges = tuple(Pick(*item) for item in {"hp": "HP", "max-hp": "Maximum HP", **pools}.items())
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
        check_option(state),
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
    if not state.started:
        returning = Param("entrants", "Who", "json", required=True), Param("text", "From", "text", required=True)
        options.append(option(RETURN, "Return from a fight", "A mission's party comes back.", None, *returning))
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


def override(table: AnyTable, action: Action) -> Step[None]:
    if action.do == CHECK:
        yield from call_check(table, action)
    elif action.do == ROLL:
        yield from roll_dice(table, action)
    elif action.do == ACT_NOW:
        table.say("dm", f"{action.targets[0]} acts now", action.targets[0])
        yield from give_turn(table, action.targets[0])
    elif action.do == SKIP:
        if name := table.state.turns.current:
            table.say("dm", f"{name}'s turn passes{_reason(action)}", name)
            yield from finish_turn(table, name)
    elif action.do == TOLD:
        yield from _hit_as_told(table, action)
    else:
        _EDITS[action.do](table, action)


def _hit_as_told(table: AnyTable, action: Action) -> Step[None]:
    attacker, params = table.state.turns.current, action.params
    if not attacker:
        raise Illegal("nobody is due")
    table.say("action", f"{attacker} hits {', '.join(action.targets)}, as told", attacker)
    use_effects(table, attacker, "attack")
    for name in action.targets:
        use_effects(table, name, "defence")
        if params["damage"]:
            table.hurt(name, params["damage"])
        if params["debuff"]:
            debuff = Effect(
                id="dm:told", label="Debuff", amount=-params["debuff"], rolls="both", uses=params["rolls"], harmful=True
            )
            table.add_effect(name, debuff)
    yield from finish_turn(table, attacker)


def _reason(action: Action) -> str:
    return f": {action.params['reason']}" if action.params.get("reason") else ""


def _change_gauge(table: AnyTable, action: Action) -> None:
    gauge, ledger = action.params["pool"], table.system.ledger
    for name in action.targets:
        fighter = table[name]
        gauges = {"hp": ("HP", fighter.hp), "max-hp": ("maximum HP", fighter.max_hp)}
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
        after = _write_gauge(table, name, gauge, value, raise_maximum=action.do == SET)
        what = f"{name} {'gains' if after > before else 'loses'} {abs(after - before)} {label}"
        reason = _reason(action)
        table.say("dm", (f"The DM sets {name}'s {label}" if action.do == SET else what) + reason, name, f"now {after}")


def _write_gauge(table: AnyTable, name: str, gauge: str, value: int, *, raise_maximum: bool) -> int:
    """Returns the value that it ends at. Setting a number past its maximum moves the maximum: the DM has ruled."""
    fighter, ledger = table[name], table.system.ledger
    if gauge == "max-hp":
        table.update(name, max_hp=value, hp=min(fighter.hp, value))
        return value
    if gauge == "hp":
        maximum: int = max(fighter.max_hp, value) if raise_maximum else fighter.max_hp
        table.update(name, max_hp=maximum, hp=min(value, maximum))
        return min(value, maximum)
    if ledger and gauge == ledger.id:
        ledger.set_gauge(table, name, value)
        return ledger.gauge(table[name]).value
    if raise_maximum:
        pools = tuple(
            replace(pool, maximum=max(pool.maximum, value)) if pool.id == gauge and pool.maximum is not None else pool
            for pool in fighter.pools
        )
        table.update(name, pools=pools)
    table.set_pool(name, gauge, value)
    return int(table[name].pool(gauge))


def _add_effect(table: AnyTable, action: Action) -> None:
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
            until=(table.state.turns.current or name) if "rounds" in params else "",
            turns=params.get("rounds", 1),
            harmful=params["amount"] < 0 or edge < 0,
        )
        table.add_effect(name, effect)


def _add_condition(table: AnyTable, action: Action) -> None:
    effect = next(each for each in table.system.conditions(table.state) if each.id == action.params["condition"])
    for name in action.targets:
        table.add_effect(name, effect)


def _clear_effect(table: AnyTable, action: Action) -> None:
    for name in action.targets:
        for effect in table[name].effects:
            if action.params.get("effect", effect.id) == effect.id:
                table.clear_effect(name, effect.id)


def _note(table: AnyTable, action: Action) -> None:
    table.say("dm", action.params["text"])


def _toggle_away(table: AnyTable, action: Action) -> None:
    for name in action.targets:
        table.update(name, away=not table[name].away)
        table.say("dm", f"{name} is {'away' if table[name].away else 'back'}", name)


def _add_fighters(table: AnyTable, action: Action) -> None:
    for entrant in read(action.params["entrants"], list[Entrant], "entrants"):
        if entrant.name in table.state.names:
            raise Invalid(f"{entrant.name} is already in the fight")
        if len(table.state.fighters) >= table.system.most_fighters:
            raise Illegal(f"{table.system.label} takes at most {table.system.most_fighters} fighters")
        table.set(fighters=(*table.state.fighters, new_fighter(table.system, entrant)))
        if table.system.takes_turns and table.state.started:
            set_turns(table, order=(*table.state.turns.order, entrant.name))
        table.say("dm", f"{entrant.name} joins the fight", entrant.name)


def _return(table: AnyTable, action: Action) -> None:
    table.say("dm", action.params["text"])
    for entrant in read(action.params["entrants"], list[Entrant], "entrants"):
        back = replace(new_fighter(table.system, entrant), away=table[entrant.name].away)
        table.set(fighters=tuple(back if other.name == back.name else other for other in table.state.fighters))
        left = [f"{back.hp} HP", *(f"{pool.value} {pool.label}" for pool in back.pools if pool.carries)]
        table.say("info", f"{back.name} is back", back.name, ", ".join(left))


def _remove_fighter(table: AnyTable, action: Action) -> None:
    (name,) = action.targets
    if len(table.state.fighters) == 1:
        raise Illegal("the last fighter cannot be removed")
    table.say("dm", f"{name} leaves the fight", name)
    for fighter in table.state.fighters:
        for effect in fighter.effects:
            if effect.until == name:
                table.clear_effect(fighter.name, effect.id, quiet=fighter.name == name)
    turns = table.state.turns
    table.set(fighters=tuple(fighter for fighter in table.state.fighters if fighter.name != name))
    set_turns(
        table,
        order=tuple(other for other in turns.order if other != name),
        current="" if turns.current == name else turns.current,
        acted=turns.acted - {name},
        interrupted=turns.interrupted - {name},
    )


def _end_fight(table: AnyTable, action: Action) -> None:
    table.say("dm", "The DM ends the fight")
    table.set(called=Result(action.params.get("winner")))


def _reorder(table: AnyTable, action: Action) -> None:
    """Who has acted this round is kept by name, so nobody is skipped or acts twice."""
    state = table.state
    if action.do == "dm-by-sides":
        order = sorted(state.turns.order, key=lambda name: (state[name].npc, state.sides.index(state[name].side)))
    else:
        order = list(dict.fromkeys([*action.targets, *state.turns.order]))
    interrupted = (state.turns.interrupted | {state.turns.current}) - {""}
    set_turns(table, order=tuple(order), current="", interrupted=interrupted)
    table.say("dm", f"The order is now {', '.join(order)}")


_EDITS: dict[str, Callable[[AnyTable, Action], None]] = {
    "dm-lose": _change_gauge,
    "dm-gain": _change_gauge,
    SET: _change_gauge,
    "dm-effect": _add_effect,
    "dm-condition": _add_condition,
    CLEAR_EFFECT: _clear_effect,
    NOTE: _note,
    AWAY: _toggle_away,
    ADD: _add_fighters,
    RETURN: _return,
    "dm-remove": _remove_fighter,
    END: _end_fight,
    "dm-order": _reorder,
    "dm-by-sides": _reorder,
}
