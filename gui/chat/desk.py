"""Chat for one fight. It needs only the driver, so any window that has one can use it."""

from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication, QWidget

from app.book import Changed
from app.chat.held import Note
from app.chat.hooks import Claim
from app.chat.inbox import Inbox, Paste
from app.chat.style import set_style, style_of
from engine.core.errors import Invalid
from engine.records import Document, Fight
from exchange.chat.dice import ChatRoll
from gui.chat.poster import Poster
from gui.chat.questions import NamesDialog, RepeatsDialog
from gui.chat.watcher import Watcher
from gui.fight.driver import FightDriver

_MOST_NOTES = 12


class ChatDesk(QObject):
    changed = Signal()

    @classmethod
    def of(cls, driver: FightDriver) -> "ChatDesk":
        """The driver's one desk. From now on, held rolls are used as they come due."""
        return driver.findChild(cls) or cls(driver)

    def __init__(self, driver: FightDriver) -> None:
        super().__init__(driver)
        self.driver = driver
        self.inbox = Inbox(driver.session)
        self.poster, self.watcher = Poster(driver), Watcher(driver)
        self.left_out: list[ChatRoll] = []
        """The last paste's rolls that were taken to be counted already."""
        self.unplaced: list[ChatRoll] = []
        """Rolls that came in by themselves during this step, under names that nobody has explained."""
        self._notes: list[Note] = []
        self._dismissed: list[Note] = []
        self._claims: list[Claim] = []
        self._claims_turn = self._turn()
        self._heard_at = ""
        self._tried: Fight | None = None
        self._quiet = False
        """Nothing is held, so a move in the fight needs no look."""
        # Not at once: whoever moved the fight has not finished yet.
        self._soon = QTimer(self, singleShot=True)
        self._soon.timeout.connect(self._follow)
        driver.changed.connect(self._follow_soon)
        driver.ctx.changed.connect(self._book_changed)
        self.watcher.heard.connect(self._hear)
        self.watcher.changed.connect(self.changed)

    def restyle(self, **changes: Any) -> None:
        book = self.driver.ctx.book
        self.driver.ctx.attempt(lambda: set_style(book, replace(style_of(book), **changes)))
        self.watcher.follow_style()
        if changes.get("log_file") or changes.get("watch_clipboard"):
            self.driver.run(lambda: self._notes.extend(self.inbox.expect_players_dice()))
        self.poster.refresh()
        self.changed.emit()

    def notes(self) -> list[Note]:
        """What the last paste did, with its claims checked against the fight as it is now."""
        waiting = {roll.fighter for roll in self.inbox.held} | {slot.who for slot in self.driver.session.waiting}
        lapsed = [note for note in self.inbox.lapsed() if note not in (*self._notes, *self._dismissed)]
        return self._notes + lapsed + self.inbox.hooks.check_claims(self._claims, waiting)

    def paste(self, window: QWidget) -> None:
        """From the clipboard. Any question is asked over `window`."""
        self._read(QApplication.clipboard().text(), window)

    def count_left_out(self) -> None:
        self._take(self.inbox.placed(self.left_out), set())

    def ask_names(self, window: QWidget) -> None:
        rolls = self.unplaced
        names = NamesDialog(window, self.driver.session, self.inbox.placed(rolls).strangers)
        names.accepted.connect(lambda: self._take(self.inbox.placed(rolls), set()))
        names.open()

    def use_held(self) -> None:
        self.driver.run(lambda: self._notes.extend(self.inbox.use_held()))
        self.changed.emit()

    def drop_held(self, place: int | None = None) -> None:
        self.driver.run(partial(self.inbox.drop, place))

    def dismiss(self) -> None:
        self._notes, self._claims, self.left_out, self.unplaced = [], [], [], []
        self._dismissed = self.inbox.lapsed()
        self.changed.emit()

    def _read(self, text: str, window: QWidget) -> None:
        try:
            paste = self.inbox.read(text)
            if not (paste.rolls or paste.claims or paste.unread):
                raise Invalid("No dice in the copied text. Copy the chat's own roll lines, or type the numbers.")
        except Invalid as error:
            self.driver.failed.emit(str(error))
            return
        if paste.strangers:
            names = NamesDialog(window, self.driver.session, paste.strangers)
            names.accepted.connect(partial(self._read, text, window))
            names.open()
        elif paste.doubtful:
            repeats = RepeatsDialog(window, paste)
            repeats.accepted.connect(lambda: self._take(paste, paste.counted | repeats.old))
            repeats.open()
        else:
            self._take(paste, paste.counted)

    def _hear(self, text: str, all_new: bool) -> None:
        """The DM is in the game, so nothing is asked: what is in doubt is left out, with a button to count it."""
        try:
            paste = self.inbox.read(text, all_new=all_new)
        except Invalid as error:
            self._notes = [Note("flagged", str(error))]
            self.changed.emit()
            return
        if not (paste.rolls or paste.claims or paste.unread):
            return
        same_step, self._heard_at = self._heard_at == self.driver.session.tip.id, self.driver.session.tip.id
        kept = [note for note in self._notes if same_step or note.kind == "flagged"][-_MOST_NOTES:]
        unplaced = [roll for roll in paste.rolls if roll.roller in paste.strangers]
        self._take(paste, paste.counted | paste.doubtful, kept, [*self.unplaced, *unplaced])

    def _take(
        self, paste: Paste, old: set[int], kept: list[Note] | None = None, unplaced: list[ChatRoll] | None = None
    ) -> None:
        def take() -> None:
            self._notes = [*(kept or ()), *self.inbox.take(paste, old)]
            self.left_out, self.unplaced = [paste.rolls[place] for place in sorted(old)], unplaced or []
            self._claims, self._claims_turn = [*self._claims_now(), *paste.claims], self._turn()

        self.driver.run(take)
        self.changed.emit()

    def _turn(self) -> tuple[int, str]:
        session = self.driver.session
        return session.tip.round, session.system.phase(session.state)

    def _claims_now(self) -> list[Claim]:
        """A claim tells of one turn."""
        return self._claims if self._claims and self._claims_turn == self._turn() else []

    def _book_changed(self, changed: Changed) -> None:
        if changed.touches(Document):
            self._quiet = False
            self._follow_soon()

    def _follow_soon(self) -> None:
        if not self._quiet or self._notes or self._claims:
            self._soon.start()

    def _follow(self) -> None:
        session, self._claims = self.driver.session, self._claims_now()
        if self._heard_at != session.tip.id:
            self.unplaced = []
        if self.driver.ctx.book.undo_label(session.fight.id, redo=True):
            # The DM has just undone something; using held rolls now would do it again.
            self._notes, self.left_out = [], []
        elif not self.driver.viewing and self._tried != session.fight and self.inbox.can_use_held():
            # Once for each position, so that a refusal is not met again and again.
            self._tried = session.fight
            self.use_held()
        self._quiet = self.inbox.is_empty
        self.changed.emit()
