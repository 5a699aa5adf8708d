import json
import subprocess
import sys
from pathlib import Path

import pytest

from app import roster
from cli.main import main

ROOT = Path(__file__).parent.parent.parent
SCENARIO = ROOT / "tests" / "scenarios" / "saber-forms" / "makashi-against-shii-cho.toml"
GOOD = SCENARIO.read_text(encoding="utf-8")


def test_the_log_itemises_every_total(capsys):
    assert main(["run", str(SCENARIO)]) == 0
    assert "Aria 17 = 12 (4, 12: advantage) + 3 Makashi Master + 2 single opponent" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('system = "anaxes"', 'system = "anaxis"', "did you mean 'anaxes'"),
        ('system = "anaxes"', "system = ", "not valid TOML"),
        ('system = "anaxes"', 'system = "anaxes"\ncolour = 1', "unknown key `colour`"),
        ('name = "Aria"', 'name = "Aria"\nrnak = "x"', "unknown key 'rnak'"),
        ('name = "Bren"', 'name = "Aria"', "two fighters are named Aria"),
        ('name = "Bren"', 'name = " "', "needs a name"),
        ('order = ["Aria", "Bren"]', 'order = ["Aria", "Brn"]', "order: unknown fighter 'Brn'"),
        ('do = "attack"', 'do = "atack"', "step 1: unknown action"),
        ('do = "attack"', 'do = "attack"\nspeed = 3', "step 1: unknown key 'speed'"),
        ('do = "attack"', 'do = "attack"\naccept = ["conter"]', "step 1: unknown offer 'conter'"),
        ("[4, 12]", "[4]", "step 1: too few dice for Aria"),
        ("[4, 12]", "[4, 12, 1]", "step 1: too many dice for Aria"),
        ("[4, 12]", '["4", 12]', "step 1: Expected `int`"),
        ("[4, 12]", "[" * 3000 + "]" * 3000, "nested too deeply"),
    ],
    ids=lambda value: value[:30],
)
def test_a_malformed_scenario_names_the_file_the_place_and_the_cause(tmp_path, capsys, old, new, message):
    path = tmp_path / "fight.toml"
    path.write_text(GOOD.replace(old, new, 1), encoding="utf-8")
    assert main(["run", str(path)]) == 2
    printed = capsys.readouterr()
    assert (printed.out, str(path) in printed.err, message in printed.err) == ("", True, True), printed.err


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_scenario_reads_the_same_however_it_was_saved(tmp_path, capsys, encoding):
    path = tmp_path / "fight.toml"
    text = GOOD.replace("Aria = ", '"Aria" = ').replace("Aria", "Céline").replace("\n", "\r\n")
    path.write_bytes(text.encode(encoding))
    assert main(["run", str(path), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["steps"][0]["totals"] == {"Céline": [17], "Bren": [16]}


def test_a_missing_file_is_bad_input(tmp_path, capsys):
    assert main(["run", str(tmp_path / "none.toml")]) == 2
    assert "none.toml" in capsys.readouterr().err


@pytest.mark.parametrize("command", ["run", "odds", "chat"])
def test_the_light_commands_load_neither_qt_nor_the_database(command):
    code = f"import sys, cli.main; cli.main.main([{command!r}, {str(SCENARIO)!r}]); "
    code += "sys.exit(bool({'PySide6', 'peewee', 'sqlite3'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True).returncode == 0


def test_list_is_sorted_by_name(book, campaign, capsys):
    sheets = {"anaxes": {"rank": "knight", "forms": {"makashi": "master"}}, "mana": {"mana": 20, "dsp": 1}}
    roster.create_character(book, campaign, "bren")
    roster.create_character(book, campaign, "Aria", sheets)
    assert main(["list", "--json"]) == 0
    aria, bren = json.loads(capsys.readouterr().out)
    wanted = {"name": "Aria", "rank": "knight", "forms": {"makashi": "master"}, "mana": 20, "dsp": 1, "lsp": 0}
    assert {key: aria[key] for key in wanted} == wanted
    assert (bren["name"], bren["rank"], bren["forms"], bren["mana"]) == ("bren", None, {}, None)


def test_list_with_no_campaign_is_empty(capsys):
    assert (main(["list", "--json"]), capsys.readouterr().out) == (0, "[]\n")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack them")
def test_a_missing_library_gives_the_install_line(monkeypatch, capsys):
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.setattr("gui.preflight._loads", lambda library: library != "libxcb-cursor.so.0")
    assert main([]) == 2
    assert "sudo apt install libxcb-cursor0\n" in capsys.readouterr().err
