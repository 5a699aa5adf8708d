"""On the screen of a fight that has not begun: the offer to take up changed rules and sheets."""

from contextlib import suppress
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from app.fights.outdated import bring_up_to_date, why_outdated
from engine.core.errors import DuelbookError
from gui.widgets.basics import button, card, label, row

if TYPE_CHECKING:
    from gui.fight.screen import FightScreen


class OutdatedAddon(QObject):
    def __init__(self, screen: "FightScreen") -> None:
        super().__init__(screen)
        self._ctx, self._session = screen.ctx, screen.driver.session
        self.text = label(role="heading", wrap=True)
        self.update = button("Bring it up to date", self._update, role="primary")
        line = row(self.text, self.update)
        line.setStretch(0, 1)
        self.card = card(line)
        screen.side.insertWidget(0, self.card)
        screen.driver.changed.connect(self._refresh)
        screen.ctx.changed.connect(self._refresh)

    def _refresh(self) -> None:
        why = ""
        # Rules or sheets that cannot be read make no better fight, and their own pages say so.
        with suppress(DuelbookError):
            why = why_outdated(self._session)
        self.text.setText(f"{why} since this fight was set up.")
        self.card.setVisible(bool(why))

    def _update(self) -> None:
        ctx, session = self._ctx, self._session
        ctx.attempt(lambda: ctx.fight_wanted.emit(bring_up_to_date(session).id))
