"""What counts as a name."""

from engine.core.entrants import LONGEST_NAME
from engine.core.errors import Invalid


def clean_name(name: str, what: str) -> str:
    """Without stray spaces or line breaks; refused if blank or too long."""
    name = " ".join(name.split())
    if not name:
        raise Invalid(f"A {what} needs a name.")
    if len(name) > LONGEST_NAME:
        raise Invalid(f"A name has at most {LONGEST_NAME} characters; this one has {len(name)}.")
    return name
