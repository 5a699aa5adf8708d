"""A line for a formula, which completes the system's names and offers them all in a menu."""

import re
from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QStringListModel, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCompleter, QLineEdit, QMenu

from engine.core.formula_parser import as_written
from engine.core.names import folded
from engine.custom.rulebook import Rulebook
from engine.custom.vocabulary import FIGHT_WORDS, PASSING_WORDS, ROLL_WORDS, Spot
from gui.theme import icon
from gui.widgets.basics import literal
from gui.widgets.fields import TextField

Offers = Mapping[str, Mapping[str, str]]
"""By heading, what can be put into a formula, each with what it means."""
_DICE = {
    "d20": "one die",
    "2d6": "two dice, added",
    "d(0 to 999)": "any range",
    "2d20kh1": "keep the highest",
    "4d6dl1": "drop the lowest",
    "2d6r1": "reroll ones, once",
    "(3)d6": "a count from a formula",
    "count(5d10, face >= 6)": "count successes",
}
_SUMS = {
    "max(1, 2)": "the higher",
    "min(1, 2)": "the lower",
    "7 / 2": "half, rounded down",
    "up(7 / 2)": "half, rounded up",
    "7 mod 2": "the remainder: 0 if even",
    "if 1 > 0 then 2 else 3": "a choice",
    "bands(7, 1: 1, 5: 2, 10: 3)": "a look-up: from 1 gives 1, from 5 gives 2…",
}
_TRAILING_WORDS = re.compile(r"[^\W\d][\w' ]*$")


def offers_at(book: Rulebook, spot: Spot | None) -> Offers:
    names = [as_written(each.label) for each in book.vocabulary.offered if each.kind != "fight"]
    words = {word: (ROLL_WORDS | PASSING_WORDS)[word] for word in (spot.words if spot else ())}
    offers = {
        "Your own": dict.fromkeys(names, ""),
        "The target’s": dict.fromkeys((f"target's {name}" for name in names), ""),
        "The roll and the fight": words | FIGHT_WORDS,
        "Dice": _DICE if spot is None or spot.dice else {},
        "Sums": _SUMS,
    }
    return {heading: items for heading, items in offers.items() if items}


class FormulaField(TextField):
    def __init__(self, name: str, hint: str, offers: Callable[[], Offers]) -> None:
        super().__init__(name, hint)
        self._offers = offers
        self._typed = ""
        self._words = QStringListModel(self)
        self._completer = QCompleter(self._words, self)
        self._completer.setWidget(self)
        self._completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self._completer.activated.connect(self._complete)
        self.textEdited.connect(self._suggest)
        action = self.addAction(icon("add"), QLineEdit.ActionPosition.TrailingPosition)
        action.setToolTip("Put in a name, dice or a sum (Down)")
        action.triggered.connect(self._show_menu)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        popup = self._completer.popup()
        if popup and popup.isVisible() and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Tab):
            event.ignore()  # The completer takes it.
        elif event.key() == Qt.Key.Key_Down and not (popup and popup.isVisible()):
            self._show_menu()
        else:
            super().keyPressEvent(event)

    def _suggest(self) -> None:
        offers = self._offers()
        names = [name for heading in offers if heading not in ("Dice", "Sums") for name in offers[heading]]
        trailing = _TRAILING_WORDS.search(self.text()[: self.cursorPosition()])
        words, fitting = trailing[0].split(" ") if trailing else [], list[str]()
        while words and not fitting:
            self._typed, words = " ".join(words), words[1:]
            typed = folded(self._typed)
            fitting = [name for name in names if len(typed) > 1 and folded(name.lstrip("[")).startswith(typed)]
        popup = self._completer.popup()
        assert popup is not None
        if not fitting or folded(self._typed) in map(folded, fitting):
            popup.hide()
            return
        self._words.setStringList(fitting)
        self._completer.complete()
        popup.setCurrentIndex(self._completer.completionModel().index(0, 0))

    def _complete(self, name: str) -> None:
        self.setSelection(self.cursorPosition() - len(self._typed), len(self._typed))
        self.insert(name)

    def _show_menu(self) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for heading, items in self._offers().items():
            inner = menu.addMenu(heading)
            for text, meaning in items.items():
                inner.addAction(literal(f"{text}\t{meaning}" if meaning else text), partial(self._put, text))
        menu.popup(self.mapToGlobal(self.rect().bottomLeft()))

    def _put(self, text: str) -> None:
        before = self.text()[: self.cursorPosition()].rstrip()
        follows_value = before and not self.hasSelectedText() and (before[-1].isalnum() or before[-1] in ")]")
        joins = follows_value and before.split()[-1] not in ("and", "or", "not", "if", "then", "else", "is")
        self.insert(f" + {text}" if joins else text)
        self.setFocus()
