"""The house-rule editor: a tree of the tables beside a form for the chosen part, and what the rules then say."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QCheckBox, QWidget

from app.book import Changed
from app.house_rules.draft import KeptDraft
from app.house_rules.phrasebook import RowKind
from app.house_rules.shapes import Place
from app.house_rules.wording import RuleWording
from engine.core.errors import DuelbookError
from engine.records import Campaign, Document
from gui.context import Context, as_sentence
from gui.rules.form import RuleForm
from gui.rules.new_row import NewRowDialog
from gui.rules.review import ReviewDialog
from gui.rules.tree import RuleTree
from gui.widgets.basics import ElidedLabel, button, card, column, holder, label, row, scrolled
from gui.widgets.fields import SearchField
from gui.widgets.sections import SectionView


class RuleEditor(QWidget):
    def __init__(self, ctx: Context, system_id: str) -> None:
        super().__init__()
        self.ctx, self.draft = ctx, KeptDraft(ctx.book, ctx.campaign_id, system_id)
        self.wording = RuleWording(self.draft)
        self.place: Place = ()
        self.form = RuleForm(self.draft, ())
        self.search, self.tree = SearchField("Find a rule"), RuleTree(self.wording)
        self.title, self.status = ElidedLabel(role="heading"), label(wrap=True)
        self.every_field = QCheckBox("Show every field")
        self.preview = SectionView("What the rules will say")
        self._preview_card = card(self.preview, margin=6)
        # The buttons are greyed out, never hidden, so that none of them takes another's place under the pointer.
        self.add, self.copy = button("Add…", self._add, icon="add"), button("Copy…", self._copy, icon="copy")
        self.remove, self.reset = button("Remove", self._remove), button("Back to standard", self._reset)
        self.discard = button("Discard the draft", self._discard)
        self.review = button("Review and apply…", self._review, role="primary")
        self._area = scrolled(self.form)
        left = holder(column(self.search, self.tree, row(self.add, self.copy, self.remove, spacing=4)))
        left.setFixedWidth(270)
        header, footer = row(self.title, self.every_field, self.reset), row(self.status, self.discard, self.review)
        header.setStretch(0, 1)
        footer.setStretch(0, 1)
        right = column(card(header, self._area), self._preview_card, footer)
        right.setStretch(0, 5)
        right.setStretch(1, 2)
        column(10, row(left, right, spacing=12), spacing=0, on=self)
        self.tree.chosen.connect(self._show_place)
        self.search.textChanged.connect(self.tree.narrow)
        self.every_field.clicked.connect(lambda: self._show_place(self.place))
        ctx.changed.connect(self._follow)
        self.tree.rebuild(())

    def undo_scope(self) -> str:
        return self.draft.undo_scope

    def focus_search(self) -> None:
        self.search.setFocus()

    def _follow(self, changed: Changed) -> None:
        if changed.touches(Campaign) or changed.touches(Document, self.draft.document_id):
            if self.draft.reload():
                self.tree.rebuild(self.place)
            self._show_status()

    def _show_place(self, place: Place) -> None:
        self.place = place
        self.form = RuleForm(self.draft, place, every_field=self.every_field.isChecked())
        self.form.changed.connect(self._edited)
        self.form.failed.connect(self._show_fault)
        self._area.setWidget(self.form)
        in_table = bool(place and self.draft.shape(place[:-1]).item)
        self.add.setEnabled(self._table_to_add_to() is not None)
        self.copy.setEnabled(in_table)
        self.remove.setEnabled(self.draft.can_remove(place))
        self.every_field.setEnabled(self.wording.kind_of(place) is not None)
        self._show_status()

    def _edited(self, field: str) -> None:
        self.tree.mark_around(self.place)
        self._keep(f"Change “{field}” in the draft")

    def _keep(self, what: str) -> None:
        self.ctx.attempt(partial(self.draft.keep, what))
        self._show_status()

    def _show_status(self) -> None:
        draft, place = self.draft, self.place
        self.title.setText(self.wording.title(place))
        self.reset.setEnabled(draft.is_changed(place) and draft.standard(place) is not None)
        self.discard.setEnabled(draft.is_edited)
        try:
            system = draft.system()
        except DuelbookError as error:
            self._show_fault(self.wording.fault(error))
            return
        section = self.wording.preview(place, system.reference()) if place else None
        self.preview.show_sections([section] if section else [])
        self._preview_card.setVisible(section is not None)
        self.review.setEnabled(draft.is_edited)
        if draft.is_edited:
            self.status.setText("The draft is saved, but not applied yet.")
        else:
            self.status.setText(
                "● marks what differs from the standard rules." if draft.differences() else "The standard rules."
            )

    def _show_fault(self, text: str) -> None:
        self.status.setText(f"⚠  {as_sentence(text)}")
        self.review.setEnabled(False)

    def _table_to_add_to(self) -> Place | None:
        """The chosen table or absent part; or, at a row, the table that it is in."""
        place = self.place
        if self.draft.shape(place).item or self.draft.value(place) is None:
            return place
        return place[:-1] if place and self.draft.shape(place[:-1]).item else None

    def _add(self) -> None:
        if (table := self._table_to_add_to()) is not None:
            self._name_row(table, f"Add to {self.wording.label(table)}", None)

    def _copy(self) -> None:
        self._name_row(self.place[:-1], f"A copy of {self.wording.label(self.place)}", self.place)

    def _name_row(self, table: Place, title: str, like: Place | None) -> None:
        def add(name: str, kind: RowKind | None) -> None:
            place = self.draft.add(table, name, like, kind)
            self.tree.rebuild(place)
            self._keep(f"Add {self.wording.label(place)} to the draft")

        if self.draft.shape(table).is_keyed:
            NewRowDialog(self, title, () if like else self.wording.kinds(table), add).open()
        else:
            add("", None)

    def _remove(self) -> None:
        self._rework(f"Remove {self.wording.label(self.place)}", self.draft.remove)

    def _reset(self) -> None:
        name = self.wording.label(self.place) if self.place else "every rule"
        self._rework(f"Put {name} back to standard", self.draft.reset)

    def _rework(self, what: str, change: Callable[[Place], None]) -> None:
        change(self.place)
        self.tree.rebuild(self.place)
        self._keep(what)
        self.ctx.say(f"{what}: done in the draft. Ctrl+Z takes it back")

    def _discard(self) -> None:
        if self.ctx.attempt(self.draft.discard):
            self.ctx.say("Discarded the draft. Ctrl+Z brings it back")

    def _review(self) -> None:
        ReviewDialog(self.ctx, self.draft).open()
