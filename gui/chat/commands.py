"""The Fight menu's two keys."""

from PySide6.QtWidgets import QApplication

from gui.chat.desk import ChatDesk
from gui.context import Context


def paste_chat(ctx: Context) -> None:
    if ctx.fight:
        ChatDesk.of(ctx.fight).paste(QApplication.activeWindow() or ctx.window)


def copy_for_chat(ctx: Context) -> None:
    if ctx.fight:
        ChatDesk.of(ctx.fight).copy()
