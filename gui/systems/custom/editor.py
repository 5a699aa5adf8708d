"""The editor of a guild's own system: its parts, the form of one of them, and what follows from it."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMenu, QWidget

from app.book import Changed
from app.systems.custom.draft import SystemDraft
from app.systems.custom.forms import form_of
from app.systems.custom.library import remove_system
from app.systems.custom.new_parts import FAMILIES, PartKind, part_kinds
from engine.custom.places import Flaw, Place, value_at
from engine.custom.reading import key_for
from engine.records import Campaign, Character, Document
from exchange.atomic import write_file
from exchange.system_files import EXTENSION, write_system
from gui.context import Context
from gui.systems.custom.applying import ApplySystemDialog
from gui.systems.custom.beside import BesidePanel
from gui.systems.custom.inputs import DraftInputs
from gui.systems.custom.naming import NamePartsDialog
from gui.systems.custom.outline import PartOutline, page_of
from gui.systems.custom.part_form import PartForm
from gui.widgets.basics import ElidedLabel, button, column, icon_button, row, scrolled


class SystemEditor(QWidget):
    def __init__(self, ctx: Context, system_id: str) -> None:
        super().__init__()
        self.ctx, self.draft = ctx, SystemDraft(ctx.book, ctx.campaign_id, system_id)
        self._applied = not self.draft.saved.is_changed
        self.inputs = DraftInputs(self, ctx, self.draft)
        self.place: Place = ("actions", next(iter(self.draft.rules.actions))) if self.draft.rules.actions else ()
        self.outline, self.beside = PartOutline(), BesidePanel(self.draft)
        self.form = PartForm(self.inputs, self.place)
        self._area = scrolled(self.form)
        self._rebuilding = QTimer(self, singleShot=True)
        self._rebuilding.timeout.connect(self._rebuild)
        self.add_button = button("Add", icon="add")
        self.add_button.setMenu(QMenu(self.add_button))
        self.add_button.menu().aboutToShow.connect(self._list_kinds)
        self.part_button = icon_button("more", "Move, copy or remove this part")
        self.part_button.setMenu(self._part_menu())
        self.status = ElidedLabel(role="muted")
        self.discard_button = button("Discard changes", partial(self.inputs.change, self._discard))
        self.apply_button = button("Apply…", self._review, role="primary")
        self._lay_out()
        self.outline.picked.connect(self._picked)
        self.inputs.edited.connect(self._edited)
        self.beside.flaws_found.connect(self._show_flaws)
        self.beside.chances_found.connect(self._show_chances)
        self.beside.place_wanted.connect(self.go_to)
        ctx.changed.connect(self._follow)
        self._refresh()

    def _lay_out(self) -> None:
        letter = self.fontMetrics().averageCharWidth()
        self.outline.setFixedWidth(25 * letter)
        self.beside.setFixedWidth(42 * letter)
        left = column(self.outline, row(self.add_button, self.part_button, spacing=4), spacing=6)
        system = button("System", icon="down", role="quiet")
        system.setMenu(QMenu(system))
        system.menu().addAction("Save as a file…", self._save_file)
        system.menu().addAction("Remove from the campaign", self._remove_system)
        bar = row(system, self.status, self.discard_button, self.apply_button)
        bar.setStretch(1, 1)
        middle = row(left, self._area, self.beside, spacing=12)
        middle.setStretch(1, 1)
        column(4, middle, bar, on=self).setStretch(1, 1)

    def undo_scope(self) -> str:
        """Once the draft has been applied, it is the campaign's turn."""
        applied = self._applied and not self.draft.saved.is_changed
        return self.ctx.campaign_id if applied else self.draft.saved.scope

    def focus_search(self) -> None:
        self.outline.setFocus()

    def go_to(self, place: Place) -> None:
        self.ctx.flush_wanted.emit()
        self.place, self.inputs.focus_next = page_of(place), place
        self._rebuild()

    # Following the draft.

    def _picked(self) -> None:
        place = self.outline.place
        self.ctx.flush_wanted.emit()
        self.place = place
        self._rebuild(scrolled_to=0)

    def _edited(self, reshapes: bool) -> None:
        if not self.draft.has(self.place):
            self.place, reshapes = (), True
        keys = [asked.key for asked in form_of(self.draft, self.place)]
        if reshapes or keys != [asked.key for asked in self.form.asked]:
            # Not at once: the widget that reported the change is still at work.
            self._rebuilding.start(0)
        self._refresh()

    def _follow(self, changed: Changed) -> None:
        if self.inputs.saving or self.draft.system_id not in self.ctx.catalogue:
            return
        if changed.touches(Character):
            self.beside.list_characters()
        if changed.touches(Campaign) or changed.touches(Document, self.draft.saved.scope):
            self._edited(self.draft.reload())

    def _rebuild(self, scrolled_to: int | None = None) -> None:
        inputs, bar = self.inputs, self._area.verticalScrollBar()
        self._rebuilding.stop()
        focused = QApplication.focusWidget()
        held = next((place for place, widget in inputs.widgets.items() if widget is focused), None)
        cursor = focused.cursorPosition() if isinstance(focused, QLineEdit) and not focused.hasSelectedText() else None
        if isinstance(focused, QLineEdit) and held and focused.isModified():
            self.ctx.flush_wanted.emit()
        position = bar.value() if scrolled_to is None else scrolled_to
        wanted, inputs.focus_next = inputs.focus_next, None
        if focused and self.form.isAncestorOf(focused):
            self.outline.setFocus()  # Or Qt would give it to whatever comes next, outside the editor.
        inputs.reset()
        self._area.takeWidget().deleteLater()
        self.form = PartForm(inputs, self.place)
        self._area.setWidget(self.form)
        self._refresh()
        self.form.adjustSize()
        bar.setValue(position)
        if widget := inputs.widgets.get(wanted or held or ()):
            widget.setFocus()
            self._area.ensureWidgetVisible(widget)
            if isinstance(widget, QLineEdit):
                widget.selectAll() if wanted or cursor is None else widget.setCursorPosition(cursor)

    def _refresh(self) -> None:
        draft, changed = self.draft, self.draft.saved.is_changed
        self.beside.follow(self.place)
        self._show_flaws(draft.flaws or self.beside.flaws)
        self._applied = self._applied and not changed
        self.part_button.setEnabled(len(self.place) == 2)
        self.discard_button.setEnabled(changed)
        self.apply_button.setEnabled(changed)
        text = "These rules are in force: start a fight with them from Play."
        self.status.setText(
            "Your changes are saved as a draft. Sheets and new fights use them once you apply." if changed else text
        )

    def _show_flaws(self, flaws: list[Flaw]) -> None:
        self.inputs.show_flaws(flaws)
        self.outline.show_parts(self.draft.rules, self.place, (flaw.place for flaw in flaws))

    def _show_chances(self, chances: dict[int, float] | None) -> None:
        if self.form.table:
            self.form.table.show_chances(chances)

    # Commands.

    def _list_kinds(self) -> None:
        menu = self.add_button.menu()
        menu.clear()
        for family, title in FAMILIES.items():
            inner = menu.addMenu(title)
            for kind in part_kinds(self.draft.rules, family):
                inner.addAction(f"{kind.label}…", partial(self._ask_name, family, kind))

    def _ask_name(self, family: str, kind: PartKind) -> None:
        def add(names: list[str]) -> None:
            place = self.draft.add((family,), names, kind.start)
            first = next(asked.key for asked in form_of(self.draft, place)[1:] if asked.input != "choice")
            QTimer.singleShot(0, self, partial(self.go_to, (*place, first)))

        self.ctx.flush_wanted.emit()
        NamePartsDialog(self.ctx.window, kind.label.partition(":")[0], kind.example, add).open()

    def _part_menu(self) -> QMenu:
        menu, change = QMenu(self.part_button), self.inputs.change
        menu.addAction("Move up", lambda: change(partial(self.draft.move, self.place, -1)))
        menu.addAction("Move down", lambda: change(partial(self.draft.move, self.place, 1)))
        menu.addAction("Make a copy…", self._copy)
        menu.addAction("Remove", lambda: change(partial(self.draft.remove, self.place)))
        return menu

    def _copy(self) -> None:
        part = value_at(self.draft.tables, self.place)
        self._ask_name(str(self.place[0]), PartKind(f"A copy of {part['label']}", "", part))

    def _discard(self) -> None:
        self.draft.saved.discard()
        self.draft.reload()

    def _review(self) -> None:
        self.ctx.flush_wanted.emit()
        if flaws := self.draft.flaws:
            self.ctx.complain(flaws[0].text(self.draft.tables))
            self.go_to(flaws[0].place)
        else:
            dialog = ApplySystemDialog(self.ctx, self.draft)
            dialog.accepted.connect(self._note_applied)
            dialog.open()

    def _note_applied(self) -> None:
        self._applied = True
        self.ctx.say(f"{self.draft.tables['name']} has been changed.")

    def _save_file(self) -> None:
        self.ctx.flush_wanted.emit()
        name, kinds = key_for(self.draft.tables["name"]) + EXTENSION, f"Duelbook system (*{EXTENSION})"
        if chosen := QFileDialog.getSaveFileName(self, "Save the system as a file", str(Path.home() / name), kinds)[0]:
            path = Path(chosen if chosen.lower().endswith(EXTENSION) else chosen + EXTENSION)
            if self.ctx.attempt(lambda: write_file(path, write_system(self.draft.tables).encode())):
                self.ctx.say(f"Saved {path.name}")

    def _remove_system(self) -> None:
        ctx, name = self.ctx, self.draft.tables["name"]
        if ctx.attempt(partial(remove_system, ctx.book, ctx.campaign_id, self.draft.system_id)):
            ctx.say(f"Removed {name}. Edit → Undo brings it back.")
