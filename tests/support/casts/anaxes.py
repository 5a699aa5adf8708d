from engine.anaxes.rules import LEVELS
from engine.core.entrants import Entrant
from support.random_play import random_params


def random_sheet(rng, rules):
    forms = {id_: rng.choice([*LEVELS, "master", "master"]) for id_ in rng.sample(list(rules.forms), rng.randint(0, 5))}
    known = rng.sample(list(rules.abilities), rng.randint(0, 14))
    return {
        "rank": rng.choice(list(rules.ranks)),
        "forms": forms,
        "combat-points": {id_: rng.randint(0, 2) for id_ in forms},
        "style": rng.choice(list(rules.styles)),
        "variants": {id_: [rng.choice(list(rules.variants))] for id_ in forms},
        "abilities": known[::2],
        "mastered": known[1::2],
        "weapons": rng.sample(list(rules.weapons), 2),
        "dark": rng.random() < 0.4,
        "mechanical": rng.random() < 0.4,
    }


def entrants(rng, system, count):
    cast = []
    for number in range(count):
        sheet = random_sheet(rng, system.rules)
        start = random_params(rng, system.start_params(system.sheet(sheet)))
        start["borrow"] = start.get("borrow", [])[:1]
        start = {key: value for key, value in (start | {"fp": rng.choice([None, 40])}).items() if value}
        side = f"side {number % rng.choice([2, 2, 3])}" if number > 1 else f"side {number}"
        hp = rng.choice([None, 12])
        cast.append(Entrant(f"Fighter {number}", side, {"anaxes": sheet}, start, hp, npc=rng.random() < 0.5))
    return cast
