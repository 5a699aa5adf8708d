import json

import pytest

from cli.main import main
from support.transfer import ROSTER, ROSTER_ROWS, ROSTER_TEXT, workbook


def listed(capsys):
    capsys.readouterr()
    assert main(["list", "--json"]) == 0
    return [
        {key: value for key, value in each.items() if key != "sheets"} for each in json.loads(capsys.readouterr().out)
    ]


@pytest.mark.parametrize("extension", [".csv", ".tsv", ".XLSX", ".duelbook"])
def test_a_roster_moves_to_another_machine(capsys, monkeypatch, tmp_path, extension):
    path = tmp_path / f"out{extension}"
    assert main(["import", str(ROSTER)]) == main(["export", str(path)]) == 0
    here = listed(capsys)
    assert [(each["name"], each["rank"], each["mana"]) for each in here[:2]] == [
        ("Aria Venn", "knight", 20),
        ("Bren Okoro", "padawan", 13),
    ]
    monkeypatch.setenv("DUELBOOK_HOME", str(tmp_path / "other"))
    assert main(["import", str(path)]) == main(["import", str(path)]) == 0
    assert listed(capsys) == here


def test_a_bad_row_names_its_place(capsys, tmp_path):
    (path := tmp_path / "guild.csv").write_text(ROSTER_TEXT.replace("Expert", "Exprt", 1), encoding="utf-8")
    assert main(["import", str(path)]) == 2
    said = capsys.readouterr().err
    assert "guild.csv: row 2, column 'Shii-Cho': unknown word 'Exprt'; the nearest valid word is 'Expert'" in said
    assert listed(capsys) == []


def test_an_unknown_column_is_only_a_warning(capsys, tmp_path):
    (path := tmp_path / "guild.csv").write_text("Name,Posting\nAria,Corellia\n")
    assert main(["import", str(path)]) == 0
    assert "unknown column 'Posting'" in capsys.readouterr().err


def test_keep_unknown_keeps_words_and_columns(capsys):
    path = str(ROSTER.with_name("officer-roster.csv"))
    assert (main(["import", path]), main(["import", path, "--keep-unknown"])) == (2, 0)
    assert "'Frag Grenade' (kept as a note)" in capsys.readouterr().err
    assert listed(capsys)[0]["profile"] == {"species": "Human", "Status": "Active"}


def test_any_worksheet(capsys, tmp_path):
    (path := tmp_path / "guild.xlsx").write_bytes(workbook(Jedi=ROSTER_ROWS, Guests=[["Name"], ["Vex"]]))
    assert main(["import", str(path), "--worksheet", "guests"]) == 0
    assert [each["name"] for each in listed(capsys)] == ["Vex"]


def test_a_file_past_the_limit_or_of_no_known_kind(capsys, tmp_path):
    with (path := tmp_path / "huge.csv").open("wb") as file:
        file.truncate(50_000_001)
    assert main(["import", str(path)]) == 2
    assert "huge.csv: is larger than the limit of 50 MB" in capsys.readouterr().err
    assert (main(["import", str(ROSTER)]), main(["export", str(tmp_path / "out.pdf")])) == (0, 2)
    assert "must end in .csv" in capsys.readouterr().err


def test_before_any_campaign_export_gives_the_headings(tmp_path):
    assert main(["export", str(path := tmp_path / "blank.csv")]) == 0
    assert path.read_text(encoding="utf-8-sig").startswith("Name,Player,Rank,")
