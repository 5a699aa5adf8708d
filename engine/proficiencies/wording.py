"""Modifiers, damage and effects in words, for menus, sheets and the reference."""

from collections.abc import Sequence

from msgspec.structs import asdict

from engine.core.modifiers import EDGE_WORDS, Modifier, bonus_of, edge_of, signed
from engine.proficiencies.rules import Armour, Bonuses, Crystal, Perk, ProficiencyRules, SaberType, Technique
from engine.proficiencies.weapons import Arm
from engine.proficiencies.wielder import SITUATIONS, Wielder


def listed(*parts: object, between: str = ", ") -> str:
    """The parts that are text. Write `condition and "words"` for one that may not apply."""
    return between.join(part for part in parts if isinstance(part, str) and part)


def bonus_text(modifiers: Sequence[Modifier]) -> str:
    """`+5, disadvantage`"""
    return listed(signed(bonus_of(modifiers)), EDGE_WORDS.get(edge_of(modifiers)))


def itemised(modifiers: Sequence[Modifier]) -> list[str]:
    return [
        f"{each.source} does not count: {each.suppressed}"
        if each.suppressed
        else f"{EDGE_WORDS[each.edge] + ' from' if each.edge else signed(each.amount)} {each.source}"
        for each in modifiers
    ]


def damage_text(wielder: Wielder, arm: Arm) -> str:
    """`2d8+1d4+3`"""
    rolls = wielder.damage(arm)
    flat = sum(bonus_of(modifiers) for _, modifiers in rolls)
    return "+".join(f"1{dice}" if dice.count == 1 else str(dice) for dice, _ in rolls) + (signed(flat) if flat else "")


def bonuses_text(bonuses: Bonuses) -> str:
    amounts = [f"{signed(amount)} {kind}" for kind, amount in asdict(bonuses).items() if kind != "when" and amount]
    return listed(listed(*amounts), amounts and SITUATIONS[bonuses.when], between=" ")


def technique_text(technique: Technique) -> str:
    return listed(technique.text, bonuses_text(technique.bonuses), between=" ") or "The DM rules what it does."


def saber_text(rules: ProficiencyRules, saber: SaberType) -> str:
    amounts = {kind: getattr(saber, kind) for kind in ("attack", "block", "riposte", "disarm")}
    bonuses = listed(*(f"{signed(amount)} {kind}" for kind, amount in amounts.items() if amount))
    return listed(
        saber.double and "two attacks with both blades lit",
        f"{bonuses} (alone or beside a shoto)" if saber.alone_or_with_shoto else bonuses,
        *(f"{signed(bonus)} attack in {rules.forms[id_].label}" for id_, bonus in saber.attack_in_form.items()),
        saber.against_disarm
        and f"{signed(saber.against_disarm)} to be disarmed{' with one lit' if saber.double else ''}",
        saber.riposte_damage and f"+{saber.riposte_damage} damage on a riposte",
        saber.reach and "Reach",
        saber.slow_dc and f"a wound halves the next move (DC {saber.slow_dc} Dexterity save)",
        saber.butt_damage and f"the butt deals {saber.butt_damage}",
        {"one": "one hand will do", "two": "needs both hands"}.get(saber.hands),
        not saber.pairs and "no second weapon",
        between="; ",
    )


def traits_text(rules: ProficiencyRules, arm: Arm) -> str:
    if arm.saber:
        return saber_text(rules, arm.saber)
    stats = arm.stats
    return listed(
        stats.reach and "Reach",
        stats.throwable and "can be thrown",
        stats.resistant and "saber-resistant",
        stats.explosive and "no Strength to damage",
        stats.improvised and "improvised",
        arm.range and arm.energy and "energy",
        between="; ",
    )


def crystal_text(crystal: Crystal) -> str:
    return listed(
        crystal.die and f"the blade rolls d{crystal.die}s",
        crystal.extra_damage and f"+{crystal.extra_damage} damage",
        crystal.bonus and f"{signed(crystal.bonus)} damage",
        crystal.damage_type,
        crystal.text,
    )


def perk_text(perk: Perk) -> str:
    numbers = listed(
        perk.unarmed and f"rank {perk.unarmed.rank}, {perk.unarmed.damage}",
        perk.two_weapon_penalty is not None and f"{signed(perk.two_weapon_penalty)} each",
        perk.defence and f"{signed(perk.defence)} Reflex",
    )
    return listed(perk.text, numbers and f"({numbers})", between=" ")


def equipment_text(armour: Armour) -> str:
    return listed(*(f"{signed(bonus)} {name}" for name, bonus in armour.equipment.items()))


def armour_text(rules: ProficiencyRules, armour: Armour) -> str:
    worn = rules.armour_classes.get(armour.weight)
    return listed(
        worn.label if worn else armour.weight,
        armour.powered and "powered",
        f"Soak {armour.soak}",
        armour.fortitude and f"{signed(armour.fortitude)} Fortitude",
        armour.resistant and "saber-resistant",
    )
