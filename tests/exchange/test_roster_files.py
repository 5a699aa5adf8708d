import io
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.core.errors import DuelbookError, Invalid
from exchange.atomic import write_file
from exchange.rosters.fields import RosterFields
from exchange.rosters.files import RosterFile, write_table
from exchange.rosters.words import tidy, whole_number
from support.transfer import workbook


def read_worksheets(data):
    return RosterFile(data).worksheets(RosterFields([]))


def rows_of(data):
    return list(read_worksheets(data)[0].rows.values())


@pytest.mark.parametrize(
    ("text", "number"),
    [("12", 12), ("12.0", 12), ("12,00", 12), ("+3", 3), ("−2", -2), ("1.2E+01", 12), ("1,200", 1200), ("1 000", 1000)],
)
def test_whole_numbers_as_spreadsheets_show_them(text, number):
    assert whole_number(text) == number


@pytest.mark.parametrize(("text", "cause"), [("12.5", "not a whole"), ("1.000", "1 or 1000"), ("1 2", "not a whole")])
def test_a_doubtful_number_is_not_guessed(text, cause):
    with pytest.raises(Invalid, match=cause):
        whole_number(text)


@pytest.mark.parametrize("extension", [".csv", ".tsv", ".xlsx"])
@given(text=st.text(st.sampled_from("='+-@\"_x0A1,;|\t\n\x0bé<& "), min_size=1).map(tidy).filter(bool))
def test_any_text_comes_back_unchanged(extension, text):
    assert rows_of(write_table([["Name", "Notes"], [text, text]], extension))[1] == [text, text]


def test_a_formula_is_written_as_text():
    table = [["Name", "Strength"], ["=1+1", -2]]
    assert write_table(table, ".csv").decode("utf-8-sig").splitlines()[1] == "'=1+1,-2"
    name, strength = openpyxl.load_workbook(io.BytesIO(write_table(table, ".xlsx"))).active[2]
    assert (name.value, name.data_type, strength.value) == ("=1+1", "s", -2)


def test_a_formula_that_was_never_worked_out_is_not_read_as_blank():
    assert rows_of(workbook(A=[["Name", "Mana"], ["Aria", "=10+10"]]))[1] == ["Aria", "=10+10"]


def test_quotation_marks_typed_by_hand():
    assert rows_of(b'Name,Notes\n"Ace" Venn,"a, b" \n')[1] == ['"Ace" Venn', "a, b"]


def test_a_text_too_long_for_a_workbook_is_not_cut_short():
    with pytest.raises(Invalid, match="Aria has a text of more than 32,767"):
        write_table([["Name", "Notes"], ["Aria", "x" * 40_000]], ".xlsx")


def repacked(part, chunks):
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook(A=[["Name"]]))) as old,
        zipfile.ZipFile(file, "w", 8, compresslevel=1) as new,
    ):
        for name in set(old.namelist()) - {part}:
            new.writestr(name, old.read(name))
        with new.open(part, "w") as written:
            for chunk in chunks:
                written.write(chunk)
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "is empty"),
        (lambda: b" \n,,\n", "is empty"),
        (lambda: b'Name,Notes\nAria,"cut o', "row 2.*cut off"),
        (lambda: workbook(A=[["Name"], ["Aria"]])[:-200], "cut off"),
        (lambda: b"\xd0\xcf\x11\xe0rest", "old XLS"),
        (lambda: b"Name\n" + b"a\n" * 100_001, "100,000 rows"),
        (lambda: b"Name" + b",a" * 1_000, "1,000 columns"),
        (lambda: repacked("xl/sharedStrings.xml", [bytes(10**6)] * 201), "unpacks to more than the limit of 200 MB"),
        (lambda: repacked("xl/worksheets/sheet1.xml", [b"<row><c><v>1</v></c></row>" * 100_002]), "100,000 rows"),
    ],
)
def test_refusals_name_their_cause(make, cause):
    with pytest.raises(Invalid, match=cause):
        read_worksheets(make())


def test_a_failed_write_names_the_file_and_leaves_nothing(tmp_path):
    (folder := tmp_path / "out" / "roster.csv").mkdir(parents=True)
    with pytest.raises(DuelbookError, match=r"roster\.csv: cannot be written"):
        write_file(folder, b"Name")
    assert list(folder.parent.iterdir()) == [folder]
