"""House rules must not point at rows that are not there."""

from collections.abc import Iterable, Mapping

from engine.anaxes.moves import all_moves
from engine.anaxes.rules import AnaxesRules, Trait
from engine.anaxes.state import BASIC_IDS, NONE, SABER, STANCE, UNARMED
from engine.core.errors import Invalid, unknown


def check_tables(rules: AnaxesRules) -> None:
    _refer("first-rank", "rank", [rules.first_rank], rules.ranks)
    _refer("weapons", "weapon", [SABER, UNARMED], rules.weapons)
    for id_, track in rules.tracks.items():
        _refer(f"tracks.{id_}.weapon", "weapon", [track.weapon], rules.weapons)
    for id_, rank in rules.ranks.items():
        _refer(f"ranks.{id_}.track", "track", [rank.track], rules.tracks)
    for id_, form in rules.forms.items():
        for key, trait in form.traits.items():
            _check_trait(rules, f"forms.{id_}.traits.{key}", trait)
    for id_, style in rules.styles.items():
        _check_trait(rules, f"styles.{id_}", style)
    for id_, action in rules.actions.items():
        _refer(f"actions.{id_}.ability-list", "list", filter(None, [action.ability_list]), rules.lists)
    for id_, variant in rules.variants.items():
        _refer(f"variants.{id_}.forms", "form", variant.forms, rules.forms)
    for id_, listed in rules.lists.items():
        _refer(f"lists.{id_}", "ability", [*listed.abilities, *listed.if_mastered], rules.abilities)
    for id_, weapon in rules.weapons.items():
        _refer(f"weapons.{id_}.form", "form", filter(None, [weapon.form]), rules.forms)
    for id_, ability in rules.abilities.items():
        if ability.role == "shield" and not ability.strengths[ability.tier - 1]:
            raise Invalid(f"abilities.{id_}.strengths: a mind shield needs a number at its own tier")
        if ability.role != "shield" and ability.aim == "enemy" and ability.attack is ability.defence is None:
            raise Invalid(f"abilities.{id_}: give it an attack or defence number, or aim it at friends")
    _check_ids(rules)


def _check_ids(rules: AnaxesRules) -> None:
    if NONE in rules.forms:
        raise Invalid(f"forms.{NONE}: this id stands for no stance")
    taken = {*BASIC_IDS, STANCE}
    for table, ids in (("actions", list(rules.actions)), ("abilities", list(all_moves(rules, mastered=True)))):
        for id_ in ids:
            if id_ in taken or id_.startswith(("dm-", "mana-")) or ":" in id_:
                raise Invalid(f"{table}.{id_}: this id is taken or reserved")
        taken.update(ids)


def _check_trait(rules: AnaxesRules, place: str, trait: Trait) -> None:
    _refer(place, "form", filter(None, [trait.foe_stance, trait.unless_foe_stance, *trait.partners]), rules.forms)
    _refer(place, "action", filter(None, [trait.action]), rules.actions)
    _refer(place, "list", filter(None, [trait.ability_list]), rules.lists)


def _refer(place: str, what: str, ids: Iterable[str], table: Mapping[str, object]) -> None:
    for id_ in ids:
        if id_ not in table:
            raise Invalid(f"{place}: {unknown(what, id_, table)}")
