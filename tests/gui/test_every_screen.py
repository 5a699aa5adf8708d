"""What must hold on every screen, checked on a campaign in which everything has a name that looks like markup."""

import gc

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QTextDocument
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QDialog,
    QFileDialog,
    QHeaderView,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QTabBar,
    QTextEdit,
    QWidget,
    QWidgetItem,
)
from shiboken6 import Shiboken

from app import roster
from app.awards import Award
from app.fights.feed import Feed
from app.fights.start import start_fight
from engine.core.entrants import Entrant
from engine.core.options import Action
from engine.records import Campaign
from engine.registry import catalogue_of
from gui import registry
from gui.manual import ManualDialog
from support.fights import begin
from support.tournaments import new_tournament
from support.window import open_fight, open_window, press, settle

NAME = "<b>&<img src=x>"
INPUTS = (QLineEdit, QComboBox, QAbstractSpinBox, QAbstractItemView, QPlainTextEdit, QTextEdit, QAbstractButton)


@pytest.fixture
def window(qtbot, book, campaign, monkeypatch):
    for chooser in ("getOpenFileName", "getSaveFileName"):
        monkeypatch.setattr(QFileDialog, chooser, lambda *args: ("", ""))
    with book.change("Rename", None) as command:
        command.put(replace(book.get(Campaign, campaign), name=NAME))
    made = roster.create_character(book, campaign, NAME, {"anaxes": {"rank": NAME}, "mana": {"mana": 20, "lsp": 9}})
    made = roster.save_character(book, replace(made, player=NAME, tags=(NAME,), notes=NAME), "Edit")
    Award(book, [made], {"lsp": 1}).save(NAME)
    return open_window(book)


def as_rendered(html):
    document = QTextDocument()
    document.setHtml(html)
    return document.toPlainText()


def texts_of(widget):
    """As the user would read them."""
    yield as_rendered(widget.toolTip())
    if isinstance(widget, QLabel):
        yield widget.text() if widget.textFormat() == Qt.TextFormat.PlainText else as_rendered(widget.text())
    if isinstance(widget, QTextEdit):
        yield widget.toPlainText()
    mnemonic = [widget.text()] if isinstance(widget, QAbstractButton) else []
    mnemonic += [widget.tabText(index) for index in range(widget.count())] if isinstance(widget, QTabBar) else []
    for text in [*mnemonic, *map(QAction.text, widget.actions())]:
        yield text.replace("&&", "\0").replace("&", "").replace("\0", "&")


def is_nameless(widget):
    part_of_another = isinstance(widget.parent(), (*INPUTS, QTabBar)) or isinstance(widget, QHeaderView)
    named = widget.accessibleName() or (isinstance(widget, QAbstractButton) and widget.text())
    return isinstance(widget, INPUTS) and not part_of_another and not named


def missed_by_tab(top, shown):
    """Arrow keys move within a group of buttons, so Tab need not."""
    wanted = {
        each
        for each in shown
        if each.window() is top
        and each.isEnabled()
        and each.focusPolicy() & Qt.FocusPolicy.TabFocus
        and not each.focusProxy()
        and not (isinstance(each, QAbstractButton) and each.group())
    }
    for _ in range(2 * len(wanted) + 10):
        wanted.discard(top.focusWidget())
        top.focusNextChild()
    return [(type(each), each.accessibleName()) for each in wanted]


def check(top):
    settle()
    shown = [each for each in top.findChildren(QWidget) if each.isVisible()]
    texts = [text for widget in shown for text in texts_of(widget)]
    assert [text for text in texts if "\ufffc" in text or "<b><img" in text or "&amp;" in text] == []
    assert [(type(each), type(each.parent())) for each in shown if is_nameless(each)] == []
    assert missed_by_tab(top, shown) == []
    assert top.width() <= 1366 and top.height() <= 730
    return "\n".join(texts)


def check_commands(window, *needs):
    for command in (each for commands in registry.MENUS.values() for each in commands):
        if command and command.needs in needs:
            window.menus.commands[command.label.replace("&", "")].trigger()
            settle()
            for dialog in [each for each in window.findChildren(QDialog) if each.isVisible()]:
                if not isinstance(dialog, QFileDialog | ManualDialog):  # The manual has pictures of its own.
                    check(dialog)
                dialog.reject()


def test_the_roster_and_every_tab(window):
    tabs = window.page.sheet.tabs
    assert NAME in check(window)  # The first tab warns of the rank.
    for index in range(1, tabs.count()):
        tabs.setCurrentIndex(index)
        check(window)


def test_the_other_pages_and_every_dialog(window, book, campaign):
    new_tournament(book, campaign, [NAME, "Bren", "Cato"])
    check_commands(window, "nothing", "campaign", "character")
    for name in registry.PAGES:
        page = window.show_page(name)
        for bar in page.findChildren(QTabBar)[:1]:
            for index in range(bar.count()):
                bar.setCurrentIndex(index)
                check(window)


@pytest.mark.parametrize("system_id", [key for key, listing in catalogue_of({}).items() if listing.fights])
def test_a_fight_of_every_system(window, book, campaign, system_id):
    foe = Entrant(f"{NAME} 2", start={"enemy": True} if system_id == "intensity" else {})
    session = begin(book, campaign, system_id, [Entrant(NAME), foe], dice="app", title=NAME)
    session.act(Action("dm-effect", targets=(NAME,), params={"name": NAME}))
    session.act(session.system.plain_action(session.state), Feed())
    open_fight(window, session.fight.id)
    assert NAME in check(window)
    press(window, "Ctrl+M")
    check(window.ctx.compact)
    check_commands(window, "fight")


def test_a_mission(window, book, campaign):
    open_fight(window, start_fight(book, campaign, "anaxes", [Entrant(NAME)], title=NAME, is_mission=True).id)
    assert NAME in check(window)


def test_a_closed_fight_leaves_no_layout_item_behind(window, book, campaign):
    """PySide crashes later on if it still knows an item that Qt has deleted."""
    counts = []
    for _ in range(3):
        open_fight(window, begin(book, campaign, "anaxes", ["Aria", "Bren"], dice="app").fight.id)
        press(window, "Return", "Tab", "Tab")
        window.page.close_fight()
        settle()
        gc.collect()
        counts.append(sum(isinstance(each, QWidgetItem) for each in Shiboken.getAllValidWrappers()))
    assert counts[2] <= counts[0]
