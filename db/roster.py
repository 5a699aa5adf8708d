"""The roster's one query: columns only, so that ten thousand characters load at once."""

import msgspec
from peewee import Case, SqliteDatabase, fn

from db.models import CharacterRow, HistoryRow
from engine.core.views import Fact

_FACTS = msgspec.json.Decoder(dict[str, Fact])
_PLAY = ("fight", "attendance")
"""The kinds of history entry that show that someone was there."""


class RosterRow(msgspec.Struct, gc=False):
    id: str
    name: str
    player: str
    tags: str
    archived: bool
    warnings: int
    facts: dict[str, Fact]
    wins: int = 0
    losses: int = 0
    played: float | None = None
    """When they last ended a fight or came to a mission."""


def roster_rows(database: SqliteDatabase, campaign: str, ids: list[str] | None, with_records: bool) -> list[RosterRow]:
    """The records take a pass over every history entry."""
    row, entry = CharacterRow, HistoryRow
    characters = row.select(row.id, row.name, row.player, row.tags, row.archived, row.warnings, row.facts)
    characters = characters.where(row.campaign == campaign, ~row.deleted)
    # A damaged entry must not keep the roster from opening.
    body = Case(None, [(fn.json_valid(entry.body), entry.body)])
    played = Case(None, [(fn.json_extract(body, "$.kind").in_(_PLAY), fn.json_extract(body, "$.at"))])
    sums = fn.SUM(entry.wins), fn.SUM(entry.losses), fn.MAX(played)
    tallies = entry.select(entry.character, *sums).group_by(entry.character)
    tallies = tallies.where(entry.campaign == campaign, ~entry.deleted)
    if ids is not None:
        characters, tallies = characters.where(row.id.in_(ids)), tallies.where(entry.character.in_(ids))
    # Plain cursors: peewee's row conversion would cost more than the query.
    records = {character: record for character, *record in database.execute(tallies)} if with_records else {}
    return [
        RosterRow(id_, name, player, tags, bool(archived), warnings, _facts(facts), *records.get(id_, ()))
        for id_, name, player, tags, archived, warnings, facts in database.execute(characters)
    ]


def _facts(stored: str) -> dict[str, Fact]:
    try:
        return _FACTS.decode(stored)
    except msgspec.DecodeError:
        return {}  # One bad record must not keep the roster from opening.
