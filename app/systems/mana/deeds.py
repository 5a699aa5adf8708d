"""Playing mana's actions on a character's sheet, and writing them into the history."""

from typing import Any

from app.book import Book
from app.history import apply_change
from app.sheet_rolls import typed_throw
from engine.core.answers import Answer, Picked
from engine.core.data import raw
from engine.core.entrants import Entrant
from engine.core.errors import Invalid
from engine.core.events import Event
from engine.core.options import Action
from engine.core.requests import Check
from engine.core.runner import Slot, from_stored, run_step
from engine.core.setup import new_state
from engine.core.steps import INITIATIVE
from engine.core.views import SheetChange
from engine.mana import pool
from engine.mana.account import sheet_of
from engine.mana.changes import summary
from engine.mana.sheet import ManaSheet
from engine.mana.system import Mana
from engine.records import Character

_KINDS = {
    "award": "award",
    "deduct": "award",
    "promote": "promotion",
    "padawan": "promotion",
    "upgrade": "purchase",
    "fall": "side",
    "return": "side",
}


def mana_of(book: Book, character: Character) -> tuple[Mana, ManaSheet]:
    system = book.system(character.campaign, Mana.id)
    assert isinstance(system, Mana)
    try:
        return system, system.sheet(character.sheets.get(Mana.id, {}))
    except Invalid as error:
        raise Invalid(f"{character.name}'s mana sheet cannot be read: {error}") from None


class Deed:
    """Actions on one sheet, played as far as their answers reach. Nothing is saved until `save`."""

    def __init__(self, book: Book, character: Character, *actions: Action) -> None:
        self._book = book
        self.character = character
        self._name = character.name.strip() or "The NPC"
        self.system, self.before = mana_of(book, character)
        self._actions = [Action(each.do, self._name, (), each.params, each.forced) for each in actions]
        self._answers: dict[str, Answer] = {}
        self._play()

    def _play(self) -> None:
        state = new_state(self.system, [Entrant(self._name, sheets={Mana.id: raw(self.before)})], {})
        state = run_step(self.system, state, Action(INITIATIVE), from_stored({})).state
        self.events: list[Event] = []
        self.waiting: Slot | None = None
        for action in self._actions:
            # Even a choice with one open answer is put to the user, who may allow a barred one.
            played = run_step(self.system, state, action, lambda slot: self._answers.get(slot.key))
            self.events += [event for event in played.events if event.kind != "action"]
            state = played.state
            if played.waiting:
                self.waiting = played.waiting[0]
                break
        self.after = sheet_of(state[self._name])

    def choose(self, pick: str) -> None:
        self._answer(Picked(pick, forced=True))

    def throw(self, text: str = "") -> None:
        assert self.waiting and isinstance(self.waiting.ask, Check)
        self._answer(typed_throw(self.waiting.ask, text))

    def _answer(self, answer: Answer) -> None:
        assert self.waiting
        if misfit := self.waiting.misfit(answer):
            raise Invalid(misfit)
        self._answers[self.waiting.key] = answer
        self._play()

    @property
    def lines(self) -> list[str]:
        """What has happened so far, without the character's name before each line."""
        return [_line(event, self._name) for event in self.events]

    @property
    def text(self) -> str:
        return ". ".join(self.lines) or "Nothing changes"

    def save(self, label: str, reason: str = "", **more: Any) -> Character:
        if self.waiting:
            raise Invalid(f"{self.character.name}'s {self.waiting.ask.purpose} is still to be answered.")
        kind = _KINDS.get(self._actions[0].do, "mana")
        change = SheetChange(Mana.id, raw(self.after), kind, self.text)
        return _write(self._book, self.character, change, label, reason, **more)


def edit_numbers(book: Book, character: Character, what: str, **changes: Any) -> Character:
    """A change typed straight onto the sheet. It too goes into the history, so that no number is unexplained."""
    system, before = mana_of(book, character)
    after = system.sheet(raw(pool.changed(system.rules, before, **changes)))
    if after == before:
        return character
    change = SheetChange(Mana.id, raw(after), "edit", summary(system.rules, before, after))
    return _write(book, character, change, f"Change {character.name}'s {what}", "Edited on the sheet")


def _write(book: Book, character: Character, change: SheetChange, label: str, reason: str, **more: Any) -> Character:
    with book.change(label, character.campaign) as command:
        return apply_change(book, command, character, change, reason=reason.strip(), **more)


def _line(event: Event, name: str) -> str:
    text = event.line()
    if event.roll:
        text = f"rolls {text.removeprefix(f'{name} ')}"
    else:
        text = text.removeprefix(f"{name}, " if event.kind == "verdict" else f"{name} ")
    return text[:1].upper() + text[1:]
