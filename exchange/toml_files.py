"""Reading TOML that users bring. The parser alone takes minutes and gigabytes over some small files."""

import re
import tomllib
from typing import Any

from engine.core.errors import Invalid

DEEPEST = 50
MOST_DOTS = 200_000
LARGEST_NUMBER = 2**63 - 1

_STRING_OR_COMMENT = re.compile(
    r'''"""(?:[^"\\]|\\.|"(?!""))*+(?:"{3,5})?'''
    r"""|'''(?:[^']|'(?!''))*+(?:'{3,5})?"""
    r"""|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?|#[^\n]*+""",
    re.DOTALL,
)
_LONG_KEY = re.compile(rf"(?:\.[ \t\w-]*+){{{DEEPEST}}}")
_TOO_DEEP = f"its tables or lists are nested too deeply; the limit is {DEEPEST} levels"
_TOO_LARGE = "is too large; a whole number may have up to 18 digits"


def read_toml(text: str) -> dict[str, Any]:
    """Errors do not name the file."""
    bare = _STRING_OR_COMMENT.sub("s", text)
    if _LONG_KEY.search(bare):
        raise Invalid(_TOO_DEEP)
    if bare.count(".") > MOST_DOTS:
        raise Invalid(f"its dotted keys have more than {MOST_DOTS:,} parts in all")
    try:
        tables = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise Invalid(f"not valid TOML: {error}") from None
    except RecursionError:
        raise Invalid(_TOO_DEEP) from None
    except ValueError:
        # Python refuses to read a number of thousands of digits, and does not say where it stands.
        longest = max(re.finditer(r"(?:(?<![\w-])([\w-]++)\s*+=\s*+[+-]?)?(\d[\d_]*+)", bare), key=_digits)
        raise _too_large(longest[1]) from None
    _check(tables, "", 0)
    return tables


def _digits(number: re.Match[str]) -> int:
    return len(number[2])


def _too_large(key: str | None) -> Invalid:
    return Invalid(f"the number for `{key[:40]}` {_TOO_LARGE}" if key else f"a number {_TOO_LARGE}")


def _check(value: object, key: str, depth: int) -> None:
    if depth > DEEPEST:
        raise Invalid(_TOO_DEEP)
    if isinstance(value, dict):
        for inner_key, inner in value.items():
            _check(inner, inner_key, depth + 1)
    elif isinstance(value, list):
        for inner in value:
            _check(inner, key, depth + 1)
    elif isinstance(value, int) and abs(value) > LARGEST_NUMBER:
        raise _too_large(key)
