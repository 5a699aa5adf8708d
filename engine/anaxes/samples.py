"""Ready-made raw sheets, for the Lab and the benchmarks."""

from typing import Any

from engine.anaxes.rules import AnaxesRules


def saber_form_ids(rules: AnaxesRules) -> list[str]:
    return [id_ for id_, form in rules.forms.items() if form.family == "saber"]


def form_sheet(rules: AnaxesRules, form: str, level: str = "master", rank: str = "knight") -> dict[str, Any]:
    """Someone who knows one form, and starts in it with its kind of weapon."""
    return {"rank": rank, "forms": {form: level}, "stance": form}


def fully_trained_master(rules: AnaxesRules) -> dict[str, Any]:
    """Every Jedi form and every Force ability mastered, with all the Combat Points of the rank."""
    rank, sabers = rules.ranks["master"], saber_form_ids(rules)
    favoured = sabers[1 : 1 + rank.points // max(1, rank.points_per_form)]
    return {
        "rank": "master",
        "forms": {id_: "master" for id_, form in rules.forms.items() if not form.is_military},
        "combat-points": dict.fromkeys(favoured, rank.points_per_form),
        "style": next(iter(rules.styles), ""),
        "mastered": [id_ for id_, ability in rules.abilities.items() if ability.source != "tech"],
    }
