"""Costs, rolls and growth. The source's own examples come first."""

import pytest

from engine.core.errors import Illegal, Invalid
from support.mana import after, do, ledger, rounds, use
from support.scripts import log


def test_example_a_willpower_roll_of_13_gives_13_mana():
    assert after(do("initial-roll", 3, 3, 3, 4), mana=0)["max-mana"] == 13


def test_example_4d_of_a_5d_skill_costs_8():
    assert after(use(4), skills={"telekinesis": "5D"})["mana"] == 12


def test_example_keeping_4d_up_costs_8_and_then_4_a_round():
    steps = use(4, power="lightsaber-combat", keep=True), rounds(1), rounds(1)
    outcome = ledger(*steps, rules={"recharge": {"rate": 0}})
    assert [each["mana"]["Aria"] for each in outcome.report()["steps"]] == [12, 8, 4]


def test_example_10_mana_lowers_difficult_to_moderate():
    outcome = ledger(use(4, 3, 3, 3, 2, difficulty="difficult", lower=1))
    assert "pays 10 mana" in log(outcome)
    assert "11 against 11: passes" in log(outcome)


def test_example_a_force_point_makes_3d_into_6d_for_12():
    result = after(use(3, 1, 2, 3, 4, 5, 6, power="sense-force", force_point=True, difficulty=1))
    assert (result["mana"], result["totals"]) == (8, [21])


def test_example_a_force_point_on_5d_first_aid_costs_10():
    assert after(do("force-point", skill="First Aid", d=5))["mana"] == 10


def test_example_a_dark_4d_attack_rolls_6d_for_damage():
    text = log(ledger(use(4, *[4] * 4, *[2] * 6, difficulty=10, damage=True), alignment="dark"))
    assert "16 against 15: passes" in text
    assert "Damage 6D" in text


def test_light_damage_has_no_extra_dice():
    assert "Damage 4D" in log(ledger(use(4, 1, 1, 1, 1, damage=True)))


def test_pips_are_rolled_but_free():
    result = after(do("use", 2, 2, 2, power="telekinesis", difficulty=5), skills={"telekinesis": "3D+2"})
    assert (result["mana"], result["totals"]) == (14, [8])


def test_lowering_repeats():
    assert after(use(2, lower=3))["mana"] == 10


def test_a_failed_roll_is_paid_for_and_nothing_is_kept_up():
    assert after(use(4, 1, 1, 1, 1, difficulty=5, keep=True), rounds(1))["mana"] == 14


def test_raising_a_kept_power_again_replaces_it():
    assert after(use(4, keep=True), use(1, keep=True), rounds(1))["mana"] == 11


def test_a_dropped_power_costs_nothing_more():
    assert after(use(4, keep=True), do("drop", power="telekinesis"), rounds(1))["mana"] == 14


@pytest.mark.parametrize(
    ("refused", "why"),
    [
        (use(11, power="sense-force"), "needs 22 mana, has 20"),
        (use(6), "the skill is only 5D"),
        (use(1, power="healing"), "not among the sheet's powers"),
        (do("upgrade"), "needs 10 Character Points, has 0"),
        (do("initial-roll"), "already set"),
        (rounds(1, with_="rage"), "nobody has Rage"),
    ],
)
def test_what_the_rules_forbid_is_refused(refused, why):
    with pytest.raises(Illegal, match=why):
        ledger(refused, skills={"telekinesis": "5D"})


def test_the_dm_may_allow_what_cannot_be_paid():
    assert "pays 20 of 22 mana" in log(ledger(use(11, forced=True)))


def test_a_fraction_cannot_be_spent():
    with pytest.raises(Illegal, match="needs 4 mana, has 3"):
        ledger(use(2), mana=13, spent="91/10")


@pytest.mark.parametrize("powers", [[], ["battle-meditation"]])
def test_a_power_needs_no_row(powers):
    assert after(use(2, power="battle-meditation"), powers=powers)["mana"] == 16


def test_a_use_needs_its_dice():
    with pytest.raises(Invalid, match="no dice code for Telekinesis"):
        ledger(do("use", power="telekinesis"))


@pytest.mark.parametrize(
    ("knowledge", "willpower", "faces", "base"),
    [("3D+2", "3D+1", (1, 1, 1), 5), ("3D+2", "4D", (1, 1, 1, 1), 4), ("", "2D+1", (6, 6), 13)],
)
def test_the_initial_roll_takes_the_higher_code(knowledge, willpower, faces, base):
    assert after(do("initial-roll", *faces), mana=0, knowledge=knowledge, willpower=willpower)["mana"] == base


def test_a_promotion_adds_half_a_knowledge_roll_to_the_pool_too():
    result = after(use(2), do("promote", 3, 3, 3), knowledge="3D+2")
    assert (result["mana"], result["max-mana"]) == (21, 25)


def test_nothing_is_above_master():
    with pytest.raises(Illegal, match="highest rank"):
        ledger(do("promote", 1, 1, 1), rank="master")


def test_only_the_first_padawan_counts():
    assert after(do("padawan", 4, 4, 4))["max-mana"] == 26
    with pytest.raises(Illegal, match=r"step 2: .*only the first"):
        ledger(do("padawan", 4, 4, 4), do("padawan", 4, 4, 4))


@pytest.mark.parametrize(
    ("rank", "base", "cost"),
    [
        ("student", 9, 10), ("student", 61, 61), ("apprentice", 61, 31), ("journeyman", 61, 21),
        ("knight", 61, 16), ("master", 61, 13), ("master", 50, 10), ("master", 20, 10),
    ],
)  # fmt: skip
def test_upgrade_cost_goes_by_rank_and_base_even_when_dark(rank, base, cost):
    assert after(rounds(0), rank=rank, mana=base, alignment="dark")["upgrade-cost"] == cost


def test_an_upgrade_buys_one_point():
    assert "pays 10 Character Points (25 → 15); base mana 20 → 21" in log(ledger(do("upgrade"), character_points=25))
