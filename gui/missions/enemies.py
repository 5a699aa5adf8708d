"""The enemies of an encounter that is being planned."""

from collections.abc import Mapping
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QMenu, QWidget

from app.bestiary import find_npc, npcs_of
from app.book import new_id
from app.missions.encounters import description_of, enemies_named
from app.missions.plan import MOST_COPIES, Enemy, entrant_of, in_place, next_place
from engine.core.errors import DuelbookError
from engine.core.names import name_key
from gui.context import Context
from gui.play.lineup import NameBox
from gui.play.npc import EntrantDialog
from gui.widgets.basics import ElidedLabel, button, column, holder, icon_button, label, literal, row, scrolled
from gui.widgets.fields import Spin


class EnemyRow(QFrame):
    removed = Signal()

    def __init__(self, ctx: Context, system_id: str, enemy: Enemy) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.ctx, self.system, self.enemy = ctx, ctx.system(system_id), enemy
        self.count = Spin("How many", 1, MOST_COPIES)
        self.count.setKeyboardTracking(True)
        self.count.setPrefix("× ")
        self.count.setValue(enemy.count)
        self.name, self.about = ElidedLabel(role="heading"), ElidedLabel(role="muted")
        self.edit = icon_button("edit", "Edit their sheet, HP and powers", self._edit)
        remove = icon_button("close", "Remove", self.removed.emit)
        texts = column(self.name, self.about, spacing=0)
        row(6, texts, self.count, self.edit, remove, spacing=4, margin=3, on=self).setStretch(1, 1)
        self._show()

    def value(self) -> Enemy:
        entrant = entrant_of(self.ctx.book, self.enemy, self.system.id)
        return replace(self.enemy, entrant=entrant, count=self.count.value())

    def _show(self) -> None:
        entrant, npc = self.value().entrant, find_npc(self.ctx.book, self.enemy.source)
        self.name.setText(entrant.name)
        self.count.setHidden(bool(npc and npc.villain and self.count.value() == 1))
        try:
            about = [description_of(self.system, entrant)]
        except DuelbookError as error:
            about = [str(error)]
        if npc:
            about.insert(0, "Villain" if npc.villain else "From the bestiary")
        self.about.setText(" · ".join(filter(None, about)))

    def _edit(self) -> None:
        before = self.value().entrant
        dialog = EntrantDialog(self.ctx, self, self.system.id, before)

        def take() -> None:
            if dialog.kept or dialog.entrant != before:
                self.enemy = replace(self.enemy, entrant=dialog.entrant, source=dialog.kept)
                self._show()

        dialog.accepted.connect(take)
        dialog.open()


class EnemyList(QWidget):
    failed = Signal(str)

    def __init__(self, ctx: Context, system_id: str, enemies: Mapping[str, Enemy]) -> None:
        super().__init__()
        self.ctx, self.system_id = ctx, system_id
        self.rows: dict[str, EnemyRow] = {}
        self.box = NameBox(placeholderText="4 Guard, Darth Ire, then Enter")
        self.box.setAccessibleName("Add enemies")
        self.box.names_given.connect(self._add_typed)
        self.bestiary = button("Bestiary", icon="down")
        menu = QMenu(self)
        menu.aboutToShow.connect(partial(self._fill_menu, menu))
        self.bestiary.setMenu(menu)
        self._place = column(spacing=4)
        self.hint = label("With no enemies, it is a scene of checks alone.", "muted", wrap=True)
        column(row(self.box, self.bestiary, spacing=4), scrolled(holder(column(self._place, self.hint, None))), on=self)
        self.setFocusProxy(self.box)
        for key, enemy in in_place(enemies).items():
            self._add_row(key, enemy)

    def value(self) -> dict[str, Enemy]:
        return {key: each.value() for key, each in self.rows.items()}

    def add(self, text: str) -> None:
        """More of those who are here already raises their number."""
        for enemy in enemies_named(self.ctx.book, self.ctx.campaign_id, self.system_id, text):
            same = (each for each in self.rows.values() if name_key(each.name.text()) == name_key(enemy.entrant.name))
            if not (known := next(same, None)):
                self._add_row(new_id(), replace(enemy, place=next_place(self.value())))
            elif not known.count.isHidden():
                known.count.setValue(known.count.value() + enemy.count)

    def _add_typed(self, text: str) -> None:
        self.failed.emit("")
        try:
            self.add(text)
        except DuelbookError as error:
            self.failed.emit(str(error))

    def _add_row(self, key: str, enemy: Enemy) -> None:
        line = self.rows[key] = EnemyRow(self.ctx, self.system_id, enemy)
        line.removed.connect(partial(self._remove, key))
        self._place.addWidget(line)
        self.hint.hide()

    def _remove(self, key: str) -> None:
        line = self.rows.pop(key)
        line.hide()
        line.deleteLater()
        self.hint.setVisible(not self.rows)

    def _fill_menu(self, menu: QMenu) -> None:
        menu.clear()
        for npc in npcs_of(self.ctx.book, self.ctx.campaign_id, self.system_id).values():
            menu.addAction(literal(npc.name), partial(self._add_typed, npc.name))
        if menu.isEmpty():
            menu.addAction("Empty so far: edit an enemy, and tick “Keep in the bestiary”").setEnabled(False)
