from engine.core.entrants import Entrant
from engine.proficiencies.rules import SIZES


def some(rng, ids, most):
    return rng.sample(list(ids), rng.randint(0, most))


def sheet(rng, rules):
    def weapon():
        return rng.choice([*rng.choice([rules.saber_types, rules.weapons]), "Heirloom", "unarmed", "no-such-weapon"])

    return {
        "size": rng.choice([*SIZES[2:6], "medium", "medium"]),
        **{key: rng.randint(-1, 4) for key in ("strength", "dexterity", "spirit")},
        **{key: rng.random() < 0.6 for key in ("force-sensitive", "bonded")},
        "speed": rng.choice([None, None, 0, 1, 9]),
        "telekinesis": rng.randint(0, 15),
        "boons": rng.randint(0, 2),
        "ranks": {id_: rng.randint(0, 4) for id_ in some(rng, [*rules.groups, *rules.forms, "no-such-form"], 9)},
        "exotic-ranks": {"Heirloom": 2, "Sith Sword": 3},
        "saber-types": some(rng, rules.saber_types, 10),
        "armour-ranks": some(rng, rules.armour_ranks, 4),
        "perks": some(rng, [*rules.perks, "no-such-perk"], 5),
        "weapon-focus": [weapon()],
        "form-focus": some(rng, rules.forms, 2),
        "weapon": weapon(),
        "off-hand": rng.choice(["", weapon()]),
        "gear": [weapon() for _ in range(rng.randint(0, 2))],
        "own-weapons": {"Heirloom": {"group": "exotic", "damage": "2d6+1", "throwable": True}},
        "crystal": rng.choice(["", *rules.crystals]),
        "armour": {"suit": rng.choice(["", "no-such-suit", *rules.suits])},
    }


def entrants(rng, system, count):
    return [
        Entrant(f"Fighter {number}", f"Side {number % 3}", {"proficiencies": sheet(rng, system.rules)})
        for number in range(count)
    ]
