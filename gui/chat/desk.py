"""Pasting and copying for one fight. It needs only the driver, so any window that has one can use it."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication, QWidget

from app.chat.held import Note
from app.chat.hooks import Claim
from app.chat.inbox import Inbox, Paste
from app.chat.outbox import Outbox, Scope, style_of
from engine.core.errors import Invalid
from engine.records import Fight
from exchange.chat.messages import CHATS
from gui.chat.questions import NamesDialog, RepeatsDialog
from gui.fight.driver import FightDriver


class ChatDesk(QObject):
    changed = Signal()
    said = Signal(str)
    """A short account of a paste or a copy. A refusal goes to the driver's `failed`."""

    @classmethod
    def of(cls, driver: FightDriver) -> "ChatDesk":
        """The driver's one desk. From now on, held rolls are used as they come due."""
        return driver.findChild(cls) or cls(driver)

    def __init__(self, driver: FightDriver) -> None:
        super().__init__(driver)
        self.driver = driver
        self.inbox = Inbox(driver.session)
        self.posts: list[str] = []
        """The messages of a copy that has more to come."""
        self.posts_copied = 0
        self.last_paste: Paste | None = None
        self.left_out: set[int] = set()
        """Its rolls that were taken to be counted already."""
        self._notes: list[Note] = []
        self._tags: list[Claim] = []
        self._tags_turn = self._turn()
        self._tried: Fight | None = None
        # Not at once: whoever moved the fight has not finished yet.
        self._soon = QTimer(self, singleShot=True)
        self._soon.timeout.connect(self._follow)
        driver.changed.connect(self._follow_soon)
        driver.ctx.changed.connect(self._follow_soon)

    def notes(self) -> list[Note]:
        """What the last paste did, with its tags checked against the fight as it is now."""
        session = self.driver.session
        waiting = {roll.fighter for roll in self.inbox.held} | {slot.who for slot in session.waiting}
        return self._notes + self.inbox.lapsed() + self.inbox.hooks.check_claims(self._tags, waiting)

    def paste(self, window: QWidget) -> None:
        """From the clipboard. Any question is asked over `window`."""
        self._read(QApplication.clipboard().text(), window)

    def count_left_out(self) -> None:
        if paste := self.last_paste:
            rolls = [paste.rolls[place] for place in sorted(self.left_out)]
            self._take(Paste(rolls, [], paste.places, set(), set()), set())

    def use_held(self) -> None:
        self.driver.run(lambda: self._notes.extend(self.inbox.use_held()))
        self.changed.emit()

    def drop_held(self, place: int | None = None) -> None:
        self.driver.run(partial(self.inbox.drop, place))

    def dismiss(self) -> None:
        self._notes, self._tags, self.left_out = [], [], set()
        self.changed.emit()

    def copy(self, scope: Scope | None = None) -> None:
        """The next message of the last copy if there is one, or else a new copy. Naming a scope starts anew."""
        style = style_of(self.driver.ctx.book)
        if scope or not self.posts:
            outbox = Outbox(self.driver.session, replace(style, scope=scope or style.scope))
            self.posts, self.posts_copied = [], 0
            if not self.driver.ctx.attempt(lambda: self.posts.extend(outbox.copy())):
                return
        if not self.posts:
            self.said.emit("Nothing to copy yet")
            return
        QApplication.clipboard().setText(self.posts[self.posts_copied])
        self.posts_copied += 1
        part = f" part {self.posts_copied} of {len(self.posts)}" if len(self.posts) > 1 else ""
        self.said.emit(f"Copied{part} for {CHATS[style.chat].label}")
        if self.posts_copied == len(self.posts):
            self.posts = []
        self.changed.emit()

    def drop_posts(self) -> None:
        self.posts = []
        self.changed.emit()

    def _read(self, text: str, window: QWidget) -> None:
        try:
            paste = self.inbox.read(text)
            if not paste.rolls and not paste.claims:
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

    def _take(self, paste: Paste, old: set[int]) -> None:
        def take() -> None:
            self._notes = self.inbox.take(paste, old)
            self.last_paste, self.left_out = paste, old
            self._tags, self._tags_turn = [*self._tags_now(), *paste.claims], self._turn()

        if self.driver.run(take):
            kinds = [note.kind for note in self.notes()]
            counts = {kind: kinds.count(kind) for kind in ("used", "skipped", "flagged")}
            counts |= {"held": len(self.inbox.held), "tags right": kinds.count("agrees")}
            told = ", ".join(f"{count} {kind}" for kind, count in counts.items() if count)
            self.said.emit(f"Pasted: {told}" if told else "Pasted")
            self.changed.emit()

    def _turn(self) -> tuple[int, str]:
        session = self.driver.session
        return session.tip.round, session.system.phase(session.state)

    def _tags_now(self) -> list[Claim]:
        """A tag tells of one turn."""
        return self._tags if self._tags_turn == self._turn() else []

    def _follow_soon(self, *_: object) -> None:
        self._soon.start()

    def _follow(self) -> None:
        self._tags = self._tags_now()
        if self.driver.ctx.book.undo_label(self.driver.session.fight.id, redo=True):
            # The DM has just undone something; using held rolls now would do it again.
            self._notes, self.left_out = [], set()
        elif not self.driver.viewing and self._tried != self.driver.session.fight and self.inbox.can_use_held():
            # Once for each position, so that a refusal is not met again and again.
            self._tried = self.driver.session.fight
            self.use_held()
        self.changed.emit()
