"""What an outcome, a status or a trigger does."""

from collections.abc import Sequence
from dataclasses import replace

from engine.core.events import HP
from engine.core.requests import Choice, Step, offer
from engine.custom.changes import add_status, change_number, clear_statuses, defeat, heal
from engine.custom.definition import Consequence, Occasion
from engine.custom.readiness import has_action, pick_of, ready, ready_with
from engine.custom.stage import Doing, Stage
from engine.custom.viewpoint import has_role
from engine.custom.vocabulary import AMOUNT

CHOOSE = "choose"
"""The purpose of the `Choice` among follow-ups."""
_PURPOSES = {"damage": "damage", "heal": "healing"}


def carry_out(stage: Stage, effects: Sequence[Consequence], doing: Doing) -> Step[bool]:
    """True if the roll is to be made again."""
    for effect in effects:
        if effect.when != "" and not (yield from stage.amount(stage.view(doing), effect.when, "chance", quiet=True)):
            continue
        if effect.kind == "roll-again":
            return True
        if effect.kind == "act-again":
            stage.scene.keeps_turn = stage.scene.state.turns.current == doing.actor
            stage.scene.say("info", f"{doing.actor} acts again", doing.actor)
        elif effect.kind == "note":
            stage.scene.say("info", effect.text, doing.actor)
        elif effect.what in stage.book.settings and effect.kind in ("lose", "gain", "set"):
            yield from _apply(stage, effect, doing, doing.actor)
        else:
            for name in _reached(stage, effect, doing):
                yield from _apply(stage, effect, doing, name)
    return False


def fire(stage: Stage, occasion: Occasion, doing: Doing) -> Step[None]:
    """The actor's triggers for the occasion, each at most once."""
    for key, trigger in stage.book.triggers(occasion).items():
        view = stage.view(doing)
        if (doing.actor, key) not in stage.fired and has_role(view.me, trigger.only) and view.holds(trigger.when):
            stage.fired.add((doing.actor, key))
            yield from carry_out(stage, trigger.do, replace(doing, cause=trigger.label))


def check_defeats(stage: Stage) -> Step[None]:
    condition = stage.book.turns.out_when
    for fighter in stage.scene.state.fighters if condition != "" else ():
        if fighter.standing and stage.view(stage.alone(fighter.name)).holds(condition):
            defeat(stage, fighter.name, "")
            yield from _after_harm(stage, stage.alone(fighter.name))


def wound(stage: Stage, doing: Doing, victim: str, amount: int, cause: str) -> Step[None]:
    """Take health at once, whatever protects them."""
    if amount > 0 and stage.scene[victim].standing:
        other = doing.target if victim == doing.actor else doing.actor
        stage.scene.hurt(victim, amount, cause, by=other)
        yield from _after_harm(stage, Doing(victim, other, known={AMOUNT: amount}, depth=doing.depth, reacting=True))


def _reached(stage: Stage, effect: Consequence, doing: Doing) -> Sequence[str]:
    state, actor = stage.scene.state, doing.actor
    if effect.who in ("target", "self"):
        return [doing.target if effect.who == "target" else actor]
    allies = [actor, *state.allies(actor)]
    return {"allies": allies, "enemies": state.enemies(actor)}.get(effect.who, [*allies, *state.enemies(actor)])


def _apply(stage: Stage, effect: Consequence, doing: Doing, name: str) -> Step[None]:
    kind = effect.kind
    if effect.who not in ("target", "self") and name != doing.actor:
        doing = replace(doing, target=name)
    if kind == "add-status":
        yield from add_status(stage, effect, doing, name)
    elif kind == "clear-status":
        clear_statuses(stage, name, effect.what)
    elif kind == "defeat":
        if stage.scene[name].standing:
            defeat(stage, name, doing.cause)
            yield from _after_harm(stage, Doing(name, doing.actor, depth=doing.depth))
    else:
        amount = yield from stage.amount(stage.view(doing), effect.amount, _PURPOSES.get(kind, "amount"))
        place, shares = doing.share
        if shares > 1 and effect.who == "target":
            amount = (amount + shares - 1 - place) // shares
        if kind in ("use", "choose", "offer"):
            yield from _hand_on(stage, effect, doing, name, amount)
        else:
            yield from _change(stage, effect, doing, name, amount)


def _change(stage: Stage, effect: Consequence, doing: Doing, name: str, amount: int) -> Step[None]:
    kind, on_health = effect.kind, effect.what in ("", HP)
    if kind == "damage":
        yield from _damage(stage, doing, name, amount, pierces=effect.pierces)
    elif kind == "heal" or (kind == "gain" and on_health):
        heal(stage, name, amount, doing.cause)
    elif not on_health:
        change_number(stage, name, effect, amount, doing.cause)
    elif kind == "lose":
        yield from wound(stage, doing, name, amount, doing.cause)
    elif amount > stage.scene[name].hp:
        heal(stage, name, amount - stage.scene[name].hp, doing.cause)
    else:
        yield from wound(stage, doing, name, stage.scene[name].hp - amount, doing.cause)


def _hand_on(stage: Stage, effect: Consequence, doing: Doing, name: str, amount: int) -> Step[None]:
    """`name` uses a follow-up, aimed at the other party."""
    if not stage.can_act(name):
        return
    known = {AMOUNT: doing.known.get(AMOUNT, 0) if effect.amount == "" else amount}
    other = doing.target if name == doing.actor else doing.actor
    handed = Doing(name, other, known=known, depth=doing.depth, reacting=doing.reacting)
    view, key = stage.view(handed), effect.what or None
    if effect.kind != "use":
        usable = [each for each in effect.among if ready(view, each)]
        key = usable[0] if usable else None
        if effect.kind == "offer" and usable:
            key = yield from offer(name, effect.text or f"{name} may", *(pick_of(view, each) for each in usable))
        elif len(usable) > 1:
            known_ids = [each for each in effect.among if has_action(view, each)]
            prompt = effect.text or f"{name} chooses"
            key = yield Choice(name, CHOOSE, prompt, lambda: [pick_of(view, each) for each in known_ids], usable[0])
    if key:
        yield from stage.follow(key, handed)


def _damage(stage: Stage, doing: Doing, victim: str, amount: int, *, pierces: bool) -> Step[None]:
    scene, book = stage.scene, stage.book
    if not scene[victim].standing or amount <= 0:
        return
    attacker = doing.target if victim == doing.actor else doing.actor
    if not doing.reacting and (yield from _answered(stage, doing, victim, attacker, amount)):
        return
    victim = _guardian(stage, victim)
    if not pierces and book.has_armour:
        amount = yield from _past_armour(stage, attacker, victim, amount)
    for key, pool in book.pools.items():
        if pool.absorbs and amount > 0 and (held := scene[victim].pool(key)) > 0:
            change_number(stage, victim, Consequence(kind="lose", what=key), amount, doing.cause)
            amount = 0 if held >= amount else amount - held
    if book.turns.order == "together" and amount > 0:
        scene.update(victim, owed=scene[victim].owed + int(amount))
        scene.say("info", f"{victim} will take {amount} damage as the round ends", victim)
    else:
        yield from wound(stage, doing, victim, amount, doing.cause)


def _past_armour(stage: Stage, attacker: str, victim: str, blow: int) -> Step[int]:
    """What is left of a blow after the system's own armour, and then each status that stops damage."""
    scene, health = stage.scene, stage.book.health
    view = stage.view(Doing(attacker, victim, known={AMOUNT: blow})).of_target()
    layers = [("armour" if str(health.soak).isdigit() else str(health.soak), health.soak)]
    statuses = (stage.book.statuses.get(effect.id) for effect in scene[victim].effects)
    layers += [(status.label, status.soak) for status in statuses if status]
    left, terms = blow, []
    for name, written in layers:
        if soaked := (yield from stage.amount(view, written, "armour", quiet=True)):
            before, left = left, max(min(blow, health.least_damage), left - soaked)
            terms.append(f"{'−' if left <= before else '+'} {abs(before - left)} {name}")
    if terms:
        scene.say("info", f"Damage {left}", victim, f"{blow} {' '.join(terms)}")
    if left <= 0:
        scene.say("info", f"{victim} takes no damage", victim)
    return left


def _guardian(stage: Stage, victim: str) -> str:
    """Whoever takes the victim's blows for them."""
    scene = stage.scene
    for effect in scene[victim].effects:
        status = stage.book.statuses.get(effect.id)
        if status and status.guarded and effect.source in scene.state.allies(victim):
            scene.say("info", f"{effect.source} takes the blow for {victim}", effect.source)
            return effect.source
    return victim


def _answered(stage: Stage, doing: Doing, victim: str, attacker: str, amount: int) -> Step[bool]:
    """Offer the reactions that stand in for a blow: the victim's own, then each ally's."""
    if not stage.book.has_reactions:
        return False
    for name in (victim, *stage.scene.state.allies(victim)):
        other = attacker if name == victim else victim
        reacting = Doing(name, other, known={AMOUNT: amount}, depth=doing.depth, reacting=True)
        view = stage.view(reacting)
        if usable := ready_with(view, "when-hit" if name == victim else "ally-hit"):
            prompt = f"{victim} is about to take {amount} damage"
            if key := (yield from offer(name, prompt, *(pick_of(view, each) for each in usable))):
                yield from stage.follow(key, reacting)
                return True
    return False


def _after_harm(stage: Stage, hurt: Doing) -> Step[None]:
    if stage.scene[hurt.actor].standing:
        yield from fire(stage, "hurt", hurt)
        return
    stage.falling.add(hurt.actor)
    yield from fire(stage, "falls", hurt)
    stage.falling.discard(hurt.actor)
