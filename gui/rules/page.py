"""The Rules page."""

from typing import Any

from PySide6.QtWidgets import QStackedWidget, QTabWidget

from app.book import Changed
from app.house_rules.draft import RuleDraft
from engine.records import Campaign
from gui import registry
from gui.context import Context
from gui.page import Page
from gui.rules.editor import RuleEditor
from gui.rules.reference import Reference
from gui.widgets.basics import button, column, label, row
from gui.widgets.fields import Combo


class RulesPage(Page):
    def __init__(self, ctx: Context) -> None:
        super().__init__(ctx)
        self.systems = Combo("System").fit()
        self.reference = Reference()
        self.editors: dict[str, RuleEditor] = {}
        self.own_editors: dict[str, Any] = {}
        self.new_button = button("New system…", self._new_system, icon="add")
        self._editor_stack = QStackedWidget()
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.tabBar().setDrawBase(False)
        self.tabs.addTab(self.reference, "Reference")
        self.tabs.addTab(self._editor_stack, "House rules")
        top = row(label("Rules", "title"), 8, self.systems, None, self.new_button)
        column(top, self.tabs, margin=14, spacing=4, on=self)
        self._list_systems()
        self.systems.activated.connect(self._show)
        self.tabs.currentChanged.connect(self._show)
        ctx.changed.connect(self._follow)

    @property
    def editor(self) -> RuleEditor:
        """Each system keeps its draft while another is looked at."""
        system_id = self.systems.value
        if system_id not in self.editors:
            self.editors[system_id] = RuleEditor(self.ctx, RuleDraft(self.ctx.book, self.ctx.campaign_id, system_id))
            self.editors[system_id].discarded.connect(self._discard)
            self._editor_stack.addWidget(self.editors[system_id])
        return self.editors[system_id]

    @property
    def own_editor(self) -> Any:
        """None unless a system that the guild wrote is being edited."""
        system_id = self.systems.value
        if not (self.tabs.currentIndex() and self.ctx.catalogue[system_id].own):
            return None
        if system_id not in self.own_editors:
            self.own_editors[system_id] = registry.load(registry.SYSTEM_EDITOR)(self.ctx, system_id)
            self._editor_stack.addWidget(self.own_editors[system_id])
        return self.own_editors[system_id]

    def undo_scope(self) -> str:
        return str(self.own_editor.undo_scope()) if self.own_editor else super().undo_scope()

    def focus_search(self) -> None:
        if self.own_editor:
            self.own_editor.focus_search()
        else:
            (self.editor if self.tabs.currentIndex() else self.reference).search.setFocus()

    def _new_system(self) -> None:
        registry.load(registry.NEW_SYSTEM)(self.ctx, self._edit).open()

    def _edit(self, system_id: str) -> None:
        self.systems.value = system_id
        self.tabs.setCurrentIndex(1)
        self._show()

    def _list_systems(self) -> None:
        shown = self.ctx.campaign.systems
        self.systems.fill(
            {key: listing.label for key, listing in self.ctx.catalogue.items() if key in shown}, self.systems.value
        )
        self._show()

    def _show(self) -> None:
        self.tabs.setTabText(1, "Edit" if self.ctx.catalogue[self.systems.value].own else "House rules")
        if self.tabs.currentIndex():
            self._editor_stack.setCurrentWidget(self.own_editor or self.editor)
        else:
            self.reference.show_rules(self.ctx.system(self.systems.value).reference())

    def _drop(self, system_id: str) -> None:
        editor = self.editors.pop(system_id)
        self._editor_stack.removeWidget(editor)
        editor.deleteLater()

    def _discard(self) -> None:
        self._drop(self.systems.value)
        self._show()

    def _follow(self, changed: Changed) -> None:
        if changed.touches(Campaign):
            rules = self.ctx.campaign.house_rules
            for system_id, editor in list(self.editors.items()):
                if not editor.draft.is_edited and editor.draft.differences() != rules.get(system_id, {}):
                    self._drop(system_id)
            for system_id in self.own_editors.keys() - rules.keys():
                self.own_editors.pop(system_id).deleteLater()
            self._list_systems()
