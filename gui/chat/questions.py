"""The two things that a paste may have to ask."""

from collections.abc import Sequence

from PySide6.QtWidgets import QCheckBox, QFormLayout, QWidget

from app.chat.inbox import Paste, roll_text
from app.chat.names import ANY_NPC, ANYONE, NOBODY, STAND_INS, Names, roller_text
from app.fights.session import Session
from exchange.chat.dice import YOU
from gui.widgets.basics import button, column, holder, label, literal, scrolled
from gui.widgets.dialog import Dialog
from gui.widgets.fields import Combo

_WIDTH = 460


def _fitted(content: QWidget) -> QWidget:
    area = scrolled(content)
    area.setMinimumHeight(min(content.sizeHint().height() + 4, 380))
    return area


class NamesDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, rollers: Sequence[str] = ()) -> None:
        """With no `rollers`, it shows the answers given before."""
        self._names = Names(session)
        earlier = {} if rollers else self._names.remembered
        self.boxes: dict[str, Combo] = {}
        form = QFormLayout()
        form.setContentsMargins(0, 0, 0, 0)
        has_npcs = any(fighter.npc for fighter in session.shown_state.fighters)
        usual = {YOU: ANY_NPC if has_npcs else ANYONE, "": ANYONE}
        for roller in rollers or earlier:
            choices = {name: name for name in session.shown_state.names} | STAND_INS
            told = earlier.get(roller, usual.get(roller, NOBODY))
            # A fighter of another fight stays on offer, so that looking at the list forgets nothing.
            choices.setdefault(told, told)
            self.boxes[roller] = Combo(f"Who is {roller_text(roller)}?", choices, told)
            form.addRow(label(roller_text(roller)), self.boxes[roller])
        hint = label("Duelbook remembers your answers for this campaign.", "muted", wrap=True)
        super().__init__(parent, "Names in chat", label("Who rolled?", "heading"), _fitted(holder(form)), hint)
        self.setMinimumWidth(_WIDTH)
        next(iter(self.boxes.values())).setFocus()

    def commit(self) -> None:
        self._names.remember({roller: box.value for roller, box in self.boxes.items()})


class RepeatsDialog(Dialog):
    def __init__(self, parent: QWidget, paste: Paste) -> None:
        self.boxes = {place: QCheckBox(literal(roll_text(paste.rolls[place]))) for place in sorted(paste.doubtful)}
        self.old: set[int] = set()
        for box in self.boxes.values():
            box.setChecked(True)
        super().__init__(
            parent,
            "Counted already?",
            label("These look like rolls that you have pasted or typed before.", "heading", wrap=True),
            _fitted(holder(column(*self.boxes.values(), None, spacing=4))),
            label(
                "The rest of the paste counts either way. Timestamps in the chat spare you this.", "muted", wrap=True
            ),
            accept="Skip the ticked",
        )
        self.all_new = button("All are new", self._count_all)
        self.buttons.insertWidget(2, self.all_new)
        self.setMinimumWidth(_WIDTH)
        self.ok.setFocus()

    def commit(self) -> None:
        self.old = {place for place, box in self.boxes.items() if box.isChecked()}

    def _count_all(self) -> None:
        for box in self.boxes.values():
            box.setChecked(False)
        self.accept()
