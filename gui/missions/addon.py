"""What a mission adds to the fight screen: its plan between fights, and the way back from one."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu, QWidgetAction

from app.missions.plan import Encounter, in_place, plan_of
from engine.records import Fight
from gui import registry
from gui.commands import run_command
from gui.widgets.basics import button, column, holder, icon_button, label, literal

if TYPE_CHECKING:
    from gui.fight.screen import FightScreen

_NOTES_WIDTH = 380


class MissionAddon(QObject):
    def __init__(self, screen: "FightScreen") -> None:
        super().__init__(screen)
        self._screen, self._ctx, fight = screen, screen.ctx, screen.driver.session.fight
        if fight.is_mission:
            self._add_plan()
        elif mission := self._ctx.book.find(Fight, fight.mission):
            self._add_way_back(mission)
            if encounter := plan_of(self._ctx.book, mission).encounters.get(fight.encounter):
                self._add_notes(encounter)

    def _add_plan(self) -> None:
        from gui.missions.plan_panel import PlanPanel

        screen = self._screen
        self.panel = PlanPanel(screen.driver)
        screen.add_beside(self.panel)
        self.wrap_up = button("", partial(run_command, self._ctx, registry.WRAP_UP), icon="flag")
        screen.tools.insertWidget(0, self.wrap_up)
        screen.driver.changed.connect(self._refresh)

    def _refresh(self) -> None:
        ended = self._screen.driver.session.fight.result is not None
        self.wrap_up.setText("Report and awards" if ended else "End the mission")

    def _add_way_back(self, mission: Fight) -> None:
        go_back = partial(self._ctx.fight_wanted.emit, mission.id)
        self.back = icon_button("flag", f"Back to {mission.title} (Ctrl+B)", go_back)
        self._screen.tools.insertWidget(0, self.back)
        QShortcut(QKeySequence("Ctrl+B"), self._screen).activated.connect(go_back)

    def _add_notes(self, encounter: Encounter) -> None:
        """In a menu, since the fighters and the log need the room."""
        from gui.missions.encounter_card import call_check, check_text

        if not (encounter.notes.strip() or encounter.checks):
            return
        self.plan = button("Plan", icon="down", role="quiet")
        menu = QMenu(self.plan)
        self.plan.setMenu(menu)
        if encounter.notes.strip():
            notes, shown = label(encounter.notes.strip(), wrap=True), QWidgetAction(menu)
            notes.setFixedWidth(_NOTES_WIDTH)
            shown.setDefaultWidget(holder(column(notes, margin=10)))
            menu.addAction(shown)
        for key, check in in_place(encounter.checks).items():
            menu.addAction(
                literal(f"Call {check_text(self._screen.driver.session.system, check)}"),
                partial(call_check, self._screen.driver, key, check),
            )
        self._screen.tools.insertWidget(0, self.plan)
