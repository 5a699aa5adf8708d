"""What every screen shares: the open book and campaign, messages, and ways to reach other screens."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Protocol

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from app.book import Book, Changed
from app.campaigns import open_campaign, set_open_campaign
from engine.core.errors import DuelbookError
from engine.core.system import AnySystem
from engine.records import Campaign, Character
from engine.registry import Catalogue
from gui.transfer.waiting import waiting
from gui.unsaved import UnsavedTexts

if TYPE_CHECKING:
    from app.fights.session import Session


class OpenFight(Protocol):
    """To do more than read it, take `gui.fight.driver.driver_of(ctx)`."""

    session: "Session"


class Context(QObject):
    changed = Signal(object)
    """An `app.book.Changed`, after every command, undo and outside write."""
    campaign_switched = Signal()
    message = Signal(str, bool)
    """The text, and whether it tells of a failure."""
    fight_wanted = Signal(str)
    character_wanted = Signal(str)
    flush_wanted = Signal()
    """Text that is still being typed must be saved now."""
    theme_changed = Signal()

    def __init__(self, book: Book, window: QWidget) -> None:
        super().__init__(window)
        self.book = book
        self.window = window
        campaign = open_campaign(book)
        self.campaign_id = campaign.id if campaign else ""
        self.selected_ids: list[str] = []
        """The characters selected in the roster."""
        self.fight: OpenFight | None = None
        """The fight that the fight screen holds."""
        self.compact: QWidget | None = None
        self.refusal: DuelbookError | None = None
        """The last that `attempt` has met."""
        self.unsaved = UnsavedTexts(self, book.home)
        self.flush_wanted.connect(self.unsaved.try_again)
        book.listen(self._pass_on)

    @property
    def campaign(self) -> Campaign:
        return self.book.get(Campaign, self.campaign_id)

    @property
    def catalogue(self) -> Catalogue:
        return self.book.catalogue(self.campaign_id)

    def system(self, system_id: str) -> AnySystem:
        return self.book.system(self.campaign_id, system_id)

    def selected_characters(self) -> list[Character]:
        return [character for id_ in self.selected_ids if (character := self.book.find(Character, id_))]

    def switch_campaign(self, campaign_id: str, *, remember: bool = True) -> None:
        self.flush_wanted.emit()
        self.campaign_id, self.selected_ids = campaign_id, []
        if remember:
            self.attempt(lambda: set_open_campaign(self.book, campaign_id))
        self.campaign_switched.emit()

    @contextmanager
    def without_pages(self) -> Iterator[None]:
        """For replacing the whole database: the pages may hold records that the new one lacks."""
        self.switch_campaign("", remember=False)
        try:
            yield
        finally:
            if not self.campaign_id:
                self.book.reload()

    def _pass_on(self, changed: Changed) -> None:
        """A restore, here or in another window, may take the open campaign away. Its pages must not hear of that."""
        if changed.everything and not self.book.find(Campaign, self.campaign_id):
            campaign = open_campaign(self.book)
            self.switch_campaign(campaign.id if campaign else "", remember=False)
        else:
            self.changed.emit(changed)

    def undo(self, scope: str, *, redo: bool = False) -> None:
        def turn() -> None:
            with waiting():
                label = self.book.undo(scope, redo=redo)
            self.say(
                f"{'Redone' if redo else 'Undone'}: {label}" if label else f"Nothing to {'redo' if redo else 'undo'}"
            )

        self.flush_wanted.emit()
        self.attempt(turn)

    def say(self, text: str) -> None:
        self.message.emit(text, False)

    def complain(self, text: str) -> None:
        self.message.emit(as_sentence(text), True)

    def attempt(self, command: Callable[[], object]) -> bool:
        """Run it; if it is refused, say why, without a dialog."""
        try:
            command()
        except DuelbookError as error:
            self.refusal = error
            self.complain(str(error))
            return False
        return True


def as_sentence(text: str) -> str:
    """The engine's messages start in lower case, since they are often the tail of another."""
    first = text.partition(" ")[0]
    return text[0].upper() + text[1:] if first.isalpha() and first.islower() else text
