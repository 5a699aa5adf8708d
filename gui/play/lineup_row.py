"""One fighter of a line-up."""

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from app.fights.seats import Seat
from engine.core.entrants import Entrant
from engine.core.errors import DuelbookError
from engine.core.options import Param
from gui.context import Context
from gui.play.npc import EntrantDialog
from gui.play.side_dice import DiceCombo
from gui.widgets.basics import ElidedLabel, icon_button, row, set_role
from gui.widgets.fields import Combo, text_box
from gui.widgets.params import pick_label


class LineupRow(QFrame):
    removed = Signal()
    raised = Signal()
    changed = Signal()

    def __init__(self, ctx: Context, system_id: str, entrant: Entrant, seat: Seat) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.ctx, self.system, self.entrant = ctx, ctx.system(system_id), entrant
        self._suggested = ""
        self.name = ElidedLabel(role="heading")
        self.side = text_box("Side")
        self.side.setText(entrant.side)
        self.side.setFixedWidth(100)
        self.start = Combo("How they start")
        self.start.setFixedWidth(175)
        self.start.activated.connect(self._start_chosen)
        self.dice = DiceCombo("Dice", seat)
        self.edit = icon_button("edit", "Edit", self._edit)
        tools = (
            self.edit,
            icon_button("up", "Move up", self.raised.emit),
            icon_button("close", "Remove", self.removed.emit),
        )
        row(6, self.name, self.side, self.start, self.dice, *tools, spacing=4, margin=3, on=self).setStretch(1, 1)
        self.show_entrant(entrant)

    def value(self) -> Entrant:
        return replace(self.entrant, side=" ".join(self.side.text().split()) or self._suggested)

    def suggest_side(self, side: str) -> None:
        self._suggested = side
        self.side.setPlaceholderText(side or "Own side")

    def show_entrant(self, entrant: Entrant) -> None:
        self.entrant = entrant
        stranger = "NPC" if entrant.npc else "not on the roster"
        remarks = ", ".join(
            filter(None, ["" if entrant.character else stranger, f"{entrant.hp} HP" if entrant.hp else ""])
        )
        set_role(self, not entrant.character, "stranger")
        self.name.setText(f"{entrant.name} ({remarks})" if remarks else entrant.name)
        self._param = self._first_choice()
        if self._param:
            self.start.setAccessibleName(self._param.label)
            self.start.setToolTip(self._param.label)
            blank: dict[str | None, str] = (
                {None: f"No {self._param.label.lower()}"} if self._param.default is None else {}
            )
            labels = blank | {pick.id: pick_label(pick) for pick in self._param.picks}
            self.start.fill(labels, entrant.start.get(self._param.id, self._param.default))
        self.start.setHidden(not self._param)

    def _first_choice(self) -> Param | None:
        """The stance, in most systems; the rest is behind Edit."""
        try:
            params = self.system.start_params(self.system.sheet(self.entrant.sheets.get(self.system.id, {})))
        except DuelbookError:
            return None
        return params[0] if params and params[0].kind == "choice" else None

    def _start_chosen(self) -> None:
        if self._param:
            self.entrant = replace(self.entrant, start={**self.entrant.start, self._param.id: self.start.value})

    def _edit(self) -> None:
        dialog = EntrantDialog(self.ctx, self, self.system.id, self.entrant)
        dialog.accepted.connect(lambda: self.show_entrant(dialog.entrant))
        dialog.accepted.connect(self.changed)
        dialog.open()
