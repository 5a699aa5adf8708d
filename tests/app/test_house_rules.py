import pytest

from app import roster
from app.house_rules.draft import KeptDraft, RuleDraft
from app.house_rules.phrasebook import phrasebook_of
from app.house_rules.rulebook import rulebook, rulebook_text
from app.house_rules.wording import RuleWording
from engine.core.errors import Invalid
from engine.records import Campaign
from engine.registry import catalogue_of
from exchange.sheet_text import MARKUPS
from resources.loader import load_system


def places(draft, place=()):
    yield place
    if draft.shape(place).is_branch:
        for key in draft.keys(place):
            yield from places(draft, (*place, key))


def test_only_the_differences_are_stored_and_undo_takes_them_back(book, campaign):
    draft = RuleDraft(book, campaign, "ultimate")
    draft.set(("hp",), 7)
    draft.set(("damage",), 1)
    assert list(RuleWording(draft).changes(draft.before)) == [("HP", "5 → 7")]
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
    assert draft.system().rules.powers["force-storm"].mark == "own"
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


def kept(book, campaign, **values):
    draft = KeptDraft(book, campaign, "casual")
    for key, value in values.items():
        draft.set((key,), value)
        draft.keep(f"Change {key}")
    return draft


def test_a_kept_draft_takes_up_other_rules_that_change_meanwhile(book, campaign):
    draft, other = kept(book, campaign, hp=4), RuleDraft(book, campaign, "casual")
    other.set(("die",), 12)
    other.apply()
    draft.reload()
    draft.set(("damage",), 2)
    draft.keep("Change damage")
    KeptDraft(book, campaign, "casual").apply()
    assert book.get(Campaign, campaign).house_rules == {"casual": {"hp": 4, "die": 12, "damage": 2}}


def test_a_kept_draft_does_not_overwrite_the_same_rule_changed_meanwhile(book, campaign):
    kept(book, campaign, hp=4)
    other = RuleDraft(book, campaign, "casual")
    other.set(("hp",), 9)
    other.apply()
    with pytest.raises(Invalid, match="changed elsewhere"):
        KeptDraft(book, campaign, "casual").apply()


@pytest.mark.parametrize("system_id", catalogue_of({}))
def test_every_kind_of_row_starts_valid_and_shows_the_fields_that_it_names(book, campaign, system_id):
    wording = RuleWording(RuleDraft(book, campaign, system_id))
    draft = wording.draft
    tables = {draft.shape(place).item.name: place for place in places(draft) if wording.kinds(place)}
    assert tables.keys() == phrasebook_of(system_id).kinds.keys()
    for table in tables.values():
        for kind in wording.kinds(table):
            place = draft.add(table, f"New {kind.label}", kind=kind)
            assert set(wording.kind_of(place).fields) == set(kind.fields)
            assert {(*place, key) for key in kind.fields} <= set(wording.fields(place))
    assert draft.system().reference()


def test_a_fault_names_its_place_as_the_editor_does(book, campaign):
    draft = RuleDraft(book, campaign, "anaxes")
    draft.set(("abilities", "thought-shield", "strengths"), [0, 4, 6, 8])
    with pytest.raises(Invalid) as refusal:
        draft.system()
    assert RuleWording(draft).fault(refusal.value).startswith("Abilities › Thought Shield › Strength: a mind shield")


@pytest.mark.parametrize("markup", ["markdown", "bbcode"])
def test_the_rulebook_marks_the_guilds_own_rules_and_lists_what_it_changed(book, campaign, markup):
    draft = RuleDraft(book, campaign, "anaxes")
    draft.add(("abilities",), "Force Storm", like=("abilities", "telekinesis-ii"))
    draft.set(("forms", "niman", "traits", "against-juyo", "foe-stance"), "djem-so")
    draft.set(("readings", "bare-counters"), True)
    draft.apply()
    rules, changes = (rulebook_text([each], MARKUPS[markup]) for each in rulebook(book, campaign, "anaxes"))
    rules, changes = rules.replace("\\", ""), changes.replace("\\", "")
    assert "Force Storm (guild rule)" in rules
    assert "(against Djem So)" in rules
    assert "counter with a bare d20" in rules
    assert all(words in changes for words in ("Force Storm", "Juyo → Djem So", "A bare d20 (guild rule)"))
    assert "djem-so" not in changes


def test_a_row_that_the_first_release_marked_as_a_house_default_is_the_guilds_own():
    rows = {"force-storm": {"label": "Force Storm", "mark": "house"}, "force-push": {"cooldown": 1}}
    powers = load_system("force-lock", {"force-lock": {"powers": rows}}).rules.powers
    assert [powers[id_].mark for id_ in (*rows, "force-pull")] == ["own", "own", "house"]


def test_the_rulebook_opens_with_its_marks_and_has_the_abilities_as_one_table(book, campaign):
    rules = rulebook(book, campaign, "anaxes")[0]
    assert rules.parts[0].sections[0].text.startswith("† is")
    table = next(part for part in rules.parts if part.title == "Abilities").sections[0]
    assert table.columns == ("Name", "Kind", "Tier", "Cost", "Effect")
    *cells, effect = next(row for row in table.rows if row[0] == "Telekinesis II")
    assert cells == ["Telekinesis II", "Standalone", "2", "2"]
    assert effect.startswith("+4 attack")
    assert "Mastered: Costs 1." in effect
