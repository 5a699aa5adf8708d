"""A seeded user who clicks and types at random. It finds what to do by Qt's kinds of widget, on any screen."""

import random
import sys
import traceback
from collections import Counter
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEventLoop, QPoint, Qt, QTimer
from PySide6.QtGui import QContextMenuEvent, QDesktopServices, QKeyEvent
from PySide6.QtPrintSupport import QPrinterInfo
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QPushButton,
    QTabBar,
    QToolButton,
    QWidget,
)

from engine.records import Fight
from support.window import LEFT

WORDS = (
    *("", " ", "1", "3", "12", "17 4", "20", "0", "-2", "=15", "*", "99999999999", "2d6+1", "4D+2", "1d20+str", "hit"),
    *(
        "Aria",
        "Bren",
        "2 guard",
        "Mox, Pell",
        "@a",
        "heal",
        "damage @a 2",
        "Céline <b>&amp;</b>",
        "🎲 %s {0}",
        "a" * 300,
    ),
)
CHATS = ("Aria Venn rolls 14 (1-20)\nBren rolls 3 (1-20)", "Name\tPlayer\nKir\tsam\nTova\tlee", "no dice here")
KEYS = ("Return", "Return", "Tab", "Down", "Up", "Left", "Right", "Space", "Delete", "Ctrl+Z", "Ctrl+Y", "Alt+Up", "F9")
STEPS_BETWEEN_UPHEAVALS = 24


class Monkey:
    """It prefers what it has done least, which takes it to every screen. `folder` holds the files it may open."""

    def __init__(self, window, seed, folder, monkeypatch):
        self.window, self.rng, self.folder = window, random.Random(seed), folder
        self.done, self.trail, self.errors, self.seen = Counter(), [], [], set()
        self._top_name, self._steps_there = "", 0
        monkeypatch.setattr(sys, "excepthook", self._caught)
        monkeypatch.setattr(random, "SystemRandom", lambda: self.rng)
        monkeypatch.setattr(QFileDialog, "getOpenFileName", self._file_to_open)
        monkeypatch.setattr(QFileDialog, "getSaveFileName", self._file_to_save)
        monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: True)
        monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", list)

    def play(self, steps):
        """From a timer in a real event loop, so that widgets are deleted when they would be for a user."""
        loop, timer, numbers = QEventLoop(), QTimer(interval=0), iter(range(1, steps + 1))
        timer.timeout.connect(lambda: self._step(number) if (number := next(numbers, 0)) else loop.quit())
        timer.start()
        loop.exec()
        timer.stop()
        self._close_dialogs()

    def _step(self, number):
        if number % STEPS_BETWEEN_UPHEAVALS == 0:
            self._close_dialogs()
            upheavals = (self._restore, self._open_a_fight, self._switch_campaign, self._open_a_fight, self._turn_page)
            upheaval = upheavals[(number // STEPS_BETWEEN_UPHEAVALS - 2) % len(upheavals)]
            self._do(upheaval.__name__, upheaval)
            return
        top = self._top()
        self._steps_there = self._steps_there + 1 if type(top).__name__ == self._top_name else 0
        self._top_name = type(top).__name__
        if isinstance(top, QFileDialog) or (top is not self.window and self._steps_there > 14):
            self._do("close", top.close)
        elif moves := list(self._moves_in(top)):
            # Many widgets of one kind count as one.
            twins = Counter(name for name, _ in moves)
            weights = [self._appeal(name) / twins[name] for name, _ in moves]
            self._do(*self.rng.choices(moves, weights)[0])

    def _appeal(self, name):
        if name.endswith("Cancel"):
            return 0.05
        if name.endswith("(default)") or name.startswith("Console"):
            return 2.5
        return (0.15 if name.startswith("menu") else 1) / (1 + self.done[name]) ** 1.5

    def _do(self, name, move):
        self.done[name] += 1
        self.trail.append(name)
        move()

    def _caught(self, kind, error, trace):
        self.errors.append("".join([" > ".join(self.trail[-8:]), "\n", *traceback.format_exception(error)]))
        # At once, since a long run may be stopped, or crash.
        print(self.errors[-1], flush=True)

    def _top(self):
        if top := QApplication.activePopupWidget() or QApplication.activeModalWidget():
            return top
        others = [each for each in QApplication.topLevelWidgets() if each.isVisible() and _is_ours(each)]
        return self.rng.choice([self.window, self.window, *sorted(others, key=QWidget.windowTitle)])

    def _moves_in(self, top):
        if isinstance(top, QMenu):
            yield from self._menu_moves(top, "popup")
            yield "close", top.close
            return
        if top is self.window:
            yield from self._menu_moves(top.menuBar(), "menu")
        for key in KEYS:
            yield f"{type(top).__name__}: {key}", partial(self._press, top, key)
        for widget in top.findChildren(QWidget):
            if widget.isVisible() and widget.isEnabled() and widget.window() is top:
                self.seen.add(type(widget).__name__)
                if move := self._move_on(widget):
                    yield _name_of(widget), partial(move, widget)

    def _menu_moves(self, menu, where):
        for action in menu.actions():
            if action.menu():
                yield from self._menu_moves(action.menu(), where)
            elif action.text() and action.isEnabled() and action.text() != "&Quit":
                yield f"{where}: {action.text()[:12]}", partial(self._trigger, menu, action)

    def _move_on(self, widget):
        kinds = {
            QAbstractButton: self._push,
            QComboBox: self._pick,
            QAbstractSpinBox: self._type,
            QLineEdit: self._type,
            QPlainTextEdit: self._type,
            QTabBar: self._turn_tab,
            QAbstractItemView: self._point_in_view,
        }
        known = next((move for kind, move in kinds.items() if isinstance(widget, kind)), None)
        return known or (self._point if _is_ours(widget) and "mousePressEvent" in vars(type(widget)) else None)

    def _trigger(self, menu, action):
        QApplication.clipboard().setText(self.rng.choice(CHATS))
        if isinstance(menu, QMenu):
            menu.hide()
        action.trigger()

    def _push(self, button):
        # A button would run its menu in a loop of its own, and this step would never end.
        if menu := _menu_of(button):
            menu.popup(button.mapToGlobal(QPoint()))
        else:
            button.setFocus()
            button.click()

    def _pick(self, combo):
        if combo.count():
            combo.setCurrentIndex(index := self.rng.randrange(combo.count()))
            combo.activated.emit(index)

    def _type(self, field):
        field.window().activateWindow()
        field.setFocus()
        if self.rng.random() < 0.7:
            field.selectAll()
        text = self.rng.choice(WORDS)
        QApplication.sendEvent(field, QKeyEvent(QKeyEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, text))
        if self.rng.random() < 0.6:
            QTest.keyClick(field, Qt.Key.Key_Return)

    def _press(self, top, key):
        top.activateWindow()
        if not _menu_of(top.focusWidget()):
            QTest.keySequence(top.focusWidget() or top, key)

    def _turn_tab(self, bar):
        bar.setCurrentIndex(self.rng.randrange(max(bar.count(), 1)))

    def _point_in_view(self, view):
        view.setFocus()
        self._point(view.viewport(), height=150)

    def _point(self, widget, height=10_000):
        place = QPoint(self.rng.randint(0, widget.width()), self.rng.randint(0, min(widget.height(), height)))
        QTest.mouseClick(widget, LEFT, pos=place)
        chance = self.rng.random()
        if chance < 0.3:
            QTest.mouseDClick(widget, LEFT, pos=place)
        elif chance < 0.5:
            QApplication.sendEvent(widget, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, place, place))

    def _close_dialogs(self):
        for _ in range(10):
            if top := QApplication.activePopupWidget() or QApplication.activeModalWidget():
                top.close()

    def _switch_campaign(self):
        self._pick(self.window.sidebar.campaigns)

    def _turn_page(self):
        self.rng.choice(list(self.window.sidebar.buttons.values())).click()

    def _open_a_fight(self):
        ctx = self.window.ctx
        if fights := ctx.book.all(Fight, campaign=ctx.campaign_id):
            ctx.fight_wanted.emit(self.rng.choice(fights).id)

    def _restore(self):
        self.window.menus.commands["Backups…"].trigger()
        dialog = QApplication.activeModalWidget()
        dialog.now.click()
        dialog.list.setCurrentRow(self.rng.randrange(dialog.list.count()))
        dialog.ok.click()

    def _file_to_open(self, *_):
        return str(self.rng.choice(sorted(self.folder.iterdir()))), ""

    def _file_to_save(self, _parent, _title, suggested="", kinds="", *_):
        return str(self.folder / f"{len(self.trail)}{Path(suggested).suffix}"), kinds.split(";;")[0]


def _is_ours(widget):
    return type(widget).__module__.startswith("gui.")


def _menu_of(widget):
    return widget.menu() if isinstance(widget, QPushButton | QToolButton) else None


def _name_of(widget):
    owner = widget
    while not _is_ours(owner) or type(owner).__module__.startswith("gui.widgets.fields"):
        if not (owner := owner.parentWidget()):
            break
    words = widget.accessibleName()
    if isinstance(widget, QAbstractButton):
        words = words or widget.text()
    default = " (default)" if isinstance(widget.window(), QDialog) and widget.property("default") else ""
    return f"{type(owner).__name__}: {type(widget).__name__} {words[:12]}{default}"
