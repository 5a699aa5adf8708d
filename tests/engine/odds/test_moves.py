"""The moves that best play weighs, their names, and what the bot thinks a position is worth."""

import pytest
from pytest import approx

from engine.core.errors import Invalid
from engine.core.odds.bot import Bot, choose_action
from engine.core.odds.moves import Legal, legal_actions, require_duel, ways_to_use
from engine.core.odds.plans import Plan, after_free_action, final_score, pick_texts, plan_text, ranked
from engine.core.odds.worth import Outlook, strength
from engine.core.options import Action, Option, Param, Pick, Targets
from engine.core.scene import Scene
from support.bouts import form, knows
from support.guilds import does, effect, guild, pool
from support.play import Play

XYZ = (Pick("x", "Ex†"), Pick("y", "Why"), Pick("z", "Zed"), Pick("no", "No", barred="never"))


def ways(**keys):
    play = Play("anaxes", A={}, B={"hp": 9}, C={"hp": 1}, D={"hp": 5})
    return [move.action for move in ways_to_use(play.system, play.state, "A", Option("act", "Act", **keys))]


@pytest.mark.parametrize(
    ("param", "values"),
    [
        (Param("p", "P", picks=XYZ, default="y"), ["y", "x", "z"]),
        (Param("p", "P", "flag", default=True), [True, False]),
        (Param("p", "P", "many", XYZ), [None, (), ("x",), ("y",), ("z",), ("x", "y"), ("x", "z"), ("y", "z")]),
        (Param("p", "P", "number", default=6, least=5, most=35), [6, 5, *range(7, 36)]),
        (Param("p", "P", "number", default=6, least=5, most=36), [6]), (Param("p", "P", "text", most=2), [None]),
    ],
)  # fmt: skip
def test_each_value_of_a_detail_is_a_move(param, values):
    assert [action.params.get("p") for action in ways(params=(param,))] == values


@pytest.mark.parametrize(
    ("keys", "aims"),
    [({}, "C D"), ({"default": ("B",)}, "B C D"), ({"most": 3, "default": ("B", "C")}, "BC"), ({"most": 2}, "CD"),
     ({"most": 2, "repeats": True}, "C D"), ({"least": 2, "most": 2, "repeats": True}, "CC DD"), ({"least": 0}, "C D")],
)  # fmt: skip
def test_the_weakest_are_aimed_at_first(keys, aims):
    assert ["".join(action.targets) for action in ways(targets=Targets(tuple("BCD"), **keys))] == aims.split()


def test_the_moves_of_a_turn_and_which_are_free():
    play = Play("anaxes", A=form("juyo", fp=1, abilities=["force-jump", "thought-shield"]), B={})
    moves = legal_actions(play.system, play.state, "A")
    assert [plan_text([move]) for move in moves] == [
        "Attack", "Attack with Force Jump", "Unarmed attack", "Unarmed attack with Force Jump", "Thought Shield: +2",
        "Change stance: No stance", "Change stance: Juyo Master", "Swap weapon: Lightsaber", "Pass",
    ]  # fmt: skip
    free = [move.action.do for move in moves if after_free_action(play.system, play.state, move)]
    assert free == ["stance", "stance", "weapon"]
    assert legal_actions(play.system, play.state, "B")[0].action.actor == "B"


def test_moves_and_picks_in_words():
    params = (
        Param("p", "P", "many", XYZ),
        Param("f", "Fast", "flag", default=False),
        Param("n", "Count", "number", default=1),
    )
    option = Option("act", "Act", params=params)
    moves = [
        Legal(option, Action("act", params=each)) for each in ({"p": "xy", "f": True, "n": 1}, {"f": False, "n": 0})
    ]
    assert plan_text(moves) == "Act with Ex and Why (fast), then Act (count: no)"
    assert pick_texts("defend", XYZ[1:2]) == {"y": "Defend with Why"}
    assert pick_texts("y", [Pick("decline", "Decline"), XYZ[1]]) == {"decline": "Decline Why", "y": "Why"}
    assert pick_texts("y", [Pick("decline", "Decline")]) == {"decline": "Decline"}


def test_of_equal_plans_the_plainest_is_first():
    plans = [Plan("a", 0.1), Plan("b", 0.3), Plan("c", 0.5), Plan("d", 0.5 + 1e-12)]
    assert [plan.moves for plan in ranked(plans)] == list("cdba")


def test_the_score_of_a_finished_duel():
    ends = [Play("casual").dm("end", winner=winner) for winner in ("us", "them", None)]
    assert [final_score(play.system, play.state) for play in (*ends, Play("casual"))] == [1, 0, 0.5, None]
    require_duel(ends[0].state)
    with pytest.raises(Invalid, match="has 3 fighters"):
        require_duel(Play("anaxes", A={}, B={}, C={}).state)


def test_the_bot_prefers_more_of_a_good_thing():
    def gain(do="effect", **keys):
        play = Play("anaxes")
        return strength(play.dm(do, "A", **keys)["A"]) - strength(play["B"])

    one = gain(amount=1, rolls=1)
    assert (
        gain("condition", condition="disarmed") < gain(amount=-1, rolls=1) < 0 < gain("condition", condition="halved")
    )
    assert [gain(amount=3, rolls=2), gain(amount=1, rounds=2), gain(amount=1, on="attack", rounds=3)] == approx(
        [6 * one, 4 * one, 3 * one]
    )
    assert (gain(amount=1, rolls=50), gain(edge="advantage", rolls=1)) == approx((4 * one, 3.5 * one))
    assert -1 < gain("lose", pool="fp", amount=4) == approx(4 * gain("lose", pool="fp"))
    assert gain("lose", pool="fp") < 0


def test_an_outlook_is_for_one_side_and_prizes_a_fall():
    play = Play("anaxes", A={"hp": 10, "fp": 0}, B={"hp": 10, "fp": 0})
    ours, theirs = Outlook(play.state, "A"), Outlook(play.state, "B")
    assert [each.worth(play.dm("set", "B", value=1).state) for each in (ours, theirs)] == approx([9, -9])
    assert ours.worth(play.dm("lose", "B").state) == approx(10 + 2 + 3)
    scene = Scene(play.state)
    scene.say("lost-turn", "", "B")
    assert ours.worth_after(scene) - ours.worth(play.state) == approx(1)


@pytest.mark.parametrize(
    ("other", "chosen"),
    [
        (does(effect("damage", 2)), ("act", {})), (does(effect("damage", 3)), ("other", {})),
        (does(effect("damage", "amount"), asks="Force", most=4), ("other", {"amount": 4})),
        (does(effect("damage", 2), cost={"mana": 1}), ("act", {})), (does(timing="free"), ("act", {})),
        (does(effect("heal", 1), timing="free", aim="self", charges=1), ("other", {})),
        (does(effect("damage", "3 * d2 - 2")), ("other", {})), (does(effect("damage", "d2")), ("act", {})),
    ],
)  # fmt: skip
def test_the_bot_takes_what_gains_the_most_on_average(other, chosen):
    system = guild(actions={"act": does(effect("damage", 2)), "other": other}, sheet={"mana": pool(5, carries=True)})
    action = Bot(system).action(Play(system).dm("lose", "A").state)
    assert (action.do, action.params) == chosen


def test_the_bot_does_not_stun_itself_for_nothing():
    play = Play("anaxes", A=knows("force-stun-ii", rank="master"), B={})
    assert choose_action(play.system, play.state, "A").do == "attack"


def test_of_two_enemies_the_weaker_is_aimed_at_first():
    play, option = Play("anaxes", A={}, B={"hp": 9}, C={"hp": 1}), Option("act", "Act", targets=Targets(("B", "C")))
    assert [move.action.targets for move in ways_to_use(play.system, play.state, "A", option)] == [("C",), ("B",)]
