"""What a search tries, in what order, and for how long. Its guess here is a plain count of HP."""

import pytest
from pytest import approx

from engine.core.odds import search
from engine.core.odds.branches import Moment
from engine.core.odds.plans import plan_text
from engine.core.odds.search import Search
from engine.core.options import Action
from support.guilds import HURT, does, effect, gives, guild, pool
from support.play import Play

STANCES = {"high": 3, "mid": 2, "low": -1, "deep": -2, "hidden": -3}
"""What each promises."""


class ByHp:
    def score(self, state, posture):
        return 0.5 + (state["A"].hp - state["B"].hp) / 64

    def lead(self, posture):
        return sum(STANCES[each.id] for each in posture["A"].effects)


class Watched(Search):
    """Notes the moves that it tries against plain answers, and against the best ones."""

    def __init__(self, actions, **parts):
        system = guild(actions=actions, statuses={name: {} for name in STANCES}, **parts)
        self.play = Play(system, A={"hp": 30}, B={"hp": 30})
        super().__init__(system, self.play.state, ByHp())
        self.tried, self.answered = [], []

    def weigh(self, moment, choosers=None):
        words = [*(each.id for each in moment.state["A"].effects), moment.action.do]
        (self.answered if choosers is None else self.tried).append(" ".join(words))
        return super().weigh(moment, choosers)

    def gains(self):
        """Each plan's score, in HP."""
        return {plan_text(plan.moves): (plan.score - 0.5) * 64 for plan in self.plans()}

    def gain_of(self, do):
        moment = Moment(self.system, self.play.state, Action(do, "A", ("B",)), option=self.play.option(do))
        return (self.weigh(moment) - 0.5) * 64


def blows(*amounts):
    return {f"hit{amount}": does(effect("damage", amount)) for amount in amounts}


HALVE = {"parry": does(effect("damage", "amount / 2", who="self"), timing="when-hit")}


def test_only_the_most_promising_options_are_tried_with_their_details(monkeypatch):
    monkeypatch.setattr(search, "_OPTIONS_TRIED_IN_DETAIL", 2)
    actions = {f"hit{n}": does(effect("damage", f"{n} + amount"), asks="Force", least=1, most=3) for n in (1, 9, 3, 6)}
    assert list(Watched(actions).gains().values()) == approx([12, 11, 10, 9, 8, 7, 4, 2, 0])


def test_a_move_that_cannot_beat_the_leader_is_marked_down_by_the_worst_answer_so_far():
    found = Watched(blows(2, 8, 12, 6) | HALVE)
    assert found.gains() == approx({"Hit12": 6, "Hit8": 4, "Hit6": 6 - 6, "Hit2": 2 - 6, "Pass": 0 - 6})
    assert found.answered == ["hit12", "hit8"]


def test_a_move_that_has_not_met_the_best_answers_stays_behind_an_equal_that_has():
    first, second, _ = Watched({"one": does(HURT), "other": does(HURT)}).plans()
    assert second.score < first.score == approx(second.score, abs=1e-5)


@pytest.mark.parametrize(("runs", "tried", "answered"), [(1, 1, 1), (6, 4, 1), (9, 6, 2), (12, 8, 2)])
def test_a_search_keeps_to_its_runs_and_a_third_of_them_for_the_best_answers(runs, tried, answered, monkeypatch):
    # A try is one run, and two with B's choice. The plain move and the leader's answers are never left out.
    monkeypatch.setattr(search, "_RUNS", runs)
    found = Watched(blows(*range(11, 21)) | HALVE)
    found.plans()
    assert (len(found.tried), len(found.answered)) == (tried, answered)


def test_a_step_with_too_many_branches_is_sampled_and_the_samples_are_paid_for(monkeypatch):
    monkeypatch.setattr(search, "_MOST_IN_A_STEP", 3)
    monkeypatch.setattr(search, "_RUNS", search._SAMPLES)
    found = Watched({"roll": does(effect("damage", "d4 + 8")), **blows(20)})
    assert found.gains() == approx({"Roll": 10.5}, abs=0.5)


def test_a_free_action_is_weighed_with_the_plain_move_that_is_still_to_come():
    found = Watched(blows(2) | {"jab": does(HURT, timing="free", cost={"mana": 1})}, sheet={"mana": pool(1)})
    assert (found.gain_of("jab"), found.gain_of("hit2")) == (1 + 2, 2)


def stance(name, **keys):
    return does(gives(name, who="self"), **{"timing": "free", "aim": "self", **keys})


def looks(actions):
    """Without the plain move, which is always tried first."""
    found = Watched(blows(1) | actions)
    found.plans()
    return found.tried[1:]


def postures(actions):
    return [look.removesuffix("hit1").strip() for look in looks(actions) if look.endswith("hit1")]


def test_the_best_postures_are_tried_in_full_and_what_is_new_comes_before_what_is_repeated():
    actions = {f"go-{name}": stance(name) for name in ("low", "mid", "high")} | {"sweep": does(HURT, requires="Low")}
    assert looks(actions) == ["high hit1", "high pass", "low sweep", "mid hit1", "mid pass", "hit1", "low hit1"]


def test_only_so_many_postures_are_looked_at_and_they_are_the_most_promising(monkeypatch):
    monkeypatch.setattr(search, "_MOST_POSTURES", 3)
    assert postures({f"go-{name}": stance(name) for name in ("low", "high", "mid")}) == ["high", "mid", ""]


def test_a_posture_is_tried_once_however_many_ways_lead_to_it():
    assert postures({"one": stance("high"), "other": stance("high")}) == ["high", ""]


@pytest.mark.parametrize(
    ("after", "aim", "reached"), [("High", "self", True), ("Mid", "self", False), ("Mid", "enemy", True)]
)
def test_past_the_best_postures_only_free_actions_with_a_target_lead_further(after, aim, reached):
    actions = {"go-high": stance("high"), "go-mid": stance("mid"), "sink": stance("hidden", requires=after, aim=aim)}
    assert any("hidden" in posture for posture in postures(actions)) == reached


def test_each_detail_of_a_free_action_is_a_posture():
    names = [gives(name, when=f"amount = {n}") for n, name in enumerate(("low", "mid", "high"), 1)]
    shift = does(*names, timing="free", aim="self", asks="Height", least=1, most=3)
    assert postures({"shift": shift}) == ["high", "mid", "", "low"]
