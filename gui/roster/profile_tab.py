"""The Profile tab: who the character is, and notes on them."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QIcon, QPixmap
from PySide6.QtWidgets import QColorDialog, QGridLayout, QPlainTextEdit

from app.book import Book
from app.roster import save_character
from app.texts import merged
from engine.profile import BIOGRAPHY, COLOUR, COLOURS, biography_of, colour_of, field_key, profile_fields, with_profile
from engine.records import Character
from gui import registry
from gui.commands import run_command
from gui.context import Context
from gui.roster.tabs import CharacterTab
from gui.unsaved import Typed
from gui.widgets.autosave import AutoSave, Owner
from gui.widgets.basics import ElidedLabel, button, caption, card, clear_layout, column, holder, row, scrolled
from gui.widgets.fields import Combo, TextField

_COLUMNS = 3
_ANOTHER = object()


class ProfileTab(CharacterTab):
    def __init__(self, ctx: Context) -> None:
        super().__init__(ctx)
        self.fields: dict[str, TextField] = {}
        self._savers: dict[str, AutoSave] = {}
        self._labels: dict[str, str] = {}
        self._grid = QGridLayout()
        self._grid.setSpacing(10)
        self.biography = _text_area("Biography", "Where they come from, and what drives them")
        self.notes = _text_area("Notes", "Anything else to print on the sheet")
        self._biography = AutoSave(
            ctx, self.biography, partial(self._save_field, BIOGRAPHY), partial(_later_biography, ctx.book)
        )
        self._notes = AutoSave(ctx, self.notes, self._save_notes, partial(_later_notes, ctx.book))
        more = button("Add or remove fields…", partial(run_command, ctx, registry.PROFILE_FIELDS), role="quiet")
        texts = row(column(caption("Biography"), self.biography), column(caption("Notes"), self.notes), spacing=12)
        texts.setStretch(0, 3)
        texts.setStretch(1, 2)
        content = column(card(self._grid, row(None, more), spacing=4), texts, spacing=12)
        content.setStretch(1, 1)
        column(10, scrolled(holder(content)), spacing=0, on=self)

    def refresh(self, *, switched: bool) -> None:
        profile, owner = self.character.profile, Owner(self.character.id, self.character.name)
        labels = profile_fields((*self.ctx.campaign.profile_fields, *profile))
        if labels != self._labels:
            self._labels = labels
            self._make_fields()
        for key, saver in (*self._savers.items(), (BIOGRAPHY, self._biography)):
            saver.show(profile.get(field_key(key, profile), ""), owner=owner)
        self._notes.show(self.character.notes, owner=owner)
        self._show_colour()

    def _make_fields(self) -> None:
        clear_layout(self._grid)
        self.fields = {key: TextField(text) for key, text in self._labels.items() if key not in (COLOUR, BIOGRAPHY)}
        self._savers = {
            key: AutoSave(self.ctx, each, partial(self._save_field, key)) for key, each in self.fields.items()
        }
        self.colour = Combo("Colour")
        self.colour.activated.connect(self._colour_chosen)
        for place, key in enumerate(key for key in self._labels if key != BIOGRAPHY):
            editor = self.fields.get(key, self.colour)
            titled = column(ElidedLabel(self._labels[key], "muted"), editor, spacing=2)
            self._grid.addLayout(titled, *divmod(place, _COLUMNS))
            self._grid.setColumnStretch(place % _COLUMNS, 1)

    def _show_colour(self) -> None:
        stored = field_key(self.character.profile.get(COLOUR, ""), COLOURS)
        shades = {"": "", **COLOURS, stored: colour_of(self.character)}
        names = {text: "Their own" if text.startswith("#") else text or "None" for text in shades}
        self.colour.fill({**names, _ANOTHER: "Another…"}, stored)
        for index, shade in enumerate(shades.values()):
            swatch = QPixmap(14, 14)
            swatch.fill(QColor(shade) if shade else Qt.GlobalColor.transparent)
            self.colour.setItemIcon(index, QIcon(swatch))

    def _colour_chosen(self) -> None:
        if self.colour.value is not _ANOTHER:
            self._save_field(COLOUR, self.colour.value)
            return
        self._show_colour()
        dialog = QColorDialog(QColor(colour_of(self.character) or COLOURS["Blue"]), self)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.colorSelected.connect(lambda chosen: self._save_field(COLOUR, chosen.name()))
        dialog.open()

    def _save_field(self, key: str, text: str) -> bool:
        what = f"Change {self.character.name}'s {self._labels[key].lower()}"
        return self.save_character(with_profile(self.character, {key: text}), what)

    def _save_notes(self, text: str) -> bool:
        return self.save_character(replace(self.character, notes=text), f"Change {self.character.name}'s notes")


def _later_notes(book: Book, character_id: str, typed: Typed) -> None:
    character = book.get(Character, character_id)
    edited = replace(character, notes=_merged_into(character.notes, typed))
    save_character(book, edited, f"Change {character.name}'s notes")


def _later_biography(book: Book, character_id: str, typed: Typed) -> None:
    character = book.get(Character, character_id)
    edited = with_profile(character, {BIOGRAPHY: _merged_into(biography_of(character), typed)})
    save_character(book, edited, f"Change {character.name}'s biography")


def _merged_into(stored: str, typed: Typed) -> str:
    return merged(stored if typed.base is None else typed.base, typed.text, stored)


def _text_area(name: str, placeholder: str) -> QPlainTextEdit:
    area = QPlainTextEdit(tabChangesFocus=True, placeholderText=placeholder)
    area.setAccessibleName(name)
    area.setMinimumHeight(120)
    return area
