"""Whose turn it is under a guild's own rules, and how much they may do in it."""

import pytest

from engine.core.errors import Illegal
from engine.core.odds.opening import opening_moves
from support.guilds import HURT, does, effect, gives, guild, pool
from support.play import Play

FOUR = {"A": {}, "F": {}, "B": {}, "C": {}}
MARK = effect("gain", 1, what="marks", who="self")


def fight(cast=None, actions=None, **parts):
    return Play(guild(actions={"act": does(HURT), **(actions or {})}, **parts), **(cast or {}))


def due_after_each(play, actor, *actions):
    return [play.do(actor, do, "B").due for do in actions]


def test_an_action_needs_someone_to_take_it():
    with pytest.raises(Illegal, match="'act' needs an actor"):
        fight().do("", "act")


def test_a_turn_begins_once_however_many_actions_it_has():
    play = fight(turns={"actions": 3}, sheet={"marks": pool()}, triggers={"mark": {"do": [MARK]}})
    assert (due_after_each(play, "A", "act", "act", "act"), play["A"].pool("marks")) == (["A", "A", "B"], 1)


@pytest.mark.parametrize("on", ["fight-start", "round-start"])
def test_an_opening_trigger_uses_up_no_action(on):
    play = fight(turns={"actions": 2}, triggers={"horn": {"on": on, "do": [effect("note", text="Hark")]}})
    assert due_after_each(play, "A", "act", "act") == ["A", "B"]


def test_acting_again_uses_up_no_action():
    play = fight(actions={"rush": does(effect("act-again"))}, turns={"actions": 2})
    assert due_after_each(play, "A", "rush", "act", "act") == ["A", "A", "B"]


def test_an_action_out_of_turn_leaves_the_turn_and_its_actions_alone():
    play = fight(turns={"actions": 2}).do("B", "act", "A", late=True)
    assert (play.hp, play.due) == ((9, 10), "A")
    assert due_after_each(play, "A", "act", "act") == ["A", "B"]


def test_the_dms_ruling_in_the_middle_of_a_turn_gives_no_extra_actions():
    assert fight(turns={"actions": 2}).do("A", "act").dm("lose", "A").do("A", "act").due == "B"


@pytest.mark.parametrize("actions", [("lock", "act"), ("act", "lock"), ("act", "grab", "act")])
def test_a_mutual_action_gives_no_extra_actions(actions):
    mutual = {"lock": does(mutual=True), "grab": does(mutual=True, timing="free")}
    play = fight({"A": {}, "B": {}, "C": {}}, mutual, turns={"actions": 2})
    assert due_after_each(play, "A", *actions) == ["A"] * (len(actions) - 1) + ["C"]


def test_a_mutual_action_ends_no_turn_twice():
    parts = {"sheet": {"marks": pool()}, "triggers": {"mark": {"on": "turn-end", "do": [MARK]}}}
    play = fight(FOUR, {"lock": does(mutual=True, aim="anyone")}, **parts).do("A", "lock", "A").do("F", "lock", "A")
    assert [play[name].pool("marks") for name in "AFBC"] == [1, 1, 0, 0]


@pytest.mark.parametrize(
    "leave",
    [
        lambda play: play.do("F", "act", "B").do("F", "act", "B"),
        lambda play: play.do("F", "pass"),
        lambda play: play.do("F", "martyr", "B"),
        lambda play: play.dm("away", "F"),
        lambda play: play.dm("remove", "F"),
    ],
    ids=["finishes", "passes", "falls", "is sent away", "is removed"],
)
def test_someone_who_let_an_ally_go_first_has_all_their_actions(leave):
    martyr = {"martyr": does(effect("defeat", who="self"))}
    play = fight({"A": {}, "F": {}, "B": {}}, martyr, turns={"order": "sides", "actions": 3}).do("F", "act", "B")
    assert due_after_each(leave(play), "A", "act", "act", "act") == ["A", "A", "B"]


@pytest.mark.parametrize(
    ("status", "hp"),
    [({"skips-turn": True}, (10, 10, 10)), ({"each-turn": [effect("damage", 10, who="self")]}, (10, 0, 10))],
)
def test_someone_who_goes_first_but_loses_the_turn_as_it_begins_does_nothing(status, hp):
    curse = {"curse": does(gives("hex"), aim="other-ally", timing="free")}
    play = fight({"A": {}, "F": {}, "B": {}}, curse, turns={"order": "sides"}, statuses={"hex": status})
    play.do("A", "curse", "F").do("F", "act", "B")
    assert (play.hp, play.due) == (hp, "A")


@pytest.mark.parametrize(
    ("initiative", "a", "b", "order", "rolls"),
    [
        ("Speed", 1, 2, "BA", []),
        ("Speed", 2, 2, "AB", []),
        ("d(Speed..Speed)", 0, 1, "BA", []),
        ("(Speed)d6", 0, 1, "BA", ["B initiative: d6"]),
    ],
)
def test_initiative_without_dice_goes_by_the_numbers_and_then_the_line_up(initiative, a, b, order, rolls):
    system = guild(actions={"act": does(HURT)}, turns={"initiative": initiative}, sheet={"speed": {}})
    play = Play(system, begin=False, A={"speed": a}, B={"speed": b}).do("", "initiative")
    assert ("".join(play.state.turns.order), play.rolls) == (order, rolls)


def test_a_status_counts_down_without_a_line_in_the_log():
    play = fight(actions={"curse": does(gives("hex"))}, statuses={"hex": {"turns": 3}}).do("A", "curse").do("B", "pass")
    assert ([badge.text for badge in play.card("B").badges], "Hex" in play.log) == (["2 turns"], False)


def test_whoever_has_dice_rolls_initiative_although_several_others_have_none():
    system = guild(actions={"act": does(HURT)}, turns={"initiative": "(Speed)d6"}, sheet={"speed": {}})
    play = Play(system, begin=False, A={"speed": 0}, F={"speed": 0}, B={"speed": 3})
    assert [(move.targets, chance) for move, chance in opening_moves(system, play.state)] == [
        (("B", "A", "F"), pytest.approx(1))
    ]
    play.do("", "initiative")
    assert (play.rolls, play.state.turns.order, "tie" in play.log) == (["B initiative: 3d6"], ("B", "A", "F"), False)
