"""Mending damaged data, and telling what came of it."""

from PySide6.QtWidgets import QWidget

from app import backups
from app.book import listed
from gui.context import Context
from gui.widgets.basics import label
from gui.widgets.dialog import Dialog

WHAT_MENDING_DOES = "Mending keeps all that is sound, and takes only the damaged parts from the backups."
_WIDTH = 560


def fit_text(dialog: Dialog) -> None:
    """Qt would cut wrapped text off in a dialog that has no window above it."""
    dialog.ensurePolished()
    dialog.setMinimumSize(_WIDTH, dialog.heightForWidth(_WIDTH))


class MendDialog(Dialog):
    def __init__(self, ctx: Context) -> None:
        damaged = f"Damaged: {listed(ctx.book.unreadable, most=12)}."
        text = f"{damaged}\n\n{WHAT_MENDING_DOES} What is there now is backed up first."
        super().__init__(ctx.window, "Mend damaged data", label(text, wrap=True), accept="Mend")
        self.ctx = ctx
        fit_text(self)

    def commit(self) -> None:
        with self.ctx.without_pages():
            report = MendedDialog(self.ctx.window, backups.mend(self.ctx.book))
        self.finished.connect(report.open)


class MendedDialog(Dialog):
    def __init__(self, parent: QWidget | None, mended: backups.Mended) -> None:
        groups = {
            "Put back exactly as it was": mended.exactly,
            "Put back from an earlier version": mended.older,
            "In no backup, so kept as it is; check it for a wrong letter or number": mended.doubtful,
            "In no backup, and lost": mended.lost,
        }
        lines = [f"{title}: {listed(things, most=12)}." for title, things in groups.items() if things]
        self.report = label("\n\n".join(lines) or "Nothing was lost.", wrap=True)
        super().__init__(parent, "Mended", self.report, accept=None)
        fit_text(self)
