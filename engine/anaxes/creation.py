"""The sheet's fields, and the creation rules that a sheet may break."""

from collections.abc import Iterator, Mapping

from engine.anaxes.kit import held_traits
from engine.anaxes.rules import LEVELS, AnaxesRules, Row, level_number
from engine.anaxes.sheet import (
    MOST_POINTS,
    AnaxesSheet,
    highest_tier,
    known_forms,
    points_spent,
    progression_spent,
    rank_of,
)
from engine.anaxes.state import NONE
from engine.core.errors import Invalid, unknown
from engine.core.options import Param, Pick

_LEVEL_ALIASES = {
    "beginner": ("1", "B", "Beg", "Novice", "Basic"),
    "intermediate": ("2", "I", "II", "Int", "Inter", "Intermed"),
    "expert": ("3", "III", "E", "Exp", "Advanced"),
    "master": ("4", "IV", "M", "Mastered", "Mastery"),
}
_PROGRESSION_ALIASES = ("PP", "Progression", "Progression pts", "Prog", "Prog. Points", "Prog. pts")
_ABILITY_ALIASES = ("Force abilities", "Known abilities", "Abilities known", "Force powers", "Force skills")


def picks_of(table: Mapping[str, Row]) -> tuple[Pick, ...]:
    return tuple(Pick(id_, row.label or id_, aliases=getattr(row, "aliases", ())) for id_, row in table.items())


def _rank_picks(rules: AnaxesRules) -> tuple[Pick, ...]:
    """A roster may put the service before any rank: `Jedi Padawan`."""
    return tuple(
        Pick(id_, rank.label or id_, aliases=(f"{rules.tracks[rank.track].label} {rank.label}", *rank.aliases))
        for id_, rank in rules.ranks.items()
    )


def fields_of(rules: AnaxesRules) -> tuple[Param, ...]:
    levels = tuple(Pick(level, level.capitalize(), aliases=_LEVEL_ALIASES[level]) for level in LEVELS)
    abilities, weapons = picks_of(rules.abilities), picks_of(rules.weapons)
    variants = {
        id_: picks_of({key: variant for key, variant in rules.variants.items() if id_ in variant.forms})
        for id_ in rules.forms
    }
    forms = rules.forms.items()
    return (
        Param("rank", "Rank", picks=_rank_picks(rules), default=rules.first_rank, aliases=("IC rank", "Jedi rank")),
        *(Param(f"forms.{id_}", form.label, picks=levels, aliases=form.aliases, group="Forms") for id_, form in forms),
        *(
            Param(f"combat-points.{id_}", f"{form.label} Combat Points", "number", most=MOST_POINTS, aliases=aliases)
            for id_, form in forms
            if not form.is_military
            for aliases in [(f"{form.label} CP", f"CP {form.label}")]
        ),
        Param("progression-points", "Progression Points", "number", aliases=_PROGRESSION_ALIASES),
        Param("style", "Style", picks=picks_of(rules.styles), aliases=("Fighting style",)),
        *(
            Param(f"variants.{id_}", f"{form.label} variants", "many", variants[id_])
            for id_, form in forms
            if variants[id_]
        ),
        Param("abilities", "Abilities", "many", abilities, aliases=_ABILITY_ALIASES),
        Param("mastered", "Mastered abilities", "many", abilities, aliases=("Mastered", "Mastery")),
        Param("weapons", "Weapons", "many", weapons, aliases=("Loadout",)),
        Param("stance", "Usual stance", picks=(*picks_of(rules.forms), Pick(NONE, "No stance")), aliases=("Stance",)),
        Param("weapon", "Usual weapon", picks=weapons, aliases=("Weapon",)),
        Param("dark", "Dark Side", "flag", aliases=("Dark", "Darksider")),
        Param("mechanical", "Mechanical", "flag", aliases=("Droid",)),
    )


def unknown_words(rules: AnaxesRules, sheet: AnaxesSheet) -> Iterator[Invalid]:
    for what, words, known in (
        ("rank", [sheet.rank], rules.ranks),
        ("form", [*sheet.forms, *sheet.combat_points, *sheet.variants], rules.forms),
        ("level", sheet.forms.values(), LEVELS),
        ("style", filter(None, [sheet.style]), rules.styles),
        ("variant", [id_ for ids in sheet.variants.values() for id_ in ids], rules.variants),
        ("ability", sheet.known, rules.abilities),
        ("weapon", filter(None, [*sheet.weapons, sheet.weapon]), rules.weapons),
        ("stance", filter(None, [sheet.stance]), [*rules.forms, NONE]),
    ):
        yield from (unknown(what, word, known) for word in dict.fromkeys(words) if word not in known)


def has_style(rules: AnaxesRules, sheet: AnaxesSheet) -> bool:
    """Whether some form of theirs is advanced enough for a fighting style."""
    held = (each for id_ in known_forms(rules, sheet) for each in held_traits(rules, id_, sheet.level(id_), 0))
    return any(each.trait.grants == "style" for each in held)


def warnings_of(rules: AnaxesRules, sheet: AnaxesSheet) -> list[str]:
    strays = [f"U{str(error)[1:]}" for error in unknown_words(rules, sheet)]
    return [*strays, *_form_warnings(rules, sheet), *_point_warnings(rules, sheet), *_kit_warnings(rules, sheet)]


def _form_warnings(rules: AnaxesRules, sheet: AnaxesSheet) -> Iterator[str]:
    for id_, form in rules.forms.items():
        if 0 < sheet.level(id_) < level_number(form.first_level):
            yield f"{form.label} starts at {form.first_level.capitalize()}"
        if id_ == sheet.stance and not sheet.level(id_):
            yield f"The usual stance, {form.label}, is not a known form"
        for variant in filter(None, map(rules.variants.get, sheet.variants.get(id_, ()))):
            if id_ not in variant.forms:
                yield f"{form.label} has no {variant.label} variant"
            elif not sheet.level(id_):
                yield f"{variant.label} for {form.label} needs the form itself first"
    if sheet.style in rules.styles and not has_style(rules, sheet):
        yield "A fighting style needs a hand form at Expert"


def _point_warnings(rules: AnaxesRules, sheet: AnaxesSheet) -> Iterator[str]:
    rank, spent = rank_of(rules, sheet), points_spent(sheet)
    if spent > rank.points:
        yield f"The rank of {rank.label} allows {rank.points or 'no'} Combat Points, not {spent}"
    for id_, points in sheet.combat_points.items():
        if not points or not (form := rules.forms.get(id_)):
            continue
        if form.is_military:
            yield f"{form.label} is a trooper form, and takes no Combat Points"
        elif sheet.forms.get(id_) != "master":
            yield f"Combat Points go on a mastered form, and {form.label} is not"
        if points > rank.points_per_form > 0:
            yield f"The rank of {rank.label} allows {rank.points_per_form} on one form; {form.label} has {points}"
    cost = progression_spent(rules, sheet)
    if sheet.progression_points is not None and cost > sheet.progression_points:
        yield f"The Combat Points cost {cost} Progression Points, but only {sheet.progression_points} were earned"


def _kit_warnings(rules: AnaxesRules, sheet: AnaxesSheet) -> Iterator[str]:
    rank = rank_of(rules, sheet)
    for ability in filter(None, map(rules.abilities.get, sheet.known)):
        if ability.tier > (most := highest_tier(rank, ability)):
            yield f"{ability.label} is tier {ability.tier}; the rank of {rank.label} reaches tier {most}"
    for weapon in filter(None, map(rules.weapons.get, dict.fromkeys([*sheet.weapons, sheet.weapon]))):
        if weapon.form and not sheet.level(weapon.form):
            yield f"{weapon.label} is unlocked by {rules.forms[weapon.form].label}, which is not a known form"
