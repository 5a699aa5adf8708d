"""Powers that the DM makes up for one fighter."""

import pytest

from support.play import Play, aim
from support.proficiencies import saber

BOLT = {"name": "Bolt", "attack": 4, "dice": "2d6"}


def fight(*powers, hp=30, **cast):
    return Play("proficiencies", A={"powers_of_their_own": list(powers), "hp": hp}, **cast or {"B": {}})


def first_option(play):
    return next(iter(play.menu().values()))


def unleash(play, **keys):
    return play.do("A", first_option(play).id, **keys)


@pytest.mark.parametrize(("keys", "damage"), [({}, "2d6"), ({"dice": "2d6+1", "damage": 2}, "2d6+3")])
def test_the_menu_gives_its_numbers(keys, damage):
    option = first_option(fight(BOLT | keys | {"targets": 2}, B={}, C={}, D={}))
    assert (option.text, aim(option)) == (f"+4 to hit, {damage} damage, at any distance.", "BCD 1-2 BC")


def test_a_power_replaces_only_its_namesake():
    powers = fight(BOLT, BOLT | {"name": "Blast"}, BOLT | {"attack": 9})["A"].own_powers
    assert {power.name: power.attack for power in powers} == {"Blast": 4, "Bolt": 9}


@pytest.mark.parametrize(("ranged", "reaction"), [(True, "deflect"), (False, "block")])
def test_it_is_parried_as_a_shot_or_as_a_blow(ranged, reaction):
    picks = unleash(fight(BOLT | {"ranged": ranged}, B=saber()), A=10).picks("defend")
    assert [id_ for id_, pick in picks.items() if not pick.barred] == ["none", reaction]


def test_a_redirect_that_fells_its_owner_spares_the_other_targets():
    play = fight(BOLT | {"targets": 2}, hp=5, B=saber(), C={})
    unleash(play, A=10, B=[20, 10, 2, 3], pick="deflect redirect")
    assert (play.hp, play.rolls.count("A attack: d20, +4")) == ((0, 30, 30), 1)
