"""A character's profile: who they are, apart from any system's sheet."""

import re
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from engine.core.names import name_key
from engine.records import Character

COLOUR, BIOGRAPHY = "colour", "biography"
LONGEST_FIELD_NAME = 40
STANDARD_FIELDS: Mapping[str, str] = {
    "species": "Species",
    "age": "Age",
    "homeworld": "Homeworld",
    "master": "Master",
    COLOUR: "Colour",
    BIOGRAPHY: "Biography",
}
COLOURS: Mapping[str, str] = {
    "Blue": "#2f6fde",
    "Cyan": "#1596b5",
    "Teal": "#12897e",
    "Green": "#2f9447",
    "Yellow": "#c79a00",
    "Gold": "#b07d12",
    "Orange": "#dd6b12",
    "Red": "#cf3232",
    "Crimson": "#a61c3c",
    "Pink": "#d6478f",
    "Purple": "#8347d1",
    "Violet": "#6a55d8",
    "Brown": "#86583a",
    "White": "#9aa3b0",
    "Silver": "#7d8896",
    "Grey": "#667080",
    "Black": "#2b303a",
}
"""Each is dark enough to show on paper."""


def profile_fields(added: Iterable[str]) -> dict[str, str]:
    """Labels by key: the standard fields, then the added ones, whose key is their name."""
    fields = dict(STANDARD_FIELDS)
    for name in added:
        fields.setdefault(field_key(name, fields), name)
    return fields


def field_key(name: str, keys: Iterable[str]) -> str:
    """The key that a field of this name has among `keys`, whatever its case; or else the name itself."""
    return next((key for key in keys if name_key(key) == name_key(name)), name)


def profile_facts(character: Character) -> list[tuple[str, str]]:
    """Label and text of each filled field, but for the colour and the biography, which are shown apart."""
    fields = profile_fields(character.profile)
    return [
        (label, character.profile[key])
        for key, label in fields.items()
        if key in character.profile and key not in (COLOUR, BIOGRAPHY)
    ]


def biography_of(character: Character) -> str:
    return character.profile.get(BIOGRAPHY, "")


def colour_of(character: Character) -> str:
    """As `#rrggbb`; blank if they have none, or one that is only words to us."""
    text = character.profile.get(COLOUR, "")
    if re.fullmatch("#[0-9a-fA-F]{6}", text):
        return text.lower()
    return COLOURS.get(field_key(text, COLOURS), "")


def with_profile(character: Character, changes: Mapping[str, str]) -> Character:
    """A blank text clears its field."""
    profile = {**character.profile, **{field_key(key, character.profile): text for key, text in changes.items()}}
    return replace(character, profile={key: text for key, text in profile.items() if text.strip()})
