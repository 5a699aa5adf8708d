"""The plain changes that a rule makes to a fighter or a fight, each with its line in the log."""

from msgspec.structs import replace

from engine.core.events import HP, Event, GaugeChange
from engine.core.modifiers import ADVANTAGE, DISADVANTAGE
from engine.core.requests import Step
from engine.core.setup import MOST_HP
from engine.core.state import Effect
from engine.core.words import counted
from engine.custom.definition import Consequence, StatusRule
from engine.custom.stage import Doing, Stage
from engine.custom.state import count_in, with_count

LONGEST_STATUS = 999
_EDGES = {"none": 0, "advantage": ADVANTAGE, "disadvantage": DISADVANTAGE}


def heal(stage: Stage, name: str, amount: int, cause: str) -> None:
    if amount > 0 and (stage.book.health.revives or name in stage.falling or stage.scene[name].standing):
        stage.scene.heal(name, amount, cause)


def defeat(stage: Stage, name: str, cause: str) -> None:
    change = GaugeChange(HP, -stage.scene[name].hp, 0, cause, fell=True)
    stage.scene.update(name, hp=0)
    stage.scene.events.append(Event("damage", f"{name} is out", name, change=change))


def change_number(stage: Stage, name: str, effect: Consequence, amount: int, cause: str) -> None:
    """Of a pool, a tally or a setting."""
    scene, key = stage.scene, effect.what
    label, setting = stage.book.label_of(key), stage.book.settings.get(key)
    if setting:
        before = count_in(scene.state.numbers, key)
    else:
        before = scene[name].pool(key) if key in stage.book.pools else stage.tallies.get((name, key), 0)
    value = amount
    if effect.kind != "set":
        value = before + amount if effect.kind == "gain" else before - amount
    if setting:
        value = int(max(-MOST_HP, min(value, MOST_HP)))
        scene.set(numbers=with_count(scene.state.numbers, key, value))
        scene.say("info", f"{label} is now {value}")
    elif key not in stage.book.pools:
        stage.tallies[name, key] = value
    elif pool := next((pool for pool in scene[name].pools if pool.id == key), None):
        scene.set_pool(name, key, value if pool.maximum is not None else min(value, MOST_HP))
        after = scene[name].pool(key)
        if moved := after - before:
            text = f"{name} gains {moved} {label}" if moved > 0 else f"{name} loses {-moved} {label}"
            scene.events.append(Event("pool", text, name, f"now {after}", change=GaugeChange(key, moved, after, cause)))


def add_status(stage: Stage, effect: Consequence, doing: Doing, name: str) -> Step[None]:
    scene, status, view = stage.scene, stage.book.statuses[effect.what], stage.view(doing)
    if not scene[name].standing and name not in stage.falling:
        return
    amount = yield from stage.amount(view, status.amount if effect.amount == "" else effect.amount, "amount")
    length = status.turns if effect.turns == "" else effect.turns
    turns = yield from stage.amount(view, length, "turns")
    if length != "" and turns <= 0:
        return
    if status.stacks and (before := scene[name].effect(effect.what)):
        amount += before.amount
    added = status_effect(effect.what, status, int(max(-MOST_HP, min(amount, MOST_HP))), int(turns))
    added = replace(added, uses=max(0, int(view.number(status.rolls))), source=doing.actor if status.guarded else "")
    if turns and status.counted != "turn-end":
        added = replace(added, ends="", until=name if status.counted == "turn-start" else doing.actor)
    elif turns and scene.state.turns.current == name:
        added = replace(added, turns=added.turns + 1)  # The end of this very turn counts one off.
    scene.add_effect(name, added)


def status_effect(key: str, status: StatusRule, amount: int, turns: int) -> Effect:
    """Counted down as its bearer's turns end, if it has `turns`."""
    turns, edge = min(turns, LONGEST_STATUS), _EDGES[status.edge]
    return Effect(
        id=key,
        label=status.label,
        amount=amount,
        edge=edge,
        rolls="both" if edge and status.on == "none" else status.on,
        turns=turns or 1,
        harmful=status.harmful,
        ends=counted(turns, "turn") if turns else "",
    )


def clear_statuses(stage: Stage, name: str, key: str) -> None:
    """With no key, all the harmful ones."""
    for effect in stage.scene[name].effects:
        if effect.id == key or (not key and effect.harmful):
            stage.scene.clear_effect(name, effect.id)
