"""Which changes in a duel's chances a review puts down to a choice, to luck or to a ruling."""

from pytest import approx

from engine.core.answers import Picked, Thrown
from engine.core.odds.analyst import Analyst
from engine.core.odds.review import reviews
from engine.core.options import Action
from engine.core.replay import Draft, finished
from engine.core.runner import run_step
from support.guilds import does, effect, gives
from support.odds import COIN, SURE, duel, game


def test_a_review_tells_choices_from_luck():
    play = duel(mana=(1, 2))
    system, state, steps = play.system, play.state, []
    script = [
        (Action("act", "A"), {"attack": Thrown((1,))}),
        (Action("pass", "B"), {}),
        (Action("sure", "A"), {"duck": Picked("decline")}),
    ]
    for action, answers in script:
        steps.append(
            finished(
                Draft(action), run_step(system, state, action, lambda slot, given=answers: given[slot.ask.purpose])
            )
        )
        state = steps[-1][1]
    *_, review = reviews(Analyst(system), play.state, steps)
    costly = [
        (each.step, each.who, each.did, each.best)
        for each in review.swings
        if each.cause == "choice" and review.cost(each) > 1e-9
    ]
    assert costly == [(1, "A", "Act", "Sure"), (2, "B", "Pass", "Sure"), (3, "B", "Decline Duck", "Duck")]
    # Only a sure hit that B must duck leaves A a chance: the second toss of 2/3 against 1/3.
    assert (review.start, review.end, review.total("choice", "B")) == approx((1 / 3, 1, 1))
    assert [
        (each.step, each.who, each.did) for each in review.swings if each.cause == "luck" and abs(each.change) > 1e-9
    ] == [(1, "A", "Act")]


def swings(system, start, action, *more, faces=(), pick=""):
    """Every choice, and whatever else changed the chances."""
    state, steps, left = start, [], iter(faces)

    def answer(slot):
        return Picked(pick or slot.ask.default) if slot.picks else Thrown((next(left),))

    for each in (action, *more):
        steps.append(finished(Draft(each), run_step(system, state, each, answer)))
        state = steps[-1][1]
    *_, review = reviews(Analyst(system), start, steps)
    return [swing for swing in review.swings if swing.cause == "choice" or abs(swing.change) > 1e-9]


def told(found):
    return [(swing.cause, swing.who, swing.did, approx(swing.after)) for swing in found]


def test_initiative_is_the_luck_of_the_opening_unless_the_dm_sets_it():
    system, state = game(begin=False, actions={"act": COIN})
    rolled = swings(system, state, Action("initiative"), Action("act", "A"), faces=(20, 1, 2))
    assert [(swing.cause, swing.opening) for swing in rolled] == [("luck", True), ("choice", False), ("luck", False)]
    assert told(swings(system, state, Action("initiative", targets=("B", "A")))) == [("ruling", "", "", 1 / 3)]


def test_free_actions_are_judged_with_the_move_that_they_lead_to():
    actions = {"act": does(effect("damage", "1 + 2 * Keen")), "whet": does(gives("keen"), timing="free", aim="self")}
    found = swings(*game((1, 3), actions=actions, statuses={"keen": {}}), Action("whet", "A"), Action("pass", "A"))
    assert (told(found), found[0].best) == ([("choice", "A", "Whet, then Pass", 0)], "Whet, then Act")


def test_the_only_move_that_there_was_is_no_choice():
    found = swings(*game(actions={"act": COIN}, turns={"may-pass": False}), Action("act", "A"), faces=[2])
    assert told(found) == [("luck", "A", "Act", 1)]


def test_a_roll_out_of_turn_is_luck_and_no_choice():
    found = swings(*game(actions={"act": COIN}), Action("act", "B", late=True), faces=[2])
    assert told(found) == [("luck", "B", "", 0)]


def test_a_barred_move_that_the_dm_allows_is_a_ruling():
    play = duel(mana=(0, 0))
    assert told(swings(play.system, play.state, Action("sure", "A", forced=True))) == [("ruling", "A", "", 1)]


def test_the_roll_before_a_defenders_choice_is_the_attackers_luck():
    play = duel(mana=(0, 2), actions={"act": COIN, "duck": SURE["duck"]})
    # With the duck spent, B is due in a game of coins.
    assert told(swings(play.system, play.state, Action("act", "A"), faces=[2], pick="decline"))[1:] == [
        ("luck", "A", "Act", 1 / 3),
        ("choice", "B", "Decline Duck", 1),
    ]


def test_a_question_with_one_open_answer_is_no_choice():
    follow_ups = {"yield": does(timing="follow-up"), "pay": does(timing="follow-up", cost={"mana": 1})}
    play = duel(mana=(0, 0), actions={"act": does(effect("choose", among=list(follow_ups))), **follow_ups})
    assert [swing.who for swing in swings(play.system, play.state, Action("act", "A"))] == ["A"]
