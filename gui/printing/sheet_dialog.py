"""The preview of characters' sheets, with the choice of layout and systems."""

from functools import partial

from app.character_sheets import LAYOUTS, character_sheet
from app.importing.posting import postable_sheet
from engine.core.errors import Invalid
from engine.records import Character
from exchange.handout import Handout
from exchange.short_sheet import short_sheet
from gui.clipboard import Clipboard
from gui.context import Context
from gui.printing.preview import PreviewDialog
from gui.widgets.basics import button, chip, holder
from gui.widgets.flow import FlowLayout

_LAYOUT = "sheet-layout"


def copy_short(ctx: Context, handouts: list[Handout]) -> None:
    if len(handouts) > 1:
        raise Invalid("One Discord message holds one sheet. Select one character.")
    Clipboard.of(ctx).copy(short_sheet(handouts[0]), f"{handouts[0].title}'s sheet as one Discord message")


class SheetDialog(PreviewDialog):
    def __init__(self, ctx: Context, characters: list[Character]) -> None:
        self._characters = characters
        used = {system.id: system.label for each in characters for system, _ in ctx.book.sheets_shown(each)}
        self.systems = {system_id: chip(text, True) for system_id, text in used.items()}
        first = ctx.book.setting(_LAYOUT, "full")
        versions = {text: partial(self._sheets, layout) for layout, text in LAYOUTS.items()}
        title = characters[0].name if len(characters) == 1 else f"{len(characters)} sheets"
        super().__init__(ctx, title, versions, LAYOUTS.get(first))
        self.short = button("Copy for Discord", self._copy_short, icon="copy")
        self.short.setToolTip("A short version that fits one message")
        self.short.setVisible(len(characters) == 1)
        self.buttons.insertWidget(1, self.short)
        if len(self.systems) > 1:
            self.body.insertWidget(1, holder(FlowLayout(*self.systems.values())))
            self.body.setStretchFactor(self.view, 1)
        self.body.setStretchFactor(self.view, 1)
        for each in self.systems.values():
            each.clicked.connect(self.lay_out_again)
        self.version.activated.connect(self._remember_layout)

    def _sheets(self, layout: str) -> list[Handout]:
        return [character_sheet(self._ctx.book, each, self._chosen_for(each), layout) for each in self._characters]

    def _chosen_for(self, character: Character) -> list[str]:
        return [id_ for id_, each in self.systems.items() if each.isChecked() and id_ in character.sheets]

    def file_name(self) -> str:
        """A card must not be offered the name of the full sheet that was just saved."""
        return super().file_name() + (" card" if self.version.value == LAYOUTS["card"] else "")

    def _remember_layout(self) -> None:
        layout = list(LAYOUTS)[self.version.currentIndex()]
        self._ctx.attempt(lambda: self._ctx.book.set_setting(_LAYOUT, layout))

    def _copy_short(self) -> None:
        book = self._ctx.book
        copy_short(self._ctx, [postable_sheet(book, each, self._chosen_for(each), "card") for each in self._characters])
        self.reject()
