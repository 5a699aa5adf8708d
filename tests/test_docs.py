import json
import re
from pathlib import Path

import pytest

from cli.main import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), anchor


def test_the_manuals_scenario_gives_the_manuals_json(tmp_path, capsys):
    text = (ROOT / "docs" / "command-line.md").read_text(encoding="utf-8")
    scenario, expected = (re.search(rf"```{kind}\n(.*?)```", text, re.DOTALL)[1] for kind in ("toml", "json"))
    (tmp_path / "duel.toml").write_text(scenario, encoding="utf-8")
    assert main(["run", str(tmp_path / "duel.toml"), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == json.loads(expected)
