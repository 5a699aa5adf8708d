"""The effects that riders leave: how long each lasts, and what a second one does to the first."""

from msgspec.structs import replace

from engine.anaxes.moves import Move
from engine.anaxes.rules import EDGES, AnaxesRules, Rider
from engine.anaxes.state import (
    AUGMENT,
    CONDITIONS,
    FORCE_BOOST,
    FORCE_TRAIT,
    LOST_TURNS,
    ORDER,
    PRICE,
    WEAPON_TRAIT,
    AnaxesScene,
    AnaxesState,
    condition,
)
from engine.core.state import Effect


def lasting_effect(
    user: str, holder: str, move: Move, key: str, rider: Rider, amount: int, *, defending: bool
) -> Effect:
    until, turns = user if rider.rounds else "", rider.rounds or 1
    through = _lasts_through(user, holder, move, rider, defending) if until else ""
    if rider.does in CONDITIONS:
        is_price = holder == user and rider.does in (*LOST_TURNS, "helpless")
        return replace(condition(rider.does, amount, until, turns), through=through, role=PRICE if is_price else "")
    effect = Effect(
        id=f"{AUGMENT}:{move.owner}" if rider.does == "augment" else f"{move.owner}:{key}",
        label=move.ability.label or move.label,
        amount=amount,
        edge=EDGES[rider.edge],
        rolls=rider.rolls,
        uses=rider.uses,
        until=until,
        turns=turns,
        through=through,
        longer=bool(rider.longer and rider.uses and until),
        harmful=amount < 0 or rider.edge == "disadvantage",
        role=_role(move, rider),
        source=move.owner,
    )
    if rider.does == "force-boost":
        return replace(effect, id=f"{FORCE_BOOST}:{move.owner}", rolls="attack", uses=1, ends="with the Force")
    return effect


def _role(move: Move, rider: Rider) -> str:
    if rider.does == "augment":
        return AUGMENT
    if rider.does == "force-boost":
        return FORCE_TRAIT if move.action.free else FORCE_BOOST
    if move.action.free and move.use.aim == "self":
        return WEAPON_TRAIT
    return ORDER if move.is_augment and rider.to == "allies" else ""


def _lasts_through(user: str, holder: str, move: Move, rider: Rider, defending: bool) -> str:
    """Whose turn it must see before it ends, since it might otherwise touch none of their attacks."""
    if move.is_augment and defending:
        return holder if rider.to == "allies" else user
    backs_own_attack = move.use.aim == "allies" and holder == user and rider.amount > 0
    return user if backs_own_attack else ""


def lay_effect(rules: AnaxesRules, scene: AnaxesScene, name: str, effect: Effect) -> None:
    """The same ability again renews its effect, and never weakens it."""
    earlier = next((each for each in scene[name].effects if _is_same(each, effect)), None)
    if earlier is None or effect.role == AUGMENT:
        scene.add_effect(name, effect)
    elif effect.id in LOST_TURNS:
        turns = earlier.turns + 1 if rules.readings.lost_turns_add_up else 1
        scene.add_effect(name, _lost_turns(effect.id, turns, earlier.role or effect.role))
    else:
        scene.add_effect(name, _renewed(scene.state, earlier, effect))


def _is_same(old: Effect, new: Effect) -> bool:
    alike = (old.source, old.role, old.rolls, old.harmful) == (new.source, new.role, new.rolls, new.harmful)
    return old.id == new.id or (alike and bool(new.source))


def _renewed(state: AnaxesState, old: Effect, new: Effect) -> Effect:
    stronger = max(new, old, key=lambda effect: abs(effect.amount))
    later = max(new, old, key=lambda effect: _time_left(state, effect))
    uses = max(new.uses, old.uses) if new.uses and old.uses else 0
    longer = stronger.longer
    counted, timed = (new, old) if new.uses else (old, new)
    if counted.uses and not timed.uses and (counted.longer or not (counted.until or counted.through)):
        # One waits for its rolls and the other for its turns, so it lasts for whichever is longer.
        uses, later, longer = counted.uses, later if counted.longer else timed, True
    return replace(
        stronger,
        id=old.id,
        edge=new.edge or old.edge,
        rolls=new.rolls if new.rolls == old.rolls else "both",
        uses=uses,
        longer=longer,
        until=later.until,
        turns=later.turns,
        through=later.through,
        role=new.role or old.role,
    )


def _time_left(state: AnaxesState, effect: Effect) -> tuple[float, bool, int, bool]:
    """For comparing: rounds, then how late in the order of turns it ends."""
    turns, last = state.turns, effect.until or effect.through
    if last not in turns.order:
        return float("inf"), False, 0, False
    waits_a_round = last in turns.acted or (last == turns.current and bool(effect.until))
    return effect.turns, waits_a_round, turns.order.index(last), bool(effect.through)


def _lost_turns(id_: str, turns: int, role: str) -> Effect:
    effect = replace(condition(id_), turns=turns, role=role)
    return replace(effect, label=f"{effect.label} ×{turns}") if turns > 1 else effect


def pay_lost_turn(scene: AnaxesScene, name: str, effect_id: str) -> None:
    effect = scene[name].effect(effect_id)
    if effect and effect.turns > 1:
        scene.add_effect(name, _lost_turns(effect_id, effect.turns - 1, ""), quiet=True)
    else:
        scene.clear_effect(name, effect_id, quiet=True)


def purge(scene: AnaxesScene, name: str) -> None:
    """It brings back no weapon, and no turn that was the price of their own action."""
    for effect in scene[name].effects:
        if effect.role == PRICE and effect.id in LOST_TURNS:
            scene.add_effect(name, _lost_turns(effect.id, 1, PRICE), quiet=True)
        elif effect.harmful and effect.id != "disarmed" and effect.role not in (PRICE, WEAPON_TRAIT):
            scene.clear_effect(name, effect.id)
