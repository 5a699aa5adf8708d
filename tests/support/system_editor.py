"""Driving the editor of a guild's own system as a user does: by what its widgets say, with clicks and keys."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLineEdit, QMenu, QWidget

from support.window import click, dialog_of, press, settle, type_text


def named(parent, name, kind=QWidget):
    settle()
    return [each for each in parent.findChildren(kind) if each.accessibleName() == name and each.isVisible()]


def fill(window, field, text):
    field.setFocus()
    press(window, "Ctrl+A", "Delete")
    type_text(window, text)
    if popup := QApplication.activePopupWidget():
        popup.hide()
    press(window, "Tab")


def pick(combo, text):
    """With its list open, so that no entry on the way is picked too."""
    combo.setFocus()
    combo.showPopup()
    view = combo.view()
    steps = combo.findText(text, Qt.MatchFlag.MatchStartsWith)
    assert steps >= 0, f"no {text} in {[combo.itemText(n) for n in range(combo.count())]}"
    for key in [Qt.Key.Key_Home, *[Qt.Key.Key_Down] * steps, Qt.Key.Key_Return]:
        QTest.keyClick(view, key)
    settle()
    assert QApplication.activePopupWidget() is None


def tick(box):
    click(box, QPoint(6, box.height() // 2))


def from_menu(menu, *path):
    for text in path:
        menu.aboutToShow.emit()
        action = next(each for each in menu.actions() if each.text().startswith(text))
        menu = action.menu()
    action.trigger()
    settle()


class Author:
    def __init__(self, window):
        self.window = window

    @property
    def editor(self):
        return self.window.page.editor

    def begin(self, name, template=""):
        """The dialog, still open."""
        press(self.window, "Ctrl+4")
        click(self.window.page.new_button)
        dialog = dialog_of(self.window)
        type_text(self.window, name)
        if template:
            (item,) = dialog.starts.findItems(template, Qt.MatchFlag.MatchStartsWith)
            click(dialog.starts.viewport(), dialog.starts.visualItemRect(item).center())
        return dialog

    def open(self, part):
        outline = self.editor.outline
        item = outline.findItems(part, Qt.MatchFlag.MatchExactly)[0]
        outline.scrollToItem(item)
        click(outline.viewport(), outline.visualItemRect(item).center())

    def add(self, family, kind, names):
        from_menu(self.editor.add_button.menu(), family, kind)
        dialog_of(self.window)
        type_text(self.window, f"{names}\n")

    def put(self, name, text, number=0):
        """Into the form's field of that name; the `number`-th, where there are several."""
        field = named(self.editor.form, name)[number]
        if isinstance(field, QComboBox):
            pick(field, text)
        else:
            fill(self.window, field, text)

    def text_of(self, name, number=0):
        return named(self.editor.form, name, QLineEdit)[number].text()

    def push(self, text, number=0):
        """A button or tick box of the form, or else an entry of one of its menus."""
        settle()
        form = self.editor.form
        buttons = [each for each in form.findChildren(QAbstractButton) if text in each.text() and each.isVisible()]
        if buttons:
            buttons[number].setFocus()
            press(self.window, "Space")
        else:
            menus = [
                menu for menu in form.findChildren(QMenu) if any(a.text().startswith(text) for a in menu.actions())
            ]
            from_menu(menus[number], text)

    def wait(self):
        """Until the chances, the gaps and the trial are in."""
        settle()
        while self.editor.beside.idle.busy:
            QTest.qWait(10)

    def doubts(self):
        self.wait()
        return [flaw.text(self.editor.draft.tables) for flaw in self.editor.beside.flaws]

    def chances(self):
        self.wait()
        return [each.text() for each in self.editor.form.table.chances]

    def apply(self):
        click(self.editor.apply_button)
        click(dialog_of(self.window).ok)
        return self.window.ctx.system(self.editor.draft.system_id)
