"""A sheet as plain text, Markdown or BBCode, from the same sections as the printed one."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from engine.core.views import Section
from exchange.chat.inert import for_bbcode, for_markdown, one_line
from exchange.handout import Handout, heading_of

Rows = Sequence[Sequence[str]]


def _plain_table(columns: Sequence[str], rows: Rows) -> list[str]:
    """Row by row with the headings repeated, since spaces line nothing up in a chat's font."""

    def cells(row: Sequence[str]) -> str:
        named = zip(columns[1:], row[1:], strict=False)
        return "; ".join(f"{column}: {cell}" if column else cell for column, cell in named if cell)

    return ["- " + " – ".join(filter(None, (row[0], cells(row)))) for row in rows]


def _markdown_table(columns: Sequence[str], rows: Rows) -> list[str]:
    return [f"| {' | '.join(row)} |" for row in (columns, ["---"] * len(columns), *rows)]


def _bbcode_table(columns: Sequence[str], rows: Rows) -> list[str]:
    header = [f"[b]{column}[/b]" for column in columns]
    lines = ("[tr]" + "".join(f"[td]{cell}[/td]" for cell in row) + "[/tr]" for row in (header, *rows))
    return ["[table]", *lines, "[/table]"]


@dataclass(frozen=True)
class Markup:
    label: str
    escape: Callable[[str], str]
    headings: tuple[str, str, str]
    fact: str
    table: Callable[[Sequence[str], Rows], list[str]]
    line_break: str = "\n"

    def text(self, text: str) -> str:
        return self.escape(one_line(text))

    def paragraphs(self, text: str) -> str:
        return self.line_break.join(map(self.text, text.strip().splitlines()))


MARKUPS: Mapping[str, Markup] = {
    "text": Markup("text", str, ("{}", "== {} ==", "{}"), "{}: {}", _plain_table),
    "markdown": Markup("Markdown", for_markdown, ("# {}", "## {}", "### {}"), "- **{}:** {}", _markdown_table, "  \n"),
    "bbcode": Markup(
        "BBCode", for_bbcode, ("[b][u]{}[/u][/b]", "[b][u]{}[/u][/b]", "[b]{}[/b]"), "[b]{}:[/b] {}", _bbcode_table
    ),
}


def sheet_text(handout: Handout, markup: Markup) -> str:
    return "\n\n".join(filter(None, _blocks(handout, markup))) + "\n"


def _blocks(handout: Handout, markup: Markup) -> Iterator[str]:
    yield f"{markup.headings[0].format(markup.text(handout.title))}\n{markup.text(handout.subtitle)}".strip()
    yield _fact_lines(handout.facts, markup)
    for part in handout.parts:
        yield part.title and markup.headings[1].format(markup.text(part.title))
        for section in part.text_sections:
            heading = "" if section.title == part.title else markup.text(heading_of(section))
            body = "\n\n".join(filter(None, _section_blocks(section, markup)))
            yield f"{heading and markup.headings[2].format(heading)}\n{body}".strip()
    for title, text in (("Biography", handout.biography), ("Notes", handout.notes)):
        if text.strip():
            yield f"{markup.headings[1].format(title)}\n{markup.paragraphs(text)}"


def _section_blocks(section: Section, markup: Markup) -> Iterator[str]:
    yield markup.paragraphs(section.text)
    if section.rows:
        columns = section.columns or ("",) * len(section.rows[0])
        header, *rows = ([markup.text(cell) for cell in row] for row in (columns, *section.rows))
        yield "\n".join(markup.table(header, rows))
    stated = dict(section.facts)
    facts = [*section.facts, *((label, str(count)) for label, count in section.boxes if label not in stated)]
    yield _fact_lines([*facts, *section.entry_facts()], markup)


def _fact_lines(facts: Sequence[tuple[str, str]], markup: Markup) -> str:
    return "\n".join(markup.fact.format(markup.text(label), markup.text(value)) for label, value in facts)
