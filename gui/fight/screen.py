"""One fight or mission: the fighters, the roll box and the log."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu, QSplitter, QWidget

from app.fights import listing
from engine.records import FightStep
from gui import registry
from gui.commands import run_command
from gui.context import Context
from gui.fight.cards import CardGrid
from gui.fight.console import Console
from gui.fight.driver import FightDriver
from gui.fight.log import LogView
from gui.fight.panel import RowPanel, panel_for
from gui.widgets.basics import ElidedLabel, caption, card, column, holder, icon_button, label, literal, row
from gui.widgets.toast import KEEP_CLEAR

_MOST_SWITCHES = 15
_CONSOLE_HEIGHT = 250


class FightScreen(QWidget):
    """Add-ons get this screen, and may put widgets into `tools` (the header) and `side` (above the log)."""

    closed = Signal()

    def __init__(self, ctx: Context, fight_id: str, parent: QWidget) -> None:
        super().__init__(parent)
        self.ctx = ctx
        self.driver = driver = FightDriver(ctx, fight_id, self)
        self.setObjectName(KEEP_CLEAR)
        self.panel = panel_for(driver)
        rows = self.panel if isinstance(self.panel, RowPanel) else None
        self.cards = None if rows else CardGrid(driver)
        self.console = Console(driver, rows, narrow=driver.session.fight.is_mission)
        self.console.setMinimumHeight(_CONSOLE_HEIGHT)
        if rows:
            self.console.setMaximumHeight(_CONSOLE_HEIGHT)
        self.log = LogView(driver)
        self.tools, self.side = row(spacing=2), column(spacing=8)
        self.title, self.status = ElidedLabel(role="title"), ElidedLabel(role="muted")
        self.place = label(role="muted")
        column(self._header(), self._body(rows is not None), margin=12, spacing=8, on=self).setStretch(1, 1)
        self.setFocusProxy(self.console.box)
        for keys, offset in (("Alt+Up", -1), ("Alt+Down", 1)):
            QShortcut(QKeySequence(keys), self).activated.connect(partial(driver.view_by, offset))
        self.log.correction_wanted.connect(self._correct)
        driver.changed.connect(self._refresh)
        self.addons = [registry.load(location)(self) for location in registry.FIGHT_ADDONS]
        driver.changed.emit()

    def add_beside(self, widget: QWidget) -> None:
        """Under the fighters, with most of the roll box's room, for when there is little to roll."""
        self._below.insertWidget(0, widget, 3)

    def _header(self) -> QWidget:
        fight = self.driver.session.fight
        switcher, more = icon_button("down", "Switch to another unfinished fight"), icon_button("more", "More")
        for tool, fill in ((switcher, self._fill_switcher), (more, self._fill_more)):
            menu = QMenu(tool)
            menu.aboutToShow.connect(partial(fill, menu))
            tool.setMenu(menu)
        return holder(
            row(
                icon_button("back", "All fights", self.closed.emit), self.title, switcher, self.status, None,
                self.tools,
                icon_button("compact", "Compact view (Ctrl+M)", partial(run_command, self.ctx, registry.COMPACT)),
                icon_button("undo", "Undo", partial(self.ctx.undo, fight.id)),
                icon_button("redo", "Redo", partial(self.ctx.undo, fight.id, redo=True)),
                more, spacing=4,
            )
        )  # fmt: skip

    def _body(self, wide_panel: bool) -> QSplitter:
        steps = row(
            caption("Log"), self.place, None,
            icon_button("up", "One step back (Alt+Up)", partial(self.driver.view_by, -1)),
            icon_button("down", "One step on (Alt+Down)", partial(self.driver.view_by, 1)),
            spacing=6,
        )  # fmt: skip
        log = card(steps, self.log, margin=8, spacing=0)
        parts = [part for part in (self.panel, self.cards) if part]
        self._below = row()
        left = column(*parts, self._below)
        right = column(self.console, self.side, log) if wide_panel else column(self.side, log)
        if self.cards:
            self._below.addWidget(self.console, 2)
            left.setStretchFactor(self.cards, 100)
            left.setStretchFactor(self._below, 1)
        right.setStretchFactor(log, 1)
        splitter = QSplitter(Qt.Orientation.Horizontal, childrenCollapsible=False, handleWidth=10)
        splitter.addWidget(holder(left))
        splitter.addWidget(holder(right))
        key = f"fight-split:{wide_panel}"
        splitter.setSizes(self.ctx.book.setting(key, [800, 370] if wide_panel else [720, 450]))
        splitter.splitterMoved.connect(
            lambda: self.ctx.attempt(lambda: self.ctx.book.set_setting(key, splitter.sizes()))
        )
        return splitter

    def _refresh(self) -> None:
        session, viewing, state = self.driver.session, self.driver.viewing, self.driver.state
        self.title.setText(session.fight.title)
        parts = ["Mission", session.system.label] if session.fight.is_mission else [session.system.label]
        if state.started:
            # First, since a long title cuts this line short.
            parts = [f"Round {(viewing or session.tip).round}", session.system.phase(state), *parts]
        self.status.setText(" · ".join(filter(None, parts)))
        self.place.setText(f"looking at step {viewing.number} of {session.tip.number}" if viewing else "")
        for part in (self.panel, self.cards, self.log):
            if part:
                part.refresh()

    def _correct(self, step: FightStep) -> None:
        from gui.fight.correction import CorrectionDialog

        # The click took the focus to the log, and the next dice are typed into the box.
        self.setFocus()
        CorrectionDialog(self.driver, step, self.window()).open()

    def _fill_switcher(self, menu: QMenu) -> None:
        menu.clear()
        fights = listing.fights_of(self.ctx.book, self.ctx.campaign_id)
        others = [f for f in fights if not f.result and not f.archived and f.id != self.driver.session.fight.id]
        for fight in others[:_MOST_SWITCHES]:
            text = literal(f"{fight.title}\t{listing.status_text(fight)}")
            menu.addAction(text, partial(self.ctx.fight_wanted.emit, fight.id))
        menu.addAction("All fights", self.closed.emit)

    def _fill_more(self, menu: QMenu) -> None:
        menu.clear()
        for command in registry.MENUS["Fi&ght"]:
            if command and command.needs == "fight":
                menu.addAction(f"{command.label}\t{command.shortcut}", partial(run_command, self.ctx, command))
