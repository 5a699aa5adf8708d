"""Every file in tests/scenarios gives what its `expect` tables say."""

import tomllib
from pathlib import Path

import pytest

from engine.core.errors import DuelbookError
from exchange.scenario import run_file

FILES = sorted((Path(__file__).parent / "scenarios").rglob("*.toml"))


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_worked_case(path):
    case = tomllib.loads(path.read_text(encoding="utf-8"))
    if "refused" in case:
        with pytest.raises(DuelbookError, match=f"step {case['refused']}:"):
            run_file(path)
        return
    report = run_file(path).report()
    for step, got in zip(case.get("step", []), report["steps"], strict=True):
        for key, values in step.get("expect", {}).items():
            assert {name: got[key].get(name) for name in values} == values
    assert report["winner"] == case.get("expect", {}).get("winner")
