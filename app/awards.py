"""Awarding points by name to one character or many."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from app.book import Book
from app.command import running_totals
from app.history import add_entry, apply_change
from app.registry import GRANTS, load
from engine.core.data import raw
from engine.core.errors import Invalid
from engine.core.modifiers import signed
from engine.core.names import clean_name, name_key
from engine.core.totals import RunningTotal
from engine.core.views import SheetChange
from engine.records import Campaign, Character, HistoryEntry

OTHER = "points:"
"""Starts the key, among an entry's amounts, of points that no sheet has. They live in the history alone."""


class PointKind(NamedTuple):
    system: str
    total: RunningTotal


def point_kinds(book: Book, campaign_id: str) -> dict[str, PointKind]:
    """Those of the systems shown, by name. A name that an earlier system has gets its own system's before it."""
    kinds: dict[str, PointKind] = {}
    catalogue = book.catalogue(campaign_id)
    for system_id in book.get(Campaign, campaign_id).systems:
        if system_id not in catalogue or not catalogue[system_id].has_sheet:
            continue
        for total in running_totals(book.system_if_any(campaign_id, system_id)):
            if total.awarded:
                taken = name_key(total.label) in map(name_key, kinds)
                name = f"{catalogue.label(system_id)}: {total.label}" if taken else total.label
                kinds[name] = PointKind(system_id, total)
    return kinds


def points_of(book: Book, entry: HistoryEntry) -> dict[str, int]:
    """The points that an entry gives, by name."""
    totals = running_totals(book.system_if_any(entry.campaign, entry.system))
    names = {total.id: total.label for total in totals if total.awarded}
    names |= {key: key.removeprefix(OTHER) for key in entry.amounts if key.startswith(OTHER)}
    return {names[key]: amount for key, amount in entry.amounts.items() if key in names}


def points_text(points: Mapping[str, int]) -> str:
    """`+2 DSP, −1 Favour`"""
    return ", ".join(f"{signed(amount)} {name}" for name, amount in points.items())


def other_points(entries: Iterable[HistoryEntry]) -> dict[str, int]:
    """Totals by name; names that differ only in case are one, spelt as at first."""
    names: dict[str, str] = {}
    totals: Counter[str] = Counter()
    for entry in entries:
        for key, amount in entry.amounts.items():
            if key.startswith(OTHER):
                totals[names.setdefault(name_key(key), key.removeprefix(OTHER))] += amount
    return dict(totals)


class Grant:
    """One system's part of an award, for one character. A system with rules about its points has a subclass."""

    def __init__(self, book: Book, character: Character, system_id: str, amounts: Mapping[RunningTotal, int]) -> None:
        self.book, self.character, self.system_id, self.amounts = book, character, system_id, amounts

    @property
    def text(self) -> str:
        """What it does to the sheet."""
        return self._change().text

    @property
    def news(self) -> str:
        """A word or two for what they become by it, if anything."""
        return ""

    @property
    def waiting(self) -> bool:
        """Whether it needs an answer before it can be saved."""
        return False

    def save(self, character: Character, **more: Any) -> Character:
        """`character` is as the award's earlier parts have left them; `more` are fields of the entry."""
        with self.book.change("Award points", character.campaign) as command:
            return apply_change(self.book, command, character, self._change(), **more)

    def _change(self) -> SheetChange:
        system = self.book.system(self.character.campaign, self.system_id)
        try:
            sheet = raw(system.sheet(self.character.sheets.get(self.system_id, {})))
        except Invalid as error:
            raise Invalid(f"{self.character.name}'s {system.label} sheet cannot be read: {error}") from None
        lines = []
        for total, amount in self.amounts.items():
            if (was := total.on(sheet)) is None:
                raise Invalid(f"{self.character.name}'s {total.label} must be from {total.least} to {total.most}.")
            now = total.bounded(was + amount)
            sheet = total.put(sheet, now)
            lines.append(f"{total.label} {was} → {now}")
        return SheetChange(self.system_id, sheet, "award", ". ".join(lines))


class Award:
    """The same points, by name, for several characters. Some of `grants` may wait for an answer."""

    def __init__(self, book: Book, characters: Sequence[Character], points: Mapping[str, int]) -> None:
        if not characters:
            raise Invalid("Tick at least one character.")
        self._book, self.characters = book, characters
        kinds = point_kinds(book, characters[0].campaign)
        summed: Counter[str] = Counter()
        for name, amount in points.items():
            if amount:
                summed[_known_as(name, kinds)] += amount
        self.points = {name: amount for name, amount in summed.items() if amount}
        if not self.points:
            raise Invalid("Enter some points to award.")
        self.others = {name: amount for name, amount in self.points.items() if name not in kinds}
        by_system: dict[str, dict[RunningTotal, int]] = {}
        for name, amount in self.points.items():
            if kind := kinds.get(name):
                by_system.setdefault(kind.system, {})[kind.total] = amount
        self.grants: dict[str, list[Grant]] = {character.id: [] for character in characters}
        for system_id, amounts in by_system.items():
            grant_type = load(GRANTS[system_id]) if system_id in GRANTS else Grant
            for character in characters:
                self.grants[character.id].append(grant_type(book, character, system_id, amounts))

    @property
    def summary(self) -> str:
        who = self.characters[0].name if len(self.characters) == 1 else f"{len(self.characters)} characters"
        return f"{points_text(self.points)} to {who}"

    @property
    def waiting(self) -> list[Grant]:
        return [grant for grants in self.grants.values() for grant in grants if grant.waiting]

    def save(self, reason: str, mission: str = "") -> None:
        more = {"reason": reason.strip(), "mission": mission}
        amounts = {OTHER + name: amount for name, amount in self.others.items()}
        with self._book.change(f"Award {self.summary}", self.characters[0].campaign) as command:
            for character in self.characters:
                for grant in self.grants[character.id]:
                    character = grant.save(character, **more)
                if amounts:
                    add_entry(
                        self._book, command, character, "award", points_text(self.others), amounts=amounts, **more
                    )


def _known_as(typed: str, kinds: Mapping[str, PointKind]) -> str:
    if not typed.strip():
        raise Invalid("Give the points a name.")
    typed = clean_name(typed, "kind of points")
    names = {name_key(alias): name for name, kind in reversed(list(kinds.items())) for alias in kind.total.aliases}
    names |= {name_key(name): name for name in kinds}
    return names.get(name_key(typed), typed)
