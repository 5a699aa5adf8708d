"""Aria, Bren and Cade against Drake, who has 300 HP."""

from support.scripts import fighter, last, play, step

END = step(None, "end-turn")
PARTY = ["Aria", "Bren", "Cade"]


def fight(*steps, extra=(), rules=None, **options):
    cast = [*(fighter(name, side="party") for name in PARTY), fighter("Drake", side="boss", enemy=True, hp=300), *extra]
    settings = {key.replace("_", "-"): value for key, value in options.items()}
    return play("intensity", cast, *steps, options=settings, rules={"intensity": rules or {}})


def hp(*steps, **options):
    return last(fight(*steps, **options))["hp"]


def act(actor, do, target=None, *faces, **keys):
    return step(actor, do, target, dice={actor: list(faces)}, **keys)


def boss(do, targets=None, cover=None, intercept=None, **keys):
    """Keys that are names are dice: `boss("attack", "Aria", Drake=12, Aria=4)`."""
    dice = {name: keys.pop(name) for name in list(keys) if name[0].isupper()}
    protectors = {key: value for key, value in (("cover", cover), ("intercept", intercept)) if value}
    faces = {name: [value] if isinstance(value, int) else value for name, value in dice.items()}
    return step("Drake", do, targets, dice=faces, **protectors, **keys)


def set_hp(name, value):
    return step(None, "dm-set", name, value=value)


def level(number, **keys):
    return step(None, "intensity", level=number, **keys)
