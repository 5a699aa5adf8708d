"""A fight's stored parts: its rules, and its chain of steps with their checkpoints."""

from functools import lru_cache
from typing import Any

import msgspec

from app.book import Book, new_id
from db.errors import StorageError
from engine import registry
from engine.core.errors import Invalid
from engine.core.replay import Done
from engine.core.state import State
from engine.core.stored import read_state
from engine.core.system import AnySystem
from engine.records import Fight, FightSetup, FightStep


def put_json(book: Book, value: object) -> str:
    return book.store.put_blob(msgspec.json.encode(value))


def setup_of(book: Book, fight: Fight) -> FightSetup:
    return msgspec.json.decode(book.store.blob(fight.setup), type=FightSetup)


def system_of(book: Book, fight: Fight) -> AnySystem:
    """Under the rules that the fight began with."""
    return system_from(fight.system, book.store.blob(setup_of(book, fight).rules))


@lru_cache(maxsize=16)
def system_from(system_id: str, tables: bytes) -> AnySystem:
    return registry.build(system_id, msgspec.json.decode(tables))


def state_at(book: Book, system: AnySystem, step_id: str) -> State[Any]:
    try:
        return read_state(system, msgspec.json.decode(book.store.steps.checkpoint(step_id)))
    except (msgspec.DecodeError, Invalid) as error:
        raise StorageError(f"A step of this fight cannot be read: {error}") from None


def append_step(book: Book, parent: FightStep | None, done: Done, state: State[Any]) -> FightStep:
    if parent is None:
        step = FightStep(new_id(), "", 0, 1, done)
    else:
        step = FightStep(new_id(), parent.id, parent.number + 1, parent.round + done.rounds_begun, done)
    book.store.steps.add(step, msgspec.json.encode(state))
    return step
