"""On the fight screen of a tournament's duel: what its result means, and the way back."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QKeySequence, QShortcut

from app.tournaments import wording
from app.tournaments.progress import Progress, pair_of
from engine.core.errors import DuelbookError
from engine.records import Document
from gui.context import Context
from gui.widgets.basics import button, icon_button, label

if TYPE_CHECKING:
    from gui.fight.screen import FightScreen

_BACK = "Back to the tournament (Ctrl+B)"


class TournamentAddon(QObject):
    def __init__(self, screen: "FightScreen") -> None:
        super().__init__(screen)
        self._screen, fight = screen, screen.driver.session.fight
        if not (fight.tournament and screen.ctx.book.find(Document, fight.tournament)):
            return
        self.back = icon_button("trophy", _BACK, self._go_back)
        screen.tools.insertWidget(0, self.back)
        QShortcut(QKeySequence("Ctrl+B"), screen).activated.connect(self._go_back)
        self.onward = button(_BACK, self._go_back, icon="trophy", role="primary")
        self.notice = label(role="warning", wrap=True)
        screen.side.insertWidget(0, self.notice)
        screen.side.insertWidget(0, self.onward)
        self._shown: object = ...
        screen.driver.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        book, fight = self._screen.ctx.book, self._screen.driver.session.fight
        if fight.result == self._shown:
            return
        self._shown = fight.result
        try:
            notes = wording.duel_notes(Progress(book, fight.tournament), pair_of(book, fight), fight.id)
        except DuelbookError as error:
            notes = [str(error)]
        self.notice.setText("\n".join(notes))
        self.notice.setVisible(bool(notes))
        self.onward.setVisible(fight.result is not None)

    def _go_back(self) -> None:
        from gui.play.page import PlayPage

        screen = self._screen
        screen.ctx.attempt(lambda: remember(screen.ctx, screen.driver.session.fight.tournament))
        for page in screen.ctx.window.findChildren(PlayPage):
            page.tabs.setCurrentIndex(1)
        screen.closed.emit()


def remember(ctx: Context, tournament_id: str) -> None:
    """The tournament that the tab shows."""
    ctx.book.set_setting(f"tournament:{ctx.campaign_id}", tournament_id)


def remembered(ctx: Context) -> str:
    return str(ctx.book.setting(f"tournament:{ctx.campaign_id}", ""))
