"""What is printed: characters' sheets, a blank one, the roster and a fight's log."""

from collections.abc import Iterator
from itertools import groupby

from app.book import Book
from app.fights.endings import result_text
from app.fights.session import Session
from app.roster import portrait_of, roster_rows
from app.spoilers import health_word, public_badges, public_lines
from engine.core.cards import Card, cards
from engine.core.errors import DuelbookError
from engine.core.events import Event
from engine.core.names import sort_key
from engine.core.options import Param
from engine.core.system import AnySystem
from engine.core.views import Section
from engine.core.words import counted
from engine.records import Campaign, Character
from engine.registry import catalogue_of
from exchange.handout import Handout, Part

_DOT = "  ·  "
_RUNNING_STATE = frozenset({"spent", "exhausted", "drained", "tap", "trance", "idle"})
"""Fields that play keeps up, which nobody fills in on a new character."""
_MOST_TICKS = 12
_BLANK_BOXES = 30
_LINES_A_ROW = 12


def character_sheet(book: Book, character: Character) -> Handout:
    parts = []
    for system, raw_sheet in book.sheets_shown(character):
        try:
            sections = system.sheet_sections(system.sheet(raw_sheet))
        except DuelbookError as error:
            sections = [Section("", f"This sheet cannot be read: {error}")]
        if sections:
            parts.append(Part(system.label, tuple(sections)))
    about = (
        character.player and f"Played by {character.player}",
        book.get(Campaign, character.campaign).name,
        ", ".join(character.tags),
    )
    subtitle = _DOT.join(filter(None, about))
    return Handout(character.name, subtitle, tuple(parts), character.notes, True, portrait_of(book, character))


def every_sheet(book: Book, campaign_id: str) -> list[Handout]:
    characters = book.all(Character, campaign=campaign_id, archived=False)
    return [character_sheet(book, each) for each in sorted(characters, key=lambda each: sort_key(each.name))]


def systems_with_sheets(campaign: Campaign) -> dict[str, str]:
    """Their labels, by id."""
    catalogue = catalogue_of(campaign.house_rules)
    return {id_: each.label for id_ in campaign.systems if (each := catalogue.get(id_)) and each.has_sheet}


def blank_sheet(book: Book, campaign_id: str, system_ids: list[str]) -> Handout:
    systems = [book.system(campaign_id, system_id) for system_id in system_ids]
    parts = tuple(Part(system.label, tuple(_blank_sections(system))) for system in systems)
    return Handout("", book.get(Campaign, campaign_id).name, parts, is_sheet=True)


def _blank_sections(system: AnySystem) -> Iterator[Section]:
    groups: dict[str, list[Param]] = {}
    for field in system.sheet_fields():
        if field.kind != "json" and field.id not in _RUNNING_STATE:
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


def roster_list(book: Book, campaign_id: str) -> Handout:
    campaign = book.get(Campaign, campaign_id)
    rows = sorted((row for row in roster_rows(book, campaign_id) if not row.archived), key=lambda r: sort_key(r.name))
    columns = {"Name": [row.name for row in rows], "Player": [row.player for row in rows]}
    for system_id in systems_with_sheets(campaign):
        for fact, heading in book.catalogue(campaign_id)[system_id].columns.items():
            columns[heading] = [row.facts[fact].text if fact in row.facts else "" for row in rows]
    columns["Won–lost"] = [f"{row.wins}–{row.losses}" if row.wins or row.losses else "" for row in rows]
    columns["Tags"] = [row.tags for row in rows]
    filled = {heading: cells for heading, cells in columns.items() if any(cells)}
    table = Section("", columns=tuple(filled), rows=tuple(zip(*filled.values(), strict=True)))
    return Handout(campaign.name, f"Roster{_DOT}{counted(len(rows), 'character')}", (Part("", (table,)),))


def fight_log(session: Session, *, for_players: bool = True) -> Handout:
    fight, system, state = session.fight, session.system, session.shown_state
    steps = [(step.round - step.done.rounds_begun, session.events_of(step)) for step in session.steps() if step.number]
    if session.open:
        steps.append((session.tip.round, tuple(session.open.events)))

    def lines(events: tuple[Event, ...]) -> list[str]:
        told = [event for event in events if event.kind != "round"]
        return list(public_lines(told, state) if for_players else map(Event.line, told))

    def standing_row(card: Card) -> tuple[str, ...]:
        left = ", ".join(f"{g.value}{'' if g.maximum is None else f'/{g.maximum}'} {g.label}" for g in card.gauges)
        if for_players and card.npc:
            left = health_word(state[card.name])
        badges = [badge.label for badge in (public_badges(card) if for_players else card.badges)]
        return card.name, card.side, left, ", ".join([*badges, *({card.status} & {"down", "away"}) - {left}])

    sections = [
        Section(
            "" if fight.is_mission else f"Round {number}",
            rows=tuple(row for _, events in in_round for row in _log_rows(lines(events))),
        )
        for number, in_round in groupby(steps, key=lambda step: step[0])
    ]
    fighters = tuple(map(standing_row, cards(system, state)))
    standing = Section(
        "At the end" if fight.result else "As it stands", columns=("Fighter", "Side", "Left", "Effects"), rows=fighters
    )
    outcome = result_text(fight.result) if fight.result else "Unfinished"
    subtitle = f"{system.label}{_DOT}{'Mission' if fight.is_mission else outcome}"
    return Handout(fight.title, subtitle, (Part("", (*sections, standing)),))


def _log_rows(lines: list[str]) -> Iterator[tuple[str, str]]:
    """What was done, beside what came of it; a long step takes several rows, so that pages can break in it."""
    for start in range(1, max(len(lines), 2) if lines else 0, _LINES_A_ROW):
        yield lines[0] if start == 1 else "", "\n".join(lines[start : start + _LINES_A_ROW])
