"""The selected character: portrait, name, warnings and tabs."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QFileDialog, QGridLayout, QMenu, QTabWidget, QWidget

from app import roster
from engine.core.errors import DuelbookError
from engine.records import Character
from gui import registry
from gui.commands import run_command
from gui.context import Context
from gui.roster.field_tab import sheet_tab
from gui.roster.portrait import Portrait, portrait_bytes
from gui.roster.tabs import CharacterTab, NotesTab
from gui.widgets.autosave import AutoSave, Owner
from gui.widgets.basics import button, column, icon_button, label, literal, row, tip
from gui.widgets.fields import TextField

_WARNINGS_SHOWN = 2


class SheetPane(QWidget):
    def __init__(self, ctx: Context) -> None:
        super().__init__()
        self.ctx = ctx
        self.character: Character | None = None
        self.portrait = Portrait()
        self.portrait.setMenu(self._portrait_menu())
        self.name, self.player = TextField("Name", "Name"), TextField("Player", "Player")
        self.tags = TextField("Tags", "Tags, with commas between")
        self.name.setProperty("role", "title")
        self._savers = {
            "name": AutoSave(ctx, self.name, partial(self._save, "name", str)),
            "player": AutoSave(ctx, self.player, partial(self._save, "player", str.strip)),
            "tags": AutoSave(ctx, self.tags, partial(self._save, "tags", roster.parse_tags)),
        }
        self.more = icon_button("more", "More")
        self.more_menu = QMenu(self)
        self.more.setMenu(self.more_menu)
        printer = button("Print", partial(run_command, ctx, registry.SHEET_COMMANDS[0]), icon="print")
        self.warnings = label(role="warning", wrap=True)
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.setAccessibleName("Parts of the sheet")
        self.tabs.tabBar().setDrawBase(False)
        self._makers: list[Callable[[Context], CharacterTab]] = []
        self._made: dict[int, CharacterTab] = {}
        self._shown_to: dict[int, str] = {}
        # In the order of Tab: the three texts come before the buttons.
        about = QGridLayout()
        about.addWidget(self.name, 0, 0)
        about.addLayout(row(self.player, self.tags), 1, 0, 1, 2)
        about.addLayout(row(printer, self.more), 0, 1)
        column(row(self.portrait, about, spacing=12), self.warnings, self.tabs, on=self)
        self.tabs.currentChanged.connect(ctx.flush_wanted)
        self.tabs.currentChanged.connect(self._refresh_tab)
        self.rebuild_tabs()

    def rebuild_tabs(self) -> None:
        """For when the campaign's systems or rules have changed."""
        shown = self.ctx.campaign.systems
        tabs: dict[str, Callable[[Context], CharacterTab]] = {
            listing.label: partial(sheet_tab, system_id=key)
            for key, listing in self.ctx.catalogue.items()
            if listing.has_sheet and key in shown
        }
        tabs |= {"Notes": NotesTab, "History": lambda ctx: registry.load(registry.HISTORY_TAB)(ctx)}
        current = self.tabs.tabText(self.tabs.currentIndex())
        self.tabs.blockSignals(True)
        while page := self.tabs.widget(0):
            self.tabs.removeTab(0)
            page.deleteLater()
        self._makers, self._made, self._shown_to = list(tabs.values()), {}, {}
        for title in tabs:
            self.tabs.addTab(QWidget(), literal(title))
        self.tabs.setCurrentIndex(next((place for place, title in enumerate(tabs) if literal(title) == current), 0))
        self.tabs.blockSignals(False)

    def open_tab(self, title: str) -> CharacterTab:
        self.tabs.setCurrentIndex(
            [self.tabs.tabText(index) for index in range(self.tabs.count())].index(literal(title))
        )
        return self._made[self.tabs.currentIndex()]

    def show_character(self, character: Character) -> None:
        previous, self.character = self.character, character
        texts = {"name": character.name, "player": character.player, "tags": ", ".join(character.tags)}
        for field, saver in self._savers.items():
            saver.show(texts[field], owner=Owner(character.id, character.name))
        if previous is None or (previous.portrait, previous.name) != (character.portrait, character.name):
            self.portrait.show_portrait(character.name, roster.portrait_of(self.ctx.book, character))
        warnings = roster.warnings_of(self.ctx.book, character)
        lines = [f"⚠  {warning}" for warning in warnings[:_WARNINGS_SHOWN]]
        if len(warnings) > _WARNINGS_SHOWN:
            lines[-1] += f"  (and {len(warnings) - _WARNINGS_SHOWN} more: point here to see them)"
        self.warnings.setText("\n".join(lines))
        self.warnings.setToolTip(tip("\n".join(warnings)))
        self.warnings.setVisible(bool(warnings))
        self._refresh_tab()

    def _refresh_tab(self) -> None:
        if not self.character:
            return
        index = self.tabs.currentIndex()
        if index not in self._made:
            self._made[index] = self._makers[index](self.ctx)
            column(self._made[index], on=self.tabs.currentWidget())
        for tab in self._made.values():
            tab.character = self.character
        try:
            self._made[index].refresh(switched=self._shown_to.get(index) != self.character.id)
        except DuelbookError:
            # The warnings name the cause. The tab must not save another character's values over this sheet.
            self._made[index].hide()
        else:
            self._made[index].show()
        self._shown_to[index] = self.character.id

    def _save(self, field: str, parse: Callable[[str], object], text: str) -> bool:
        if not (character := self.character):
            return False
        edited, what = replace(character, **{field: parse(text)}), f"Change {character.name}'s {field}"
        return self.ctx.attempt(lambda: roster.save_character(self.ctx.book, edited, what))

    def _portrait_menu(self) -> QMenu:
        menu = QMenu(self)
        menu.addAction("Choose a picture…", self._choose_portrait)
        menu.addAction("Remove the picture", lambda: self.set_portrait(None))
        return menu

    def _choose_portrait(self) -> None:
        path, _ = QFileDialog.getOpenFileName(self, "Portrait", "", "Pictures (*.png *.jpg *.jpeg *.webp *.bmp *.gif)")
        if path:
            self.set_portrait(path)

    def set_portrait(self, path: str | None) -> None:
        if character := self.character:
            self.ctx.attempt(
                lambda: roster.set_portrait(self.ctx.book, character, portrait_bytes(path) if path else None)
            )
