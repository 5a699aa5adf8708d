"""The house-rule editor: a tree of the tables beside a form for the chosen part."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem, QWidget

from app.house_rules.draft import Place, RuleDraft
from engine.core.errors import DuelbookError
from engine.core.names import has_words, search_words
from gui.context import Context
from gui.rules.form import RuleForm
from gui.rules.review import ReviewDialog
from gui.widgets.basics import ElidedLabel, button, caption, card, column, holder, label, row, scrolled
from gui.widgets.dialog import Dialog
from gui.widgets.fields import SearchField, text_box


class NewRowDialog(Dialog):
    def __init__(self, parent: QWidget, add: Callable[[str], None]) -> None:
        name = text_box("Name")
        super().__init__(parent, "New row", caption("Name"), name, accept="Add")
        self.name, self._add = name, add
        self.setMinimumWidth(360)

    def commit(self) -> None:
        self._add(self.name.text())


class RuleEditor(QWidget):
    discarded = Signal()

    def __init__(self, ctx: Context, draft: RuleDraft) -> None:
        super().__init__()
        self.ctx, self.draft = ctx, draft
        self.place: Place = ()
        self.form = RuleForm(draft, ())
        self._items: dict[Place, QTreeWidgetItem] = {}
        self.search = SearchField("Find a rule")
        self.tree = QTreeWidget()
        self.tree.setAccessibleName("Rule tables")
        self.tree.setHeaderHidden(True)
        self.tree.setIndentation(14)
        self.tree.setUniformRowHeights(True)
        self.title, self.status = ElidedLabel(role="heading"), label(wrap=True)
        self.add, self.copy = button("Add", self._add, icon="add"), button("Copy", self._copy, icon="copy")
        self.remove = button("Remove", self._remove)
        self.reset = button("Back to standard", self._reset)
        self.discard = button("Discard", self.discarded.emit)
        self.review = button("Review and apply…", self._review, role="primary")
        self._area = scrolled(self.form)
        left = holder(column(self.search, self.tree))
        left.setFixedWidth(270)
        footer = row(self.status, self.discard, self.review)
        footer.setStretch(0, 1)
        right = column(card(row(self.title, None, self.add, self.copy, self.remove, self.reset), self._area), footer)
        column(10, row(left, right, spacing=12), spacing=0, on=self)
        self.tree.currentItemChanged.connect(self._chosen)
        self.search.textChanged.connect(self._narrow)
        self._rebuild(())

    def go_to(self, place: Place) -> None:
        self.tree.setCurrentItem(self._items[place])

    def _rebuild(self, place: Place) -> None:
        self.tree.blockSignals(True)
        opened = [each for each, item in self._items.items() if item.isExpanded()]
        self._items = {}
        self.tree.clear()
        self._items[()] = QTreeWidgetItem(self.tree)
        self._grow((), self.tree.invisibleRootItem())
        for each in self._items.keys() & opened:
            self._items[each].setExpanded(True)
        self.tree.blockSignals(False)
        self._mark(list(self._items))
        self._narrow()
        self.go_to(place if place in self._items else place[:-1])

    def _grow(self, place: Place, parent: QTreeWidgetItem) -> None:
        for key in self.draft.keys(place):
            if self.draft.shape(child := (*place, key)).is_branch:
                self._items[child] = QTreeWidgetItem(parent)
                self._grow(child, self._items[child])

    def _mark(self, places: list[Place]) -> None:
        for place in places:
            name = self.draft.label(place) if place else "General"
            absent = " (none)" if self.draft.value(place) in (None, [], {}) else ""
            self._items[place].setText(0, f"{'● ' if place and self.draft.is_changed(place) else ''}{name}{absent}")

    def _narrow(self) -> None:
        words = search_words(self.search.text())
        hits = [place for place, item in self._items.items() if words and has_words(words, item.text(0))]
        ancestors = {hit[:depth] for hit in hits for depth in range(1, len(hit))}
        for place, item in self._items.items():
            item.setHidden(
                bool(words) and place not in ancestors and not any(place[: len(hit)] == hit for hit in hits if hit)
            )
            if place in ancestors:
                item.setExpanded(True)

    def _chosen(self, item: QTreeWidgetItem) -> None:
        self.place = place = next(place for place, each in self._items.items() if each is item)
        self.title.setText(" › ".join(self.draft.label(place[: n + 1]) for n in range(len(place))) or "General")
        self.form = RuleForm(self.draft, place)
        self.form.changed.connect(self._edited)
        self.form.failed.connect(self._show_fault)
        self._area.setWidget(self.form)
        self.add.setVisible(bool(self.draft.shape(place).item) or self.draft.value(place) is None)
        self.copy.setVisible(bool(place and self.draft.shape(place[:-1]).item))
        self.remove.setVisible(self.draft.can_remove(place))
        self._edited()

    def _edited(self) -> None:
        self._mark([self.place[:depth] for depth in range(len(self.place) + 1)])
        self.reset.setVisible(self.draft.is_changed(self.place) and self.draft.standard(self.place) is not None)
        self.show_status()

    def show_status(self) -> None:
        edited = self.draft.is_edited
        self.discard.setEnabled(edited)
        try:
            self.draft.system()
        except DuelbookError as error:
            self._show_fault(str(error))
            return
        self.review.setEnabled(edited)
        in_force = (
            "● marks what differs from the standard rules." if self.draft.differences() else "The standard rules."
        )
        self.status.setText("These changes are not applied yet." if edited else in_force)

    def _show_fault(self, text: str) -> None:
        self.status.setText(f"⚠  {text}")
        self.review.setEnabled(False)

    def _add(self, like: Place | None = None) -> None:
        parent = like[:-1] if like else self.place

        def add(name: str) -> None:
            self._rebuild(self.draft.add(parent, name, like))

        if self.draft.shape(parent).is_keyed:
            NewRowDialog(self, add).open()
        else:
            add("")

    def _copy(self) -> None:
        self._add(self.place)

    def _remove(self) -> None:
        self.draft.remove(self.place)
        self._rebuild(self.place[:-1])

    def _reset(self) -> None:
        self.draft.reset(self.place)
        self._rebuild(self.place)

    def _review(self) -> None:
        dialog = ReviewDialog(self.ctx, self.draft)
        dialog.accepted.connect(self.show_status)
        dialog.open()
