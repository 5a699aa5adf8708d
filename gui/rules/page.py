"""The Rules page."""

from typing import Any

from PySide6.QtWidgets import QStackedWidget, QTabWidget

from app.book import Changed
from app.house_rules.rulebook import readings_article
from engine.records import Campaign
from gui import registry
from gui.context import Context
from gui.page import Page
from gui.rules.editor import RuleEditor
from gui.rules.publishing import PublishMenu
from gui.rules.readings import ReadingsTab
from gui.rules.reference import Reference
from gui.widgets.basics import button, column, label, row
from gui.widgets.fields import Combo


class RulesPage(Page):
    def __init__(self, ctx: Context) -> None:
        super().__init__(ctx)
        self.systems = Combo("System").fit()
        self.reference, self.readings = Reference(), ReadingsTab(ctx)
        self.editors: dict[str, Any] = {}
        """A `RuleEditor`, or for a guild's own system the registry's editor."""
        self.new_button = button("New system…", self._new_system, icon="add")
        self._editor_stack = QStackedWidget()
        self.publish = button("Publish the rulebook", icon="print")
        self.publish.setMenu(PublishMenu(ctx, self, lambda: self.systems.value))
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.tabBar().setDrawBase(False)
        self.tabs.addTab(self.reference, "Reference")
        self.tabs.addTab(self._editor_stack, "House rules")
        self.tabs.addTab(self.readings, "How our table plays it")
        header = row(label("Rules", "title"), 8, self.systems, None, self.new_button, self.publish)
        column(header, self.tabs, margin=14, spacing=4, on=self)
        self._list_systems()
        self.systems.activated.connect(self._show)
        self.systems.activated.connect(lambda: self.readings.scroll_to(self.systems.value))
        self.tabs.currentChanged.connect(self._show)
        ctx.changed.connect(self._follow)

    @property
    def editor(self) -> Any:
        system_id = self.systems.value
        if system_id not in self.editors:
            make = registry.load(registry.SYSTEM_EDITOR) if self.ctx.catalogue[system_id].own else RuleEditor
            self.editors[system_id] = make(self.ctx, system_id)
            self._editor_stack.addWidget(self.editors[system_id])
        return self.editors[system_id]

    @property
    def _is_editing(self) -> bool:
        return self.tabs.currentWidget() is self._editor_stack

    def undo_scope(self) -> str:
        return str(self.editor.undo_scope()) if self._is_editing else super().undo_scope()

    def focus_search(self) -> None:
        (self.editor if self._is_editing else self.reference).focus_search()

    def _new_system(self) -> None:
        registry.load(registry.NEW_SYSTEM)(self.ctx, self._edit).open()

    def _edit(self, system_id: str) -> None:
        self.systems.value = system_id
        self.tabs.setCurrentWidget(self._editor_stack)
        self._show()

    def _list_systems(self) -> None:
        shown = self.ctx.campaign.systems
        self.systems.fill(
            {key: listing.label for key, listing in self.ctx.catalogue.items() if key in shown}, self.systems.value
        )
        self._show()

    def _show(self) -> None:
        self.tabs.setTabText(1, "Edit" if self.ctx.catalogue[self.systems.value].own else "House rules")
        if self._is_editing:
            self._editor_stack.setCurrentWidget(self.editor)
        elif self.tabs.currentWidget() is self.readings:
            self.readings.refresh()
        else:
            system = self.ctx.system(self.systems.value)
            self.reference.show_rules([*system.reference(), *readings_article(system)])

    def _follow(self, changed: Changed) -> None:
        if changed.touches(Campaign):
            for system_id in self.editors.keys() - self.ctx.catalogue.keys():
                self.editors.pop(system_id).deleteLater()
            self._list_systems()
