"""Everything that a column can stand for, and the headings by which it is known."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property

from engine.core.options import Param, Pick
from engine.core.system import AnySystem
from engine.profile import LONGEST_FIELD_NAME, STANDARD_FIELDS, field_key
from exchange.rosters.words import NAME_HEADINGS, word_key


@dataclass(frozen=True, eq=False)
class Field:
    """One of a sheet or, with no system, of the character itself."""

    param: Param
    system: str = ""
    system_label: str = ""

    @cached_property
    def profile_key(self) -> str:
        """Blank unless it is a field of the profile."""
        return self.path[1] if not self.system and self.path[0] == "profile" else ""

    @cached_property
    def path(self) -> tuple[str, ...]:
        return tuple(self.param.id.split(".", 1))

    @cached_property
    def title(self) -> str:
        return f"{self.system_label}: {self.param.label}" if self.system_label else self.param.label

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
    """A field; or a tick box for one entry of its list; or several fields in one cell."""

    field: Field
    tick: Pick | None = None
    members: tuple[Field, ...] = ()
    """The fields that a cell such as `Makashi (Master), Soresu (Beginner)` may name."""
    marked: Field | None = None
    """Another list of the same words, which takes those marked with its name: `Force Speed (mastered)`."""

    @cached_property
    def members_by_word(self) -> dict[str, Field]:
        return {
            word_key(word): member
            for member in self.members
            for word in (*member.param.aliases, member.path[-1], member.param.label)
        }

    @cached_property
    def key(self) -> str:
        return f"{self.field.system}/{self.field.param.id}" + (f"/{self.tick.id}" if self.tick else "")

    @property
    def title(self) -> str:
        return f"{self.field.title}: {self.tick.label}" if self.tick else self.field.title


_PLAYER_HEADINGS = ("Player name", "Played by", "Owner", "Account", "OOC name", "Discord", "Discord name", "Handle")
_PROFILE_HEADINGS = {
    "species": ("Race", "Species/Race", "Race/Species"),
    "homeworld": ("Home planet", "Birthplace", "Place of birth", "Planet of origin"),
    "master": ("Mentor", "Trained by"),
    "colour": ("Color",),
    "biography": ("Bio", "Backstory", "Background", "History"),
}
_PROFILE, _AFTER_PROFILE = "Profile", " (profile)"

NAME = Field(Param("name", "Name", "text", aliases=NAME_HEADINGS))
PLAYER = Field(Param("player", "Player", "text", aliases=_PLAYER_HEADINGS))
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

    def __init__(self, systems: Iterable[AnySystem], shown: Collection[str] = (), added: Iterable[str] = ()) -> None:
        """`shown` are the systems that the campaign shows, and `added` its own fields of the profile."""
        self.systems = {system.id: system for system in systems}
        self.shown = shown
        self.fields = {
            system.id: [Field(param, system.id, system.label) for param in system.sheet_fields()]
            for system in self.systems.values()
        }
        self._profile: dict[str, Column] = {}
        likeliest_first = [self.fields[id_] for id_ in sorted(self.fields, key=lambda id_: id_ not in shown)]
        whole = [_column(field, fields) for fields in (OWN_FIELDS, *likeliest_first) for field in fields]
        whole += dict.fromkeys(map(self.profile_column, (*STANDARD_FIELDS, *added)))
        lists = [column.field for column in whole if column.field.param.kind == "many"]
        ticks = [Column(field, pick) for field in lists for pick in field.param.picks]
        self._groups = [group for fields in likeliest_first for group in _groups(fields)]
        self.columns = {column.key: column for column in (*whole, *self._groups, *ticks)}
        self._named = _index((word, c) for c in whole for word in (c.field.param.label, *c.field.param.aliases))
        others = [pair for column in (*whole, *ticks) for pair in _other_headings(column)]
        # One system's `Powers` may be another's `Force powers`; what is under the heading decides.
        shortened = ((alias.split()[-1], c) for c in whole if c.field in lists for alias in c.field.param.aliases)
        self._others = _index([*others, *(pair for pair in shortened if word_key(pair[0]) in self._named)])

    def profile_column(self, name: str) -> Column:
        """Also for a field that the campaign does not have yet."""
        key = field_key(" ".join(name.split())[:LONGEST_FIELD_NAME], self._profile)
        if key not in self._profile:
            label, aliases = STANDARD_FIELDS.get(key, key), _PROFILE_HEADINGS.get(key, ())
            self._profile[key] = Column(Field(Param(f"profile.{key}", label, "text", aliases=aliases), "", _PROFILE))
        return self._profile[key]

    @property
    def profile_fields(self) -> list[Field]:
        return [column.field for column in self._profile.values()]

    def column(self, key: str) -> Column | None:
        name = key.removeprefix("/profile.")
        return self.columns.get(key) if name == key else self.profile_column(name)

    def candidates(self, heading: str) -> list[Column]:
        """What the heading may mean, the likeliest first."""
        if len(heading) > _LONGEST_HEADING:
            return []
        prefix, _, name = heading.partition(":")
        if word_key(prefix) == word_key(_PROFILE) and name.strip():
            return [self.profile_column(name)]
        if heading.lower().endswith(_AFTER_PROFILE):
            return [self.profile_column(heading[: -len(_AFTER_PROFILE)])]
        groups = [group for group in self._groups if _names_group(heading, group)]
        return [*self._single_columns(heading), *groups]

    def _single_columns(self, heading: str) -> list[Column]:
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
        namesakes = [column.field for column in self._named.get(word_key(field.param.label), ())]
        if field.profile_key:
            # A campaign's own field says what it is, since the campaign that imports it may not have it.
            return field.param.label if field.profile_key in STANDARD_FIELDS and namesakes == [field] else field.title
        if not field.system or namesakes in ([field], []):
            return field.param.label
        titled = self._look_up(field.title)[0]
        return field.title if titled.field is field and not titled.tick else f"{field.system}.{field.param.id}"

    def nearest(self, heading: str) -> str:
        close = get_close_matches(word_key(heading[:_LONGEST_HEADING]), self._named, n=1, cutoff=0.75)
        return self.heading(self._named[close[0]][0].field) if close else ""

    def _look_up(self, heading: str) -> list[Column]:
        key = word_key(heading)
        return list(dict.fromkeys([*self._named.get(key, ()), *self._others.get(key, ())]))


def _column(field: Field, siblings: Iterable[Field]) -> Column:
    if field.param.kind != "many" or not field.param.picks:
        return Column(field)
    twins = [each for each in siblings if each.param.kind == "many" and each.param.picks == field.param.picks]
    # Only the first has marks, and only for a list that is named after it: Abilities, and Mastered abilities.
    named_after = (each for each in twins[1:] if each.param.label.lower().endswith(f" {field.param.label.lower()}"))
    return Column(field, marked=next(named_after, None))


def _groups(fields: Iterable[Field]) -> Iterator[Column]:
    groups: dict[str, list[Field]] = {}
    for field in fields:
        if field.param.group and field.param.kind in ("choice", "number", "dice"):
            groups.setdefault(field.param.group, []).append(field)
    for name, members in groups.items():
        names = tuple(Pick(member.param.id, member.param.label, aliases=member.param.aliases) for member in members)
        whole = Field(Param(f"group:{name}", name, "many", names), members[0].system, members[0].system_label)
        yield Column(whole, members=tuple(members))


def _names_group(heading: str, group: Column) -> bool:
    """`Forms`, `Lightsaber forms`, `Main form`"""
    words, name = re.findall(r"[^\W_]+", heading.casefold()), word_key(group.field.param.label).removesuffix("s")
    return len(words) <= 4 and any(word.removesuffix("s") == name for word in (*words, word_key(heading)))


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
