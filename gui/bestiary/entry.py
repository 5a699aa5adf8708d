"""One entry of the bestiary, which saves itself."""

from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QPlainTextEdit, QWidget

from app.bestiary import Npc, find_npc, save_npc
from app.missions.plan import appearances
from gui.context import Context
from gui.play.npc_editor import NpcEditor
from gui.widgets.autosave import AutoSave, Owner
from gui.widgets.basics import ElidedLabel, column, holder, row, tip
from gui.widgets.fields import TextField


class EntryView(QWidget):
    def __init__(self, ctx: Context, npc_id: str, npc: Npc, *tools: QWidget) -> None:
        super().__init__()
        self.ctx, self.npc_id, self.npc = ctx, npc_id, npc
        self.saving = False
        self.name = TextField("Name")
        self.name.setProperty("role", "title")
        self.villain = QCheckBox("Recurring villain")
        self.villain.setChecked(npc.villain)
        self.villain.setToolTip(tip("One of a kind: always an enemy, never in the party, and offered in every system."))
        self.notes = QPlainTextEdit(
            tabChangesFocus=True, placeholderText="Motives, tactics, secrets. Only DMs see them."
        )
        self.notes.setAccessibleName("Private notes")
        self.editor = NpcEditor(ctx, npc.system, npc.entrant)
        self.editor.addTab(holder(column(10, self.notes, spacing=0)), "Private notes")
        self._planned = ", ".join(appearances(ctx.book, ctx.campaign_id, npc_id))
        self.about = ElidedLabel(role="muted")
        self._describe()
        facts = row(6, self.villain, self.about, spacing=12)
        facts.setStretch(2, 1)
        column(row(self.name, *tools, spacing=2), facts, self.editor, spacing=6, on=self)
        owner = Owner(npc_id, npc.name)
        AutoSave(ctx, self.name, self._save_name).show(npc.name, owner=owner)
        AutoSave(ctx, self.notes, lambda text: self._save(notes=text)).show(npc.notes, owner=owner)
        self.villain.toggled.connect(lambda villain: self._save(villain=villain))
        self.editor.changed.connect(lambda: self._save(entrant=replace(self.editor.value(), name=self.npc.name)))

    def _describe(self) -> None:
        hp, planned = self.npc.entrant.hp, self._planned
        about = [self.editor.system.label, f"Fights with {hp} HP" if hp else "", planned and f"Planned in {planned}"]
        self.about.setText(" · ".join(filter(None, about)))

    def _save_name(self, name: str) -> bool:
        return self._save(entrant=replace(self.npc.entrant, name=name))

    def _save(self, **changes: Any) -> bool:
        def save() -> None:
            save_npc(self.ctx.book, self.ctx.campaign_id, replace(self.npc, **changes), self.npc_id)
            self.npc = find_npc(self.ctx.book, self.npc_id) or self.npc
            self._describe()

        self.saving = True
        try:
            return self.ctx.attempt(save)
        finally:
            self.saving = False
