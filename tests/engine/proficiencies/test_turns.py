"""The three actions, distance, the menu and the DM's interruptions."""

import pytest

from engine.core.errors import Illegal
from exchange.scenario import run_scenario
from support.proficiencies import NEXT_ROUND, aria, blade, bren, condition, duel, gun, lost, saber, totals
from support.scripts import fighter, last, play, step

SWORD = {"weapon": blade()}


def test_initiative_adds_dexterity():
    cast = [fighter("Aria"), fighter("Bren", dexterity=3)]
    begin = step(None, "initiative", dice={"Aria": [12], "Bren": [10]})
    assert run_scenario({"system": "proficiencies", "fighter": cast, "step": [begin]}).state.turns.current == "Bren"


def test_a_turn_has_one_action_of_each_kind_and_ends_only_when_told():
    steps = aria("close"), aria("attack", 1), aria("lightsaber-defence")
    assert duel(saber(), {}, *steps, distance=4).state.turns.current == "Aria"
    for again, kind in zip(steps, ("move", "standard", "swift"), strict=True):
        with pytest.raises(Illegal, match=f"the {kind} action is spent"):
            duel(saber(), {}, *steps, again, distance=4)
    assert totals(duel(saber(), {}, *steps, *NEXT_ROUND, aria("attack", 1), distance=4)) == [3]


@pytest.mark.parametrize(
    ("move", "start", "end"),
    [(aria("close"), 20, 14), (aria("close"), 4, 1), (aria("close", squares=2), 20, 18), (aria("withdraw"), 1, 7)],
)
def test_moving(move, start, end):
    assert last(duel({}, {}, move, distance=start))["distance"] == {"Aria": end, "Bren": end}


def test_nobody_moves_past_their_speed_or_out_of_a_grapple():
    with pytest.raises(Illegal, match="speed is 4 squares"):
        duel({"speed": 4}, {}, aria("withdraw", squares=5))
    with pytest.raises(Illegal, match="grappled"):
        duel({}, {}, condition("Aria", "grappled"), aria("withdraw"))


def crowd(*steps):
    cast = [fighter("Aria", **saber()), fighter("Bren", side="Foes"), fighter("Cole", side="Foes")]
    return play("proficiencies", cast, *steps, options={"distance": 5}).state


def test_each_pair_has_its_own_distance():
    state = crowd(step("Aria", "close", "Cole"))
    assert (state.gap("Aria", "Bren"), state.gap("Cole", "Aria")) == (5, 1)
    with pytest.raises(Illegal, match="Bren is 5 squares away"):
        crowd(step("Aria", "close", "Cole"), aria("attack", 1))


def test_the_dm_sets_distances():
    state = crowd(step(None, "set-distance", ["Aria", "Cole"], metres=10))
    assert (state.gap("Aria", "Bren"), state.gap("Aria", "Cole")) == (5, 7)
    assert crowd(aria("close"), step(None, "set-distance", squares=9)).gap("Aria", "Bren") == 9


def test_a_saber_thrown_at_someone_who_leaves_can_be_picked_up():
    state = crowd(aria("throw", 1), step(None, "dm-remove", "Bren"), step("Aria", "pick-up"))
    assert state["Aria"].held == (0,)


def test_changing_weapons():
    outcome = duel({**SWORD, "gear": [gun()]}, {}, aria("draw"), aria("attack", 15, 3), distance=9)
    assert lost(outcome) == 3


def test_the_dm_may_allow_what_is_barred():
    assert lost(duel(SWORD, {}, aria("attack", 1), aria("attack", 15, 3, forced=True))) == 3
    assert lost(duel(SWORD, {}, aria("attack", 15, 3, forced=True), distance=9)) == 3


@pytest.mark.parametrize(
    ("keys", "steps", "distance", "usual"),
    [
        (saber(), [], 1, "attack"),
        (saber(), [aria("attack", 1)], 1, "end-turn"),
        (saber(), [], 9, "close"),
        (saber(), [aria("close")], 9, "end-turn"),
        ({"weapon": blade("huge")}, [], 1, "unarmed-attack"),
        (SWORD, [aria("end-turn"), bren("disarm", 20, aria=[1]), bren("end-turn")], 1, "pick-up"),
    ],
)
def test_the_menu_opens_with_the_plain_action(keys, steps, distance, usual):
    outcome = duel(keys, SWORD, *steps, distance=distance)
    first = outcome.system.options(outcome.state, "Aria")[0]
    assert (first.id, first.barred, outcome.system.plain_action(outcome.state).do) == (usual, "", usual)
