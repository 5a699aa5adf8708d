from functools import cache
from itertools import product

import pytest
from msgspec.structs import replace

from engine.anaxes.checks import CheckJudge, check_result
from engine.anaxes.favourite import duel_chance, favoured_form
from engine.anaxes.samples import fully_trained_master
from engine.anaxes.sheet import form_bonuses
from engine.anaxes.validation import check_tables
from engine.core.entrants import Entrant
from engine.core.errors import Invalid
from engine.core.requests import Score
from engine.core.setup import new_fighter
from resources.loader import load_system
from support.bouts import Bout, anaxes, knows
from support.play import Play, system_of

MAKASHI = {"rank": "master", "forms": {"makashi": "master"}}


@pytest.mark.parametrize(
    ("raw", "words"),
    [
        ({"rank": "nite"}, "Unknown rank"),
        ({"forms": {"makashi": "wizard"}}, "Unknown level"),
        ({"forms": {"channel": "beginner"}}, "starts at Intermediate"),
        ({**MAKASHI, "rank": "knight", "combat-points": {"makashi": 1}}, "allows no Combat Points"),
        ({**MAKASHI, "combat-points": {"makashi": 3}}, "allows 2 on one form"),
        ({**MAKASHI, "combat-points": {"soresu": 1}}, "go on a mastered form"),
        ({**MAKASHI, "combat-points": {"acq": 1}}, "takes no Combat Points"),
        ({**MAKASHI, "combat-points": {"makashi": 2}, "progression-points": 9}, "cost 10 Progression"),
        ({**MAKASHI, "variants": {"makashi": ["saberstaff"]}}, "has no Saberstaff"),
        ({"style": "wall"}, "hand form at Expert"),
        ({"mastered": ["malacia"]}, "is tier 4"),
        ({"abilities": ["flying"]}, "Unknown ability"),
        ({"weapons": ["grenades"]}, "unlocked by Demolitions"),
    ],
)
def test_a_broken_sheet_is_warned_of_and_still_prints_and_fights(raw, words):
    system = anaxes()
    (warning,) = system.sheet_warnings(system.sheet(raw))
    assert words in warning
    assert system.sheet_sections(system.sheet(raw))
    assert new_fighter(system, Entrant("A", sheets={"anaxes": raw})).standing


def test_a_fully_trained_master_is_lawful_and_the_reference_has_every_row():
    system = anaxes()
    assert system.sheet_warnings(system.sheet(fully_trained_master(system.rules))) == []
    rows = [*system.rules.forms.values(), *system.rules.abilities.values()]
    assert {row.label for row in rows} <= {page.title for page in system.reference()}


def test_the_window_starts_in_the_best_form_with_a_weapon_to_suit():
    raw = {"rank": "sergeant", "forms": {"acq": "beginner", "assault": "expert"}, "weapons": ["lance", "blaster-rifle"]}
    fighter = new_fighter(anaxes(), Entrant("A", sheets={"anaxes": raw}))
    assert (fighter.stance, fighter.weapon, fighter.pools[0].label) == ("assault", "blaster-rifle", "TP")


def test_house_rules_can_add_an_ability_but_not_a_dangling_id():
    system = load_system("anaxes", {"anaxes": {"abilities": {"zap": {"tier": 2, "attack": 5, "damage": 3}}}})
    bout = Bout(system, A=knows("zap"), B={}).do("A", "zap", "B")
    assert (bout.bonus("A"), bout.lost("B"), bout.paid("A")) == (5, 3, 2)
    with pytest.raises(Invalid, match=r"forms\.juyo\.traits\.x: unknown action"):
        load_system("anaxes", {"anaxes": {"forms": {"juyo": {"traits": {"x": {"action": "nope"}}}}}})


@pytest.mark.parametrize("weapon", ["lightsaber", "unarmed"])
def test_the_tables_cannot_do_without_the_saber_or_bare_hands(weapon):
    rules = anaxes().rules
    with pytest.raises(Invalid, match=r"^weapons: unknown weapon"):
        check_tables(replace(rules, weapons={id_: row for id_, row in rules.weapons.items() if id_ != weapon}))


@pytest.mark.parametrize("per_form", [1, 2])
def test_a_fully_trained_master_has_spent_all_four_combat_points(per_form):
    rules = system_of("anaxes", ranks={"master": {"points_per_form": per_form}}).rules
    assert list(fully_trained_master(rules)["combat-points"].values()) == [per_form] * (4 // per_form)


def test_combat_points_add_to_both_of_a_saber_forms_bonuses():
    sheet = anaxes().sheet({"forms": {"soresu": "master"}, "combat-points": {"soresu": 2}})
    assert form_bonuses(anaxes().rules, sheet, "soresu") == (1 + 2, 5 + 2)


@pytest.mark.parametrize(
    ("mastered", "rolled", "words", "won"),
    [(False, 50, "a success", True), (False, 49, "a failure", False), (True, 1, "a minimal success", True)],
)
def test_a_check_with_a_mastered_ability_never_fails(mastered, rolled, words, won):
    assert check_result(anaxes().sheet(knows("malacia", mastered)), "malacia", rolled, 50).startswith(words)
    assert CheckJudge(mastered)(Score(rolled, rolled), Score(50, 50)).won == won


def test_an_ability_check_is_left_out_of_the_tally_of_dice():
    play = Play("anaxes", A=knows("telekinesis-i"), B={}).do("A", "ability-check", ability="telekinesis-i", A=70)
    assert ("a success" in play.log, play.totals) == (True, [])


def test_of_two_forms_the_better_is_favoured_wherever_it_is_listed():
    sheet = anaxes().sheet({"forms": {"shii-cho": "beginner", "juyo": "master"}})
    assert favoured_form(anaxes().codex, sheet) == "juyo"


@pytest.mark.parametrize(("form_id", "attack", "defence"), [("juyo", 6 + 1, 0 + 1), ("djem-so", 4 + 2, 2 + 2)])
def test_a_forms_chance_is_that_of_landing_three_hits_first(form_id, attack, defence):
    hit, taken = (
        sum(own + lead > other for own, other in product(range(20), repeat=2)) / 400 for lead in (attack, -defence)
    )

    @cache
    def wins(to_land, to_take):
        """Going first, and going second."""
        first = 1 if to_land == 1 else wins(to_land - 1, to_take)[1]
        second = 0 if to_take == 1 else wins(to_land, to_take - 1)[0]
        leading = (hit * first + (1 - hit) * taken * second) / (1 - (1 - hit) * (1 - taken))
        return leading, taken * second + (1 - taken) * leading

    sheet = anaxes().sheet({"rank": "knight", "forms": {form_id: "master"}})
    assert duel_chance(anaxes().codex, sheet, form_id) == pytest.approx(sum(wins(3, 3)) / 2)


@pytest.mark.parametrize(("rank", "tier"), [("initiate", 1), ("private", 2), ("knight", 3)])
def test_the_guide_names_the_highest_tier_that_a_rank_learns(rank, tier):
    steps = anaxes().guide().steps(anaxes().sheet({"rank": rank}))
    assert f"up to tier {tier}." in next(step.text for step in steps if step.id == "abilities")


@pytest.mark.parametrize(("stance", "weapon"), [("", "Blaster"), ("soresu", "Lightsaber")])
def test_the_printed_weapon_suits_the_usual_stance_or_else_the_best_form(stance, weapon):
    sheet = anaxes().sheet({"rank": "knight", "forms": {"assault": "master", "soresu": "beginner"}, "stance": stance})
    names = {entry.name for section in anaxes().sheet_sections(sheet) for entry in section.entries}
    assert names & {"Blaster", "Lightsaber"} == {weapon}


@pytest.mark.parametrize("allowed", [False, True])
def test_the_reference_follows_the_reading_on_augmented_casts(allowed):
    pages = system_of("anaxes", readings={"augmented_casts": allowed}).reference()
    assert ("an augment only in a Force form" in repr(pages)) == allowed


@pytest.mark.parametrize(
    ("ability", "words"), [("hunker-down", "each of 2 allies"), ("cleanse-mind", "up to 2 targets")]
)
def test_a_printed_ability_counts_two_as_several(ability, words):
    system = system_of("anaxes", abilities={"cleanse-mind": {"mastered_most": 2}})
    sections = system.sheet_sections(system.sheet(knows(ability, mastered=True)))
    assert any(words in entry.text.lower() for section in sections for entry in section.entries)
