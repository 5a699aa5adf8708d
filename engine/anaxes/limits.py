"""The conditions of a trait, in words."""

from collections.abc import Sequence

from engine.anaxes.rules import AnaxesRules, Trait

_POSITIONS = {
    "single": "facing one enemy",
    "multiple": "facing several",
    "one-on-one": "one on one",
    "melee-crowd": "facing two or more melee weapons",
    "within-limit": "for the first few enemies each round",
    "streak": "on a streak",
    "basic": "basic rolls only",
    "foe-saber": "the enemy has a saber",
    "foe-blaster": "the enemy has a blaster",
    "foe-armed": "the enemy is armed",
}
ATTACK_WORDS = {
    "saber": "sabers",
    "melee": "melee",
    "ranged": "ranged attacks",
    "blaster": "blasters",
    "energy": "energy shots",
    "force": "the Force",
    "disarm": "disarming",
}
_CONTEXTS = {
    "weapon": "on weapon rolls",
    "with-force": "with Force abilities",
    "against-force": "against Force abilities",
    "tech": "with or against other abilities",
}


def trait_limits(rules: AnaxesRules, trait: Trait) -> list[str]:
    """When it holds, from its own conditions rather than its label."""
    positions = _POSITIONS | {"within-limit": f"limit {rules.enemy_limit}"}
    joint = {"attack": "with", "defence": "against", "both": "with or against"}[trait.rolls]

    def either(words: Sequence[str]) -> str:
        attacks = " or ".join(ATTACK_WORDS[word] for word in words if word in ATTACK_WORDS)
        parts = [positions[word] for word in words if word in positions]
        return " or ".join([*parts, f"{joint} {attacks}"] if attacks else parts)

    limits = [*(either([word]) for word in trait.when), either(trait.any_of)]
    if trait.unless:
        limits.append(f"unless {either(trait.unless)}")
    if trait.foe_stance:
        limits.append(f"against {rules.forms[trait.foe_stance].label}")
    if trait.unless_foe_stance:
        limits.append(f"except against {rules.forms[trait.unless_foe_stance].label}")
    if trait.ability_list:
        limits.append(f"with the {rules.lists[trait.ability_list].label}")
    elif set(trait.counts) == _CONTEXTS.keys():
        limits.append("on every roll")
    elif trait.counts != ("weapon",) and "force" not in (*trait.when, *trait.any_of):
        limits.append(" or ".join(_CONTEXTS[each] for each in trait.counts))
    return list(filter(None, limits))
