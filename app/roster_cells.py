"""The roster's cells that come from no system. They are stored, so that ten thousand rows need no working out."""

from collections.abc import Mapping

from engine.core.names import folded, sort_key
from engine.core.views import Fact
from engine.profile import colour_of
from engine.records import Character

SEARCHED, ORDER, PORTRAIT, TINT = ":searched", ":order", ":portrait", ":tint"
"""Never shown as columns."""
_LONGEST_CELL = 120


def profile_column(key: str) -> str:
    return f"profile:{key}"


def own_cells(character: Character, system_cells: Mapping[str, Fact]) -> dict[str, Fact]:
    """What is searched starts with the name, on a line of its own."""
    texts = [character.name, character.player, *character.tags, *character.profile.values()]
    texts += [fact.text for fact in system_cells.values()]
    cells = {SEARCHED: folded("\n".join(texts)), ORDER: sort_key(character.name)}
    cells |= {PORTRAIT: character.portrait, TINT: colour_of(character)}
    cells |= {profile_column(key): " ".join(text[:_LONGEST_CELL].split()) for key, text in character.profile.items()}
    return {column: Fact(text) for column, text in cells.items() if text}
