"""Who has an action, what it costs, and why it cannot be used now."""

from engine.core.events import HP
from engine.core.options import Pick
from engine.core.words import counted
from engine.custom.definition import ActionRule, Aim, Timing
from engine.custom.sentences import action_sentence
from engine.custom.stage import Doing, Stage
from engine.custom.state import OwnState, count_in, with_count
from engine.custom.viewpoint import Viewpoint, has_role


def has_action(view: Viewpoint, key: str) -> bool:
    rule, me = view.book.actions[key], view.me
    return has_role(me, rule.only) and (not rule.learned or key in me.sheet.abilities) and view.holds(rule.has)


def why_barred(view: Viewpoint, key: str) -> str:
    rule, me = view.book.actions[key], view.me
    if wait := count_in(me.waits, key):
        return f"ready in {counted(wait, 'turn')}"
    if rule.charges != "" and count_in(me.used, key) >= view.number(rule.charges):
        return "no uses left"
    for gauge, written in rule.cost.items():
        cost, held = view.number(written), me.hp if gauge == HP else me.pool(gauge)
        if held < cost:
            return f"needs {cost} {view.book.label_of(gauge)}"
    return "" if view.holds(rule.requires) else f"needs {rule.requires}"


def cost_text(view: Viewpoint, key: str) -> str:
    """`2 Mana, 1 use left`"""
    rule = view.book.actions[key]
    parts = [f"{view.number(cost)} {view.book.label_of(gauge)}" for gauge, cost in rule.cost.items()]
    if rule.charges != "":
        parts.append(f"{counted(max(0, view.number(rule.charges) - count_in(view.me.used, key)), 'use')} left")
    return ", ".join(parts)


def pick_of(view: Viewpoint, key: str) -> Pick:
    rule = view.book.actions[key]
    return Pick(key, rule.label, cost_text(view, key), action_sentence(view.book, rule), why_barred(view, key))


def ready(view: Viewpoint, key: str) -> bool:
    return has_action(view, key) and not why_barred(view, key)


def ready_with(view: Viewpoint, timing: Timing) -> list[str]:
    return [key for key, rule in view.book.actions.items() if rule.timing == timing and ready(view, key)]


def candidates(state: OwnState, actor: str, aim: Aim, *, revives: bool) -> tuple[str, ...]:
    """Whom it may be aimed at, the likeliest first."""
    side = state[actor].side
    friends = [f.name for f in state.fighters if f.side == side and not f.away and (revives or f.standing)]
    others = tuple(name for name in friends if name != actor)
    if aim in ("enemy", "all-enemies"):
        return state.enemies(actor)
    if aim == "anyone":
        return (*state.enemies(actor), actor, *others)
    return {"self": (actor,), "other-ally": others}.get(aim, (actor, *others))


def pay(stage: Stage, key: str, doing: Doing) -> None:
    """Its cost, its charge and its wait."""
    scene, rule, view = stage.scene, stage.book.actions[key], stage.view(doing)
    for gauge, written in rule.cost.items():
        if (cost := view.number(written)) <= 0:
            continue
        if gauge == HP:
            scene.hurt(doing.actor, cost, rule.label, by=doing.actor)
        else:
            scene.change_pool(doing.actor, gauge, -cost, rule.label)
    if rule.charges != "":
        used = scene[doing.actor].used
        scene.update(doing.actor, used=with_count(used, key, count_in(used, key) + 1))
    if (wait := int(view.number(rule.cooldown))) > 0:
        # The end of this very turn counts one off.
        wait += scene.state.turns.current == doing.actor
        scene.update(doing.actor, waits=with_count(scene[doing.actor].waits, key, wait))


def is_own_turn(rule: ActionRule) -> bool:
    return rule.timing in ("turn", "free")
