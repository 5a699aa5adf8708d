"""Questions that a source leaves open. Each is a flag in the rule tables, off for the usual reading."""

from collections.abc import Iterator
from typing import NamedTuple

import msgspec
from msgspec.inspect import Metadata, StructType, Type, type_info


class Reading(NamedTuple):
    place: tuple[str, ...]
    """The flag's keys in its system's tables."""
    question: str
    usual: str
    other: str
    shifts_balance: bool
    """Whether it changes the odds of a plain duel."""


def reading(question: str, usual: str, other: str, *, shifts_balance: bool = False) -> msgspec.Meta:
    """Marks a flag of the tables as a reading: `Annotated[bool, reading(...)]`."""
    return msgspec.Meta(title=question, extra={"reading": (usual, other, shifts_balance)})


def readings_of(rules_type: type) -> list[Reading]:
    return list(_readings(type_info(rules_type), ()))


def _readings(shape: Type, place: tuple[str, ...]) -> Iterator[Reading]:
    if isinstance(shape, Metadata) and shape.extra and shape.extra_json_schema:
        yield Reading(place, shape.extra_json_schema["title"], *shape.extra["reading"])
    elif isinstance(shape, StructType):
        for field in shape.fields:
            yield from _readings(field.type, (*place, field.encode_name))
