from app.book import Book
from app.drafts import SavedDraft, drafted


def test_a_draft_survives_a_restart_and_undoes_apart_from_its_campaign(book, campaign):
    before = book.undo_label(campaign)
    draft = SavedDraft(book, campaign, "duel", lambda: {"hp": 5})
    assert not draft.is_changed
    draft.save({"hp": 6}, "Set HP")
    draft.save({"hp": 7}, "Set HP again")
    assert book.undo_label(campaign) == before

    reopened = Book(book.home)
    draft = SavedDraft(reopened, campaign, "duel", lambda: {"hp": 5})
    assert drafted(reopened, campaign) == {"duel": {"hp": 7}}
    assert (draft.undo(), draft.value) == ("Set HP again", {"hp": 6})
    draft.discard()
    assert (draft.is_changed, draft.value) == (False, {"hp": 5})
    draft.undo()
    assert draft.value == {"hp": 6}
    reopened.close()
