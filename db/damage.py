"""What is known to be damaged in the open database. It is left out of all that is read, but stays in the file."""

import re
from collections import Counter

from db.checksums import Place
from db.errors import StorageError

_NAMED = {"campaign": "name", "character": "name", "fight": "title"}
_WORDS = {
    "history": "a line of a character's history",
    "document": "a template, plan, tournament or draft",
    "lineage": "a note of what was last shared",
    "fight_step": "a step of a fight",
    "blob": "a portrait or a fight's set-up",
    "change_set": "a change to undo",
    "setting": "a setting",
}


def in_words(table: str, body: object = None) -> str:
    """`body` may be past decoding, and still show a name."""
    if table not in _NAMED:
        return _WORDS.get(table, "a record")
    text = body.decode(errors="replace") if isinstance(body, bytes) else str(body)
    name = re.search(rf'"{_NAMED[table]}":"([^"\\]{{1,80}})', text)
    return f"the {table} “{name[1]}”" if name else f"a {table}"


def listed(things: list[str], most: int = 6) -> str:
    """What has a name comes first."""
    counts = Counter(sorted(things, key=lambda thing: "“" not in thing))
    parts = [f"{thing} (×{count})" if count > 1 else thing for thing, count in counts.items()]
    rest = f"; and {len(parts) - most} more" if len(parts) > most else ""
    return "; ".join(parts[:most]) + rest


class Damage(dict[Place, str]):
    """Each damaged row, in a user's words."""

    def has(self, table: str, key: object) -> bool:
        # Damage may have turned the key itself into bytes or a number.
        return bool(self) and (not isinstance(key, str) or (table, key) in self)

    def note(self, table: str, key: str, body: object = None) -> StorageError:
        """Returns the error that tells of it."""
        what = self.setdefault((table, key), in_words(table, body))
        return StorageError(f"{what} is damaged, and cannot be read until it has been mended")

    def refuse(self, table: str, key: str) -> None:
        if (table, key) in self:
            raise self.note(table, key)
