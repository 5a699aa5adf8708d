import json
import subprocess
import sys

import pytest

from cli.main import main

CHAT = "Maren Tollwick hat mit dem 20-seitigen Würfel eine 13 gewürfelt!\r\nHello\r\nDu würfelst eine  408.\r\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_json_in_any_usual_encoding(tmp_path, capsys, encoding):
    (file := tmp_path / "chat.txt").write_bytes(CHAT.encode(encoding))
    assert main(["chat", str(file), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == [
        {"who": "Maren Tollwick", "sides": 20, "dice": [13]},
        {"who": None, "sides": None, "dice": [408]},
    ]


def test_an_empty_file_has_no_dice_and_a_missing_one_is_named(tmp_path, capsys):
    (file := tmp_path / "chat.txt").touch()
    assert main(["chat", str(file), "--json"]) == 0
    assert capsys.readouterr().out == "[]\n"
    assert main(["chat", str(tmp_path / "gone.txt")]) == 2
    assert "gone.txt: cannot be read" in capsys.readouterr().err


def test_it_loads_neither_qt_nor_the_database(tmp_path):
    (file := tmp_path / "chat.txt").write_bytes(CHAT.encode())
    code = "import sys, cli.main; cli.main.main(sys.argv[1:]); print({'PySide6', 'peewee'} & set(sys.modules))"
    done = subprocess.run([sys.executable, "-c", code, "chat", file], capture_output=True, encoding="utf-8", check=True)
    assert done.stdout.splitlines() == ["line 1: Maren Tollwick: 13 (d20)", "line 3: You: 408 (not a die)", "set()"]


def test_a_roll_that_was_not_read_is_reported_on_standard_error(tmp_path, capsys):
    (file := tmp_path / "chat.txt").write_text("Brannwyn rolls 3 (1-6)\nBrannwyn kastar 4 (1-6)\n", encoding="utf-8")
    assert main(["chat", str(file), "--json"]) == 0
    out, err = capsys.readouterr()
    assert [roll["dice"] for roll in json.loads(out)] == [[3]]
    assert "line 2 looks like a roll" in err
