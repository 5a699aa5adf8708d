"""The Fight menu's two keys."""

from PySide6.QtWidgets import QApplication

from gui.chat.desk import ChatDesk
from gui.context import Context
from gui.fight.driver import driver_of


def paste_chat(ctx: Context) -> None:
    ChatDesk.of(driver_of(ctx)).paste(QApplication.activeWindow() or ctx.window)


def copy_for_chat(ctx: Context) -> None:
    ChatDesk.of(driver_of(ctx)).poster.copy()
