import pytest

from engine.anaxes.samples import fully_trained_master
from engine.core.entrants import Entrant
from engine.core.errors import Invalid
from engine.core.setup import new_fighter
from resources.loader import load_system
from support.bouts import Bout, anaxes, knows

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
