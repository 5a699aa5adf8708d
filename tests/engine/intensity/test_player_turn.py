import pytest

from engine.core.errors import Illegal, Invalid
from support.boss_fights import END, PARTY, act, boss, fight, hp, level, set_hp
from support.scripts import fighter, last, log, step

DICE = {"attack": (25, 50, 100), "vigilance": (25, 50, 100), "heal": (12, 25, 50), "shield": (12, 25, 50)}
DICE |= {"mass-heal": (6, 12, 25), "mass-shield": (6, 12, 25), "regenerate": (4, 8, 16)}


@pytest.mark.parametrize("intensity", [1, 2, 3])
@pytest.mark.parametrize("do", DICE)
def test_each_action_rolls_its_die(do, intensity):
    sides, target = DICE[do][intensity - 1], "Drake" if do in ("attack", "vigilance") else "Bren"
    fight(act("Aria", do, target, sides), intensity=intensity)
    with pytest.raises(Invalid, match=f"a d{sides} has no"):
        fight(act("Aria", do, target, sides + 1), intensity=intensity)


def test_players_attack_in_any_order_for_the_roll():
    result = last(fight(act("Cade", "attack", None, 1), act("Aria", "attack", "Drake", 12)))
    assert result["hp"] == {"Aria": 50, "Bren": 50, "Cade": 50, "Drake": 287}
    assert result["totals"] == {"Aria": [12]}


@pytest.mark.parametrize(
    "steps",
    [
        [act("Aria", "guard"), act("Aria", "attack", "Drake", 3)],
        [END, act("Aria", "attack", "Drake", 3)],
        [boss("attack", "Aria", Drake=3, Aria=3)],
        [set_hp("Aria", 0), act("Aria", "guard")],
        [act("Aria", "attack", "Bren", 3)],
        [act("Aria", "heal", "Drake", 3)],
        [act("Aria", "hasten", "Aria")],
        [act("Aria", "rewind", PARTY)],
    ],
    ids=["twice", "dm-turn", "enemy-early", "fallen", "ally", "heal-enemy", "hasten-self", "rewind-three"],
)
def test_what_is_refused(steps):
    with pytest.raises(Illegal, match=f"step {len(steps)}"):
        fight(*steps)


def test_healing_stops_at_the_maximum_and_is_not_a_total():
    result = last(fight(set_hp("Bren", 45), act("Aria", "heal", "Bren", 12)))
    assert (result["hp"]["Bren"], result["totals"]) == (50, {})


@pytest.mark.parametrize("do", ["heal", "mass-heal", "regenerate"])
def test_a_fallen_player_is_raised_and_may_act(do):
    result = hp(set_hp("Bren", 0), act("Aria", do, "Bren", 4), act("Bren", "attack", "Drake", 9))
    assert (result["Bren"], result["Drake"]) == (4, 291)


def test_shields_add_up_soak_first_and_end_with_the_dm_turn():
    steps = [act("Aria", "shield", "Cade", 5), act("Bren", "mass-shield", None, 3)]
    assert last(fight(*steps))["shield"] == {"Aria": 3, "Bren": 3, "Cade": 8, "Drake": 0}
    steps += [END, boss("attack", "Cade", Drake=20, Cade=1)]
    assert hp(*steps)["Cade"] == 48
    assert last(fight(*steps, END))["shield"]["Aria"] == 0


def test_the_mass_cooldown_lasts_one_turn_and_spares_other_actions():
    mass = act("Aria", "mass-shield", None, 2)
    with pytest.raises(Illegal, match="cooldown"):
        fight(mass, END, END, act("Aria", "mass-heal", None, 2))
    assert last(fight(mass, END, END, act("Aria", "shield", "Aria", 7)))["shield"]["Aria"] == 7
    assert last(fight(mass, END, END, END, END, mass))["shield"]["Aria"] == 2


def test_a_new_regeneration_replaces_the_old():
    steps = [set_hp("Bren", 10), act("Aria", "regenerate", "Bren", 4), END, END, act("Cade", "regenerate", "Bren", 1)]
    report = fight(*steps, *[END] * 7).report()["steps"]
    assert [each["hp"]["Bren"] for each in report[4:]] == [15, 15, 15, 16, 16, 17, 17, 17]


def test_vigilance_attacks_for_half():
    result = last(fight(act("Aria", "vigilance", "Drake", 21)))
    assert (result["hp"]["Drake"], result["totals"]) == (290, {"Aria": [10]})


@pytest.mark.parametrize("late", [False, True])
@pytest.mark.parametrize(
    ("action", "who", "expected"),
    [
        (act("Aria", "attack", "Drake", 21), "Drake", 300 - 41),
        (act("Aria", "vigilance", "Drake", 21), "Drake", 300 - 20),
        (act("Aria", "heal", "Cade", 9), "Cade", 10 + 13),
        (act("Aria", "mass-heal", None, 5), "Cade", 10 + 7),
    ],
)
def test_infuse_counts_before_or_after_the_roll(action, who, expected, late):
    steps = [act("Bren", "infuse", "Aria"), action]
    assert hp(set_hp("Cade", 10), *(steps[::-1] if late else steps), intensity=2)[who] == expected


def test_an_infused_attack_is_one_total():
    assert last(fight(act("Bren", "assist", "Aria"), act("Aria", "attack", None, 21)))["totals"] == {"Aria": [36]}


def test_a_late_infuse_raises_every_heal_of_a_regeneration():
    steps = [set_hp("Cade", 10), act("Aria", "regenerate", "Cade", 4), act("Bren", "infuse", "Aria")]
    assert hp(*steps, *[END] * 5)["Cade"] == 10 + 3 * 6


def test_a_late_infuse_does_not_bring_back_a_replaced_regeneration():
    casts = [act("Aria", "regenerate", "Cade", 4), act("Cade", "regenerate", "Cade", 1)]
    assert hp(set_hp("Cade", 10), *casts, act("Bren", "infuse", "Aria"), END, END, END)["Cade"] == 10 + 6 + 1 + 1


def test_a_buff_does_not_stack_or_outlast_the_turn():
    infuse, attack = act("Bren", "infuse", "Aria"), act("Aria", "attack", None, 10)
    assert hp(infuse, act("Cade", "infuse", "Aria"), attack)["Drake"] == 280
    assert hp(infuse, attack, act("Cade", "infuse", "Aria"))["Drake"] == 280
    assert hp(infuse, END, END, attack)["Drake"] == 290
    assert hp(attack, END, END, infuse)["Drake"] == 290


def test_rewind_keeps_the_higher_of_two_dice():
    steps = [act("Bren", "rewind", ["Aria", "Cade"]), act("Aria", "attack", None, 4, 20)]
    result = last(fight(*steps, act("Cade", "attack", None, 9, 2)))
    assert (result["hp"]["Drake"], result["totals"]) == (271, {"Cade": [9]})


def test_a_late_rewind_asks_for_the_second_die():
    attacks = [act("Aria", "attack", None, 4), act("Cade", "attack", None, 9)]
    assert hp(*attacks, step("Bren", "analyze", ["Aria", "Cade"], dice={"Aria": [20], "Cade": [2]}))["Drake"] == 271


def test_infuse_follows_the_die_that_a_late_rewind_keeps():
    steps = [act("Aria", "attack", None, 4), act("Cade", "infuse", "Aria")]
    assert hp(*steps, step("Bren", "rewind", "Aria", dice={"Aria": [20]}))["Drake"] == 300 - 35


def test_hasten_gives_one_more_action_however_often_it_is_cast():
    attack = act("Aria", "attack", None, 10)
    steps = [attack, act("Bren", "hasten", "Aria"), act("Cade", "inspire", "Aria"), attack]
    assert hp(*steps)["Drake"] == 280
    with pytest.raises(Illegal, match="step 5"):
        fight(*steps, attack)


def test_only_one_hastened_action_may_support():
    steps = [act("Bren", "hasten", "Aria"), act("Aria", "heal", "Bren", 3)]
    assert hp(*steps, act("Aria", "attack", None, 5))["Drake"] == 295
    with pytest.raises(Illegal, match="only one heal"):
        fight(*steps, act("Aria", "shield", "Bren", 3))


def test_infuse_covers_the_last_roll_or_else_the_next():
    hasten, infuse = act("Bren", "hasten", "Aria"), act("Cade", "infuse", "Aria")
    first, second = act("Aria", "attack", None, 10), act("Aria", "attack", None, 20)
    assert hp(hasten, infuse, first, second)["Drake"] == 300 - 20 - 20
    assert hp(hasten, first, second, infuse)["Drake"] == 300 - 10 - 35
    assert hp(hasten, act("Aria", "guard"), infuse, second)["Drake"] == 300 - 35


def test_a_late_buff_uses_the_intensity_of_its_roll():
    assert hp(act("Aria", "attack", None, 10), level(3), act("Bren", "infuse", "Aria"))["Drake"] == 280


def test_a_late_buff_respects_what_the_dm_did_meanwhile():
    attack, infuse = act("Aria", "attack", "Drake", 10), act("Bren", "infuse", "Aria")
    assert hp(attack, set_hp("Drake", 100), infuse)["Drake"] == 90
    imp = fighter("Imp", side="boss", enemy=True, hp=40)
    assert hp(attack, step(None, "dm-remove", "Drake"), infuse, extra=[imp])["Imp"] == 40


def test_the_dm_may_infuse_everyone_at_once():
    assist = step(None, "dm-condition", PARTY, condition="infuse")
    assert hp(act("Aria", "attack", None, 10), assist, act("Bren", "attack", None, 20))["Drake"] == 300 - 20 - 35


def test_tags_and_summary():
    outcome = fight(
        act("Aria", "attack", None, 12), act("Bren", "shield", "Aria", 5), act("Cade", "mass-heal", None, 4)
    )
    system, state = outcome.system, outcome.state
    assert system.tags(state) == {"Aria": "[12dmg, 50HP+5]", "Bren": "[0dmg, 50HP]", "Cade": "[0dmg, 50HP]"}
    assert system.summary(state).splitlines()[:2] == [
        "Player turn, intensity 1. The party deals 12 damage.",
        "Support: Shield 5 from Bren for Aria; Mass heal 4 from Cade for everyone.",
    ]
    assert "288" not in system.summary(state)
    assert "Aria gains 5 shield" in log(outcome)


def test_the_tag_starts_again_each_turn():
    outcome = fight(act("Aria", "attack", None, 12), END, boss("attack", "Aria", Drake=12, Aria=4))
    assert outcome.system.tags(outcome.state)["Aria"] == "[0dmg, 44HP]"
    assert "Hurt: Aria 6." in outcome.system.summary(outcome.state)
