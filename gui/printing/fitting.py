"""Breaking a handout into pages, at the size that leaves none of them nearly empty."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from exchange.handout import Handout
from gui.printing.blocks import NOTE_LINE, handout_strips, part_heading
from gui.printing.marks import Mark, Strip, rule

_SCALES = (1, 0.95, 0.9, 0.85, 1.06, 1.12, 1.2)
_LEAST_FILLED = 0.25
_MOST_PAGES_FITTED = 6
_CARD_SCALES = (1.15, 1.07, 1, 0.93, 0.86, 0.8, 0.75)
_CARD_LINES = (4, 3, 2, 1, 0)
_LAST_CARD_SCALES = (0.7, 0.65, 0.6, 0.55)
_FEWEST_NOTE_LINES = 2


@dataclass
class Page:
    """Its lengths are multiplied by `scale` on paper."""

    width: float
    height: float
    scale: float
    strips: list[tuple[float, Strip]] = field(default_factory=list)
    """Each with its distance from the top margin."""
    used: float = 0
    shortened: bool = False
    """Whether entries were cut to make it fit."""

    def put(self, strips: Sequence[Strip]) -> None:
        for strip in strips:
            self.used += strip.gap if self.strips else 0
            self.strips.append((self.used, strip))
            self.used += strip.height

    def marks(self) -> Iterator[Mark]:
        return (mark for _, strip in self.strips for mark in strip.marks)

    def has_room(self, strips: Sequence[Strip]) -> bool:
        return self.used + _height(strips) <= self.height


def pages_of(handout: Handout, width: float, height: float) -> list[Page]:
    pages = _card(handout, width, height) if handout.is_card else _well_filled(handout, width, height)
    if handout.is_sheet:
        _rule_the_rest(handout, pages[-1])
    return pages


def _card(handout: Handout, width: float, height: float) -> list[Page]:
    """Smaller type first, then shorter entries. Only what no card could hold goes on to a second page."""
    smallest = _CARD_SCALES[-1]
    tries = [*((scale, None) for scale in _CARD_SCALES), *((smallest, lines) for lines in _CARD_LINES)]
    tries += [(scale, 0) for scale in _LAST_CARD_SCALES]
    for scale, most_lines in tries:
        pages = _broken(handout, width, height, scale, most_lines)
        if len(pages) == 1:
            break
    return pages


def _well_filled(handout: Handout, width: float, height: float) -> list[Page]:
    usual = _broken(handout, width, height, 1)
    if len(usual) > _MOST_PAGES_FITTED:
        return usual
    for scale in _SCALES:
        pages = usual if scale == 1 else _broken(handout, width, height, scale)
        if len(pages) == 1 or pages[-1].used >= _LEAST_FILLED * pages[-1].height:
            return pages
    return usual


def _broken(handout: Handout, width: float, height: float, scale: float, most_lines: int | None = None) -> list[Page]:
    def new_page() -> Page:
        return Page(width / scale, height / scale, scale, shortened=most_lines is not None)

    pages = [new_page()]
    for run in _unbroken(handout_strips(handout, width / scale, most_lines), height / scale):
        if pages[-1].strips and not pages[-1].has_room(run):
            pages.append(new_page())
            pages[-1].put(run[0].header)
        pages[-1].put(run)
    return pages


def _rule_the_rest(handout: Handout, page: Page) -> None:
    line = Strip(NOTE_LINE, [rule(NOTE_LINE, page.width)])
    heading = [] if handout.notes.strip() else part_heading("Notes", page.width)
    if page.has_room([*heading, *[line] * _FEWEST_NOTE_LINES]):
        page.put(heading)
        while page.has_room([line]):
            page.put([line])


def _height(strips: Sequence[Strip]) -> float:
    return sum(strip.gap + strip.height for strip in strips)


def _unbroken(strips: list[Strip], room: float) -> Iterator[list[Strip]]:
    """The runs that share a page. One that no page could hold is cut between its lines, rather than lose any."""
    run: list[Strip] = []
    for strip in strips:
        run.append(strip)
        if strip.keep and strip is not strips[-1]:
            continue
        if _height([*run[0].header, *run]) <= room:
            yield run
        else:
            yield run[:4]
            yield from ([each] for each in run[4:])
        run = []
