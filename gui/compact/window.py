"""The compact view."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from engine.core.cards import cards
from gui import registry
from gui.chat.desk import ChatDesk
from gui.chat.paste import ChatPaste
from gui.chat.report import ChatReport
from gui.commands import run_command
from gui.compact.strip import HealthStrip
from gui.fight.console import Console
from gui.fight.driver import FightDriver
from gui.widgets.basics import ElidedLabel, button, column, icon_button, row, tip
from gui.widgets.tabbing import tab_on
from gui.widgets.toast import Toast

_TELLING = ("verdict", "damage", "heal", "end", "warning", "dm")


class CompactWindow(QWidget):
    """It has no parent, so it stays up when the main window is minimised. It closes with its fight."""

    def __init__(self, driver: FightDriver) -> None:
        super().__init__(None, Qt.WindowType.Window | Qt.WindowType.WindowStaysOnTopHint)
        for attribute in (Qt.WidgetAttribute.WA_ShowWithoutActivating, Qt.WidgetAttribute.WA_DeleteOnClose):
            self.setAttribute(attribute)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.driver, ctx = driver, driver.ctx
        self.strip, self.last = HealthStrip(), ElidedLabel(role="muted")
        self.console = Console(driver, narrow=True)
        undo = partial(ctx.undo, driver.session.fight.id)
        paste, copy = (partial(run_command, ctx, command) for command in (registry.PASTE_CHAT, registry.COPY_CHAT))
        tools = row(
            button(f"Paste  {registry.PASTE_CHAT.shortcut}", paste, icon="paste"),
            button(f"Copy  {registry.COPY_CHAT.shortcut}", copy, icon="copy"),
            None,
            icon_button("undo", "Undo", undo),
            icon_button("compact", "Back to the full window", self._back),
            spacing=4,
        )
        desk = ChatDesk.of(driver)
        self.report = ChatReport(desk, most_lines=3)
        ChatPaste(desk, self.console.box)
        column(self.strip, self.last, self.console, self.report, tools, margin=6, spacing=3, on=self).setStretch(2, 1)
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
        self.toast = Toast(self)
        ctx.message.connect(self._show_message)
        driver.changed.connect(self._refresh)
        driver.destroyed.connect(self.close)
        self.resize(360, 500)
        self.console.refresh()
        self._refresh()
        self.console.setFocus()

    def focusNextPrevChild(self, forwards: bool) -> bool:
        return tab_on(self, forwards)

    def _refresh(self) -> None:
        session = self.driver.session
        self.setWindowTitle(session.fight.title)
        self.strip.show_cards(cards(session.system, session.shown_state))
        events = session.open.events if session.open else session.tip.done.events
        told = [event.text for event in events if event.kind in _TELLING] or [event.text for event in events[-1:]]
        self.last.setText(" · ".join(told))
        self.last.setToolTip(tip("\n".join(event.line() for event in events)))

    def _show_message(self, text: str, failed: bool) -> None:
        if self.isActiveWindow():
            self.toast.show_message(text, failed)

    def _back(self) -> None:
        main = self.driver.ctx.window
        main.setWindowState(main.windowState() & ~Qt.WindowState.WindowMinimized)
        main.activateWindow()
        self.close()
