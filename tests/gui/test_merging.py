"""Conflicts and offers in the window, and awards of any system's points."""

import pytest
from msgspec.structs import replace

from app.campaigns import save_campaign
from app.sharing.packing import character_share
from exchange.share_files import write_share
from gui.campaign.award import AwardDialog
from gui.campaign.history import HistoryTab
from gui.transfer.commands import open_path
from resources.loader import standard_tables
from support.co_dms import DM
from support.window import click, dialog_of, open_window, press, settle, type_text


@pytest.fixture
def dms(qtbot, tmp_path):
    a, b = DM(tmp_path / "a"), DM(tmp_path / "b")
    a.found()
    b.take(a.file())
    yield a, b, open_window(a.book)
    b.book.close()


def opened(window, path, data):
    path.write_bytes(data)
    open_path(window.ctx, path)
    settle()
    return dialog_of(window)


def test_each_conflict_is_chosen_by_a_click_and_one_undo_takes_the_merge_back(dms, tmp_path):
    a, b, window = dms
    for dm, text, rank in ((a, "<b>Ours</b>", "master"), (b, "Theirs", "padawan")):
        dm.edit("Aria", notes=text)
        dm.set("Aria", "anaxes", "rank", rank)
    b.award("Aria", "LSP", 2)
    dialog = opened(window, tmp_path / "guild.duelbook", b.file())
    rows = {each.difference: dialog.disputes.rows[each.key] for each in dialog.arrival.disputes}
    assert set(rows) == {("Notes", "<b>Ours</b>", "Theirs"), ("Rank", "Master", "Padawan")}
    click(rows["Notes", "<b>Ours</b>", "Theirs"][0].parentWidget())
    click(dialog.ok)
    assert (a["Aria"].notes, a["Aria"].sheets["anaxes"]["rank"], a.number("Aria", "mana", "lsp")) == (
        "<b>Ours</b>",
        "padawan",
        32,
    )
    window.ctx.undo(a.campaign)
    assert (a["Aria"].sheets["anaxes"]["rank"], a.number("Aria", "mana", "lsp")) == ("master", 30)


def test_both_dms_notes_are_kept_unless_told_otherwise_and_that_choice_travels(dms, tmp_path):
    a, b, window = dms
    for dm, text, player in ((a, "Left-handed.\nOwes Bren.", "Sam"), (b, "Left-handed.\nLost her saber.", "Alex")):
        dm.edit("Aria", notes=text, player=player)
    dialog = opened(window, tmp_path / "guild.duelbook", b.file())
    (both,) = dialog.disputes.both.values()
    assert both.isChecked()
    click(dialog.ok)
    assert b.take(a.file()).disputes == []
    kept = ("Left-handed.\nOwes Bren.\nLost her saber.", "Alex")
    assert [(dm["Aria"].notes, dm["Aria"].player) for dm in (a, b)] == [kept] * 2


def test_the_offer_of_a_form_can_be_declined(dms, tmp_path):
    a, b, window = dms
    form = {**standard_tables("anaxes")["forms"]["shii-cho"], "label": "Vaapad", "aliases": []}
    save_campaign(b.book, replace(b.record, house_rules={"anaxes": {"forms": {"vaapad": form}}}), "Rules")
    b.set("Aria", "anaxes", "forms", {"vaapad": "expert"})
    dialog = opened(window, tmp_path / "aria.duelbook", write_share(character_share(b.book, [b["Aria"]])))
    dialog.offer.setFocus()
    press(window, "Space")
    click(dialog.ok)
    assert (a["Aria"].sheets["anaxes"]["forms"], a.record.house_rules) == ({"vaapad": "expert"}, {})


def test_every_shown_systems_points_have_a_box_or_a_name(dms):
    a, _, window = dms
    (dialog := AwardDialog(window.ctx, [a["Aria"].id])).open()
    settle()
    assert list(dialog.points) == ["Progression Points", "Force Boons", "DSP", "LSP", "Character Points"]
    type_text(window, "4")
    dialog.other_name.setCurrentText("Makashi Combat Points")
    dialog.other.setValue(1)
    click(dialog.ok)
    sheet = a["Aria"].sheets["anaxes"]
    assert (sheet["progression-points"], sheet["combat-points"]) == (4, {"makashi": 1})


def test_a_conflict_at_the_end_of_long_notes_is_in_sight(dms, tmp_path):
    a, b, window = dms
    for dm, text in ((a, "Owes Bren."), (b, "Lost her saber.")):
        dm.edit("Aria", notes="A long story. " * 1000 + text)
    (sides,) = opened(window, tmp_path / "guild.duelbook", b.file()).disputes.rows.values()
    ours, theirs = (side.accessibleDescription() for side in sides)
    assert ours.startswith("…") and ours.endswith("story. Owes Bren.") and theirs.endswith("story. Lost her saber.")


def test_the_history_shows_how_two_dms_awards_add_up(dms):
    a, b, window = dms
    a.award("Aria", "LSP", 5)
    b.award("Aria", "LSP", 2)
    a.take(b.file())
    tab = HistoryTab(window.ctx)
    tab.character = a["Aria"]
    tab.refresh(switched=True)
    later, earlier = tab.view.lines.lines[:2]
    assert later.text.endswith("With all that came before it: LSP 35 → 37")
    assert earlier.text == "Earns 5 LSP (30 → 35)"


def test_ticking_a_name_does_not_move_the_others(dms):
    _, _, window = dms
    (dialog := AwardDialog(window.ctx, [])).open()
    settle()
    second = dialog.people.item(1)
    place = dialog.people.visualItemRect(second).top()
    dialog.people.doItemsLayout()
    assert dialog.people.visualItemRect(second).top() == place
