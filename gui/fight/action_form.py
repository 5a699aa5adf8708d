"""An action's targets and details."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPushButton, QWidget

from engine.core.options import DM_GROUP, Action, Option, Targets
from gui.widgets.basics import button, caption, chip, column, holder, literal
from gui.widgets.flow import FlowLayout
from gui.widgets.params import ParamForm

_LONGEST_CHIP = 28
_FIRST_CHIPS = 12


def first_targets(option: Option, remembered: tuple[str, ...]) -> list[str]:
    if not (aim := option.targets):
        return []
    if option.group == DM_GROUP and aim.most > 1 and not aim.default:
        return []  # A guess would stay ticked beside those whom the DM clicks, and take their damage too.
    kept = [name for name in remembered if name in aim.candidates][: aim.most]
    if aim.default and (aim.most > 1 or not kept):
        return list(aim.default)
    return kept if len(kept) >= aim.least else list(aim.candidates[: aim.least])


class ActionForm(QWidget):
    changed = Signal()

    def __init__(self, option: Option, actor: str, like: Action | None = None, *, exactly: bool = False) -> None:
        """It starts as the action `like` was; with its very targets if `exactly`, else with those that still suit."""
        super().__init__()
        self.option, self.actor = option, actor
        self.targets: list[str] = []
        self._candidates = option.targets.candidates if option.targets else ()
        self.chips: dict[str, QPushButton] = {}
        self.params = ParamForm(option.params, like.params if like and like.do == option.id else None)
        self.params.changed.connect(self.changed)
        layout = column(spacing=5, on=self)
        if (aim := option.targets) and aim.candidates:
            self._more = button("", self._show_everyone, role="chip")
            self._flow = FlowLayout(self._more, gap=4)
            layout.addWidget(caption(_heading(aim)))
            layout.addWidget(holder(self._flow))
            self._add_chips(aim.candidates[:_FIRST_CHIPS])
            remembered = like.targets if like else ()
            self.aim(list(remembered) if exactly else first_targets(option, remembered))
        layout.addWidget(self.params)
        self.params.setVisible(bool(self.params.editors))

    def start_again(self, option: Option, actor: str, remembered: tuple[str, ...]) -> None:
        """For an equal option."""
        self.option, self.actor = option, actor
        self.aim(first_targets(option, remembered))

    def action(self, *, forced: bool = False) -> Action:
        return Action(self.option.id, self.actor, tuple(self.targets), self.params.values(), forced)

    def aim(self, names: list[str]) -> None:
        self.targets = names
        self._add_chips([name for name in names if name in self._candidates])
        for name, each in self.chips.items():
            short = name if len(name) <= _LONGEST_CHIP else f"{name[: _LONGEST_CHIP - 8]}…{name[-7:]}"
            count = names.count(name)
            # No tick: a chip that grew would move its neighbours from under the pointer.
            each.setText(literal(f"{short} ×{count}" if count > 1 else short))
            each.setChecked(bool(count))
        self.changed.emit()

    def _add_chips(self, names: Sequence[str]) -> None:
        """A crowd's chips are made on demand, since each action would otherwise wait for them."""
        if new := [name for name in dict.fromkeys(names) if name not in self.chips]:
            self._flow.removeWidget(self._more)
            for name in new:
                self.chips[name] = chip(name)
                self.chips[name].clicked.connect(partial(self.toggle, name))
                self._flow.addWidget(self.chips[name])
            self._flow.addWidget(self._more)
            self._more.setText(f"{len(self._candidates) - len(self.chips)} more…")
            self._more.setHidden(len(self.chips) == len(self._candidates))

    def _show_everyone(self) -> None:
        self._add_chips(self._candidates)
        self.aim(self.targets)

    def toggle(self, name: str) -> None:
        aim = self.option.targets
        if not aim or name not in aim.candidates:
            return
        if aim.most == 1:
            self.aim([] if self.targets == [name] and not aim.least else [name])
        elif name in self.targets and not (aim.repeats and 1 < len(self.targets) < aim.most):
            self.aim([other for other in self.targets if other != name])
        else:
            self.aim([*self.targets, name][-aim.most :])

    def cycle(self, offset: int) -> None:
        if (aim := self.option.targets) and aim.candidates:
            place = aim.candidates.index(self.targets[-1]) + offset if self.targets else 0
            self.aim([aim.candidates[place % len(aim.candidates)]])


def _heading(aim: Targets) -> str:
    if aim.most == 1:
        return "Target"
    if aim.repeats:
        return f"Targets: one takes all {aim.most}, or one a strike"
    return "Targets" if aim.most >= len(aim.candidates) else f"Targets: up to {aim.most}"
