"""A sheet cut down to one Discord message."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from engine.core.views import Section
from exchange.chat.inert import for_markdown, one_line
from exchange.handout import Handout
from exchange.rosters.printed_parts import BUILD

LONGEST_MESSAGE = 2000
_LONGEST_VALUES = (None, 1200, 600, 300, 150, 60)


def short_sheet(handout: Handout) -> str:
    """If it is too long, the ready totals go first, then the build, the ends of the longest lists, and the last lines.

    A build is never cut, since the import takes one to be whole.
    """
    parts = [replace(part, sections=tuple(s for s in part.sections if s.title != BUILD)) for part in handout.parts]
    unbuilt = replace(handout, parts=tuple(parts))
    versions = (handout, True, None), (handout, False, None), *((unbuilt, False, each) for each in _LONGEST_VALUES)
    for version, with_totals, longest in versions:
        lines = list(_lines(version, with_totals, longest))
        if _length(lines) <= LONGEST_MESSAGE:
            return "\n".join(lines)
    while _length([*lines, "…"]) > LONGEST_MESSAGE:
        lines.pop()
    return "\n".join([*lines, "…"])


def _length(lines: list[str]) -> int:
    """Discord counts UTF-16 units."""
    return len("\n".join(lines).encode("utf-16-le")) // 2


def _lines(handout: Handout, with_totals: bool, longest: int | None) -> Iterator[str]:
    yield f"## {_inert(handout.title)}"
    yield from (_fact(label, value, longest) for label, value in handout.facts)
    for part in handout.parts:
        yield f"### {_inert(part.title)}"
        build = next((section for section in part.sections if section.title == BUILD), None)
        chosen = dict(build.facts if build else ())
        for section in (each for each in part.text_sections if each is not build):
            yield from (_fact(*fact, longest) for fact in _facts(section) if not _is_among(chosen, *fact))
            for entry in section.entries if with_totals else ():
                for situation, *rolls in entry.totals[:1]:
                    named = (f"{heading.lower()} {roll}" for heading, roll in zip(section.columns, rolls, strict=False))
                    yield f"> {_inert(entry.name)}, {_inert(situation.lower())} – {_inert('; '.join(named))}"
        if chosen:
            yield f"__{BUILD}__"
            yield from (_fact(label, value, None) for label, value in chosen.items())


def _facts(section: Section) -> Iterator[tuple[str, str]]:
    stated = dict(section.facts)
    yield from section.facts
    yield from ((label, str(count)) for label, count in section.boxes if label not in stated)
    # The rows of a table of figures say nothing by their names alone.
    rows = (row for row in section.rows if len(row) < 3 or not all(map(str.isdecimal, row[1:])))
    if names := [*(entry.name for entry in section.entries), *(row[0] for row in rows)]:
        yield section.title, ", ".join(names)


def _is_among(chosen: Mapping[str, str], label: str, value: str) -> bool:
    """The build may put the system's name before the label."""
    longer = (text for each, text in chosen.items() if each.lower().endswith(f" {label.lower()}"))
    return label in chosen or value in longer


def _fact(label: str, value: str, longest: int | None) -> str:
    if longest and len(value) > longest:
        value = (value[:longest].rpartition(", ")[0] or value[:longest]) + " …"
    return f"**{_inert(label)}:** {_inert(value)}"


def _inert(text: str) -> str:
    return for_markdown(one_line(text))
