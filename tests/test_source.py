"""What the import contracts and ruff cannot see."""

import ast
from pathlib import Path

from engine.registry import catalogue_of

ROOT = Path(__file__).parents[1]
PACKAGES = ("engine", "resources", "db", "exchange", "app", "gui", "cli")
HOMES = ("app/systems/", "gui/systems/")
MAY_NAME_SYSTEMS = (*(f"{layer}/registry.py" for layer in PACKAGES), "app/sample.py", "cli/commands/list_roster.py")


def is_shared(file):
    in_a_system = file.startswith("engine/") and file.count("/") > 1 and not file.startswith("engine/core/")
    return not (in_a_system or file.startswith(HOMES) or file in MAY_NAME_SYSTEMS)


def test_shared_code_names_no_system():
    ids, found = set(catalogue_of({})), []
    for path in (path for package in PACKAGES for path in (ROOT / package).rglob("*.py")):
        if is_shared(file := path.relative_to(ROOT).as_posix()):
            nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
            found += [(file, node.value) for node in nodes if isinstance(node, ast.Constant) and node.value in ids]
    assert found == []
