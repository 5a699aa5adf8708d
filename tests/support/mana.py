"""One character's mana ledger, played as a scenario."""

from support.scripts import fighter, last, play, step

POWERS = ["telekinesis", "lightsaber-combat", "sense-force", "concentration", "emptiness"]
KNIGHT = {"rank": "knight", "mana": 20, "willpower": "4D", "knowledge": "3D", "powers": POWERS}


def ledger(*steps, rules=None, **keys):
    """The outcome for Aria, a light Knight with 20 mana unless `keys` say otherwise."""
    return play("mana", [fighter("Aria", **KNIGHT | keys)], *steps, rules={"mana": rules or {}})


def after(*steps, **keys):
    return {key: values.get("Aria") for key, values in last(ledger(*steps, **keys)).items()}


def do(action, *faces, **keys):
    return step("Aria", action, dice={"Aria": list(faces)}, **keys)


def use(d, *faces, **keys):
    return do("use", *faces, d=d, **{"power": "telekinesis", **keys})


def rounds(count, **keys):
    return step(None, "rounds", count=count, **keys)


def minutes(count, **keys):
    return step(None, "minutes", count=count, **keys)
