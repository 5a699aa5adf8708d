"""Anything that is printed or copied as a sheet, before it has a form."""

from engine.core.data import MARK_SIGNS, Data
from engine.core.views import Section


class Part(Data, frozen=True):
    """One system's share of a sheet. A handout of one part may leave the title out."""

    title: str
    sections: tuple[Section, ...]

    @property
    def text_sections(self) -> list[Section]:
        return [section for section in self.sections if not section.on_paper_only]


class Handout(Data, frozen=True):
    """Each starts on a new page."""

    title: str
    """Empty on a blank sheet, which has a line to write it on."""
    subtitle: str = ""
    parts: tuple[Part, ...] = ()
    notes: str = ""
    is_sheet: bool = False
    """A character's sheet has a frame for the portrait, and ruled lines where its last page has room."""
    portrait: bytes | None = None
    facts: tuple[tuple[str, str], ...] = ()
    """A sheet's profile."""
    biography: str = ""
    colour: str = ""
    is_card: bool = False
    """A play card is made to fit one page."""


def heading_of(section: Section) -> str:
    return section.title + MARK_SIGNS[section.mark]
