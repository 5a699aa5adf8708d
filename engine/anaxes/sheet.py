"""A character's sheet, and what follows from it."""

from typing import Annotated

from msgspec import Meta

from engine.anaxes.rules import Ability, AnaxesRules, Form, Rank, Track, level_number
from engine.core.data import Sheet

MOST_POINTS = 99
Points = Annotated[int, Meta(ge=0, le=MOST_POINTS)]


class AnaxesSheet(Sheet, frozen=True):
    rank: str = "initiate"
    forms: dict[str, str] = {}
    combat_points: dict[str, Points] = {}
    progression_points: Annotated[int, Meta(ge=0, le=9999)] | None = None
    """All that were ever earned; None if the guild does not track them here."""
    style: str = ""
    variants: dict[str, tuple[str, ...]] = {}
    abilities: tuple[str, ...] = ()
    mastered: tuple[str, ...] = ()
    """Mastered implies known."""
    weapons: tuple[str, ...] = ()
    stance: str = ""
    """The one that they usually start in."""
    weapon: str = ""
    dark: bool = False
    mechanical: bool = False

    @property
    def known(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys([*self.abilities, *self.mastered]))

    def level(self, form_id: str) -> int:
        return level_number(self.forms.get(form_id, ""))


def rank_of(rules: AnaxesRules, sheet: AnaxesSheet) -> Rank:
    """A rank that the rules do not know fights as the first."""
    return rules.ranks.get(sheet.rank) or rules.ranks[rules.first_rank]


def track_of(rules: AnaxesRules, sheet: AnaxesSheet) -> Track:
    return rules.tracks[rank_of(rules, sheet).track]


def known_forms(rules: AnaxesRules, sheet: AnaxesSheet) -> dict[str, Form]:
    return {id_: form for id_, form in rules.forms.items() if sheet.level(id_)}


def form_title(rules: AnaxesRules, sheet: AnaxesSheet, form_id: str) -> str:
    """`Makashi Master`"""
    return f"{rules.forms[form_id].label or form_id} {sheet.forms[form_id].capitalize()}"


def points_on(rules: AnaxesRules, sheet: AnaxesSheet, form_id: str) -> int:
    return 0 if rules.forms[form_id].is_military else sheet.combat_points.get(form_id, 0)


def point_bonus(rules: AnaxesRules, sheet: AnaxesSheet, form_id: str) -> int:
    """On a Force form, Combat Points unlock traits instead."""
    return 0 if rules.forms[form_id].family == "force" else points_on(rules, sheet, form_id)


def form_bonuses(rules: AnaxesRules, sheet: AnaxesSheet, form_id: str) -> tuple[int, int]:
    """Attack and defence in a known form, Combat Points included."""
    form, place, extra = rules.forms[form_id], sheet.level(form_id) - 1, point_bonus(rules, sheet, form_id)
    return form.attack[place] + extra, form.defence[place] + extra


def points_spent(sheet: AnaxesSheet) -> int:
    return sum(sheet.combat_points.values())


def progression_spent(rules: AnaxesRules, sheet: AnaxesSheet) -> int:
    return points_spent(sheet) * rules.progression_per_point


def highest_form(rules: AnaxesRules, sheet: AnaxesSheet) -> str:
    """Empty if they know none. Between equals, a form that helps with weapons comes first."""
    forms = known_forms(rules, sheet)

    def merit(id_: str) -> tuple[int, bool, bool, int]:
        return sheet.level(id_), not forms[id_].force_only, not forms[id_].is_hand, points_on(rules, sheet, id_)

    return max(forms, key=merit, default="")


def highest_tier(rank: Rank, ability: Ability) -> int:
    return max(rank.tier, rank.tech_tier) if ability.source == "tech" else rank.tier


def usual_weapon(rules: AnaxesRules, sheet: AnaxesSheet, stance: str) -> str:
    if sheet.weapon in rules.weapons:
        return sheet.weapon
    form = rules.forms.get(stance)
    issued = track_of(rules, sheet).weapon
    carried = [id_ for id_ in sheet.weapons if id_ in rules.weapons]
    kinds = {"saber": ("saber",), "trooper": ("gun", "melee")}.get(form.family, ()) if form else ()
    unlocked = [id_ for id_ in carried if stance and rules.weapons[id_].form == stance]
    fitting = [id_ for id_ in [*carried, issued, *rules.weapons] if rules.weapons[id_].kind in kinds]
    return next(iter([*unlocked, *fitting, *carried]), issued)
