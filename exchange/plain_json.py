"""JSON from outside, within limits that everything after it can rely on."""

from typing import Any

import msgspec

from engine.core.errors import Invalid

DEEPEST = 40
_LARGEST_NUMBER = 2**53
_TOO_DEEP = f"is nested more deeply than the limit of {DEEPEST} levels"


def read_json(text: str | bytes) -> Any:
    try:
        value = msgspec.json.decode(text)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Invalid(f"is damaged or cut off ({error})") from None
    except RecursionError:
        raise Invalid(_TOO_DEEP) from None
    level = [value]
    for _ in range(DEEPEST + 1):
        below: list[Any] = []
        for item in level:
            if type(item) is dict:
                below += item.values()
            elif type(item) is list:
                below += item
            elif type(item) in (int, float) and abs(item) > _LARGEST_NUMBER:
                raise Invalid("holds a number that is too large")
        if not (level := below):
            return value
    raise Invalid(_TOO_DEEP)


def json_text(value: object) -> str:
    return msgspec.json.format(msgspec.json.encode(value, order="sorted"), indent=0).decode()
