"""Which blows can be answered or stopped, and how often an action's dice are thrown."""

import pytest

from support.guilds import HURT, STRIKE, does, effect, gives, guild, pool, row
from support.play import Play

DUCK = {"duck": does(timing="when-hit")}
ENDLESS = {"roll": "d2", "outcomes": [row("", effect("roll-again"))]}


def fight(action, actions=None, cast=None, **parts):
    return Play(guild(actions={"act": action, **(actions or {})}, **parts), **(cast or {}))


def asked(play):
    return [slot.who for slot in play.asked]


@pytest.mark.parametrize(
    ("effects", "who"), [([HURT], ["B"]), ([effect("damage", 0)], []), ([effect("defeat"), HURT], [])]
)
def test_a_reaction_is_offered_only_for_a_blow_that_would_hurt(effects, who):
    play = fight(does(*effects), DUCK, {"A": {}, "B": {}, "C": {}})
    assert asked(play.do("A", "act", "B")) == who


def test_a_hurt_triggers_damage_cannot_be_answered():
    thorns = {"thorns": {"on": "hurt", "only": "enemies", "do": [effect("damage", 2)]}}
    play = fight(does(HURT), DUCK, {"A": {}, "B": {"npc": True}}, triggers=thorns).do("A", "act")
    assert (play.hp, asked(play)) == ((8, 9), ["B"])


def test_a_statuss_damage_cannot_be_answered():
    statuses = {"burn": {"each-turn": [effect("damage", 2, who="self")]}}
    play = fight(does(gives("burn")), DUCK, statuses=statuses).do("A", "act", pick="duck")
    assert (play.hp, asked(play)) == ((10, 8), [])


def test_a_turns_trigger_can_be_answered_where_reactions_are_all_there_is():
    play = Play(guild(actions=DUCK, triggers={"lash": {"on": "turn-end", "do": [HURT]}}))
    assert (play.do("A", "pass", pick="duck").hp, play.do("B", "pass").hp) == ((10, 10), (9, 10))


def test_a_status_stops_damage_in_a_game_without_armour():
    play = fight(does(gives("ward"), effect("damage", 5)), statuses={"ward": {"soak": 2}})
    assert play.do("A", "act").hp == (10, 7)
    play = fight(does(gives("ward"), effect("damage", 5)), statuses={"hex": {}, "ward": {"soak": 2}})
    assert play.do("A", "act").hp == (10, 7)


def test_a_blow_that_is_absorbed_whole_leaves_nothing_due():
    play = fight(does(HURT), turns={"order": "together"}, sheet={"shell": pool(3, absorbs=True)}).do("A", "act")
    assert play.lines[1:] == ["B loses 1 Shell (now 2)"]


def test_a_cost_of_no_health_is_no_wound():
    assert fight(does(cost={"hp": 0})).do("A", "act").changes == []


def test_a_target_who_rolls_picks_no_defence():
    action = {**STRIKE, "against": 4, "rolled-by": "target", "defences": ["parry"]}
    play = fight(action, {"parry": {"timing": "defence", "roll": "d12", "cost": {"hp": 3}}}).do("A", "act")
    assert (play.rolls, play.hp) == (["B defence: d20"], (10, 10))


def test_a_roll_of_0_is_offered_again_as_0():
    play = fight(does(roll="d(0 to 9)"), {"luck": {"timing": "reroll"}}).do("A", "act", A=0)
    assert play.asked[1].ask.prompt == "A has 0. Roll again?"


def test_rolling_again_throws_even_a_held_defence_anew():
    rows = [row("margin = 0", effect("roll-again")), row("margin > 0", HURT)]
    play = fight({**STRIKE, "one-defence": True, "outcomes": rows}).do("A", "act", A=[9, 5], B=[9, 4])
    assert play.hp == (10, 9)


@pytest.mark.parametrize(("times", "rolls", "warned"), [(1, 50, 0), (6, 300, 0), (7, 300, 1)])
def test_rolling_again_stops_at_fifty_and_an_action_at_three_hundred(times, rolls, warned):
    play = fight({**ENDLESS, "times": times}).do("A", "act")
    assert (len(play.rolls), play.log.count("the chain stops here")) == (rolls, warned)


def test_an_enemy_may_be_given_several_powers():
    play = fight(STRIKE, cast={"B": {"npc": True}, "A": {}})
    play.dm("power", "B", name="Nova").dm("power", "B", name="Quake").dm("power", "B", name="Nova", damage=4)
    assert sorted(option.label for option in play.menu("B").values()) == ["Act", "Nova", "Pass", "Quake"]


@pytest.mark.parametrize(
    ("roll", "ranges"),
    [("d(0 to 999)", [(0, 999)]), ("2d(3 to 5) + 1", [(3, 5)]), ("count(2d(2 to 4), face > 3)", [(2, 4)]),
     ("d(Bulk..9)", []), ("d(2..Bulk)", [])],
)  # fmt: skip
def test_the_ranges_that_chat_may_be_asked_to_roll(roll, ranges):
    system = guild(actions={"act": does(roll=roll)}, sheet={"bulk": {}}, turns={"initiative": 0}, checks={"roll": 0})
    assert [(each[0], each[-1]) for each in system.dice_ranges()] == ranges


@pytest.mark.parametrize(("when", "singly"), [("matches = 2", "A"), ("target's highest = 6", "B"), ("margin > 0", "")])
def test_single_faces_are_asked_only_of_the_side_whose_faces_a_row_reads(when, singly):
    play = fight({"roll": "2d6", "against": "2d6", "outcomes": [row(when, HURT)]}).do("A", "act")
    assert "".join(slot.who for slot in play.asked if slot.ask.singly) == singly
