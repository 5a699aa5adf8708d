"""Powers, cooldowns and holds."""

import pytest

from engine.core.errors import Illegal, Invalid
from resources.loader import load_system
from support.force_lock import Duel

HIT = {"a": [10], "b": [1]}


def passes(duel, name, count):
    for _ in range(count):
        duel.do(name, "pass")
    return duel


@pytest.mark.parametrize(("power", "turns"), [("telekinesis", 3), ("force-maelstrom", 10)])
def test_a_cooldown_lasts_that_many_of_the_casters_own_turns(power, turns):
    duel = passes(Duel().cast("Aria", power, **HIT), "Aria", turns - 1)
    with pytest.raises(Illegal, match="cooldown, 1 turn left"):
        duel.cast("Aria", "force-push", a=[1])
    assert passes(duel, "Aria", 1).cast("Aria", "force-push", a=[1]).hp == (100, 89)


@pytest.mark.parametrize("defence", ["force-barrier", "avoid-cast", "block-cast"])
def test_a_cooldown_bars_powers_in_defence(defence):
    with pytest.raises(Invalid, match="cooldown"):
        Duel().cast("Aria", "telekinesis", **HIT).do("Bren", "attack", defend=defence)


def test_a_power_in_defence_starts_a_cooldown():
    duel = passes(Duel().do("Aria", "attack", a=[1], b=[2], defend="force-barrier"), "Bren", 2)
    assert duel.state["Bren"].cooldown == 1
    assert passes(duel, "Bren", 1).cast("Bren", "force-push", b=[4]).hp == (96, 100)


def test_a_combine_spends_its_power_before_the_strike_is_answered():
    with pytest.raises(Invalid, match="cooldown"):
        Duel().do("Aria", "combine", a=[8], b=[2], defend={"Bren": "avoid-strike", "Aria": "force-barrier"})


def test_push_opens_and_pull_closes_the_range_only_on_a_hit():
    assert not Duel().cast("Aria", "force-push", a=[5]).in_range
    assert Duel().cast("Aria", "force-push", a=[5], b=[6], defend="force-barrier").in_range
    assert Duel(apart=True).cast("Aria", "force-pull", a=[5]).in_range


@pytest.mark.parametrize("power", ["force-choke", "force-lightning"])
def test_a_held_power_attacks_on_three_turns_and_then_cools_down(power):
    duel = Duel().cast("Aria", power, **HIT).do("Aria", "hold", a=[7], b=[1])
    assert (duel.state["Aria"].held.left, duel.state["Aria"].cooldown, duel.state.turns.current) == (1, 0, "Bren")
    duel.cast("Aria", power, a=[3], b=[1])
    assert (duel.hp, duel.state["Aria"].held, duel.state["Aria"].cooldown) == ((100, 80), None, 3)


def test_a_held_power_ends_when_it_is_defended():
    for duel in (Duel(), Duel().cast("Aria", "force-choke", **HIT)):
        aria = duel.cast("Aria", "force-choke", a=[1], b=[2]).state["Aria"]
        assert (aria.held, aria.cooldown) == (None, 3)


@pytest.mark.parametrize(("lock", "held"), [(9, True), (1, False)])
def test_a_hold_outlasts_a_lock_only_if_its_caster_wins(lock, held):
    duel = Duel().cast("Aria", "force-choke", **HIT).do("Aria", "hold", a=[4, lock], b=[4, 5])
    assert bool(duel.state["Aria"].held) == held


@pytest.mark.parametrize(("actor", "do"), [("Aria", "move"), (None, "dm-skip")])
def test_a_turn_spent_otherwise_ends_the_hold_and_is_the_first_of_the_cooldown(actor, do):
    aria = Duel().cast("Aria", "force-choke", **HIT).do("Bren", "pass").do(actor, do).state["Aria"]
    assert (aria.held, aria.cooldown) == (None, 2)


def test_a_holder_casts_nothing_else_and_may_let_go_at_any_time():
    duel = Duel().cast("Aria", "force-choke", **HIT)
    assert duel.badges("Aria") == ["Choke held on Bren"]
    with pytest.raises(Invalid, match="holding Force Choke"):
        duel.do("Bren", "attack", defend="force-barrier")
    duel.do("Aria", "release")
    assert (duel.badges("Aria"), duel.state["Aria"].cooldown, duel.state.turns.current) == ([], 3, "Bren")


def test_a_power_cast_back_can_be_held_with_a_full_roll():
    duel = Duel().do("Aria", "attack", a=[1, 1], b=[4, 10], defend="block-cast", return_power="force-choke")
    assert duel.do("Bren", "hold", a=[1], b=[10]).hp == (85, 100)


def test_suppression_does_no_damage_has_no_limit_and_stops_all_casting():
    duel = Duel().cast("Aria", "force-suppression", **HIT)
    for _ in range(5):
        duel.do("Aria", "hold", **HIT)
    assert (duel.hp, duel.badges("Bren")) == ((100, 100), ["Suppressed by Aria"])
    with pytest.raises(Illegal, match="suppressed by Aria"):
        duel.cast("Bren", "force-push")
    with pytest.raises(Invalid, match="suppressed by Aria"):
        duel.do("Aria", "hold", defend="force-barrier")
    assert duel.do("Aria", "hold", a=[1], b=[2]).cast("Bren", "force-push", b=[6]).hp == (94, 100)


def test_suppression_ends_a_hold_cancels_a_cast_back_and_does_not_begin_through_a_lock():
    duel = Duel().cast("Aria", "force-choke", **HIT).cast("Bren", "force-suppression", a=[1], b=[9])
    assert duel.state["Aria"].held is None
    assert Duel().cast("Aria", "force-suppression", **HIT, defend="avoid-cast").hp == (100, 100)
    duel = Duel().cast("Aria", "force-suppression", a=[4, 9], b=[4, 2])
    assert (duel.hp, duel.badges("Bren")) == ((100, 91), [])


@pytest.mark.parametrize("name", ["Aria", "Bren"])
@pytest.mark.parametrize(("do", "keys"), [("dm-remove", {}), ("dm-away", {}), ("dm-set", {"value": 0})])
def test_a_hold_ends_when_either_fighter_is_gone(name, do, keys):
    duel = Duel("Aria", "Bren", "Cade").cast("Aria", "force-suppression", "Bren", **HIT).do(None, do, name, **keys)
    assert not any(each.held for each in duel.state.fighters)


def test_the_dm_clears_a_cooldown_and_cuts_someone_off():
    duel = Duel().cast("Aria", "telekinesis", **HIT).do(None, "dm-clear-effect", "Aria", effect="cooldown")
    duel.cast("Aria", "force-choke", **HIT).do(None, "dm-condition", "Aria", condition="cut-off")
    assert (duel.hp, duel.state["Aria"].held) == ((100, 80), None)
    with pytest.raises(Illegal, match="cut off"):
        duel.cast("Aria", "force-push")


def test_a_heal_restores_the_roll_up_to_the_injured_maximum():
    duel = Duel(Bren={"injury": 30}).do("Aria", "attack", a=[15], b=[1])
    assert duel.cast("Bren", "force-heal", b=[4]).hp == (100, 59)
    assert passes(duel, "Bren", 3).cast("Bren", "force-heal", "Bren", b=[20]).hp == (100, 70)


def test_a_heal_reaches_an_ally_and_as_half_of_a_move_its_caster():
    duel = Duel("Aria", "Bren", "Cade", Cade={"side": "Aria"}).do(None, "dm-lose", ["Aria", "Cade"], amount=20)
    assert duel.cast("Aria", "force-heal", "Cade", a=[7]).hp == (80, 100, 87)
    assert duel.do("Cade", "evasive-cast", "Bren", power="force-heal", c=[9]).hp == (80, 100, 91)


def test_a_house_power_has_its_own_dice_bonus_cooldown_and_touch():
    grip = {"label": "Grip", "dice": "2d6+1", "bonus-damage": 5, "cooldown": 0, "touch": True, "turns": 2}
    duel = Duel(powers={"grip": grip}).cast("Aria", "grip", a=[3, 4], b=[7])
    assert (duel.totals, duel.hp) == ({"Aria": [8], "Bren": [7]}, (100, 87))
    aria = duel.do("Bren", "move").state["Aria"]
    assert (aria.held, aria.cooldown) == (None, 0)
    with pytest.raises(Illegal, match="out of melee range"):
        duel.cast("Aria", "grip")


def test_the_numbers_are_house_rules():
    duel = Duel(rules={"hp": 50, "die": 100, "cooldown": 1, "lock-pairs": 2})
    duel.cast("Aria", "telekinesis", a=[70, 30], b=[70, 30])
    assert (duel.hp, duel.state["Aria"].cooldown) == ((50, 50), 1)
    assert "again on turn 3" in " ".join(section.text for section in duel.outcome.system.reference())


def test_only_the_dm_allows_a_power_that_is_not_known():
    duel = Duel(Aria={"powers": []})
    with pytest.raises(Illegal, match="Aria does not know Force Choke"):
        duel.cast("Aria", "force-choke")
    assert duel.cast("Aria", "force-choke", **HIT, forced=True).hp == (100, 90)


@pytest.mark.parametrize(
    ("power", "cause"), [("force-barrier", "as a defence"), ("force-psh", "did you mean 'force-push'")]
)
def test_a_power_that_cannot_be_cast_says_why(power, cause):
    with pytest.raises((Illegal, Invalid), match=cause):
        Duel().cast("Aria", power)


@pytest.mark.parametrize(
    ("powers", "cause"),
    [
        ({"avoid": {"label": "Avoid"}}, "is a defence"),
        ({"zap": {"label": " "}}, "needs a name"),
        ({"zap": {"label": "Zap", "dice": "lots"}}, "Zap: 'lots' is not dice"),
        ({"zap": {"label": "Zap", "suppresses": True}}, "more than one turn"),
    ],
)
def test_bad_powers_are_refused(powers, cause):
    with pytest.raises(Invalid, match=cause):
        load_system("force-lock", {"force-lock": {"powers": powers}})
