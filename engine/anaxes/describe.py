"""Rows in words. The numbers come from the tables, so house rules read true."""

from collections.abc import Iterable
from functools import lru_cache

from engine.anaxes.kit import Held
from engine.anaxes.moves import Move, ability_moves, action_move
from engine.anaxes.rules import AnaxesRules, Rider, Weapon
from engine.anaxes.state import CONDITIONS
from engine.core.data import MARK_SIGNS
from engine.core.modifiers import signed
from engine.core.words import counted

ONLY_WORDS = {"dark": "Dark Side targets", "mechanical": "mechanical targets"}
ROLE_WORDS = {"standalone": "Standalone", "augment": "Augment", "shield": "Mind shield", "last-stand": "Reaction"}
_ROLLS = {"attack": "attack", "defence": "defence", "both": "attack and defence"}
_STOPS = {"blaster": "blasters", "energy": "energy shots", "force": "the Force"}
_INSTANT = {
    "purge": "is rid of all debuffs",
    "heal": "regains {} HP",
    "regain": "regains {} FP",
    "revitalize": "regains half their maximum FP, and half as much each later time",
    "force-boost": "gains +{} on the next Force attack",
}
_RETURNS = {"return-shot": "an energy shot", "return-force": "a Force ability"}
_GRANTS = {
    "unarmed": "Unarmed attacks use the form, and deal {amount}.",
    "counter": "Counter after a defence of {total} or more, for {price}.",
    "borrow": "Borrows the Intermediate trait of {amount} of their other forms.",
    "style": "A fighting style.",
    "integration": "Integration: as the augment, one more strike at a flat +{amount} for {damage} damage, {price}.",
    "spare-allies": "Area attacks spare allies.",
    "refund": "What an ability costs above {amount} FP comes back.",
    "long-focus": "Focus regains the last {amount} rounds.",
    "empower": "On a Force success, {price} buys {amount} more in damage or debuff.",
    "reflect": "Reflect ({price}): after holding off a Force ability, it lands on its caster.",
    "ability-counter": "May counter a Force attack with a listed ability, at its cost.",
}


def sentences(parts: Iterable[str]) -> str:
    return " ".join(f"{part[0].upper()}{part[1:].rstrip('.')}." for part in parts if part)


def weapon_text(weapon: Weapon) -> str:
    sort = ("energy gun" if weapon.energy else "solid-shot gun") if weapon.kind == "gun" else "melee"
    parts = [
        f"{weapon.damage} damage",
        sort,
        "area" * weapon.area,
        f"{weapon.shots} turns of fire" * bool(weapon.shots),
    ]
    return ", ".join(filter(None, parts)) + MARK_SIGNS[weapon.mark]


def stops_text(move: Move) -> str:
    return f"only against {' or '.join(_STOPS.get(word, word) for word in move.stops)}" if move.stops else ""


def trait_text(rules: AnaxesRules, held: Held, pool: str = "FP", amount: str = "", *, brief: bool = False) -> str:
    """`amount` stands in for its number where all levels are shown at once."""
    trait = held.trait
    if trait.action:
        move = action_move(rules, trait.action)
        name = f"{move.label}{MARK_SIGNS[move.use.mark]}" + (f" ({move.cost} {pool})" if move.cost else "")
        return name if brief else f"{name}: {move_text(move)}"
    if trait.grants:
        price = f"{trait.cost} {pool}" + (f" or {trait.hp_cost} HP" if trait.hp_cost else "")
        numbers = {"amount": amount or held.amount, "damage": trait.damage, "total": rules.counter_total}
        text = _GRANTS[trait.grants].format(price=price, **numbers)
        return text.partition(":")[0].rstrip(".") if brief else text
    rolls = _ROLLS[trait.rolls]
    parts = [f"{amount or signed(held.amount)} {rolls}"] if amount or held.amount else []
    parts += [f"{rolls} {trait.edge}"] if trait.edge else []
    parts += [f"{trait.ties}s {rolls} ties"] if trait.ties else []
    limits = [trait.label * (trait.label != held.form), f"limit {rules.enemy_limit}" * ("within-limit" in trait.when)]
    where = ", ".join(filter(None, limits))
    text = ", ".join(parts) + (f" ({where})" if where and parts else "")
    return sentences([text]).rstrip(".") if brief else sentences([text, trait.text])


@lru_cache(maxsize=1024)
def move_text(move: Move, kind: str = "") -> str:
    """What it does; on the one `kind` of roll, if that is given."""
    return sentences(_clauses(move, kind))


def mastery_text(rules: AnaxesRules, ability_id: str) -> str:
    """What mastery adds."""
    (plain, *_), (mastered, *modes) = (ability_moves(rules, ability_id, mastered=each) for each in (False, True))
    before, after = _clauses(plain), _clauses(mastered)
    changes = [clause for clause in after if clause not in before]
    if len(mastered.riders) < len(plain.riders):
        changes.append("no penalty")
    if mastered.cost < plain.cost:
        changes.insert(0, f"costs {mastered.cost}")
    return " ".join(filter(None, [sentences(changes), *(_mode_text(m) for m in modes if m.mode.mastered)]))


def ability_text(rules: AnaxesRules, ability_id: str, *, mastered: bool) -> str:
    """With every mode that is open."""
    plain, *modes = ability_moves(rules, ability_id, mastered=mastered)
    return " ".join([move_text(plain), *(_mode_text(mode) for mode in modes if mastered or not mode.mode.mastered)])


def _mode_text(move: Move) -> str:
    price = f", {move.mode.extra_cost} more" if move.mode.extra_cost else ", unpaid" * move.mode.unpaid
    said = () if move.mode.bonus else _numbers(move, "")
    clauses = [clause for clause in _clauses(move) if clause not in said]
    return f"Or ({move.mode.label}{price}): {'; '.join(clauses)}."


def _numbers(move: Move, kind: str) -> list[str]:
    if move.use.aim != "enemy":
        return []
    numbers = {"attack": move.attack, "defence": move.defence}
    shown = [f"{signed(n)} {roll}" for roll, n in numbers.items() if n is not None and kind in ("", roll)]
    edge = f", with {move.ability.mastered_edge}" if move.mastered and move.ability.mastered_edge else ""
    return [", ".join(shown) + edge] if shown else []


def _clauses(move: Move, kind: str = "") -> list[str]:
    ability, use = move.ability, move.use
    parts = [*_numbers(move, kind), stops_text(move), *_reach(move, kind)]
    if ability.role == "shield":
        strengths = "/".join(signed(each) for each in ability.strengths if each)
        parts.append(f"{strengths} by tier against mind abilities, {counted(ability.charges, 'use')}")
    if ability.role == "last-stand":
        parts.append(f"when a hit would fell them, they stay standing while they pay {ability.upkeep} a turn")
    if use.saber_damage:
        parts.append(f"own saber hit {signed(use.saber_damage)} damage" * (kind != "defence"))
        defends = move.defence is not None and kind != "attack"
        parts.append(f"an enemy's saber hit {signed(-use.saber_damage)} damage" * defends)
    if ability.as_saber:
        parts.append("the roll is made as if with a saber")
    parts += [_rider_text(move, rider) for _, rider in move.riders if not kind or rider.declared in (kind, "both")]
    if move.guards:
        parts.append("can be rolled for an ally" if move.guards == 1 else f"one roll can cover {move.guards} friends")
    if move.mastered and ability.mastered_against_dark:
        parts.append(f"always {signed(ability.mastered_against_dark)} defence against Dark Side abilities")
    return [part for part in [*parts, use.text] if part]


def _reach(move: Move, kind: str) -> list[str]:
    use, row = move.use, move.action
    if use.aim != "enemy":
        extra = move.ability.cost_per_extra_target
        several = f"up to {move.most} targets" + (f", {extra} more for each after the first" if extra else "")
        return [several * (move.most > 1), "only against several enemies" * row.needs_multiple]
    parts = [f"only against {ONLY_WORDS[move.ability.only]}"] if move.ability.only else []
    parts.append("after a turn of gathering" * move.mode.needs_gathering)
    if move.most != 1 and kind != "defence":
        caught = f"up to {move.most} enemies" if move.most else "an area"
        fire = ", sparing allies" if move.spares_allies else ", allies too" * (use.friendly_fire != "no")
        parts.append(f"catches {caught}{fire}")
    parts.append(f"{row.strikes} strikes" * (row.strikes > 1))
    if use.damage:
        parts.append(
            f"{use.damage} damage{' to the first target' * use.damages_first_only}{' each' * (row.strikes > 1)}"
        )
    elif not move.is_ability and not row.handler:
        parts.append("the weapon's damage" if use.damage is None else "no damage")
    parts.append({"usual": "", "none": "no roll", "bonus-only": "only the attack bonus counts"}[row.roll])
    parts.append("counts as facing several" * row.as_multiple)
    return parts


def _rider_text(move: Move, rider: Rider) -> str:
    if rider.does in _RETURNS:
        return f"sends {_RETURNS[rider.does]} back at {rider.amount}% strength"
    rounds = "" if not rider.rounds else " for the round" if rider.rounds == 1 else f" for {rider.rounds} rounds"
    roll = "roll" if rider.rolls == "both" else rider.rolls
    span = f"the next {roll}" if rider.uses == 1 else f"the next {rider.uses} {roll}s" if rider.uses else f"{roll}s"
    if rider.does == "augment":
        declared = (
            "" if rider.declared == "both" else f"on {'an' if rider.declared == 'attack' else 'a'} {rider.declared}, "
        )
        return f"{declared}{f'then {signed(rider.amount)}' if rider.amount else 'also counts'} on {span}{rounds}"
    subjects = {"user": "the user", "allies": "an ally", "enemies": "an enemy", "enemy": "an enemy hit"}
    who = subjects.get(rider.to) or {"self": "the user", "allies": "each ally"}.get(move.use.aim, "the target")
    if rider.count > 1:
        who = f"each of {rider.count} {rider.to}"
    if rider.does == "modifier":
        change = " and ".join(filter(None, [signed(rider.amount) * bool(rider.amount), rider.edge]))
        deed = f"has {change} on {span}"
    else:
        deed = (_INSTANT.get(rider.does) or CONDITIONS[rider.does].text).format(rider.amount)
    regardless = ", hit or miss" if rider.when == "always" and rider.to == "target" and move.use.aim == "enemy" else ""
    return f"{who} {deed}{' next turn' if rider.does == 'gathered' else rounds}{regardless}"
