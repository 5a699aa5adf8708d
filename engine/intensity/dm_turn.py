"""The enemies' actions."""

from engine.core.entrants import Entrant
from engine.core.errors import Illegal
from engine.core.options import Action
from engine.core.requests import Gather, Roll, Step, roll
from engine.core.setup import new_fighter, numbered_names
from engine.intensity.attacks import DEFENCE, Assault, damage_of
from engine.intensity.dynamis import share_dynamis, spend
from engine.intensity.harm import combat_check, strike
from engine.intensity.rules import Rules
from engine.intensity.state import DYNAMIS, IntensityTable


def act(table: IntensityTable, rules: Rules, action: Action) -> Step[None]:
    row = rules.enemy_actions[action.do]
    spend(table, action.actor, row.dynamis, row.label)
    if row.kind == "attack":
        yield from Assault(table, rules, action).play()
    elif row.kind == "pooled":
        yield from _pooled(table, rules, action)
    elif row.kind == "unavoidable":
        score = yield from roll(combat_check(table, rules, action.actor, "attack", "attack"))
        _strike_all(table, rules, action, score.total)
    elif row.kind == "flat":
        _strike_all(table, rules, action, 0)
    else:
        _summon(table, action)


def _strike_all(table: IntensityTable, rules: Rules, action: Action, rolled: int) -> None:
    for name in action.targets:
        strike(table, action.actor, name, damage_of(rules, action, rolled))


def _pooled(table: IntensityTable, rules: Rules, action: Action) -> Step[None]:
    checks = [
        combat_check(table, rules, action.actor, "attack", "attack"),
        *(combat_check(table, rules, name, DEFENCE, "defence") for name in action.targets),
    ]
    attack, *defences = yield Gather(tuple(Roll(check) for check in checks))
    needed, together = attack.total * len(defences), sum(score.total for score in defences)
    verdict = "held" if together > needed else "hit: the party must be higher" if together == needed else "hit"
    table.say("verdict", f"{attack.total} × {len(defences)} = {needed} against the party's {together}: {verdict}")
    if together <= needed:
        _strike_all(table, rules, action, attack.total)


def _summon(table: IntensityTable, action: Action) -> None:
    system, summoner, params = table.system, table[action.actor], action.params
    if len(table.state.fighters) + params["count"] > system.most_fighters:
        raise Illegal(f"{system.label} takes at most {system.most_fighters} fighters")
    for name in numbered_names(" ".join(params["name"].split()) or "Add", params["count"], table.state.names):
        entrant = Entrant(name, summoner.side, start={"enemy": True}, hp=params["hp"])
        table.set(fighters=(*table.state.fighters, new_fighter(system, entrant)))
        table.say("info", f"{name} joins the fight", name, f"{params['hp']} HP")
    share_dynamis(table, summoner.pool(DYNAMIS))
