import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from pytest import approx

from cli.main import main
from support.odds import BEST_CHECK_VALUE, CHECK_VALUE

GUILD = Path(__file__).parents[1] / "scenarios" / "guild"
KNIGHTS = """
system = "anaxes"
order = ["Aria", "Bren"]
fighter = [
    { name = "Aria", rank = "knight", forms = { makashi = "master" }, stance = "makashi" },
    { name = "Bren", rank = "knight", forms = { soresu = "master" }, stance = "soresu" },
]
"""
CASUAL = """
system = "casual"
fighter = [{ name = "A" }, { name = "B", hp = 1 }]
step = [{ do = "roll", dice = { A = [%d], B = [9] } }]
"""
BOSS = """
system = "intensity"
fighter = [{ name = "A", side = "party" }, { name = "B", side = "party" }, { name = "Boss", enemy = true, hp = 80 }]
"""


@pytest.fixture
def odds(tmp_path, capsys):
    def run(text, *flags, status=0):
        (file := tmp_path / "fight.toml").write_text(text, encoding="utf-8")
        assert main(["odds", str(file), *flags]) == status
        out, error = capsys.readouterr()
        return error if status else json.loads(out) if "--json" in flags else out

    return run


def test_exact_odds(odds):
    report = odds(KNIGHTS, "--json")
    assert report["win"] == approx({"Aria": CHECK_VALUE, "Bren": 1 - CHECK_VALUE}, abs=1e-9)
    assert (report["method"], report["draw"], report["unfinished"]) == ("exact", 0, 0)
    assert "plain attacks" in odds(KNIGHTS)
    assert "Aria wins: 50.10%" in odds(KNIGHTS)


def test_it_starts_where_the_steps_end(odds):
    assert odds(CASUAL % 3, "--json")["win"] == {"A": 0.75, "B": 0.25}
    assert odds(CASUAL % 15, "--json")["win"] == {"A": 1, "B": 0}


def test_a_simulation_follows_its_seed_and_has_an_interval(odds):
    report = odds(KNIGHTS, "--json", "--simulate", "2001", "--seed", "7")
    low, high = report["interval"]["Aria"]
    assert (report["method"], report["fights"], report["round-cap"]) == ("simulated", 2001, 1000)
    assert low < CHECK_VALUE < high < low + 0.05
    assert report == odds(KNIGHTS, "--json", "--simulate", "2001", "--seed", "7")
    assert report != odds(KNIGHTS, "--json", "--simulate", "2001", "--seed", "8") | {"seed": 7}


def test_too_many_states_are_simulated(odds, monkeypatch):
    monkeypatch.setattr("cli.commands.odds._USUAL_FIGHTERS_SIMULATED", 0)
    assert "Simulated from 200 fights with seed 0" in odds(BOSS)


def test_bad_input_is_named(odds):
    assert "--simulate takes 1 to" in odds(KNIGHTS, "--simulate", "0", status=2)
    assert "fight.toml: step 1" in odds(CASUAL % 21, status=2)
    assert "no fights" in odds('system = "mana"\nfighter = [{ name = "A" }]', status=2)


def test_it_loads_neither_qt_nor_the_database(tmp_path):
    (file := tmp_path / "fight.toml").write_text(KNIGHTS, encoding="utf-8")
    code = "import sys, cli.main; cli.main.main(sys.argv[1:]); print({'PySide6', 'peewee'} & set(sys.modules))"
    done = subprocess.run([sys.executable, "-c", code, "odds", file], capture_output=True, encoding="utf-8", check=True)
    assert done.stdout.splitlines()[-1] == "set()"


def test_best_play_and_the_bot(odds):
    best = odds(KNIGHTS, "--json", "--play", "best")
    assert (best["win"]["Aria"], best["method"], best["play"]) == (approx(BEST_CHECK_VALUE, abs=1e-9), "exact", "best")
    assert "20 fights with seed 0, if the bot plays everyone" in odds(KNIGHTS, "--play", "bot", "--simulate", "20")
    assert "one against one, and this fight has 3 fighters" in odds(BOSS, "--play", "best", status=2)


@pytest.mark.parametrize("file", sorted(GUILD.glob("*.toml")), ids=lambda file: file.stem)
def test_the_check_values_of_guilds_own_systems(file, capsys, monkeypatch):
    monkeypatch.setattr("cli.commands.odds._USUAL_EFFORT", {"plain": 1500})
    expected = float(re.search(r"0\.\d+", file.read_text(encoding="utf-8"))[0])
    assert main(["odds", str(file), "--json", "--play", "best" if file.stem.endswith("-best") else "plain"]) == 0
    report = json.loads(capsys.readouterr().out)
    low, high = next(iter(report["interval"].values()))
    # Deathroll has a die of its own for each of a thousand ceilings.
    assert report["method"] == ("simulated" if file.stem == "deathroll" else "exact")
    assert low - 1e-8 < expected < high + 1e-8


def test_a_short_deathroll_is_exact(odds):
    rules = json.dumps(str(GUILD.parents[1] / "systems" / "deathroll.toml"))
    fight = (
        f'system = {rules}\noptions.ceiling = 20\norder = ["A", "B"]\nfighter = [{{ name = "A" }}, {{ name = "B" }}]'
    )
    report = odds(fight, "--json")
    # From a ceiling of n, the first to roll loses with the chance 1/2 + 1/(n(n + 1)).
    assert (report["method"], report["win"]["A"]) == ("exact", approx(1 / 2 - 1 / (20 * 21), abs=1e-9))


@pytest.mark.parametrize(
    ("text", "flags", "kind"),
    [
        (KNIGHTS, [], "Simulated from 1 fights"),
        (KNIGHTS, ["--simulate", "50"], "Simulated from 1 fights"),
        (KNIGHTS.replace('rank = "knight"', "hp = 2"), ["--play", "best"], "An estimate, if both play their best"),
        (KNIGHTS.replace('rank = "knight"', "hp = 5000"), ["--simulate", "1"], "An estimate, if everyone makes plain"),
        (KNIGHTS.replace('rank = "knight"', "hp = 5000").replace("order", "#"), ["--simulate", "1"], "An estimate"),
    ],
    ids=["exact", "simulated", "best", "too long to simulate", "and not begun"],
)
def test_slow_work_gives_a_first_answer_that_leaves_the_output_alone(tmp_path, capsys, monkeypatch, text, flags, kind):
    (file := tmp_path / "fight.toml").write_text(text, encoding="utf-8")

    def printed(patience):
        monkeypatch.setattr("cli.commands.odds._PATIENCE", patience)
        assert main(["odds", str(file), "--json", *flags]) == 0
        return capsys.readouterr()

    quick, slow = printed(float("inf")), printed(0)
    assert (quick.out, quick.err) == (slow.out, "")
    assert slow.err.startswith(f"A rough first answer, while the work goes on. {kind}")
    assert "Aria wins: " in slow.err
