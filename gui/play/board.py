"""The players' board as a window to share on a stream, and as a picture to paste."""

from functools import partial
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QMenu, QWidget

from app.players_board import PlayersBoard, board_of
from gui import registry
from gui.clipboard import Clipboard
from gui.commands import run_command
from gui.context import Context
from gui.play.board_picture import board_image, natural_size, paint_board
from gui.theme import colour
from gui.widgets.basics import icon_button, on_screen

if TYPE_CHECKING:
    from gui.fight.screen import FightScreen

_MOST_ACROSS = 8
_LARGEST = 2.0


class BoardWindow(QWidget):
    """It follows whichever fight is open, and keeps the last picture while none is, so a stream never goes blank."""

    def __init__(self, ctx: Context, board: PlayersBoard) -> None:
        # With no parent, it is a window that screen sharing offers by itself, and it does not cover the main one.
        super().__init__()
        self.setWindowTitle("Duelbook: players' board")
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.resize(on_screen(self, QSize(760, 520)))
        self.show_board(board)
        ctx.theme_changed.connect(self.update)
        ctx.destroyed.connect(self.deleteLater)

    def show_board(self, board: PlayersBoard) -> None:
        self.board = board
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        across = max(range(1, _MOST_ACROSS + 1), key=self._scale)
        scale = self._scale(across)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colour("window"))
            painter.translate((self.width() - natural_size(self.board, across).width() * scale) / 2, 0)
            painter.scale(scale, scale)
            paint_board(painter, self.board, across)

    def _scale(self, across: int) -> float:
        size = natural_size(self.board, across)
        return min(self.width() / size.width(), self.height() / size.height(), _LARGEST)


_windows: WeakKeyDictionary[Context, BoardWindow] = WeakKeyDictionary()


class BoardAddon(QObject):
    def __init__(self, screen: "FightScreen") -> None:
        super().__init__(screen)
        self._ctx, self._session = screen.ctx, screen.driver.session
        self.button = icon_button("board", "The players' board")
        menu = QMenu(self.button)
        for command in (registry.SHOW_BOARD, registry.COPY_BOARD):
            menu.addAction(f"{command.label}\t{command.shortcut}", partial(run_command, screen.ctx, command))
        self.button.setMenu(menu)
        screen.tools.addWidget(self.button)
        screen.driver.changed.connect(self._refresh)

    def _refresh(self) -> None:
        if (window := _windows.get(self._ctx)) and window.isVisible():
            window.show_board(board_of(self._session))


def show_board(ctx: Context) -> None:
    assert ctx.fight
    board = board_of(ctx.fight.session)
    window = _windows[ctx] = _windows.get(ctx) or BoardWindow(ctx, board)
    window.show_board(board)
    window.showNormal()
    window.raise_()


def copy_board(ctx: Context) -> None:
    assert ctx.fight
    Clipboard.of(ctx).copy_image(board_image(board_of(ctx.fight.session)), "the players' board as a picture")
