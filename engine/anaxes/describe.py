"""Rows in words. The numbers come from the tables, so house rules read true."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from engine.anaxes.kit import Held
from engine.anaxes.limits import ATTACK_WORDS, trait_limits
from engine.anaxes.moves import Move, ability_moves, action_move, pays_for_casts
from engine.anaxes.rules import AnaxesRules, Rider, Weapon
from engine.anaxes.state import CONDITIONS
from engine.core.data import MARK_SIGNS
from engine.core.modifiers import signed
from engine.core.words import counted

ONLY_WORDS = {"dark": "Dark Side targets", "mechanical": "mechanical targets"}
ROLE_WORDS = {"standalone": "Standalone", "augment": "Augment", "shield": "Mind shield", "last-stand": "Reaction"}
_ROLLS = {"attack": "attack", "defence": "defence", "both": "attack and defence"}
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
    parts = [f"{weapon.damage} damage", _weapon_sort(weapon)]
    if weapon.area:
        parts.append("area")
    if weapon.shots:
        parts.append(f"{weapon.shots} turns of fire")
    return ", ".join(parts) + MARK_SIGNS[weapon.mark]


def _weapon_sort(weapon: Weapon) -> str:
    if weapon.kind != "gun":
        return "melee"
    if not weapon.blaster:
        return "ranged energy, no blaster" if weapon.energy else "ranged, no blaster"
    return "energy gun" if weapon.energy else "solid-shot gun"


def stops_text(move: Move) -> str:
    return f"only against {' or '.join(ATTACK_WORDS.get(word, word) for word in move.stops)}" if move.stops else ""


def trait_text(rules: AnaxesRules, held: Held, pool: str = "FP", amount: str = "", *, brief: bool = False) -> str:
    """`amount` stands in for its number where all levels are shown at once."""
    trait = held.trait
    if trait.action:
        move = action_move(rules, trait.action)
        name = f"{move.label}{MARK_SIGNS[move.use.mark]}" + (f" ({move.cost} {pool})" if move.cost else "")
        extra = " The ability is paid for as well†." if move.action.ability_list and pays_for_casts(rules, move) else ""
        return name if brief else f"{name}: {move_text(move)}{extra}"
    if trait.grants:
        price = f"{trait.cost} {pool}" + (f" or {trait.hp_cost} HP" if trait.hp_cost else "")
        numbers = {"amount": amount or held.amount, "damage": trait.damage, "total": rules.counter_total}
        text = _GRANTS[trait.grants].format(price=price, **numbers)
        return text.partition(":")[0].rstrip(".") if brief else text
    rolls = _ROLLS[trait.rolls]
    parts = [f"{amount or signed(held.amount)} {rolls}"] if amount or held.amount else []
    parts += [f"{rolls} {trait.edge}"] if trait.edge else []
    parts += [f"{trait.ties}s {rolls} ties"] if trait.ties else []
    where = ", ".join(trait_limits(rules, trait))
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
    price = ", unpaid" if move.mode.unpaid else ""
    if move.mode.extra_cost:
        price = f", {move.mode.extra_cost} more"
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
    parts = [*_numbers(move, kind), stops_text(move)]
    parts += _attack_reach(move, kind) if use.aim == "enemy" else _help_reach(move)
    if ability.role == "shield":
        strengths = "/".join(signed(each) for each in ability.strengths if each)
        parts.append(f"{strengths} by tier against mind abilities, {counted(ability.charges, 'use')}")
    if ability.role == "last-stand":
        parts.append(f"when a hit would fell them, they stay standing while they pay {ability.upkeep} a turn")
    if use.saber_damage and kind != "defence":
        parts.append(f"own saber hit {signed(use.saber_damage)} damage")
    if use.saber_damage and move.defence is not None and kind != "attack":
        parts.append(f"an enemy's saber hit {signed(-use.saber_damage)} damage")
    if ability.as_saber:
        parts.append("the roll is made as if with a saber")
    parts += [_rider_text(move, rider) for _, rider in move.riders if not kind or rider.declared in (kind, "both")]
    if move.guards:
        parts.append("can be rolled for an ally" if move.guards == 1 else f"one roll can cover {move.guards} friends")
    if move.mastered and ability.mastered_against_dark:
        parts.append(f"always {signed(ability.mastered_against_dark)} defence against Dark Side abilities")
    return [part for part in [*parts, use.text] if part]


def _help_reach(move: Move) -> Iterator[str]:
    if move.most > 1:
        extra = move.ability.cost_per_extra_target
        yield f"up to {move.most} targets" + (f", {extra} more for each after the first" if extra else "")
    if move.action.needs_multiple:
        yield "only against several enemies"


def _attack_reach(move: Move, kind: str) -> Iterator[str]:
    use, row = move.use, move.action
    if move.ability.only:
        yield f"only against {ONLY_WORDS[move.ability.only]}"
    if move.mode.needs_gathering:
        yield "after a turn of gathering"
    if move.most != 1 and kind != "defence":
        caught = f"up to {move.most} enemies" if move.most else "an area"
        fire = "" if use.friendly_fire == "no" else ", allies too"
        yield f"catches {caught}{', sparing allies' if move.spares_allies else fire}"
    if row.strikes > 1:
        yield f"{row.strikes} strikes on one enemy" if row.one_target else f"{row.strikes} strikes"
    if use.damage:
        whom = " to the first target" if use.damages_first_only else ""
        yield f"{use.damage} damage{whom}{' each' if row.strikes > 1 else ''}"
    elif not move.is_ability and not row.handler:
        yield "the weapon's damage" if use.damage is None else "no damage"
    yield {"usual": "", "none": "no roll", "bonus-only": "only the attack bonus counts"}[row.roll]
    if row.as_multiple:
        yield "counts as facing several"


def _rolls_text(rider: Rider) -> str:
    roll = "roll" if rider.rolls == "both" else rider.rolls
    if not rider.uses:
        return f"{roll}s"
    return f"the next {roll}" if rider.uses == 1 else f"the next {rider.uses} {roll}s"


def _rounds_text(rider: Rider) -> str:
    if not rider.rounds:
        return ""
    rounds = "the round" if rider.rounds == 1 else f"{rider.rounds} rounds"
    if not rider.uses:
        return f" for {rounds}"
    return f" or for {rounds}, whichever is longer" if rider.longer else f" within {rounds}"


def _rider_text(move: Move, rider: Rider) -> str:
    if rider.does in _RETURNS:
        return f"sends {_RETURNS[rider.does]} back at {rider.amount}% strength"
    span, rounds = _rolls_text(rider), _rounds_text(rider)
    if rider.does == "augment":
        declared = {"both": "", "attack": "on an attack, ", "defence": "on a defence, "}[rider.declared]
        return f"{declared}{f'then {signed(rider.amount)}' if rider.amount else 'also counts'} on {span}{rounds}"
    subjects = {"user": "the user", "allies": "an ally", "enemies": "an enemy", "enemy": "an enemy hit"}
    who = subjects.get(rider.to) or {"self": "the user", "allies": "each ally"}.get(move.use.aim, "the target")
    if rider.count > 1:
        who = f"each of {rider.count} {rider.to}"
    if rider.does == "modifier":
        change = " and ".join(filter(None, [signed(rider.amount) if rider.amount else "", rider.edge]))
        deed = f"has {change} on {span}"
    else:
        deed = (_INSTANT.get(rider.does) or CONDITIONS[rider.does].text).format(rider.amount)
    regardless = ", hit or miss" if rider.when == "always" and rider.to == "target" and move.use.aim == "enemy" else ""
    return f"{who} {deed}{' next turn' if rider.does == 'gathered' else rounds}{regardless}"
