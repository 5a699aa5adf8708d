"""Wording that every layer shares."""

import re

_RIGHT_TO_LEFT = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_RIGHT_TO_LEFT_WORDS = re.compile(f"[{_RIGHT_TO_LEFT}]+(?:[ \u200c\u200d]+[{_RIGHT_TO_LEFT}]+)*")
_LEFT_TO_RIGHT_MARK = "\u200e"


def counted(count: int, noun: str) -> str:
    """`1 turn`, `3 turns`"""
    return f"{count} {noun}{'' if count == 1 else 's'}"


def left_to_right(line: str) -> str:
    """For showing: a name in Arabic or Hebrew reads its own way, but turns neither the line nor its numbers."""
    if line.isascii():
        return line
    marked, names = _RIGHT_TO_LEFT_WORDS.subn(rf"\g<0>{_LEFT_TO_RIGHT_MARK}", line)
    return _LEFT_TO_RIGHT_MARK + marked if names else line
