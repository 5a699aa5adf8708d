"""The selected pairing, and what the DM can do about it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QPoint, Signal
from PySide6.QtWidgets import QFrame, QMenu

from app.tournaments import commands, wording
from app.tournaments.progress import Progress
from engine.core.brackets import Pairing, PairingResult
from gui.context import Context
from gui.tournaments.dialogs import DuelDialog
from gui.widgets.basics import ElidedLabel, button, column, literal, row

_GO = {"ready": "Start the duel", "playing": "Go on with the duel", "drawn": "Fight again"}


class DuelBar(QFrame):
    progress: Progress
    pairing: Pairing
    ruled = Signal()

    def __init__(self, ctx: Context) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.ctx = ctx
        self.title, self.remark = ElidedLabel(role="heading"), ElidedLabel(role="muted")
        self.set_up = button("Set up…", self._set_up, icon="settings")
        self.rule = button("Result", icon="down")
        self.rule.setToolTip("Record a result or a forfeit, or withdraw someone (R)")
        self.menu = QMenu(self)
        self.menu.aboutToShow.connect(self._fill_menu)
        self.rule.setMenu(self.menu)
        self.go = button("", self.open_duel, role="primary")
        self.go.setToolTip("Enter")
        words = column(self.title, self.remark, spacing=0)
        row(4, words, self.set_up, self.rule, self.go, margin=7, on=self).setStretch(1, 1)

    def show_pairing(self, progress: Progress, pairing: Pairing) -> None:
        self.progress, self.pairing = progress, pairing
        status = progress.status(pairing)
        self.title.setText(wording.pairing_text(progress, pairing))
        remarks = (wording.round_name(progress, pairing.round), wording.remark(progress, pairing))
        self.remark.setText(" · ".join(filter(None, remarks)))
        self.set_up.setVisible(status == "ready")
        self.rule.setEnabled(bool(pairing.names))
        self.go.setText(_GO.get(status, "Open the duel"))
        self.go.setEnabled(status in _GO or progress.fight(pairing.pair) is not None)

    def open_duel(self) -> None:
        if self.progress.status(self.pairing) == "drawn":
            self._fight_again()
        elif self.go.isEnabled():
            self._open()
        else:
            self.ctx.say(f"There is no duel to open: {self.title.text()}.")

    def show_menu(self, point: QPoint) -> None:
        if self.rule.isEnabled():
            self.menu.popup(point)

    def record_winner(self, index: int) -> None:
        if self.pairing.pair:
            self._record(PairingResult("win", self.pairing.names[index]))

    def _open(self, *, again: bool = False) -> None:
        book, tournament_id, pair = self.ctx.book, self.progress.id, self.pairing.pair

        def start() -> None:
            assert pair
            if again:
                commands.start_over(book, tournament_id, pair)
            self.ctx.fight_wanted.emit(commands.open_duel(book, tournament_id, pair).id)

        self.ctx.attempt(start)

    def _fight_again(self) -> None:
        self._open(again=True)

    def _set_up(self) -> None:
        self.ctx.attempt(lambda: DuelDialog(self.ctx, self.progress, self.pairing).open())

    def _record(self, outcome: PairingResult) -> None:
        pairing = self.pairing
        told = wording.pairing_text(self.progress, Pairing(pairing.round, pairing.place, pairing.sides, outcome))
        if self._run(commands.record, pairing.pair, outcome, said=f"Recorded: {told}"):
            self.ruled.emit()

    def _run(self, command: Callable[..., None], *arguments: Any, said: str) -> bool:
        if done := self.ctx.attempt(partial(command, self.ctx.book, self.progress.id, *arguments)):
            self.ctx.say(f"{said}. Ctrl+Z undoes it.")
        return done

    def _fill_menu(self) -> None:
        menu, progress, pair, names = self.menu, self.progress, self.pairing.pair, self.pairing.names

        def add(text: str, slot: Callable[[], object], key: str = "") -> None:
            menu.addAction(literal(text) + (f"\t{key}" if key else ""), slot)

        menu.clear()
        if pair:
            for index, name in enumerate(names):
                add(f"{name} won", partial(self.record_winner, index), str(index + 1))
            if not progress.is_knockout:
                add("A draw", partial(self._record, PairingResult("draw")))
            menu.addSeparator()
            for name, other in (names, names[::-1]):
                add(f"{name} forfeits", partial(self._record, PairingResult("forfeit", other)))
            add("Both forfeit", partial(self._record, PairingResult("forfeit")))
            menu.addSeparator()
            if pair in progress.rulings:
                add("Take the recorded result back", partial(self._run, commands.take_back, pair, said="Taken back"))
            if fight := progress.fight(pair):
                add("Look at the duel", partial(self.ctx.fight_wanted.emit, fight.id))
                add("Fight again from the start", self._fight_again)
            menu.addSeparator()
        for name in names:
            out = name in progress.withdrawn
            said = f"{name} {'is back in' if out else 'has withdrawn'}"
            add(
                f"Bring {name} back in" if out else f"Withdraw {name}",
                partial(self._run, commands.set_withdrawn, name, not out, said=said),
            )
