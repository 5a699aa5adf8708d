"""Fights' steps and checkpoints. They are only ever added; a correction grows a new branch."""

import zlib

import msgspec
from peewee import SqliteDatabase

from db.damage import Damage
from db.errors import Missing
from db.models import StepRow
from engine.core.replay import Done
from engine.records import FightStep

FORMAT = 1
_TABLE = "fight_step"
_DONE = msgspec.json.Decoder(Done)

# Plain SQL for what every action runs: building a query costs more than running it.
_ADD = """
    INSERT OR IGNORE INTO fight_step (id, parent, number, round, format, done, checkpoint)
    VALUES (?, ?, ?, ?, ?, ?, ?)"""
_CHAIN = """
    WITH RECURSIVE chain(id, parent, number, round, done) AS (
        SELECT id, parent, number, round, done FROM fight_step WHERE id = ?
        UNION ALL
        SELECT s.id, s.parent, s.number, s.round, s.done FROM fight_step s
        JOIN chain ON s.id = chain.parent AND s.number < chain.number
        LIMIT ?)
    SELECT * FROM chain ORDER BY number"""


class Steps:
    def __init__(self, database: SqliteDatabase, damage: Damage) -> None:
        self._db = database
        self._damage = damage

    def add(self, step: FightStep, checkpoint: bytes) -> None:
        """`checkpoint` is the JSON of the state after it. A step that is already there stays as it is."""
        packed = zlib.compress(msgspec.json.encode(step.done)), zlib.compress(checkpoint)
        self._db.execute_sql(_ADD, (step.id, step.parent, step.number, step.round, FORMAT, *packed))

    def chain(self, last: str, limit: int = -1) -> list[FightStep]:
        """Up to `limit` steps that end with `last`, oldest first."""
        steps = []
        for id_, parent, number, round_, done in self._db.execute_sql(_CHAIN, (last, limit)):
            try:
                steps.append(FightStep(id_, parent, number, round_, _DONE.decode(self._unpacked(id_, done))))
            except msgspec.DecodeError:
                raise self._damage.note(_TABLE, id_) from None
        return steps

    def get(self, step_id: str) -> FightStep:
        for step in self.chain(step_id, 1):
            return step
        raise Missing("A step of this fight is missing.")

    def checkpoint(self, step_id: str) -> bytes:
        for (packed,) in StepRow.select(StepRow.checkpoint).where(StepRow.id == step_id).tuples().execute(self._db):
            return self._unpacked(step_id, packed)
        raise Missing("A step of this fight is missing.")

    def _unpacked(self, step_id: str, packed: bytes) -> bytes:
        self._damage.refuse(_TABLE, step_id)
        try:
            return zlib.decompress(packed)
        except zlib.error:
            raise self._damage.note(_TABLE, step_id) from None
