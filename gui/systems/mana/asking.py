"""The dialogs that an action on a mana sheet may need: its details, a roll, the offer at a fall."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QWidget

from app.systems.mana.deeds import Deed
from app.systems.mana.grants import ManaGrant
from engine.core.data import Raw
from engine.core.errors import DuelbookError
from engine.core.options import Option
from engine.core.requests import DECLINE, Check, Choice
from engine.mana.sides import GREY_ROLL
from gui.context import as_sentence
from gui.widgets.basics import button, label
from gui.widgets.dialog import Dialog
from gui.widgets.fields import text_box
from gui.widgets.params import ParamForm

_WIDTH = 460


class DetailsDialog(Dialog):
    """An action's details, and the DM's leave if it is barred."""

    def __init__(self, parent: QWidget, option: Option, proceed: Callable[[Raw], None]) -> None:
        self.form = ParamForm(option.params)
        self._proceed = proceed
        barred = [label(f"⚠  {as_sentence(option.barred)}", "warning", wrap=True)] if option.barred else []
        items = (label(option.label, "heading"), label(option.text, "muted", wrap=True), *barred, self.form)
        super().__init__(parent, option.label, *items, accept="Allow it" if option.barred else "OK")
        self.setMinimumWidth(_WIDTH)

    def commit(self) -> None:
        self._proceed(self.form.values())


class AnswerDialog(Dialog):
    """Asks whatever the deeds are waiting for, one thing at a time, and then saves. Cancelling saves nothing."""

    def __init__(self, parent: QWidget, title: str, deeds: Sequence[Deed], save: Callable[[], object]) -> None:
        self._deeds, self._save = deeds, save
        self.heading, self.so_far = label(role="heading", wrap=True), label(role="muted", wrap=True)
        self.prompt = label(wrap=True)
        self.dice = text_box("The dice", "Each die, or the total. Leave empty for the app's dice")
        self.dice.textChanged.connect(self._name_roll)
        super().__init__(parent, title, self.heading, self.so_far, self.prompt, self.dice, None)
        self.decline = button("Accept the fall", self._decline)
        self.buttons.insertWidget(self.buttons.count() - 1, self.decline)
        self.body.addWidget(self.error)
        self.buttons.insertStretch(0, 1)
        self.setMinimumWidth(_WIDTH)
        self._ask()

    @property
    def _deed(self) -> Deed | None:
        return next((deed for deed in self._deeds if deed.waiting), None)

    def _ask(self) -> None:
        deed = self._deed
        assert deed and deed.waiting
        ask = deed.waiting.ask
        self.heading.setText(deed.character.name)
        self.so_far.setText("\n".join(deed.lines))
        self.dice.setVisible(isinstance(ask, Check))
        self.decline.setVisible(isinstance(ask, Choice))
        if isinstance(ask, Check):
            self.prompt.setText(f"Roll {ask.instruction()}")
            self.dice.clear()
            self.dice.setFocus()
            self._name_roll()
        else:
            pick = deed.waiting.picks[-1]
            self.prompt.setText(f"{ask.prompt} There is {pick.barred}." if pick.barred else ask.prompt)
            self.decline.setText("Accept the fall" if pick.id == GREY_ROLL else "No roll")
            self.ok.setText("Rule that they hold on" if pick.barred else pick.label)
            self.ok.setFocus()

    def _name_roll(self) -> None:
        self.ok.setText("Use these dice" if self.dice.text().strip() else "Roll")

    def commit(self) -> None:
        self._save()

    def accept(self) -> None:
        if (deed := self._deed) and deed.waiting:
            try:
                if isinstance(deed.waiting.ask, Choice):
                    deed.choose(deed.waiting.picks[-1].id)
                else:
                    deed.throw(self.dice.text())
            except DuelbookError as error:
                self.show_error(str(error))
                return
        self._go_on()

    def _decline(self) -> None:
        if deed := self._deed:
            deed.choose(DECLINE)
        self._go_on()

    def _go_on(self) -> None:
        self.show_error("")
        if self._deed:
            self._ask()
        else:
            super().accept()


def ask_about_falls(parent: QWidget, grants: Sequence[ManaGrant], go_on: Callable[[], object]) -> None:
    settle(parent, "A fall", [grant.deed for grant in grants], go_on)


def settle(parent: QWidget, title: str, deeds: Sequence[Deed], save: Callable[[], object]) -> None:
    """Save now, or once the user has answered what the deeds are waiting for."""
    if any(deed.waiting for deed in deeds):
        AnswerDialog(parent, title, deeds, save).open()
    else:
        save()
