"""Moving rosters and share files between books."""

import csv
import io
from contextlib import contextmanager
from pathlib import Path

import openpyxl
from msgspec.structs import asdict

from app.book import Book
from app.campaigns import create_campaign
from app.importing.importer import Importer, Leniency
from app.sharing.arrivals import arrival_of
from engine.core.data import raw
from engine.records import Character
from exchange.rosters.files import RosterFile
from exchange.share_files import read_share, write_share

ROSTER = Path(__file__).parents[1] / "inputs" / "roster.csv"
ROSTER_TEXT = ROSTER.read_text(encoding="utf-8")
ROSTER_ROWS = list(csv.reader(io.StringIO(ROSTER_TEXT)))


def planned(book, campaign, data, **leniency):
    importer = Importer(
        book, campaign, RosterFile(data.encode() if isinstance(data, str) else data), leniency=Leniency(**leniency)
    )
    importer.plan()
    return importer


def imported(book, campaign, data, **leniency):
    importer = planned(book, campaign, data, **leniency)
    importer.apply("test")
    return importer


def roster_of(book, campaign):
    """By name, with the sheets' defaults filled in."""
    return {
        each.name: {
            **{key: getattr(each, key) for key in ("player", "tags", "notes", "archived")},
            **{id_: raw(asdict(book.system(campaign, id_).sheet(sheet))) for id_, sheet in each.sheets.items()},
        }
        for each in book.all(Character, campaign=campaign)
    }


def workbook(**worksheets):
    made = openpyxl.Workbook()
    made.remove(made.active)
    for title, rows in worksheets.items():
        sheet = made.create_sheet(title)
        for row in rows:
            sheet.append(row)
    made.save(file := io.BytesIO())
    return file.getvalue()


def arrive(book, campaign, share):
    """By way of the file's bytes."""
    return arrival_of(book, campaign, read_share(write_share(share)))


def way(arrival, label):
    return next(each for each in arrival.others if each.label == label)


@contextmanager
def another_machine(folder):
    book = Book(folder)
    try:
        yield book, create_campaign(book, "Elsewhere").id
    finally:
        book.close()
