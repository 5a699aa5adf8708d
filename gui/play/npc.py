"""Editing one fighter for one fight."""

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QWidget

from app.bestiary import keep_npc
from app.missions.plan import MOST_COPIES
from engine.core.entrants import Entrant
from engine.core.names import clean_name
from engine.core.setup import new_fighter
from gui.context import Context
from gui.play.npc_editor import NpcEditor
from gui.widgets.basics import label, row
from gui.widgets.dialog import Dialog
from gui.widgets.fields import Spin, text_box


class EntrantDialog(Dialog):
    """When it is accepted, `entrant` and `count` hold the result, and `kept` their id if they joined the bestiary."""

    def __init__(
        self, ctx: Context, parent: QWidget, system_id: str, entrant: Entrant, *, adding: bool = False
    ) -> None:
        super().__init__(parent, "Quick NPC" if adding else "Edit the fighter", accept="Add" if adding else "OK")
        self.ctx, self.entrant, self.count, self.kept = ctx, entrant, 1, ""
        self.name = text_box("Name", "Name")
        self.name.setText(entrant.name)
        self.name.selectAll()
        self.name.setEnabled(not entrant.character)
        self.copies = Spin("How many", 1, MOST_COPIES)
        self.copies.setKeyboardTracking(True)
        self.keep = QCheckBox("Keep in the bestiary")
        self.editor = NpcEditor(ctx, system_id, entrant)
        self.body.addLayout(row(self.name, *([label("How many", "muted"), self.copies] if adding else [])))
        self.body.addWidget(self.editor)
        self.resize(*((820, 660) if self.editor.sheet_tab else (480, 420)))
        if not entrant.character:
            self.buttons.insertWidget(1, self.keep)

    def commit(self) -> None:
        self.ctx.flush_wanted.emit()
        system = self.editor.system
        entrant = replace(self.editor.value(), name=clean_name(self.name.text(), "fighter"))
        new_fighter(system, entrant)
        if self.keep.isChecked():
            self.kept = keep_npc(self.ctx.book, self.ctx.campaign_id, system.id, entrant)
        self.entrant, self.count = entrant, self.copies.value()
