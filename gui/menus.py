"""The menu bar, with the platform's usual shortcuts."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

from gui import registry
from gui.commands import run_command
from gui.context import Context
from gui.pages import Pages
from gui.theme import THEMES
from gui.widgets.basics import literal

Key = QKeySequence.StandardKey


class Menus(QObject):
    theme_chosen = Signal(str)

    def __init__(self, ctx: Context, bar: QMenuBar, pages: Pages, theme: str) -> None:
        super().__init__(ctx.window)
        self.ctx = ctx
        self._pages = pages
        self.commands: dict[str, QAction] = {}
        """By label, for tests and for the list of shortcuts."""
        titles = ("&File", "&Edit", "&View", "&Campaign", "Fi&ght", "&Help")
        menus = {title: bar.addMenu(title) for title in titles}
        self._add(menus["&File"], "&New character", self._new_character, Key.New)
        for title, commands in registry.MENUS.items():
            for command in commands:
                if command is None:
                    menus[title].addSeparator()
                else:
                    self._add(menus[title], command.label, partial(self._run, command), command.shortcut)
        self._add(menus["&File"], "&Quit", ctx.window.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)
        self._fill_edit(menus["&Edit"])
        self._fill_view(menus["&View"], theme)
        self._add(menus["&Help"], "&Keyboard shortcuts", partial(self._help, "show_shortcuts"), "F1")
        self._add(menus["&Help"], "&About Duelbook", partial(self._help, "show_about"))

    def _add(self, menu: QMenu, text: str, slot: Callable[[], object], keys: str | Key = "") -> QAction:
        action = menu.addAction(text)
        action.setShortcuts(QKeySequence.keyBindings(keys) if isinstance(keys, Key) else [QKeySequence(keys)])
        action.triggered.connect(lambda: slot())
        self.commands[text.replace("&", "")] = action
        return action

    def _fill_edit(self, menu: QMenu) -> None:
        self._undo = self._add(menu, "&Undo", partial(self._turn, False), Key.Undo)
        self._redo = self._add(menu, "&Redo", partial(self._turn, True), Key.Redo)
        self._redo.setShortcuts(list({keys.toString(): keys for keys in self._redo_keys()}.values()))
        menu.addSeparator()
        self._add(menu, "&Find", lambda: self._pages.current.focus_search(), Key.Find)
        menu.aboutToShow.connect(self._name_undo)

    def _redo_keys(self) -> list[QKeySequence]:
        return [*self._redo.shortcuts(), QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")]

    def _fill_view(self, menu: QMenu, chosen: str) -> None:
        for name in registry.PAGES:
            self._add(menu, name.capitalize(), partial(self._pages.show_page, name), registry.PAGE_KEYS[name])
        menu.addSeparator()
        group = QActionGroup(self)
        for theme, text in THEMES.items():
            action = self._add(menu, text, partial(self._choose_theme, theme))
            action.setCheckable(True)
            action.setChecked(theme == chosen)
            group.addAction(action)

    def _run(self, command: registry.MenuCommand) -> None:
        # A key must never change a fight that is out of sight.
        if command.needs == "fight" and self.ctx.fight and not self._pages.current.shows_fight():
            self.ctx.complain("Open the fight first.")
        elif command.shortcut == "Ctrl+P" and self._pages.current.shows_fight():
            self.commands["Print log…"].trigger()
        else:
            run_command(self.ctx, command)

    def _name_undo(self) -> None:
        for action, verb, redo in ((self._undo, "&Undo", False), (self._redo, "&Redo", True)):
            label = self.ctx.book.undo_label(self._pages.current.undo_scope(), redo=redo)
            action.setText(f"{verb} {literal(label)}" if label else verb)

    def _turn(self, redo: bool) -> None:
        self.ctx.undo(self._pages.current.undo_scope(), redo=redo)

    def _new_character(self) -> None:
        from gui.roster.page import RosterPage

        if isinstance(page := self._pages.show_page("roster"), RosterPage):
            page.new_character()

    def _choose_theme(self, theme: str) -> None:
        self.theme_chosen.emit(theme)
        self.ctx.attempt(lambda: self.ctx.book.set_setting("theme", theme))

    def _help(self, name: str) -> None:
        registry.load(f"gui.help:{name}")(self.ctx.window)
