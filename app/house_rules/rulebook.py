"""A system's rules as this guild plays them, to print or to post."""

from functools import reduce
from itertools import groupby
from operator import getitem

from app.book import Book
from app.house_rules.draft import RuleDraft
from app.house_rules.wording import RuleWording
from engine.core.data import MARK_SIGNS, raw
from engine.core.readings import readings_of
from engine.core.system import AnySystem
from engine.core.views import Section
from engine.records import Campaign
from exchange.handout import Handout, Part, heading_of
from exchange.sheet_text import Markup, sheet_text

LEGEND = (
    "† is Duelbook's ruling, where the community's text is silent or unclear. ‡ is Duelbook's default, where it points "
    "to a text that we do not have. What this guild has added is marked “guild rule”."
)
_MANY_ARTICLES = 10
_LONGEST_CELL = 50


def grouped(sections: list[Section]) -> dict[str, list[Section]]:
    groups: dict[str, list[Section]] = {}
    for section in sections:
        groups.setdefault(section.group, []).append(section)
    return groups


def rulebook(book: Book, campaign_id: str, system_id: str) -> list[Handout]:
    """The rules, and then the page of changes. A guild's own system has none: all of it is theirs."""
    system, guild = book.system(campaign_id, system_id), book.get(Campaign, campaign_id).name
    parts = [Part(group, tuple(_condensed(group, sections))) for group, sections in grouped(system.reference()).items()]
    if book.catalogue(campaign_id)[system_id].own:
        return [Handout(system.label, f"Written by {guild}", tuple(parts))]
    parts.insert(0, Part("", (Section("", LEGEND),)))
    changes = (_house_rules(RuleWording(RuleDraft(book, campaign_id, system_id))), *readings_article(system))
    return [
        Handout(system.label, f"As played in {guild}", tuple(parts)),
        Handout("What this guild has changed", f"{system.label}, in {guild}", (Part("", changes),)),
    ]


def _condensed(group: str, sections: list[Section]) -> list[Section]:
    """A long run of like articles, such as abilities, reads better on a page as one table."""
    condensed = []
    for is_brief, run in groupby(sections, key=lambda each: bool(each.facts and not (each.rows or each.entries))):
        articles = list(run)
        condensed += [_as_table(group, articles)] if is_brief and len(articles) >= _MANY_ARTICLES else articles
    return condensed


def _as_table(title: str, articles: list[Section]) -> Section:
    """The short facts that all of them have are columns, and the others follow the text."""

    def is_a_cell(label: str, article: Section) -> bool:
        values = [value for each, value in article.facts if each == label]
        return len(values) == 1 and len(values[0]) <= _LONGEST_CELL

    shared = [label for label, _ in articles[0].facts if all(is_a_cell(label, each) for each in articles)]
    rows = []
    for article in articles:
        others = [f"{label}: {value}" for label, value in article.facts if label not in shared]
        text = "\n".join(filter(None, [article.text, *others]))
        rows.append((heading_of(article), *(dict(article.facts)[label] for label in shared), text))
    return Section(title, columns=("Name", *shared, "Effect"), rows=tuple(rows))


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
    nothing = "None besides the answers below." if questions else "None."
    return Section("House rules", "" if rows else nothing, columns=("Rule", "Change"), rows=rows)
