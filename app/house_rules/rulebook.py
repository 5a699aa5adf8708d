"""A system's rules as this guild plays them, to print or to post."""

from functools import reduce
from operator import getitem

from app.book import Book
from app.house_rules.draft import RuleDraft
from app.house_rules.wording import RuleWording
from engine.core.data import MARK_SIGNS, raw
from engine.core.readings import readings_of
from engine.core.system import AnySystem
from engine.core.views import Section
from engine.records import Campaign
from exchange.handout import Handout, Part
from exchange.sheet_text import Markup, sheet_text

LEGEND = (
    "† is Duelbook's ruling, where the community's text is silent or unclear. ‡ is Duelbook's default, where it points "
    "to a text that we do not have. What this guild has added is marked “guild rule”."
)


def grouped(sections: list[Section]) -> dict[str, list[Section]]:
    groups: dict[str, list[Section]] = {}
    for section in sections:
        groups.setdefault(section.group, []).append(section)
    return groups


def rulebook(book: Book, campaign_id: str, system_id: str) -> list[Handout]:
    """The rules, and then the page of changes. A guild's own system has none: all of it is theirs."""
    system, guild = book.system(campaign_id, system_id), book.get(Campaign, campaign_id).name
    parts = [Part(group, tuple(sections)) for group, sections in grouped(system.reference()).items()]
    if book.catalogue(campaign_id)[system_id].own:
        return [Handout(system.label, f"Written by {guild}", tuple(parts))]
    parts.append(Part("", (Section("The marks", LEGEND),)))
    changes = (_house_rules(RuleWording(RuleDraft(book, campaign_id, system_id))), *readings_article(system))
    return [
        Handout(system.label, f"As played in {guild}", tuple(parts)),
        Handout("What this guild has changed", f"{system.label}, in {guild}", (Part("", changes),)),
    ]


def rulebook_text(handouts: list[Handout], markup: Markup) -> str:
    return "\n".join(sheet_text(handout, markup) for handout in handouts)


def readings_article(system: AnySystem) -> list[Section]:
    """The answers in force, if the system has any questions."""
    readings = readings_of(system.rules_type)
    tables = raw(system.rules) if readings else {}
    rows = tuple(
        (each.question, each.other + MARK_SIGNS["own"] if reduce(getitem, each.place, tables) else each.usual)
        for each in readings
    )
    return [Section("How our table plays it", columns=("Question", "Our answer"), rows=rows)] if rows else []


def _house_rules(wording: RuleWording) -> Section:
    questions = {reading.question for reading in wording.readings.values()}
    rows = tuple(change for change in wording.changes(wording.draft.standard) if change[0] not in questions)
    return Section("House rules", "" if rows else "None.", columns=("Rule", "Change"), rows=rows)
