"""A character's sheet for paper or chat: whole, as a play card, or blank."""

from collections.abc import Collection, Iterator

from app.book import Book
from app.roster import portrait_of
from engine.core.errors import DuelbookError
from engine.core.names import sort_key
from engine.core.options import Param
from engine.core.system import AnySystem
from engine.core.views import Section
from engine.profile import BIOGRAPHY, COLOUR, biography_of, colour_of, profile_facts, profile_fields
from engine.records import Campaign, Character
from exchange.handout import Handout, Part

LAYOUTS = {"full": "Full sheet", "card": "Play card"}
_MOST_TICKS = 12
_BLANK_BOXES = 25


def character_sheet(
    book: Book, character: Character, system_ids: Collection[str] | None = None, layout: str = "full"
) -> Handout:
    """In the systems named; or else in each that the character uses and the campaign shows."""
    is_card = layout == "card"
    if system_ids is None:
        sheets = list(book.sheets_shown(character))
    else:
        sheets = [(book.system(character.campaign, id_), character.sheets.get(id_, {})) for id_ in system_ids]
    parts = []
    for system, raw_sheet in sheets:
        try:
            sections = system.sheet_sections(system.sheet(raw_sheet))
        except DuelbookError as error:
            sections = [Section("", f"This sheet cannot be read: {error}")]
        if sections:
            parts.append(Part(system.label, tuple(each for each in sections if each.on_card or not is_card)))
    facts = [("Player", character.player), *profile_facts(character), ("Tags", ", ".join(character.tags))]
    return Handout(
        character.name,
        book.get(Campaign, character.campaign).name,
        tuple(parts),
        "" if is_card else character.notes,
        is_sheet=True,
        portrait=portrait_of(book, character),
        facts=tuple((label, text) for label, text in facts if text),
        biography="" if is_card else biography_of(character),
        colour=colour_of(character),
        is_card=is_card,
    )


def every_sheet(book: Book, campaign_id: str) -> list[Handout]:
    characters = book.all(Character, campaign=campaign_id, archived=False)
    return [character_sheet(book, each) for each in sorted(characters, key=lambda each: sort_key(each.name))]


def blank_sheet(book: Book, campaign_id: str, system_ids: list[str]) -> Handout:
    campaign, systems = book.get(Campaign, campaign_id), [book.system(campaign_id, id_) for id_ in system_ids]
    parts = tuple(Part(system.label, tuple(_blank_sections(system))) for system in systems)
    profile = [text for key, text in profile_fields(campaign.profile_fields).items() if key not in (COLOUR, BIOGRAPHY)]
    return Handout("", campaign.name, parts, is_sheet=True, facts=_to_fill_in(["Player", *profile]))


def _blank_sections(system: AnySystem) -> Iterator[Section]:
    groups: dict[str, list[Param]] = {}
    for field in system.sheet_fields():
        if field.kind != "json" and not field.kept_by_play:
            groups.setdefault(field.id.partition(".")[0] if "." in field.id else "", []).append(field)
    tracks = [label for section in system.sheet_sections(system.sheet({})) for label, _ in section.boxes]
    for group, fields in groups.items():
        title, ticks = group.replace("-", " ").title(), [(field.label, 1) for field in fields if field.kind == "flag"]
        labels = [field.label.removesuffix(f" {title}") for field in fields if field.kind not in ("many", "flag")]
        if not group:
            yield Section("", facts=_to_fill_in([*labels, *tracks]), boxes=tuple((t, _BLANK_BOXES) for t in tracks))
            yield Section("", boxes=tuple(ticks))
        elif labels or ticks:
            yield Section(title, facts=_to_fill_in(labels), boxes=tuple(ticks))
        else:
            yield Section(title, rows=(("",),))
    for place, field in enumerate(field for field in groups.get("", ()) if field.kind == "many"):
        if 0 < len(field.picks) <= _MOST_TICKS:
            yield Section(field.label, boxes=tuple((pick.label, 1) for pick in field.picks))
        else:
            yield Section(field.label, rows=(("",),) * (1 if place else 2))


def _to_fill_in(labels: list[str]) -> tuple[tuple[str, str], ...]:
    return tuple((label, "") for label in dict.fromkeys(labels))
