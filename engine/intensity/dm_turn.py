"""The enemies' actions."""

from engine.core.entrants import Entrant
from engine.core.errors import Illegal
from engine.core.events import VerdictRecord
from engine.core.options import Action
from engine.core.outcomes import log_verdict
from engine.core.requests import Gather, Roll, Step, roll
from engine.core.setup import new_fighter, numbered_names
from engine.core.system import AnySystem
from engine.intensity.attacks import DEFENCE, IntensityAttack, damage_of, explain_damage
from engine.intensity.dynamis import share_dynamis, spend
from engine.intensity.harm import combat_check, strike
from engine.intensity.rules import IntensityRules
from engine.intensity.state import DYNAMIS, IntensityScene


def act(scene: IntensityScene, system: AnySystem, rules: IntensityRules, action: Action) -> Step[None]:
    row = rules.enemy_actions[action.do]
    spend(scene, action.actor, row.dynamis, row.label)
    if row.kind == "attack":
        yield from IntensityAttack(scene, rules, action).play()
    elif row.kind == "pooled":
        yield from _pooled(scene, rules, action)
    elif row.kind == "unavoidable":
        score = yield from roll(combat_check(scene, rules, action.actor, "attack", "attack"))
        _strike_all(scene, rules, action, score.total)
    elif row.kind == "flat":
        _strike_all(scene, rules, action, 0)
    else:
        _summon(scene, system, action)


def _strike_all(scene: IntensityScene, rules: IntensityRules, action: Action, rolled: int) -> None:
    for name in action.targets:
        strike(scene, action.actor, name, damage_of(rules, action, rolled))


def _pooled(scene: IntensityScene, rules: IntensityRules, action: Action) -> Step[None]:
    checks = [
        combat_check(scene, rules, action.actor, "attack", "attack"),
        *(combat_check(scene, rules, name, DEFENCE, "defence") for name in action.targets),
    ]
    attack, *defences = yield Gather(tuple(Roll(check) for check in checks))
    needed, together = attack.total * len(defences), sum(score.total for score in defences)
    hits = together <= needed
    words = "hit" if hits else "held"
    if together == needed:
        words += ": the party must be higher"
    text = f"{attack.total} × {len(defences)} = {needed} against the party's {together}: {words}"
    log_verdict(scene, "", text, VerdictRecord(action.actor, needed, together, hits, words))
    if hits:
        explain_damage(scene, rules, action, attack.total)
        _strike_all(scene, rules, action, attack.total)


def _summon(scene: IntensityScene, system: AnySystem, action: Action) -> None:
    summoner, params = scene[action.actor], action.params
    if len(scene.state.fighters) + params["count"] > system.most_fighters:
        raise Illegal(f"{system.label} takes at most {system.most_fighters} fighters")
    for name in numbered_names(" ".join(params["name"].split()) or "Add", params["count"], scene.state.names):
        entrant = Entrant(name, summoner.side, start={"enemy": True}, hp=params["hp"])
        scene.set(fighters=(*scene.state.fighters, new_fighter(system, entrant)))
        scene.say("info", f"{name} joins the fight", name, f"{params['hp']} HP")
    share_dynamis(scene, summoner.pool(DYNAMIS))
