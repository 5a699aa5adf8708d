"""Short duels in Combat Proficiencies: Aria acts first, against Bren, whose Reflex is 15."""

from support.scripts import fighter, last, play, step


def gun(group="pistols", size="small", **more):
    return {"name": "Gun", "group": group, "size": size, "damage": "1d6", **more}


def blade(size="medium", **more):
    return {"name": "Blade", "group": "simple", "size": size, "damage": "1d6", **more}


def saber(kind="single-bladed", form="soresu", **more):
    """The keys of someone who knows this saber, and has rank 2 in this form."""
    return {"weapon": kind, "saber_types": [kind], "ranks": {form: 2}, "stance": form, **more}


def duel(aria, bren, *steps, distance=1, rules=None, **options):
    fighters = [fighter("Aria", **aria), fighter("Bren", **{"reflex": 15, **bren})]
    top = {"options": {"distance": distance, **options}, "rules": {"proficiencies": rules or {}}}
    return play("proficiencies", fighters, *steps, **top)


def aria(do="attack", *dice, bren=(), **keys):
    """One of Aria's steps, with her dice and Bren's."""
    aimed = do.endswith(("attack", "strike")) or do in ("throw", "disarm")
    return step("Aria", do, "Bren" if aimed else None, dice={"Aria": list(dice), "Bren": list(bren)}, **keys)


def bren(do="attack", *dice, aria=(), **keys):
    return step("Bren", do, "Aria" if do == "attack" else None, dice={"Bren": list(dice), "Aria": list(aria)}, **keys)


def condition(name, id_):
    return step(None, "dm-condition", name, condition=id_)


NEXT_ROUND = (aria("end-turn"), bren("end-turn"))


def totals(outcome, name="Aria"):
    return last(outcome)["totals"].get(name, [])


def lost(outcome, name="Bren"):
    return outcome.state[name].max_hp - outcome.state[name].hp


def bonus(keys, do="attack", before=(), **top):
    """Aria's whole modifier, read from a roll that cannot hit."""
    return totals(duel(keys, {"reflex": 999}, *before, aria(do, 10), **top))[0] - 10
