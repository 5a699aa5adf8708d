"""What is printed: the roster and a fight's log."""

from collections.abc import Iterator
from itertools import groupby

from app.book import Book
from app.fights.endings import result_text
from app.fights.session import Session
from app.roster import roster_rows
from app.spoilers import health_word, public_badges, public_lines
from engine.core.cards import Card, cards
from engine.core.events import Event
from engine.core.names import sort_key
from engine.core.views import Section
from engine.core.words import counted
from engine.records import Campaign
from engine.registry import catalogue_of
from exchange.handout import Handout, Part

_DOT = "  ·  "
_LINES_A_ROW = 12


def systems_with_sheets(campaign: Campaign) -> dict[str, str]:
    """Their labels, by id."""
    catalogue = catalogue_of(campaign.house_rules)
    return {id_: each.label for id_ in campaign.systems if (each := catalogue.get(id_)) and each.has_sheet}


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
