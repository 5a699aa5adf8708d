"""Two copies of the first release's database, which are updated apart and then meet."""

import shutil
from pathlib import Path

import pytest

from app.campaigns import open_campaign
from app.history import history_of
from app.roster import with_sheet
from app.sharing.lineages import Views
from engine.history import recounted
from engine.records import Character
from support.co_dms import DM

FOLDER = Path(__file__).parents[1] / "fixtures" / "database-1"
ARIA = "Aria Venn"


@pytest.fixture
def dms(tmp_path):
    for name in "ab":
        (tmp_path / name).mkdir()
        shutil.copy(FOLDER / "duelbook.sqlite3", tmp_path / name)
    pair = DM(tmp_path / "a"), DM(tmp_path / "b")
    for dm in pair:
        dm.campaign = open_campaign(dm.book).id
    yield pair
    for dm in pair:
        dm.book.close()


def agrees(dm):
    totals_of = Views(dm.record.house_rules).totals_of
    return all(recounted(each, history_of(dm.book, each.id), totals_of) == each for each in dm.book.all(Character))


def test_both_get_the_same_opening_entries_and_so_does_the_old_file(dms):
    a, b = dms
    before = a.shared_state()
    assert agrees(a) and a.history(ARIA, "opening") == b.history(ARIA, "opening") != []
    for data in (b.file(), (FOLDER / "campaign.duelbook").read_bytes()):
        assert (a.take(data).disputes, a.shared_state()) == ([], before)


def test_they_have_a_common_base_without_ever_having_met(dms):
    a, b = dms
    lsp = a.number(ARIA, "mana", "lsp")
    a.award(ARIA, "LSP", 5)
    a.edit(ARIA, player="Somebody else")
    b.award(ARIA, "LSP", 2)
    b.edit(ARIA, notes="")
    assert a.take(b.file()).disputes == []
    assert (a.number(ARIA, "mana", "lsp"), a[ARIA].player, a[ARIA].notes) == (lsp + 7, "Somebody else", "")


def test_undoing_a_number_that_the_first_release_set_without_an_entry(dms):
    a, _ = dms
    lsp, sheet = a.number(ARIA, "mana", "lsp"), a[ARIA].sheets["mana"]
    with a.book.change("Import", a.campaign) as command:
        aria = command.put_explained(with_sheet(a[ARIA], "mana", {**sheet, "lsp": 99}))
    with a.book.change("Update", None) as command:
        command.explain(aria)
    a.book.undo(a.campaign)
    assert agrees(a) and a.number(ARIA, "mana", "lsp") == lsp
