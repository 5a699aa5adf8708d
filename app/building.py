"""Building a character: starters within the guild's limits, what is left to choose, and what other sheets imply."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from msgspec.structs import replace

from app.book import Book
from app.campaigns import save_campaign
from app.limits import guide_of, sheet_warnings
from app.roster import save_character, with_sheet
from engine.core.data import Raw, raw
from engine.core.errors import DuelbookError
from engine.core.guide import BuildStep, Limits, Starter
from engine.records import Campaign, Character


class SheetBuild:
    """One character's sheet in one system, which they need not have yet."""

    def __init__(self, book: Book, character: Character, system_id: str) -> None:
        self._book, self.character = book, character
        self.system = book.system(character.campaign, system_id)
        self.guide = guide_of(self.system)
        self.sheet = self.system.sheet(character.sheets.get(system_id, {}))
        self._campaign = book.get(Campaign, character.campaign)
        self._limits = self._campaign.rank_limits.get(system_id, {})

    @property
    def begun(self) -> bool:
        return self.system.id in self.character.sheets

    def steps(self) -> list[BuildStep]:
        steps = self.guide.limited_steps(self.sheet, self._limits)
        return [step for step in steps if step.most is not None or not step.only_if_limited]

    def warnings(self) -> list[str]:
        return sheet_warnings(self._campaign, self.system, self.sheet)

    def starters(self) -> list[Starter]:
        return [replace(each, keys=self._within_limits(each.keys)) for each in self.guide.starters(self.sheet)]

    def take(self, starter: Starter) -> None:
        self.change(starter.keys, f"Start {self.character.name} as {starter.label}")

    def change(self, keys: Raw, label: str) -> None:
        save_character(self._book, with_sheet(self.character, self.system.id, self._with(keys)), label)

    def _with(self, keys: Raw) -> Any:
        return self.system.sheet({**raw(self.sheet), **keys})

    def _within_limits(self, keys: Raw) -> Raw:
        for step in self.guide.past_limits(self._with(keys), self._limits):
            if (fewer := self.guide.cut_down(keys, step.id)) != keys:
                return self._within_limits(fewer)
        return keys


class Suggestion(NamedTuple):
    """A flag that one of a character's sheets implies for another."""

    text: str
    build: SheetBuild
    flag: str

    def accept(self) -> None:
        self.build.change({self.flag: True}, f"Mark {self.build.character.name}'s {self.build.system.label} sheet")


def suggestions(book: Book, character: Character) -> Iterator[Suggestion]:
    builds = []
    for system, _ in book.sheets_shown(character):
        with suppress(DuelbookError):
            builds.append(SheetBuild(book, character, system.id))
    implied = {flag: why for build in builds for flag, why in build.guide.flags_for_others(build.sheet).items()}
    for build in builds if implied else ():
        for field in build.guide.fields:
            if field.kind == "flag" and field.id in implied and not raw(build.sheet).get(field.id):
                text = f"{character.name} {implied[field.id]}. Mark the {build.system.label} sheet {field.label} too?"
                yield Suggestion(text, build, field.id)


def set_limits(book: Book, campaign_id: str, limits: Mapping[str, Limits]) -> None:
    """By system; those of other systems stay."""
    campaign = book.get(Campaign, campaign_id)
    merged = {
        system_id: {rank: allowed for rank, allowed in by_rank.items() if allowed}
        for system_id, by_rank in {**campaign.rank_limits, **limits}.items()
    }
    kept = {system_id: by_rank for system_id, by_rank in merged.items() if by_rank}
    save_campaign(book, replace(campaign, rank_limits=kept), "Change the limits for each rank")
