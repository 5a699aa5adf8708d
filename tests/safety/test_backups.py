import shutil
import sqlite3
from contextlib import closing

import pytest
from msgspec.structs import replace

from app import backups, roster
from app.book import Book
from db import connection
from db.backups import KEPT_OF_EACH_REASON
from db.errors import Damaged, StorageError
from db.files import FILE_NAME
from engine.records import Character


def names(book):
    return [character.name for character in book.all(Character)]


def damage(path, how):
    data = path.read_bytes()
    broken = {"garbage": b"not a database" * 99, "cut": data[: len(data) // 2], "empty": b""}
    path.write_bytes(broken.get(how, data[:8192] + b"\xff" * (len(data) - 8192)))


def test_a_restore_can_itself_be_taken_back(book, campaign, home):
    roster.create_character(book, campaign, "Aria")
    early = backups.back_up(book, "manual")
    roster.create_character(book, campaign, "Bren")
    backups.restore(book, early)
    assert names(book) == ["Aria"]
    backups.restore(book, next(each.path for each in backups.list_backups(home) if each.reason == "restore"))
    assert names(book) == ["Aria", "Bren"]


def test_backups_rotate_by_reason(book, campaign, home):
    backups.back_up(book, "import")
    made = [backups.back_up(book, backups.AUTOMATIC) for _ in range(KEPT_OF_EACH_REASON + 3)]
    kept = backups.list_backups(home)
    assert [each.path for each in kept if each.reason == backups.AUTOMATIC] == made[::-1][:KEPT_OF_EACH_REASON]
    assert [each.reason for each in kept].count("import") == 1


@pytest.mark.parametrize("how", ["garbage", "cut", "empty", "scribbled"])
def test_a_damaged_database_is_set_aside_and_the_newest_good_backup_restored(book, campaign, home, how):
    roster.create_character(book, campaign, "Aria")
    good = backups.back_up(book, backups.AUTOMATIC)
    damage(backups.back_up(book, backups.AUTOMATIC), "garbage")
    book.close()
    damage(home / FILE_NAME, how)
    damaged = (home / FILE_NAME).read_bytes()
    with pytest.raises(Damaged):
        Book(home)
    assert backups.newest_good_backup(home).path == good
    folder = backups.recover(home, good)
    assert (folder / FILE_NAME).read_bytes() == damaged
    assert names(Book(home)) == ["Aria"]


def test_damage_never_becomes_a_backup(book, campaign, home):
    good = backups.back_up(book, backups.AUTOMATIC)
    book.close()
    damage(home / FILE_NAME, "scribbled")
    with pytest.raises(StorageError):
        backups.back_up(book, backups.AUTOMATIC)
    assert list(backups.folder_of(home).iterdir()) == [good]


def test_a_database_from_a_newer_version_is_refused_untouched(book, home):
    book.close()
    with closing(sqlite3.connect(home / FILE_NAME)) as database, database:
        database.execute("INSERT INTO schema_migration (name, applied) VALUES ('9999_later', '2030-01-01')")
    before = (home / FILE_NAME).read_bytes()
    with pytest.raises(StorageError, match="newer Duelbook"):
        Book(home)
    assert (home / FILE_NAME).read_bytes() == before


def test_a_migration_is_preceded_by_a_backup(book, campaign, home, tmp_path, monkeypatch):
    roster.create_character(book, campaign, "Aria")
    book.close()
    folder = shutil.copytree(connection.MIGRATIONS, tmp_path / "migrations")
    (folder / "9000_next.py").write_text("def up(migrator, db):\n    db.execute_sql('CREATE TABLE later (x)')\n")
    monkeypatch.setattr(connection, "MIGRATIONS", folder)
    assert names(Book(home)) == ["Aria"]
    assert [each.reason for each in backups.list_backups(home)] == ["migration"]


@pytest.mark.parametrize(("pragma", "advice"), [("max_page_count", "Free some space"), ("query_only", "read-only")])
def test_a_disk_that_takes_no_more_says_so_and_loses_nothing(book, campaign, pragma, advice):
    aria = roster.create_character(book, campaign, "Aria")
    book.store.database.pragma(pragma, 1)
    with pytest.raises(StorageError, match=advice):
        roster.save_character(book, replace(aria, notes="long " * 50_000), "Write notes")
    assert book.get(Character, aria.id) == aria
    book.store.database.pragma(pragma, 0 if pragma == "query_only" else 1_000_000)
    assert roster.save_character(book, replace(aria, notes="short"), "Write notes").notes == "short"
