"""JSON from outside, within limits that everything after it can rely on."""

from typing import Any

import msgspec

from engine.core.errors import Invalid

DEEPEST = 40
_LARGEST_NUMBER = 2**53
_TOO_DEEP = f"is nested more deeply than the limit of {DEEPEST} levels"
_FREE_PARTS = 1_000_000
_LEAST_BYTES_A_PART, _LEAST_BYTES_A_VALUE = 24, 5
"""Duelbook's own files spend 35 or more on each object or list, and 16 or more on each value in them."""
_CHUNK = 1_000_000


def read_json(text: str | bytes) -> Any:
    _check_density(text.encode(errors="replace") if isinstance(text, str) else text)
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


def _check_density(data: bytes) -> None:
    """Decoded, an empty object takes 25 times its length, so a file of little else is refused before that."""

    def too_dense(parts: int, values: int) -> bool:
        return (
            parts > _FREE_PARTS + len(data) // _LEAST_BYTES_A_PART
            or values > _FREE_PARTS + len(data) // _LEAST_BYTES_A_VALUE
        )

    if not too_dense(data.count(b"{") + data.count(b"["), data.count(b",")):
        return
    # Count again without what is in strings, which may be anybody's notes.
    plain, in_string, parts, values = data.replace(b"\\\\", b"").replace(b'\\"', b""), False, 0, 0
    for start in range(0, len(plain), _CHUNK):
        pieces = plain[start : start + _CHUNK].split(b'"')
        outside = b"".join(pieces[in_string::2])
        in_string ^= len(pieces) % 2 == 0
        parts, values = parts + outside.count(b"{") + outside.count(b"["), values + outside.count(b",")
        if too_dense(parts, values):
            raise Invalid("is past the limit of values for its size: it holds millions of empty or tiny ones")


def json_text(value: object) -> str:
    return msgspec.json.format(msgspec.json.encode(value, order="sorted"), indent=0).decode()
