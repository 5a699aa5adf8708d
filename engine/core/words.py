"""Wording that every layer shares."""


def counted(count: int, noun: str) -> str:
    """`1 turn`, `3 turns`"""
    return f"{count} {noun}{'s' * (count != 1)}"
