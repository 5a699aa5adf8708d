"""A campaign's characters."""

from collections.abc import Iterable
from itertools import count

from msgspec.structs import replace

from app.book import Book, new_id
from app.limits import sheet_warnings
from db.roster import RosterRow as RosterRow
from engine.core.data import Raw, raw
from engine.core.entrants import Entrant
from engine.core.errors import DuelbookError, Invalid, unknown
from engine.core.names import LONGEST_NAME, clean_name, name_key
from engine.profile import LONGEST_FIELD_NAME, profile_fields
from engine.records import Campaign, Character


def roster_rows(
    book: Book, campaign_id: str, ids: list[str] | None = None, *, with_records: bool = True
) -> list[RosterRow]:
    return book.store.roster(campaign_id, ids, with_records=with_records)


def find_by_name(book: Book, campaign_id: str, name: str) -> Character | None:
    return next(iter(book.all(Character, campaign=campaign_id, name_key=name_key(name))), None)


def named(book: Book, campaign_id: str, name: str) -> Character:
    if character := find_by_name(book, campaign_id, name):
        return character
    raise unknown("character", name, (row.name for row in roster_rows(book, campaign_id)))


def free_name(book: Book, campaign_id: str, wanted: str) -> str:
    """`wanted`, or the first of `wanted 2`, `wanted 3` that nobody has."""
    names = (wanted if number == 1 else f"{wanted[: LONGEST_NAME - 6]} {number}" for number in count(1))
    return next(name for name in names if not find_by_name(book, campaign_id, name))


def save_character(book: Book, character: Character, label: str) -> Character:
    """Names are unique in a campaign, since spreadsheets, chat and the command line find characters by them."""
    character = replace(character, name=clean_name(character.name, "character"))
    with book.change(label, character.campaign) as command:
        other = find_by_name(book, character.campaign, character.name)
        if other and other.id != character.id:
            raise Invalid(f"There is already {'an archived' if other.archived else 'a'} character named {other.name}.")
        return command.put(character)


def create_character(book: Book, campaign_id: str, name: str, sheets: dict[str, Raw] | None = None) -> Character:
    character = Character(id=new_id(), campaign=campaign_id, name=name, sheets=sheets or {})
    return save_character(book, character, f"Create {name.strip()}")


def with_sheet(character: Character, system_id: str, sheet: object) -> Character:
    """`sheet` is typed or raw."""
    return replace(character, sheets={**character.sheets, system_id: raw(sheet)})


def duplicate_character(book: Book, character: Character) -> Character:
    name = free_name(book, character.campaign, character.name)
    copy = replace(character, id=new_id(), revision=0, name=name, archived=False)
    return save_character(book, copy, f"Duplicate {character.name}")


def set_archived(book: Book, characters: list[Character], archived: bool) -> None:
    who = characters[0].name if len(characters) == 1 else f"{len(characters)} characters"
    with book.change(f"{'Archive' if archived else 'Restore'} {who}", characters[0].campaign) as command:
        for character in characters:
            command.put(replace(character, archived=archived))


def set_portrait(book: Book, character: Character, image: bytes | None, uncropped: bytes = b"") -> Character:
    """The uncropped picture stays on this machine, to crop again."""
    with book.change(f"Change {character.name}'s portrait", character.campaign) as command:
        key = book.store.put_blob(image) if image else ""
        if uncropped:
            book.set_setting(f"uncropped:{key}", book.store.put_blob(uncropped))
        return command.put(replace(character, portrait=key))


def uncropped_of(book: Book, character: Character) -> bytes:
    return book.store.blob(book.setting(f"uncropped:{character.portrait}", character.portrait))


def set_profile_fields(book: Book, campaign_id: str, names: list[tuple[str, str]]) -> None:
    """Each field's name before and after: blank before for a new one, and blank after to remove it."""
    names = [(old, " ".join(new.split())) for old, new in names]
    wanted = tuple(new for _, new in names if new)
    for place, name in enumerate(wanted):
        if len(name) > LONGEST_FIELD_NAME:
            raise Invalid(f"The name of a field has at most {LONGEST_FIELD_NAME} characters.")
        if len(profile_fields(wanted[: place + 1])) == len(profile_fields(wanted[:place])):
            raise Invalid(f"There is already a field named {name}.")
    renamed = {name_key(old): new for old, new in names if old and old != new}
    with book.change("Change the profile's fields", campaign_id) as command:
        command.put(replace(book.get(Campaign, campaign_id), profile_fields=wanted))
        for character in book.all(Character, campaign=campaign_id) if renamed else ():
            profile = {renamed.get(name_key(key), key): text for key, text in character.profile.items()}
            profile.pop("", None)
            if profile != character.profile:
                command.put(replace(character, profile=profile))


def portrait_of(book: Book, character: Character) -> bytes | None:
    return (
        book.store.blob(character.portrait) if character.portrait and book.store.has_blob(character.portrait) else None
    )


def parse_tags(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, (" ".join(tag.split()) for tag in text.split(",")))))


def warnings_of(book: Book, character: Character, system_id: str | None = None) -> list[str]:
    """Of every shown sheet, or of that system's alone."""
    found, campaign = [], book.get(Campaign, character.campaign)
    for system, sheet in book.sheets_shown(character):
        if system_id not in (None, system.id):
            continue
        try:
            found += sheet_warnings(campaign, system, system.sheet(sheet))
        except DuelbookError as error:
            found.append(f"The {system.label} sheet cannot be read: {error}")
    return found


def entrant_for(character: Character, system_ids: Iterable[str], side: str = "") -> Entrant:
    sheets = {system_id: character.sheets[system_id] for system_id in system_ids if system_id in character.sheets}
    return Entrant(character.name, side, sheets, character=character.id)
