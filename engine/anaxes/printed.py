"""The character sheet as it is printed: ready totals for each stance, and an entry for every move."""

from collections.abc import Iterator
from functools import lru_cache

from engine.anaxes.describe import ROLE_WORDS, ability_text, move_text, trait_text, weapon_text
from engine.anaxes.favourite import favoured_form
from engine.anaxes.kit import Codex, Held, held_traits
from engine.anaxes.moves import ability_cost, action_move
from engine.anaxes.pages import roster_cells, style_text
from engine.anaxes.rules import AnaxesRules
from engine.anaxes.sheet import (
    AnaxesSheet,
    form_bonuses,
    form_title,
    known_forms,
    points_on,
    points_spent,
    progression_spent,
    rank_of,
    track_of,
    usual_weapon,
)
from engine.core.data import raw
from engine.core.entrants import Entrant
from engine.core.modifiers import signed
from engine.core.names import sort_key
from engine.core.ready import ready_roll
from engine.core.system import AnySystem
from engine.core.views import Section, SheetEntry, turn_summary

_UNKNOWN = "Not in these rules."
_ABOUT_TOTALS = "Each form is a stance. Its totals are against lightsabers, with every bonus that applies."
_SITUATIONS = {"Duel": 1, "Several": 2}
"""By the number of enemies."""
Totals = tuple[tuple[str, ...], ...]
_TURN = turn_summary(
    SheetEntry("1. Prepare", "free", "Change stance or weapon, leave cover, or raise a mind shield."),
    SheetEntry("2. Act", "one", "Attack, with one augment if you like, or use a special move or an ability."),
    SheetEntry(
        "3. Defend",
        "when attacked",
        "Roll your stance's defence, or an ability's. A tie is yours, unless they outrank you.",
    ),
)


def printed_sections(system: AnySystem, sheet: AnaxesSheet) -> list[Section]:
    rules: AnaxesRules = system.rules
    forms = [_form_entry(system, sheet, id_) for id_ in known_forms(rules, sheet)]
    forms += [SheetEntry(id_, level, _UNKNOWN) for id_, level in sheet.forms.items() if id_ not in rules.forms]
    abilities = sorted((_ability_entry(rules, sheet, id_) for id_ in sheet.known), key=lambda each: sort_key(each.name))
    listed = [
        Section("Forms", _ABOUT_TOTALS, columns=("Attack", "Defence"), entries=tuple(forms)),
        Section("Special moves", entries=tuple(dict.fromkeys(_special_moves(rules, sheet)))),
        Section("Abilities", entries=tuple(abilities)),
        Section("Weapons", entries=tuple(_weapon_entries(rules, sheet))),
    ]
    return [_head(rules, sheet), *(section for section in listed if section.entries), _TURN]


def _head(rules: AnaxesRules, sheet: AnaxesSheet) -> Section:
    rank, pool = rank_of(rules, sheet), track_of(rules, sheet).pool
    facts = [("Rank", roster_cells(rules, sheet)["rank"].text), ("HP", str(rank.hp)), (pool, str(rank.fp))]
    facts.append(("Highest ability tier", str(rank.tier)))
    if rank.points or points_spent(sheet):
        facts.append(("Combat Points", f"{points_spent(sheet)} of {rank.points}"))
    if sheet.progression_points is not None:
        facts.append(("Progression Points", f"{sheet.progression_points} ({progression_spent(rules, sheet)} spent)"))
    if nature := [word for word, holds in (("Dark Side", sheet.dark), ("Mechanical", sheet.mechanical)) if holds]:
        facts.append(("Nature", ", ".join(nature)))
    if style := rules.styles.get(sheet.style):
        facts.append(("Style", f"{style.label}: {style_text(rules, sheet.style)}"))
    return Section("", facts=tuple(facts), boxes=(("HP", rank.hp), (pool, rank.fp)))


def _held(rules: AnaxesRules, sheet: AnaxesSheet, form_id: str) -> list[Held]:
    return held_traits(rules, form_id, sheet.level(form_id), points_on(rules, sheet, form_id))


def _is_special(held: Held) -> bool:
    return bool(held.trait.action or held.trait.cost)


def _form_entry(system: AnySystem, sheet: AnaxesSheet, form_id: str) -> SheetEntry:
    rules: AnaxesRules = system.rules
    points, pool = points_on(rules, sheet, form_id), track_of(rules, sheet).pool
    texts = [trait_text(rules, held, pool) for held in _held(rules, sheet, form_id) if not _is_special(held)]
    if variants := sheet.variants.get(form_id, ()):
        texts.append(f"Variants: {', '.join(rules.variants[v].label if v in rules.variants else v for v in variants)}.")
    if rules.forms[form_id].force_only:
        totals: Totals = (("Force", *(signed(bonus) for bonus in form_bonuses(rules, sheet, form_id))),)
    else:
        weapon = usual_weapon(rules, sheet, form_id)
        totals = _ready_totals(system, sheet.rank, form_id, sheet.forms[form_id], points, sheet.style, weapon)
    tag = f"{points} CP" if points else ""
    return SheetEntry(form_title(rules, sheet, form_id), tag, " ".join(filter(None, texts)), totals)


@lru_cache(maxsize=4096)
def _ready_totals(system: AnySystem, rank: str, form: str, level: str, points: int, style: str, weapon: str) -> Totals:
    """As the rules themselves give them against plain enemies with lightsabers."""
    sheet = AnaxesSheet(rank=rank, forms={form: level}, combat_points={form: points}, style=style)
    own = Entrant("Own", "own", {system.id: raw(sheet)}, {"stance": form, "weapon": weapon})
    totals = []
    for situation, enemies in _SITUATIONS.items():
        entrants = [own, *(Entrant(f"Enemy {number}", "enemies") for number in range(enemies))]
        attack, defence = (ready_roll(system, entrants, actor.name, own.name) for actor in entrants[:2])
        totals.append((situation, attack, defence))
    if totals[0][1:] == totals[1][1:]:
        return (("Usual", *totals[0][1:]),)
    return tuple(totals)


def _special_moves(rules: AnaxesRules, sheet: AnaxesSheet) -> Iterator[SheetEntry]:
    pool = track_of(rules, sheet).pool
    for form_id in known_forms(rules, sheet):
        for held in filter(_is_special, _held(rules, sheet, form_id)):
            trait = held.trait
            if trait.action:
                move = action_move(rules, trait.action)
                name, cost, text = move.label, move.cost, move_text(move)
            else:
                name = trait.label or trait.grants.replace("-", " ").capitalize()
                cost, text = trait.cost, trait_text(rules, held, pool)
            yield SheetEntry(name, f"{cost} {pool}" if cost else "", f"{held.form}. {text}")


def _ability_entry(rules: AnaxesRules, sheet: AnaxesSheet, id_: str) -> SheetEntry:
    if not (ability := rules.abilities.get(id_)):
        return SheetEntry(id_, "", _UNKNOWN)
    mastered = id_ in sheet.mastered
    cost = f"{ability_cost(rules, ability, mastered=mastered)} {track_of(rules, sheet).pool}"
    text = ability_text(rules, id_, mastered=mastered)
    if ability.role != "standalone":
        text = f"{ROLE_WORDS[ability.role]}. {text}"
    name = f"{ability.label} (mastered)" if mastered else ability.label
    return SheetEntry(name, "by tier" if ability.role == "shield" else cost, text)


def _weapon_entries(rules: AnaxesRules, sheet: AnaxesSheet) -> Iterator[SheetEntry]:
    usual = usual_weapon(rules, sheet, sheet.stance or favoured_form(Codex(rules), sheet))
    for id_ in dict.fromkeys(filter(None, [usual, *sheet.weapons])):
        if weapon := rules.weapons.get(id_):
            yield SheetEntry(weapon.label, text=weapon_text(weapon))
        else:
            yield SheetEntry(id_, text=_UNKNOWN)
