import zlib

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from app import roster
from db.differences import fill_in, shrink
from db.errors import Conflict
from engine.core.data import carry_change, raw
from engine.records import Character

LEAVES = st.integers(0, 2) | st.none() | st.text("aé", max_size=3).map(lambda text: text.join(["x" * 150] * 2))
VALUES = st.recursive(
    LEAVES | st.lists(st.integers(0, 1), min_size=7, max_size=10),
    lambda inner: st.dictionaries(st.sampled_from("ab"), inner),
    max_leaves=6,
)
TABLES = st.dictionaries(st.sampled_from("abc"), VALUES)


def carried(current, before, after, splices):
    before, after = raw(before), raw(after)
    fill_in(before, after, splices, current)
    return carry_change(current, before, after)


@given(TABLES, TABLES)
def test_a_difference_leads_from_either_version_to_the_other(one, other):
    before, after, splices = shrink(one, other)
    assert carried(one, before, after, splices) == other
    assert carried(other, after, before, [splice.reversed() for splice in splices]) == one


def test_a_pause_in_typing_long_notes_keeps_little_and_is_undone_exactly(book, campaign):
    notes = " ".join(str(number**3) for number in range(70_000))
    versions = [notes, notes[:500] + "é" + notes[500:], notes[:500] + "é" + notes[500:] + " The end."]
    aria = roster.create_character(book, campaign, "Aria")
    for text in versions:
        aria = roster.save_character(book, replace(aria, notes=text), "Write")
    sizes = book.store.database.execute_sql("SELECT length(changes) FROM change_set ORDER BY id DESC LIMIT 2")
    assert len(notes) > 1_000_000 and max(size for (size,) in sizes) < 300
    for redo, expected in ((False, 1), (False, 0), (True, 1), (True, 2)):
        book.undo(campaign, redo=redo)
        assert book.get(Character, aria.id).notes == versions[expected]


def test_long_notes_that_have_moved_on_are_not_undone(book, campaign):
    aria = roster.create_character(book, campaign, "Aria")
    for ending in "AB":
        aria = roster.save_character(book, replace(aria, notes="long " * 100 + ending), "Write")
    with book.change("Elsewhere", None) as command:
        command.put(replace(aria, notes=aria.notes.replace("long", "song", 1)))
    with pytest.raises(Conflict, match="Elsewhere"):
        book.undo(campaign)


def test_the_first_releases_creation_is_undone_after_the_record_has_gained_fields(book, campaign):
    aria = roster.create_character(book, campaign, "Aria")
    old = {key: value for key, value in raw(replace(aria, revision=0)).items() if key != "profile"}
    packed = zlib.compress(msgspec.json.encode([["character", aria.id, None, msgspec.json.encode(old).decode()]]))
    book.store.database.execute_sql("UPDATE change_set SET changes = ?", (packed,))
    book.undo(campaign)
    assert book.all(Character) == []
