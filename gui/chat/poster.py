"""The fight's next post: its preview, and copying it."""

from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer, Signal

from app.chat.outbox import Outbox
from app.chat.style import Scope, style_of
from engine.core.errors import DuelbookError
from exchange.chat.messages import CHATS
from gui.clipboard import Clipboard
from gui.fight.driver import FightDriver

_SETTLE_MS = 60
"""What the DM did is painted first, and held dice are used."""


class Poster(QObject):
    changed = Signal()

    def __init__(self, driver: FightDriver) -> None:
        super().__init__(driver)
        self._driver, self._book = driver, driver.ctx.book
        self._clipboard = Clipboard.of(driver.ctx)
        self.posts: list[str] = []
        """What F2 copies, as the fight stood a moment ago."""
        self._scope: Scope | None = None
        """A scope that was picked once, until its last part is copied."""
        self._fight = driver.session.fight
        self._settled = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settled.timeout.connect(self._follow)
        driver.changed.connect(self._settled.start)

    @property
    def place(self) -> int:
        """Of the message that comes next."""
        return self._clipboard.next_part(self.posts)

    @property
    def is_copied(self) -> bool:
        return self.posts[-1:] == [self._clipboard.own_text] and not self.place

    def refresh(self) -> Outbox | None:
        style = style_of(self._book)
        try:
            outbox = Outbox(self._driver.session, replace(style, scope=self._scope or style.scope))
            self.posts = outbox.posts()
        except DuelbookError:
            outbox, self.posts = None, []
        self.changed.emit()
        return outbox

    def copy(self, scope: Scope | None = None) -> None:
        """The next message of the fight as it stands now. Naming a scope starts anew."""
        if scope:
            self._clipboard.start_over()
        if scope or self._fight != self._driver.session.fight:
            self._scope, self._fight = scope, self._driver.session.fight
        if not (outbox := self.refresh()) or not self.posts:
            self._driver.ctx.say("Nothing to copy yet")
        elif self._clipboard.copy_part(self.posts, f"for {CHATS[style_of(self._book).chat].label}"):
            self._driver.ctx.attempt(outbox.posted)
            self._scope = self._scope if self.place else None
        self.changed.emit()

    def skip_the_rest(self) -> None:
        self._clipboard.start_over()
        self._scope = None
        self.refresh()

    def _follow(self) -> None:
        moved, self._fight = self._fight != self._driver.session.fight, self._driver.session.fight
        if moved:
            self._scope = None
        outbox = self.refresh()
        if moved and outbox and outbox.has_news and style_of(self._book).auto_copy:
            self.copy()
