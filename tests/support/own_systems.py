"""The guilds' systems in tests/systems and the shipped templates, and fighters for any of them."""

from functools import cache
from pathlib import Path

from engine.core.entrants import Entrant
from exchange.system_files import read_system
from resources.loader import load_system, resource_path
from support.random_play import random_params

FILES = {path.stem: path for path in sorted((Path(__file__).parents[1] / "systems").glob("*.toml"))}
FILES |= {f"template-{path.stem}": path for path in sorted(resource_path("systems").glob("*.toml"))}


def system_from(text):
    tables = read_system(text)
    return load_system(tables["id"], {tables["id"]: tables})


@cache
def own_system(name):
    return system_from(FILES[name].read_text(encoding="utf-8"))


def entrants(rng, system, count):
    def sheet():
        values = random_params(rng, system.sheet_fields())
        return system.split_keys({key.removeprefix("values."): value for key, value in values.items()})[0]

    return [Entrant(f"Fighter {n}", f"Side {n % 2}", {system.id: sheet()}, npc=bool(n % 2)) for n in range(count)]
