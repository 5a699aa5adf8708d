"""Fights' steps and checkpoints. They are only ever added; a correction grows a new branch."""

import zlib

import msgspec
from peewee import SqliteDatabase

from db.errors import Missing, StorageError
from db.models import StepRow
from engine.core.replay import Done
from engine.records import FightStep

FORMAT = 1

_CHAIN = """
    WITH RECURSIVE chain(id, parent, number, round, done) AS (
        SELECT id, parent, number, round, done FROM fight_step WHERE id = ?
        UNION ALL
        SELECT s.id, s.parent, s.number, s.round, s.done FROM fight_step s JOIN chain ON s.id = chain.parent
        LIMIT ?)
    SELECT * FROM chain ORDER BY number"""


class Steps:
    def __init__(self, database: SqliteDatabase) -> None:
        self._db = database

    def add(self, step: FightStep, checkpoint: bytes) -> None:
        """`checkpoint` is the JSON of the state after it. A step that is already there stays as it is."""
        StepRow.insert(
            id=step.id,
            parent=step.parent,
            number=step.number,
            round=step.round,
            format=FORMAT,
            done=zlib.compress(msgspec.json.encode(step.done)),
            checkpoint=zlib.compress(checkpoint),
        ).on_conflict_ignore().execute(self._db)

    def chain(self, last: str, limit: int = -1) -> list[FightStep]:
        """Up to `limit` steps that end with `last`, oldest first."""
        rows = self._db.execute_sql(_CHAIN, (last, limit))
        try:
            return [
                FightStep(id_, parent, number, round_, msgspec.json.decode(zlib.decompress(done), type=Done))
                for id_, parent, number, round_, done in rows
            ]
        except (zlib.error, msgspec.DecodeError) as error:
            raise StorageError(f"A step of this fight cannot be read: {error}") from None

    def get(self, step_id: str) -> FightStep:
        for step in self.chain(step_id, 1):
            return step
        raise Missing("A step of this fight is missing.")

    def checkpoint(self, step_id: str) -> bytes:
        for (packed,) in StepRow.select(StepRow.checkpoint).where(StepRow.id == step_id).tuples().execute(self._db):
            try:
                return zlib.decompress(packed)
            except zlib.error as error:
                raise StorageError(f"A step of this fight cannot be read: {error}") from None
        raise Missing("A step of this fight is missing.")
