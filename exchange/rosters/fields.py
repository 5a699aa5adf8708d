"""Everything that a column can stand for, and the headings by which it is known."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property

from engine.core.options import Param, Pick
from engine.core.system import AnySystem
from exchange.rosters.words import NAME_HEADINGS, word_key


@dataclass(frozen=True, eq=False)
class Field:
    """One of a sheet or, with no system, of the character itself."""

    param: Param
    system: str = ""
    system_label: str = ""

    @cached_property
    def path(self) -> tuple[str, ...]:
        return tuple(self.param.id.split(".", 1))

    @cached_property
    def title(self) -> str:
        return f"{self.system_label}: {self.param.label}" if self.system else self.param.label

    @cached_property
    def vocabulary(self) -> str:
        """Fields such as `forms.makashi` and `forms.soresu` share a guild's own words."""
        return f"{self.system}/{self.path[0]}"

    @cached_property
    def labels(self) -> dict[str, str]:
        return {pick.id: pick.label for pick in self.param.picks}

    @cached_property
    def ids_by_word(self) -> dict[str, str]:
        picks = self.param.picks
        words = [(alias, pick.id) for pick in picks for alias in pick.aliases]
        words += [*((pick.id, pick.id) for pick in picks), *((pick.label, pick.id) for pick in picks)]
        return {word_key(word): pick_id for word, pick_id in words}


@dataclass(frozen=True, eq=False)
class Column:
    """A field or, with a `tick`, a tick box for one entry of its list."""

    field: Field
    tick: Pick | None = None

    @cached_property
    def key(self) -> str:
        return f"{self.field.system}/{self.field.param.id}" + (f"/{self.tick.id}" if self.tick else "")

    @property
    def title(self) -> str:
        return f"{self.field.title}: {self.tick.label}" if self.tick else self.field.title


NAME = Field(Param("name", "Name", "text", aliases=NAME_HEADINGS))
PLAYER = Field(Param("player", "Player", "text", aliases=("Player name", "Played by", "Owner", "Account", "OOC name")))
TAGS = Field(Param("tags", "Tags", "many", aliases=("Tag",)))
NOTES = Field(Param("notes", "Notes", "text", aliases=("Note", "Comments", "Comment", "Remarks")))
ARCHIVED = Field(Param("archived", "Archived", "flag", default=False))
OTHER = Field(Param("sheets", "Other sheet data", "json"))
"""Whatever no other column can hold, by system id."""
OWN_FIELDS = (NAME, PLAYER, TAGS, NOTES, ARCHIVED, OTHER)

_LONGEST_HEADING = 200
_PARTS = re.compile(r"[():/]| [-–—] ")
_TRAILER = re.compile(r"\s*(\blevel|\blvl|#?[0-9]{1,2})$", re.IGNORECASE)


class RosterFields:
    """The fields of these systems. Where several share a heading, the first one has it."""

    def __init__(self, systems: Iterable[AnySystem]) -> None:
        self.systems = {system.id: system for system in systems}
        self.fields = {
            system.id: [Field(param, system.id, system.label) for param in system.sheet_fields()]
            for system in self.systems.values()
        }
        whole = [Column(field) for fields in (OWN_FIELDS, *self.fields.values()) for field in fields]
        lists = [column.field for column in whole if column.field.param.kind == "many"]
        ticks = [Column(field, pick) for field in lists for pick in field.param.picks]
        self.columns = {column.key: column for column in (*whole, *ticks)}
        self._named = _index((word, c) for c in whole for word in (c.field.param.label, *c.field.param.aliases))
        self._others = _index(pair for column in self.columns.values() for pair in _other_headings(column))

    def candidates(self, heading: str) -> list[Column]:
        """What the heading may mean, the likeliest first."""
        if len(heading) > _LONGEST_HEADING:
            return []
        if found := self._look_up(heading):
            return found
        # `Form II (Makashi)`: both parts must name the same thing.
        first, *rest = [self._look_up(part) for part in _PARTS.split(heading) if word_key(part)] or [[]]
        if rest and (found := [column for column in first if all(column in other for other in rest)]):
            return found
        # `Makashi level`, or `Ability 2` as one of several columns for a list.
        if trailer := _TRAILER.search(heading):
            kind, stem = "many" if trailer[0][-1].isdigit() else "choice", heading[: trailer.start()]
            stems = (stem, f"{stem}s", f"{stem[:-1]}ies")
            return [c for word in stems for c in self._look_up(word) if c.field.param.kind == kind and not c.tick]
        return []

    def heading(self, field: Field) -> str:
        """The shortest that can mean nothing else."""
        if not field.system or [column.field for column in self._named[word_key(field.param.label)]] == [field]:
            return field.param.label
        titled = self._look_up(field.title)[0]
        return field.title if titled.field is field and not titled.tick else f"{field.system}.{field.param.id}"

    def nearest(self, heading: str) -> str:
        close = get_close_matches(word_key(heading[:_LONGEST_HEADING]), self._named, n=1, cutoff=0.75)
        return self.heading(self._named[close[0]][0].field) if close else ""

    def _look_up(self, heading: str) -> list[Column]:
        key = word_key(heading)
        return [*self._named.get(key, ()), *self._others.get(key, ())]


def _other_headings(column: Column) -> Iterator[tuple[str, Column]]:
    field, param = column.field, column.field.param
    if column.tick:
        words = (column.tick.label, column.tick.id, *column.tick.aliases)
        yield from ((f"{prefix} {word}", column) for word in words for prefix in ("", param.label, field.title))
    elif field.system:
        yield param.id, column
        for word in (param.label, param.id, *param.aliases):
            yield from ((f"{prefix} {word}", column) for prefix in (field.system_label, field.system))


def _index(pairs: Iterable[tuple[str, Column]]) -> dict[str, list[Column]]:
    index: dict[str, list[Column]] = {}
    for heading, column in pairs:
        if column not in (known := index.setdefault(word_key(heading), [])):
            known.append(column)
    return index
