import pytest
from msgspec.structs import replace

from app import roster
from app.bestiary import keep_npc, npcs_of
from app.book import Book
from app.campaigns import create_campaign, open_campaign, set_open_campaign
from db.errors import Conflict
from engine.core.entrants import Entrant
from engine.core.errors import Invalid
from engine.records import Character


def names(book, campaign):
    return sorted(row.name for row in roster.roster_rows(book, campaign))


def test_edits_are_undone_and_redone_after_a_restart(book, campaign, home):
    aria = roster.create_character(book, campaign, "Aria")
    roster.save_character(book, replace(aria, player="nightjar"), "Set the player")
    again = Book(home)
    assert again.undo(campaign) == "Set the player"
    assert again.get(Character, aria.id).player == ""
    assert again.undo(campaign) == "Create Aria"
    assert names(again, campaign) == []
    assert again.undo(campaign) is None
    again.undo(campaign, redo=True)
    again.undo(campaign, redo=True)
    assert again.get(Character, aria.id).player == "nightjar"


def test_a_new_edit_ends_what_could_be_redone(book, campaign):
    roster.create_character(book, campaign, "Aria")
    book.undo(campaign)
    roster.create_character(book, campaign, "Bren")
    assert book.undo(campaign, redo=True) is None
    assert names(book, campaign) == ["Bren"]


@pytest.mark.parametrize(("name", "cause"), [("  ", "needs a name"), ("x" * 121, "at most 120"), ("aria ", "already")])
def test_a_bad_name_changes_nothing(book, campaign, name, cause):
    roster.create_character(book, campaign, "Aria")
    with pytest.raises(Invalid, match=cause):
        roster.create_character(book, campaign, name)
    assert names(book, campaign) == ["Aria"]
    assert book.undo_label(campaign) == "Create Aria"


def test_a_second_window_cannot_overwrite_what_it_has_not_seen(book, campaign, home):
    aria = roster.create_character(book, campaign, "Aria")
    other = Book(home)
    roster.save_character(other, replace(other.get(Character, aria.id), notes="theirs"), "Write notes")
    with pytest.raises(Conflict, match="Write notes"):
        roster.save_character(book, replace(aria, notes="mine"), "Write other notes")
    assert book.get(Character, aria.id).notes == "theirs"
    heard = []
    book.listen(heard.append)
    book.look_for_outside_changes()
    assert [changed.everything for changed in heard] == [True]


def test_undo_keeps_later_changes_to_other_fields_and_refuses_to_cross_one_to_its_own(book, campaign):
    aria = roster.create_character(book, campaign, "Aria")
    aria = roster.save_character(book, replace(aria, player="one"), "Set the player")
    with book.change("Write notes", "elsewhere") as command:
        command.put(replace(aria, notes="later"))
    book.undo(campaign)
    aria = book.get(Character, aria.id)
    assert (aria.player, aria.notes) == ("", "later")
    with book.change("Take the character over", "elsewhere") as command:
        command.put(replace(aria, player="two"))
    with pytest.raises(Conflict, match="Take the character over"):
        book.undo(campaign, redo=True)


def test_a_failed_command_leaves_nothing_half_done(book, campaign):
    with pytest.raises(Invalid), book.change("Two at once", campaign):
        roster.create_character(book, campaign, "Aria")
        roster.create_character(book, campaign, "")
    assert names(book, campaign) == []


def test_a_duplicate_shares_nothing_with_its_original(book, campaign):
    aria = roster.create_character(book, campaign, "Aria", {"anaxes": {"rank": "knight"}})
    copy = roster.duplicate_character(book, aria)
    roster.save_character(book, roster.with_sheet(copy, "anaxes", {"rank": "master"}), "Promote")
    assert names(book, campaign) == ["Aria", "Aria 2"]
    assert book.get(Character, aria.id).sheets["anaxes"] == {"rank": "knight"}


def test_sheets_and_ids_that_the_rules_do_not_know_are_kept(book, campaign):
    sheets = {"anaxes": {"forms": {"vaapad": "master"}}, "from-the-future": {"x": 1}}
    aria = roster.create_character(book, campaign, "Aria", sheets)
    assert book.get(Character, aria.id).sheets == sheets
    assert any("vaapad" in warning for warning in roster.warnings_of(book, aria))


def test_one_bad_record_does_not_stop_the_rest(book, campaign):
    aria = roster.create_character(book, campaign, "Aria")
    roster.create_character(book, campaign, "Bren")
    book.store.database.execute_sql("UPDATE character SET body = '{', facts = '?' WHERE id = ?", (aria.id,))
    assert [each.name for each in book.all(Character, campaign=campaign)] == ["Bren"]
    assert names(book, campaign) == ["Bren"]
    assert book.unreadable == ["a character"]


def test_the_campaign_last_open_is_the_default(book, campaign):
    other = create_campaign(book, "Other")
    assert open_campaign(book).id == campaign
    set_open_campaign(book, other.id)
    assert open_campaign(book).id == other.id
    assert open_campaign(book, "test CAMPAIGN").id == campaign
    with pytest.raises(Invalid, match="did you mean 'Other'"):
        open_campaign(book, "Othre")


def test_a_template_replaces_its_namesake_and_never_enters_the_roster(book, campaign):
    keep_npc(book, campaign, "anaxes", Entrant("Guard", hp=2))
    keep_npc(book, campaign, "anaxes", Entrant("Guard", hp=3))
    assert [npc.entrant for npc in npcs_of(book, campaign, "anaxes").values()] == [Entrant("Guard", hp=3, npc=True)]
    assert npcs_of(book, campaign, "intensity") == {}
    assert names(book, campaign) == []
