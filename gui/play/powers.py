"""One NPC's one-off powers."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from engine.core.data import Raw
from engine.core.names import name_key
from engine.core.options import Param
from engine.core.powers import complete_power
from gui.widgets.basics import ElidedLabel, button, card, clear_layout, column, icon_button, label, row
from gui.widgets.dialog import Dialog
from gui.widgets.params import ParamForm


class PowerDialog(Dialog):
    """When it is accepted, `values` holds the power."""

    def __init__(self, parent: QWidget, params: Sequence[Param], values: Raw) -> None:
        self.form = ParamForm(params, values)
        super().__init__(parent, "A power of their own", self.form)
        self.params, self.values = params, values
        self.setMinimumWidth(400)
        self.form.editors[params[0].id].setFocus()

    def commit(self) -> None:
        self.values = complete_power(self.params, self.form.values())


class PowerList(QWidget):
    changed = Signal()

    def __init__(self, params: Sequence[Param], powers: Sequence[Raw]) -> None:
        super().__init__()
        self.params, self.powers = params, list(powers)
        self._place = column(spacing=6)
        self.add = button("Add a power…", partial(self._edit, {}), icon="add")
        hint = label("Make up a power, such as Force Lightning, that only they have.", "muted", wrap=True)
        column(6, hint, self._place, row(self.add, None), None, on=self)
        self._show()

    def _show(self) -> None:
        clear_layout(self._place)
        for power in self.powers:
            top = row(
                ElidedLabel(power["name"], "heading"),
                None,
                icon_button("edit", "Edit the power", partial(self._edit, power)),
                icon_button("close", "Remove the power", partial(self._replace, power, None)),
                spacing=2,
            )
            self._place.addWidget(card(top, label(self._numbers(power), "muted", wrap=True), margin=8, spacing=0))

    def _numbers(self, power: Raw) -> str:
        given = [param for param in self.params[1:] if power.get(param.id)]
        return " · ".join(_detail(each, power[each.id]) for each in given)

    def _edit(self, power: Raw) -> None:
        dialog = PowerDialog(self.window(), self.params, power)
        dialog.accepted.connect(lambda: self._replace(power, dialog.values))
        dialog.open()

    def _replace(self, old: Raw, new: Raw | None) -> None:
        self.powers = [each for each in self.powers if each is not old]
        if new:
            self.powers = [*(each for each in self.powers if name_key(each["name"]) != name_key(new["name"])), new]
        self._show()
        self.changed.emit()


def _detail(param: Param, value: object) -> str:
    if param.kind == "flag":
        return param.label
    return f"{param.label}: {next((pick.label for pick in param.picks if pick.id == value), value)}"
