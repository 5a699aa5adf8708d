"""The first schema."""

from typing import Any

RECORD = """id TEXT PRIMARY KEY, revision INTEGER NOT NULL, body TEXT NOT NULL, deleted INTEGER NOT NULL,
    last_change TEXT NOT NULL"""
OWNED = f"{RECORD}, campaign TEXT NOT NULL REFERENCES campaign (id)"

STATEMENTS = (
    f"CREATE TABLE campaign ({RECORD})",
    f"""CREATE TABLE character ({OWNED}, name TEXT NOT NULL, name_key TEXT NOT NULL, player TEXT NOT NULL,
        tags TEXT NOT NULL, archived INTEGER NOT NULL, facts TEXT NOT NULL, warnings INTEGER NOT NULL)""",
    "CREATE INDEX character_name ON character (campaign, name_key)",
    f'CREATE TABLE fight ({OWNED}, "over" INTEGER NOT NULL, mission TEXT NOT NULL, tournament TEXT NOT NULL)',
    'CREATE INDEX fight_campaign ON fight (campaign, "over")',
    f"""CREATE TABLE history ({OWNED}, character TEXT NOT NULL REFERENCES character (id), fight TEXT NOT NULL,
        wins INTEGER NOT NULL, losses INTEGER NOT NULL)""",
    "CREATE INDEX history_character ON history (character)",
    "CREATE INDEX history_fight ON history (fight)",
    f"CREATE TABLE document ({OWNED}, kind TEXT NOT NULL)",
    "CREATE INDEX document_kind ON document (campaign, kind)",
    """CREATE TABLE fight_step (id TEXT PRIMARY KEY, parent TEXT NOT NULL, number INTEGER NOT NULL,
        round INTEGER NOT NULL, format INTEGER NOT NULL, done BLOB NOT NULL, checkpoint BLOB NOT NULL)""",
    "CREATE TABLE blob (key TEXT PRIMARY KEY, data BLOB NOT NULL)",
    """CREATE TABLE change_set (id INTEGER PRIMARY KEY AUTOINCREMENT, scope TEXT NOT NULL, label TEXT NOT NULL,
        at REAL NOT NULL, undone INTEGER NOT NULL, changes BLOB NOT NULL)""",
    "CREATE INDEX change_set_scope ON change_set (scope, undone, id)",
    "CREATE TABLE setting (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
)


def up(migrator: Any, db: Any) -> None:
    for statement in STATEMENTS:
        db.execute_sql(statement)
