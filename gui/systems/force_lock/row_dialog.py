"""Adding or editing one power or treatment, as a house rule, without leaving the sheet."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from app.book import new_id
from app.house_rules.draft import RuleDraft
from engine.core.data import read
from engine.core.errors import DuelbookError, Invalid
from engine.force_lock.rules import Power
from engine.force_lock.sheet import SYSTEM_ID
from engine.force_lock.wording import power_text
from gui.context import Context
from gui.rules.form import RuleForm
from gui.widgets.basics import button, label, scrolled
from gui.widgets.dialog import Dialog

_NOUNS = {"powers": "power", "treatments": "treatment"}
_SCOPE = "It is a house rule for the whole campaign. Fights already begun keep their rules."


class RowDialog(Dialog):
    def __init__(
        self, ctx: Context, parent: QWidget, table: str, row_id: str = "", added: Callable[[str], object] | None = None
    ) -> None:
        """Without a `row_id` it adds a row, and calls `added` with its id as part of the same change."""
        super().__init__(parent, f"{'Edit the' if row_id else 'New'} {_NOUNS[table]}", accept="Save")
        self.ctx, self._table, self._is_new, self._added = ctx, table, not row_id, added
        self._draft = self._fresh_draft()
        # A new row's id comes from its name, which is not known until it is saved.
        self._place = (table, row_id) if row_id else self._draft.add((table,), new_id())
        if self._is_new:
            self._draft.set((*self._place, "label"), "")
        self.form = RuleForm(self._draft, self._place, every_field=True)
        self.summary = label(role="heading", wrap=True)
        for part in (scrolled(self.form), self.summary, label(_SCOPE, "muted", wrap=True)):
            self.body.addWidget(part)
        self.remove = button("Remove", self._remove)
        self.buttons.insertWidget(1, self.remove)
        self.remove.setVisible(not self._is_new and self._draft.can_remove(self._place))
        self.summary.setVisible(table == "powers")
        self.form.changed.connect(self._describe)
        self.form.failed.connect(self.show_error)
        self.form.editors["label"].setFocus()
        self.resize(780, 660 if table == "powers" else 220)
        self._describe()

    def commit(self) -> None:
        row = self._draft.value(self._place)
        if not row["label"]:
            raise Invalid(f"The {_NOUNS[self._table]} needs a name.")
        if not self._is_new:
            self._draft.apply()
            return
        draft = self._fresh_draft()
        place = draft.add((self._table,), row["label"])
        draft.set(place, dict(row))
        with self.ctx.book.change(f"Add {row['label']}", self.ctx.campaign_id):
            draft.apply()
            if self._added:
                self._added(str(place[-1]))

    def _fresh_draft(self) -> RuleDraft:
        return RuleDraft(self.ctx.book, self.ctx.campaign_id, SYSTEM_ID)

    def _describe(self) -> None:
        self.show_error("")
        if self._table == "powers":
            try:
                text = power_text(self.ctx.system(SYSTEM_ID).rules, read(self._draft.value(self._place), Power))
            except DuelbookError as error:
                text = f"⚠  {error}"
            self.summary.setText(text)

    def _remove(self) -> None:
        """Sheets that name it keep it, with a warning."""
        draft = self._fresh_draft()
        draft.remove(self._place)
        if self.ctx.attempt(draft.apply):
            self.done(Dialog.DialogCode.Accepted)
