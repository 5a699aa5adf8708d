"""What the bot will not waste a turn on, and what it does when its effort runs out."""

import pytest

from engine.core.odds import bot
from engine.core.odds.bot import Bot, choose_action
from engine.core.odds.branches import Moment, Playing
from engine.core.options import Action, Option, Param
from support.guilds import HURT, does, effect, gives
from support.odds import COIN, game


def chosen(actions, **parts):
    return choose_action(*game((9, 9), actions=actions, **parts), "A").do


def test_it_passes_rather_than_hurt_itself_or_stall():
    assert chosen({"act": does(effect("damage", 2, who="self")), "wait": does(timing="free")}) == "pass"


def test_it_prepares_for_the_blow_that_will_answer_its_own():
    actions = {"act": does(effect("damage", 3)), "brace": does(gives("braced"), timing="free", aim="self")}
    assert chosen(actions, statuses={"braced": {"soak": 2, "harmful": True}}) == "brace"


def test_with_its_effort_spent_it_keeps_the_plain_move(monkeypatch):
    actions = {"act": does(HURT), "slam": does(effect("damage", 3))}
    assert chosen(actions) == "slam"
    monkeypatch.setattr(bot._Scales, "spent", True)
    assert chosen(actions) == "act"


A_BRANCH = 2 + 4
"""Its effort, with two fighters."""


@pytest.mark.parametrize(("roll", "branches"), [("d4", 4), ("d100", bot._MOST_BRANCHES + bot._SAMPLES)])
@pytest.mark.parametrize("spare", [0, 1])
def test_a_step_costs_its_branches_and_a_sampled_one_those_tried_in_vain_too(roll, branches, spare):
    system, state = game((9, 200), actions={"act": does(effect("damage", roll))})
    scales = bot._Scales(state, "A", (branches + spare) * A_BRANCH)
    scales.weigh(Moment(system, state, Action("act", "A")))
    assert scales.spent == (not spare)


def answer_to_a_blow_of_4(**left):
    """Each answer leaves so much of the damage."""
    answers = {name: does(effect("damage", amount, who="self"), timing="when-hit") for name, amount in left.items()}
    system, state = game((9, 9), actions={"act": does(effect("damage", 4)), **answers})
    moment = Moment(system, state, Action("act", "A"))
    return Bot(system).pick(moment, Playing(*moment).ask)


def test_an_answer_that_gains_nothing_is_declined():
    assert answer_to_a_blow_of_4(flinch=4) == "decline"


@pytest.mark.parametrize(("branches", "pick"), [(1, "decline"), (2, "block"), (3, "dodge")])
def test_a_choice_gets_one_fighters_share_of_the_effort(branches, pick, monkeypatch):
    monkeypatch.setattr(bot, "_EFFORT", 2 * branches * A_BRANCH)
    assert answer_to_a_blow_of_4(block=2, dodge=1) == pick


def test_it_changes_one_detail_of_an_option_at_a_time():
    option = Option("act", "Act", params=tuple(Param(id_, id_, "number", default=0, most=1) for id_ in "xy"))
    found = bot._candidates(*game(actions={"act": COIN}), "A", [option])
    assert [action.params for action in found] == [{}, {"x": 1}, {"y": 1}]
