"""The compact view."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from engine.core.cards import cards
from gui import registry
from gui.chat.desk import ChatDesk
from gui.chat.menu import MENU_HINT, ChatMenu
from gui.chat.paste import ChatPaste
from gui.chat.preview import PostPreview
from gui.chat.report import ChatReport
from gui.commands import run_command
from gui.compact.strip import HealthStrip
from gui.fight.console import Console
from gui.fight.driver import FightDriver
from gui.fight.panel import RowPanel, panel_for
from gui.widgets.basics import button, column, icon_button, row
from gui.widgets.tabbing import tab_on
from gui.widgets.toast import Toast

_A_FEW = 4


class CompactWindow(QWidget):
    """It has no parent, so it stays up when the main window is minimised. It closes with its fight."""

    def __init__(self, driver: FightDriver) -> None:
        super().__init__(None, Qt.WindowType.Window | Qt.WindowType.WindowStaysOnTopHint)
        for attribute in (Qt.WidgetAttribute.WA_ShowWithoutActivating, Qt.WidgetAttribute.WA_DeleteOnClose):
            self.setAttribute(attribute)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.driver, ctx = driver, driver.ctx
        panel = panel_for(driver)
        self.panel = panel if isinstance(panel, RowPanel) else None
        self.strip = None if self.panel else HealthStrip()
        self.console = Console(driver, self.panel, narrow=True)
        desk = ChatDesk.of(driver)
        self.preview, self.report = PostPreview(desk, lines=2), ChatReport(desk, brief=True)
        ChatPaste(desk, self.console.box)
        undo = partial(ctx.undo, driver.session.fight.id)
        paste, copy = (partial(run_command, ctx, command) for command in (registry.PASTE_CHAT, registry.COPY_CHAT))
        options = icon_button("down", MENU_HINT)
        options.setMenu(ChatMenu(desk, options))
        tools = row(
            button(f"Paste  {registry.PASTE_CHAT.shortcut}", paste, icon="paste"),
            button(f"Copy  {registry.COPY_CHAT.shortcut}", copy, icon="copy"),
            options,
            None,
            icon_button("undo", "Undo", undo),
            icon_button("compact", "Back to the full window", self._back),
            spacing=4,
        )
        parts = (self.panel or self.strip, self.console, self.preview, self.report, tools)
        layout = column(*parts, margin=6, spacing=3, on=self)
        layout.setStretch(0, 1 if self.panel else 0)
        layout.setStretch(1, 1)
        if self.panel:
            self.console.highlighted.connect(self._show_console)
        keys: dict[str, Callable[[], object]] = {
            "Ctrl+Z": undo,
            "Ctrl+Y": partial(undo, redo=True),
            "Ctrl+Shift+Z": partial(undo, redo=True),
        }
        for command in registry.MENUS["Fi&ght"]:
            if command and command.needs == "fight" and command.shortcut:
                keys[command.shortcut] = partial(run_command, ctx, command)
        for chord, slot in {**keys, registry.COMPACT.shortcut: self._back}.items():
            QShortcut(QKeySequence(chord), self).activated.connect(slot)
        self.toast = Toast(self, foot=tools.sizeHint().height() + 10)
        ctx.message.connect(self._show_message)
        driver.changed.connect(self._refresh)
        driver.destroyed.connect(self.close)
        driver.failed.connect(self._show_refusal)
        self.resize(360, 580 if self.strip and len(driver.session.state.fighters) > _A_FEW else 500)
        self.console.refresh()
        self._refresh()
        self.console.box.setFocus()

    def focusNextPrevChild(self, forwards: bool) -> bool:
        return tab_on(self, forwards)

    def _refresh(self) -> None:
        session = self.driver.session
        rounds = f" · Round {session.tip.round}" if session.state.started else ""
        self.setWindowTitle(session.fight.title + rounds)
        if self.panel:
            self.panel.refresh()
        if self.strip:
            self.strip.show_cards(cards(session.system, session.shown_state))

    def _show_console(self) -> None:
        """Beside rows there is room for the list only while it has the box."""
        self.console.setVisible(not self.console.leading_panel)

    def _show_refusal(self, text: str) -> None:
        if self.console.isHidden():
            self.toast.show_message(text, failed=True)

    def _show_message(self, text: str, failed: bool) -> None:
        if self.isActiveWindow():
            self.toast.show_message(text, failed)

    def _back(self) -> None:
        main = self.driver.ctx.window
        main.setWindowState(main.windowState() & ~Qt.WindowState.WindowMinimized)
        main.activateWindow()
        self.close()
