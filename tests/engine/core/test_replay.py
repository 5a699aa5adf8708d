"""Playing steps again after a correction. A, B and C take turns in that order."""

from engine.core.answers import Picked, Thrown
from engine.core.options import Action
from engine.core.replay import Draft, replay
from support.play import Play


def swing(actor, target, **answers):
    dice = {f"attack#1@{actor}": Thrown((3,)), f"defence#1@{target}": Thrown((9,))}
    return Draft(Action("attack", actor, (target,)), dice | answers)


def replayed(*drafts):
    """Each step's flag, and who is due after it."""
    play = Play("anaxes", A={}, B={}, C={})
    return [(done.flag, state.turns.current) for done, state in replay(play.system, play.state, drafts)]


def test_a_step_out_of_order_is_given_its_turn():
    assert replayed(swing("C", "A")) == [("", "A")]


def test_a_turn_that_is_now_lost_is_not_given_back_but_the_next_one_is():
    stun = Draft(Action("dm-condition", targets=("B",), params={"condition": "lose-action"}))
    *_, lost, later = replayed(stun, swing("A", "B"), swing("B", "A"), swing("B", "A"))
    assert (lost, later[0]) == (("it is C's turn, not B's", "C"), "")


def test_a_step_that_cannot_be_played_costs_only_its_own_turn():
    assert replayed(Draft(Action("attack", "A", ("B",)))) == [("it now needs A's attack roll", "B")]
    assert replayed(Draft(Action("attack", "C", ("A",)))) == [("it now needs C's attack roll", "A")]
    assert replayed(Draft(Action("dm-check", "A", ("A",))))[0][1] == "A"


def test_a_stored_answer_that_no_longer_fits_is_the_reason_given():
    assert replayed(swing("A", "B", **{"attack#1@A": Thrown((21,))})) == [("A's attack: a d20 has no 21", "B")]
    assert replayed(swing("A", "B", **{"attack#1@A": Picked("x")}))[0][0] == "A's attack needs another kind of answer"
