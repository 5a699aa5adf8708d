import pytest

from app import roster
from app.house_rules.draft import RuleDraft
from engine.core.errors import Invalid
from engine.records import Campaign
from engine.registry import catalogue_of


def places(draft, place=()):
    yield place
    if draft.shape(place).is_branch:
        for key in draft.keys(place):
            yield from places(draft, (*place, key))


def test_only_the_differences_are_stored_and_undo_takes_them_back(book, campaign):
    draft = RuleDraft(book, campaign, "ultimate")
    draft.set(("hp",), 7)
    draft.set(("damage",), 1)
    assert draft.changes() == ["HP: 5 → 7"]
    draft.apply()
    assert book.get(Campaign, campaign).house_rules == {"ultimate": {"hp": 7}}
    assert book.system(campaign, "ultimate").rules.hp == 7
    book.undo(campaign)
    assert book.system(campaign, "ultimate").rules.hp == 5


@pytest.mark.parametrize(("key", "value", "cause"), [("hp", 0, "hp"), ("clash-wins", 1, "more than half")])
def test_a_bad_rule_is_refused_with_its_place_and_cause(book, campaign, key, value, cause):
    draft = RuleDraft(book, campaign, "ultimate")
    draft.set((key,), value)
    with pytest.raises(Invalid, match=f"ultimate: .*{cause}"):
        draft.apply()
    assert book.get(Campaign, campaign).house_rules == {}


def test_a_draft_never_overwrites_rules_that_changed_meanwhile(book, campaign):
    first, second = RuleDraft(book, campaign, "casual"), RuleDraft(book, campaign, "casual")
    first.set(("hp",), 4)
    second.set(("die",), 12)
    first.apply()
    with pytest.raises(Invalid, match="changed elsewhere"):
        second.apply()


def test_the_affected_characters_are_those_whose_sheets_change(book, campaign):
    for name, rank in (("Aria", "knight"), ("Bren", "padawan")):
        roster.create_character(book, campaign, name, {"anaxes": {"rank": rank}})
    draft = RuleDraft(book, campaign, "anaxes")
    draft.set(("ranks", "knight", "hp"), 9)
    assert draft.affected() == ["Aria"]
    draft.apply()
    assert {row.name: row.facts["hp"].text for row in roster.roster_rows(book, campaign)} == {"Aria": "9", "Bren": "4"}


def test_a_new_row_is_marked_as_a_house_rule_and_only_it_can_be_removed(book, campaign):
    draft = RuleDraft(book, campaign, "force-lock")
    place = draft.add(("powers",), "Force Storm", like=("powers", "force-lightning"))
    assert draft.system().rules.powers["force-storm"].mark == "house"
    assert draft.can_remove(place)
    assert not draft.can_remove(("powers", "force-lightning"))
    draft.remove(place)
    assert draft.differences() == {}


@pytest.mark.parametrize("system_id", catalogue_of({}))
def test_every_value_survives_being_typed_back_in(book, campaign, system_id):
    from app.house_rules.shapes import as_text

    draft = RuleDraft(book, campaign, system_id)
    for place in list(places(draft)):
        shape = draft.shape(place)
        if not shape.is_branch and shape.param("key").kind == "text":
            assert shape.from_text(as_text(draft.value(place))) == draft.value(place), place
