"""Damaged contents. DUELBOOK_FLIPS sets how many random bits are flipped."""

import os
import random
import shutil
import sqlite3
import traceback
from collections import Counter
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest
from msgspec.structs import replace

from app import backups, roster
from app.book import Book
from app.campaigns import open_campaign
from app.fights.chain import setup_of
from app.importing.files import export_file
from cli.main import main
from db import checksums
from db.audit import audit
from db.backups import KEPT_OF_EACH_REASON
from db.connection import is_on_network
from db.errors import Damaged, StorageError
from db.files import FILE_NAME
from engine.records import Campaign, Character, Fight, HistoryEntry, Lineage
from support.damage import flip, flip_in
from support.fights import begin
from support.snapshot import snapshot

FROZEN = Path(__file__).parents[1] / "fixtures" / "database-1" / FILE_NAME


def names(book):
    return [character.name for character in book.all(Character)]


@pytest.fixture
def aria(book, campaign):
    roster.create_character(book, campaign, "Bren")
    return roster.save_character(book, replace(roster.create_character(book, campaign, "Aria"), notes="Owes 500"), "")


def test_a_changed_digit_is_noticed_left_out_and_told_of_by_every_command(book, aria, home, tmp_path, capsys):
    book.close()
    flip_in(home, b'"notes":"Owes 5')
    for command in (["list"], ["export", str(tmp_path / "a.csv")], ["export", str(tmp_path / "a.duelbook")]):
        assert main(command) == 0
        assert "the character “Aria”" in capsys.readouterr().err
    assert "Bren" in (exported := (tmp_path / "a.csv").read_text(encoding="utf-8")) and "Aria" not in exported


def test_damaged_rules_cost_only_their_fights_and_a_new_fight_puts_them_right(book, campaign, aria, home):
    fight, other = (begin(book, campaign, system, ["Aria", "Bren"]).fight for system in ("casual", "ultimate"))
    rules = book.store.blob(setup_of(book, fight).rules)
    book.close()
    flip_in(home, rules[:60])
    with closing(Book(home)) as again:
        assert again.all(Fight) == [other] and f"the fight “{fight.title}”" in again.unreadable
        assert begin(again, campaign, "casual", ["Cade", "Dax"]).state.started
    with closing(Book(home)) as again:
        assert (len(again.all(Fight)), again.unreadable) == (3, [])


def test_the_first_releases_damage_is_not_taken_for_sound_by_the_update(home):
    home.mkdir()
    shutil.copyfile(FROZEN, home / FILE_NAME)
    with closing(sqlite3.connect(home / FILE_NAME)) as database, database:
        database.execute("UPDATE blob SET data = CAST(data || ' ' AS BLOB) WHERE CAST(data AS TEXT) LIKE '%entrants%'")
    for _ in range(2):
        with closing(Book(home)) as book:
            assert names(book) and book.unreadable and not book.all(Fight)


def test_backups_of_damage_never_push_out_a_good_one(book, aria, home):
    good = backups.back_up(book, backups.AUTOMATIC)
    book.close()
    flip_in(home, b'"notes":"Owes 5')
    with closing(Book(home)) as again:
        for _ in range(KEPT_OF_EACH_REASON + 2):
            backups.back_up(again, backups.AUTOMATIC)
    assert backups.newest_good_backup(home).path == good
    assert Counter(each.reason for each in backups.list_backups(home)) == {"automatic": 1, "damaged": 8}


def test_mending_takes_only_the_damaged_from_a_backup(book, campaign, aria, home):
    backups.back_up(book, "manual")
    roster.save_character(book, replace(aria, notes="Owes 700"), "")
    roster.create_character(book, campaign, "Cade")
    book.close()
    flip_in(home, b'"notes":"Owes 7')
    with closing(Book(home)) as again:
        (older,) = backups.mend(again).older
        assert older.startswith("the character “Aria”, as on")
        assert (names(again), again.get(Character, aria.id).notes) == (["Bren", "Aria", "Cade"], "Owes 500")
        assert again.unreadable == []


def test_with_no_backup_mending_keeps_what_still_reads_and_gives_a_lost_campaign_a_new_one(book, aria, home):
    book.close()
    flip_in(home, b'"notes":"Owes 5')
    flip_in(home, b'"name":"Test campaign"')
    with closing(Book(home)) as again:
        mended = backups.mend(again)
        assert (mended.doubtful, len(mended.lost)) == (["the character “Aria”"], 1)
        assert [each.name for each in again.all(Campaign)] == ["Mended campaign"]
        assert sorted(row.name for row in roster.roster_rows(again, aria.campaign)) == ["Aria", "Bren"]


def test_sharing_does_not_take_a_damaged_line_of_history_for_one_that_was_removed(book, campaign, home, tmp_path):
    roster.create_character(book, campaign, "Aria", {"mana": {"lsp": 30}})
    export_file(book, campaign, tmp_path / "before.duelbook")
    entry, lineages = book.all(HistoryEntry)[0], book.all(Lineage)
    book.close()
    with closing(sqlite3.connect(home / FILE_NAME)) as database, database:
        database.execute("UPDATE history SET deleted = 1 WHERE id = ?", (entry.id,))
    with closing(Book(home)) as again:
        export_file(again, campaign, tmp_path / "after.duelbook")
        assert again.unreadable and again.all(Lineage) == lineages


def test_partial_backups_are_removed_at_the_start(book, campaign, home):
    good = backups.back_up(book, "manual")
    for name in ("2025-01-01-120000-000000-automatic.partial", "2025-01-01-120000-000000-automatic.partial-journal"):
        good.with_name(name).write_text("half")
    Book(home).close()
    assert list(good.parent.iterdir()) == [good]


def test_an_old_backup_that_cannot_be_removed_blocks_nothing(book, campaign, monkeypatch):
    def refuse(path, missing_ok=False):
        raise PermissionError(13, "The process cannot access the file")

    monkeypatch.setattr(Path, "unlink", refuse)
    made = [backups.back_up(book, "restore") for _ in range(KEPT_OF_EACH_REASON + 1)]
    backups.restore(book, made[-1])
    assert made[0].exists()


@pytest.mark.parametrize(
    ("folder", "remote"),
    [
        (r"\\nas\guild\data", True),
        ("//nas/guild", True),
        (r"\\?\UNC\nas\guild", True),
        (r"\\?\C:\x", False),
        ("C:/x", False),
    ],
)
def test_network_folders_are_told_from_local_ones(folder, remote):
    assert is_on_network(PureWindowsPath(folder)) == remote


def test_a_network_folder_is_refused_before_anything_is_written(home, monkeypatch):
    monkeypatch.setattr("db.connection.is_on_network", lambda folder: True)
    with pytest.raises(StorageError, match="network drive"):
        Book(home)
    assert not home.exists()


def contents(book):
    connection = book.store.database.connection()
    tables = checksums.tables(connection).keys() - {"change_set"}
    return {table: sorted(connection.execute(f"SELECT * FROM {table}")) for table in tables}


def read_everything(book):
    """Whatever it raises fails the test."""
    for campaign in book.all(Campaign):
        roster.roster_rows(book, campaign.id)
        snapshot(book, campaign.id)


def outcome_of_opening(home, expected, mend):
    try:
        book = Book(home)
    except Damaged:
        try:
            mended = backups.recover_by_mending(home)
        except StorageError:
            backups.recover(home, backups.newest_good_backup(home).path)
            return "refused, and restored"
        with closing(Book(home)) as book:
            assert contents(book) == expected or mended.doubtful or mended.lost
        return "refused, and mended"
    with closing(book):
        if not book.unreadable:
            assert contents(book) == expected
            return "harmless"
        read_everything(book)
        # Sharing and mending cost more than all the rest of a trial.
        if not mend:
            return "told of"
        if campaign := open_campaign(book):
            export_file(book, campaign.id, home / "all.duelbook")
        backups.mend(book)
        assert (contents(book), book.unreadable) == (expected, [])
        return "told of, and mended"


def test_no_flipped_bit_changes_anything_unnoticed(home, tmp_path):
    home.mkdir()
    shutil.copyfile(FROZEN, home / FILE_NAME)
    with closing(Book(home)) as book:
        backups.back_up(book, "manual")
        expected = contents(book)
    data, outcomes, failures = (home / FILE_NAME).read_bytes(), Counter(), []
    # Much of the file is empty, and its first page, with the layout, matters most.
    used = [place for place, byte in enumerate(data) if byte]
    for seed in range(int(os.environ.get("DUELBOOK_FLIPS", "12"))):
        rng, trial = random.Random(seed), shutil.copytree(home, tmp_path / "trial")
        place = rng.choice(rng.choices([used, range(len(data)), range(4096), range(100)], [14, 3, 2, 1])[0])
        flip(trial, place, rng.randrange(8))
        try:
            outcomes[outcome_of_opening(trial, expected, mend=seed % 4 == 0)] += 1
        except Exception as error:
            failures.append(f"seed {seed}, byte {place}: {''.join(traceback.format_exception(error, limit=-4))}")
            print(failures[-1], flush=True)
        shutil.rmtree(trial)
    print(outcomes)
    assert not failures
    assert outcomes["told of"] + outcomes["told of, and mended"]


def test_a_write_after_closing_is_refused_rather_than_left_to_look_like_damage(book, home):
    book.close()
    with pytest.raises(StorageError, match="closed"):
        book.set_setting("late", 1)
    assert audit(home / FILE_NAME).sound
