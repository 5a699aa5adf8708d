"""The menu that publishes a system's rulebook."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QMenu, QWidget

from app.house_rules.rulebook import rulebook, rulebook_text
from exchange.atomic import write_file
from exchange.handout import Handout
from exchange.sheet_text import MARKUPS, Markup
from gui.clipboard import Clipboard
from gui.context import Context
from gui.printing.preview import show_preview

_SUFFIXES = {"markdown": "md", "bbcode": "txt"}


class PublishMenu(QMenu):
    def __init__(self, ctx: Context, parent: QWidget, system_id: Callable[[], str]) -> None:
        super().__init__(parent)
        self._ctx, self._system_id = ctx, system_id
        self.addAction("As a PDF, or on paper…", self._preview)
        for markup_id, suffix in _SUFFIXES.items():
            markup = MARKUPS[markup_id]
            self.addSeparator()
            self.addAction(f"Copy as {markup.label}", partial(self._copy, markup_id))
            self.addAction(f"Save as {markup.label}…", partial(self._save, markup, suffix))

    def _handouts(self) -> list[Handout]:
        return rulebook(self._ctx.book, self._ctx.campaign_id, self._system_id())

    def _preview(self) -> None:
        handouts = self._handouts()
        versions = {"The whole rulebook": lambda: handouts}
        if len(handouts) > 1:
            versions["Only what this guild has changed"] = lambda: handouts[1:]
        show_preview(self._ctx, f"{handouts[0].title} rulebook", versions)

    def _copy(self, markup_id: str) -> None:
        markup = MARKUPS[markup_id]
        text = rulebook_text(self._handouts(), markup)
        Clipboard.of(self._ctx).copy_document(text, markup_id, f"the rulebook as {markup.label}")

    def _save(self, markup: Markup, suffix: str) -> None:
        kind = f"{markup.label} (*.{suffix})"
        name, _ = QFileDialog.getSaveFileName(self._ctx.window, "Save the rulebook", f"Rulebook.{suffix}", kind)
        text = rulebook_text(self._handouts(), markup)
        if name and self._ctx.attempt(partial(write_file, Path(name), text.encode())):
            self._ctx.say(f"Saved {Path(name).name}")
