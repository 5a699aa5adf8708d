"""Ready-made sparring partners, of the rank of whoever they face."""

from engine.anaxes.rules import LEVELS, AnaxesRules
from engine.anaxes.sheet import AnaxesSheet, highest_tier, rank_of
from engine.core.data import Raw

_PARTNERS = (
    ("The Duellist", "makashi", ("force-speed", "telekinesis-i", "force-stun-i")),
    ("The Warden", "soresu", ("force-jump", "telekinesis-ii", "force-barrier")),
    ("The Acrobat", "ataru", ("force-jump", "force-speed")),
    ("The Avenger", "djem-so", ("force-speed", "force-bellow")),
    ("The Fury", "juyo", ("force-speed", "telekinesis-ii")),
)


def partners(rules: AnaxesRules, own: AnaxesSheet) -> list[tuple[str, str, Raw]]:
    """Each one's name, what they know and their sheet. Their form is at the level of the other's best."""
    level = LEVELS[max([1, *map(own.level, own.forms)]) - 1]
    rank = rank_of(rules, own)
    found: list[tuple[str, str, Raw]] = []
    for name, form, abilities in _PARTNERS:
        if form in rules.forms:
            rows = {id_: rules.abilities[id_] for id_ in abilities if id_ in rules.abilities}
            known = [id_ for id_, row in rows.items() if row.tier <= highest_tier(rank, row)]
            about = ", ".join([f"{rules.forms[form].label} {level.capitalize()}", *(rows[id_].label for id_ in known)])
            found.append((name, about, {"rank": own.rank, "forms": {form: level}, "stance": form, "abilities": known}))
    return found
