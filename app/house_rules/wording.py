"""A draft's places, values and faults in the words of the people who play, never the tables' keys."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

from msgspec.structs import replace

from app.house_rules.phrasebook import RowKind, phrasebook_of
from app.house_rules.shapes import Place, as_text, words
from app.house_rules.tables import RuleTables
from engine.core.errors import DuelbookError
from engine.core.options import Param, Pick
from engine.core.readings import Reading, readings_of
from engine.core.views import Section

T = TypeVar("T")
_PATH_FIRST = re.compile(r"([\w-]+(?:\.[\w-]+)*): (.*)", re.DOTALL)


class RuleWording:
    def __init__(self, draft: RuleTables) -> None:
        self.draft, self._book = draft, phrasebook_of(draft.system_id)
        self.readings: Mapping[Place, Reading] = {each.place: each for each in readings_of(draft.rules_type)}

    def _entry(self, entries: Mapping[str, T], place: Place) -> T | None:
        holder = self.draft.shape(place[:-1])
        if not holder.fields:
            return None
        return entries.get(f"{holder.name}.{place[-1]}", entries.get(str(place[-1])))

    def label(self, place: Place) -> str:
        if not place:
            return "General"
        if place in self.readings:
            return self.readings[place].question
        value, key = self.draft.value(place) or self.draft.before(place), place[-1]
        if isinstance(value, dict) and value.get("label"):
            return str(value["label"][0].upper() + value["label"][1:])
        if isinstance(key, int):
            return f"{self.label(place[:-1])} {key + 1}"
        return self._entry(self._book.labels, place) or words(key)

    def title(self, place: Place) -> str:
        if place in self.readings:
            return self.label(place)
        return " › ".join(self.label(place[: depth + 1]) for depth in range(len(place))) or self.label(())

    def param(self, place: Place) -> Param:
        """How a form asks for the value there."""
        shape = self.draft.shape(place)
        param = replace(shape.param(str(place[-1])), label=self.label(place))
        table, also = self._entry(self._book.refers, place), self._entry(self._book.also, place) or ()
        if table or also:
            picks = [Pick(str(key), self.label((table, key))) for key in self.draft.keys((table,))] if table else []
            picks += [Pick(word, words(word)) for word in also]
            if shape.default == "":
                picks.insert(0, Pick("", "None"))
            return replace(param, kind="many" if shape.item else "choice", picks=tuple(picks), default="")
        answers = self._entry(self._book.answers, place) or {}
        return replace(
            param, picks=tuple(replace(pick, label=answers.get(pick.id, pick.label)) for pick in param.picks)
        )

    def places_in(self, place: Place) -> tuple[str, ...]:
        """The labels of the numbers in a list of fixed length."""
        length = self.draft.shape(place).length
        return (self._entry(self._book.places, place) or tuple(map(str, range(1, length + 1)))) if length else ()

    def value_text(self, place: Place, value: Any) -> str:
        if reading := self.readings.get(place):
            return reading.other if value else reading.usual
        names = {pick.id: pick.label for pick in self.param(place).picks}
        listed = value if isinstance(value, list) else [value]
        return ", ".join(names.get(each) or as_text(each) for each in listed) or "nothing"

    # Which fields a form shows.

    def kinds(self, table: Place) -> tuple[RowKind, ...]:
        """What a new row of that table may start as."""
        item = self.draft.shape(table).item
        return self._book.kinds.get(item.name, ()) if item else ()

    def kind_of(self, place: Place) -> RowKind | None:
        row = {str(key): self.draft.value((*place, key)) for key in self.draft.keys(place)}
        kinds = self._book.kinds.get(self.draft.shape(place).name, ()) if row else ()
        return next((kind for kind in kinds if kind.fits(row)), None)

    def fields(self, place: Place, *, every: bool = False) -> list[Place]:
        """Those of its kind and any others in use, and then the same for the rows that are edited with it."""
        draft, kind = self.draft, None if every else self.kind_of(place)
        parts = [(*place, key) for key in draft.keys(place) if key != "mark"]
        values = [part for part in parts if not draft.shape(part).is_branch and part not in self.readings]
        if kind:
            in_use = (part for part in values if self._is_in_use(part))
            first = [(*place, key) for key in ("label", *kind.fields) if (*place, key) in values]
            values = list(dict.fromkeys([*first, *in_use]))
        for table in (part for part in parts if part[-1] in self._book.inline):
            for key in draft.keys(table):
                values += self.fields((*table, key), every=every)
        return values

    def _is_in_use(self, place: Place) -> bool:
        default = self.draft.shape(place).default
        return bool(self.draft.value(place) != default or self.draft.standard(place) not in (None, default))

    def holds_readings(self, place: Place) -> bool:
        """Such a table has a page of its own."""
        return any(each[:-1] == place for each in self.readings)

    # What a draft says and does.

    def preview(self, place: Place, reference: list[Section]) -> Section | None:
        """What the reference says of the named row that `place` lies in."""
        for depth in range(1, len(place) + 1):
            row = self.draft.value(place[:depth])
            if isinstance(row, dict) and row.get("label") and (section := _about(row["label"], reference)):
                return section
        return None

    def changes(self, before: Callable[[Place], Any], place: Place = ()) -> Iterator[tuple[str, str]]:
        """Where the draft differs from `before`, and how."""
        old, new = before(place), self.draft.value(place)
        if old == new or place[-1:] == ("mark",):
            return
        if not self.draft.shape(place).is_branch:
            yield self.title(place), f"{self.value_text(place, old)} → {self.value_text(place, new)}"
        elif old is None or new is None:
            yield self.title(place), "added" if old is None else "removed"
        else:
            for key in {**old, **new} if isinstance(new, dict) else range(max(len(old), len(new))):
                yield from self.changes(before, (*place, key))

    def fault(self, error: DuelbookError) -> str:
        """A refusal of the tables, with labels for their keys."""
        text = str(error).removeprefix(f"{self.draft.system_id}: ")
        if (match := _PATH_FIRST.fullmatch(text)) and (place := self._known(match[1].split("."))):
            return f"{self.title(place)}: {self._unkeyed(match[2])}"
        return self._unkeyed(text)

    def _known(self, keys: list[str]) -> Place:
        place: Place = ()
        for key in keys:
            if self.draft.shape(place).is_branch and key in self.draft.keys(place):
                place = (*place, key)
        return place

    def _unkeyed(self, text: str) -> str:
        text = re.sub(r"unknown ([a-z ]+) '([^']*)'.*", lambda m: f"there is no {m[1]} “{words(m[2])}”", text)
        text = text.replace("this id", "this name").replace("that id", "that name")
        keys = [key for key in self.draft.shape(()).fields if "-" in key]
        return re.sub(r"[a-z]+(-[a-z]+)+", lambda m: f"“{self.label((m[0],))}”" if m[0] in keys else m[0], text)


def _about(name: str, reference: list[Section]) -> Section | None:
    for section in reference:
        if section.title == name:
            return section
    for finds in (lambda row: row[0].startswith(name), lambda row: any(name in cell for cell in row)):
        for section in reference:
            if rows := tuple(filter(finds, section.rows)):
                return Section(section.title, columns=section.columns, rows=rows)
    return None
