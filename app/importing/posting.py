"""A sheet to post as text, with all that is needed to import it again."""

from collections.abc import Collection

from msgspec.structs import replace

from app.book import Book
from app.character_sheets import character_sheet
from app.importing.vocabulary import roster_fields
from engine.core.views import Section
from engine.profile import COLOUR, STANDARD_FIELDS, profile_facts
from engine.records import Character
from exchange.handout import Handout
from exchange.rosters.fields import NAME
from exchange.rosters.printed_parts import BUILD
from exchange.rosters.writing import Writer


def postable_sheet(
    book: Book, character: Character, system_ids: Collection[str] | None = None, layout: str = "full"
) -> Handout:
    handout = character_sheet(book, character, system_ids, layout)
    known_fields = roster_fields(book, character.campaign)
    ids, writer = {system.label: id_ for id_, system in known_fields.systems.items()}, Writer(known_fields)
    parts = [
        replace(part, sections=(*part.sections, Section(BUILD, facts=writer.build_facts(character, ids[part.title]))))
        for part in handout.parts
    ]
    profile = dict(profile_facts(character))
    facts = [(NAME.title, character.name)]
    for label, text in handout.facts:
        # A campaign's own Rank must not be read as a system's.
        is_taken = label in profile and not all(each.field.profile_key for each in known_fields.candidates(label))
        facts.append((f"{label} (profile)" if is_taken else label, text))
    if COLOUR in character.profile:
        facts.append((STANDARD_FIELDS[COLOUR], character.profile[COLOUR]))
    return replace(handout, parts=tuple(parts), facts=tuple(facts))
