"""Fight format 1 stored events without their outcomes, which are learnt by playing the step again."""

import pytest
from msgspec.structs import replace

from app.fights.old_steps import lacks_outcomes, with_outcomes
from engine.core.events import HP, Event, GaugeChange
from engine.core.replay import Draft
from support.fights import attack, begin


@pytest.fixture
def duel(book, campaign):
    session = begin(book, campaign, "anaxes", ["A", "B"])
    attack(session, "A", "B", "15 3")
    return session


def as_format_1(step, **changes):
    events = tuple(replace(event, verdict=None, change=None, effect=None) for event in step.done.events)
    return replace(step, done=replace(step.done, events=events, **changes))


def test_an_old_hit_gets_its_verdict_and_its_damage(duel):
    events = duel.events_of(as_format_1(duel.tip))
    assert [(event.verdict.attack, event.verdict.defence) for event in events if event.verdict] == [(15, 3)]
    assert [(event.who, event.change.amount) for event in events if event.change] == [("B", -2)]


@pytest.mark.parametrize("lost", ["its dice", "its actor"])
def test_an_old_step_that_no_longer_plays_is_shown_as_stored(duel, lost):
    draft = duel.tip.done.draft
    unplayable = Draft(draft.action) if lost == "its dice" else replace(draft, action=replace(draft.action, actor="Z"))
    old = as_format_1(duel.tip, draft=unplayable)
    assert duel.events_of(old) == old.done.events


def test_only_an_old_step_that_decided_something_is_played_again(duel):
    _, order, hit = duel.steps()
    assert lacks_outcomes(as_format_1(hit))
    assert not any(map(lacks_outcomes, (hit, order, as_format_1(hit, flag="the fight is over"))))


def test_outcomes_are_matched_by_their_place_among_their_kind():
    first, second = (Event("damage", "new words", "B", change=GaugeChange(HP, -amount, 0)) for amount in (1, 2))
    stored = (Event("damage", "ouch", "A"), Event("damage", "one", "B"), Event("damage", "two", "B"))
    assert [(event.text, event.change) for event in with_outcomes(stored, [first, second])] == [
        ("ouch", None), ("one", first.change), ("two", second.change),
    ]  # fmt: skip
