"""What a mission adds to the fight screen: its plan between fights, and the way back from one."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu, QWidgetAction

from app.bestiary import notes_on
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
            plan = plan_of(self._ctx.book, mission)
            self._add_notes(plan.encounters.get(fight.encounter), plan.notes)
        else:
            self._add_notes(None, "")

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

    def _add_notes(self, encounter: Encounter | None, on_mission: str) -> None:
        """In a menu, since the fighters and the log need the room."""
        session, checks = self._screen.driver.session, encounter.checks if encounter else {}
        npcs = [fighter.name for fighter in session.state.fighters if fighter.npc]
        on_npcs = notes_on(self._ctx.book, session.fight.campaign, session.system.id, npcs)
        parts = [encounter.notes if encounter else "", *on_npcs, on_mission]
        text = "\n\n".join(filter(None, map(str.strip, parts)))
        if not (text or checks):
            return
        from gui.missions.encounter_card import call_check, check_text

        self.plan = button("Plan", icon="down", role="quiet")
        menu = QMenu(self.plan)
        self.plan.setMenu(menu)
        if text:
            notes, shown = label(text, wrap=True), QWidgetAction(menu)
            notes.setFixedWidth(_NOTES_WIDTH)
            shown.setDefaultWidget(holder(column(notes, margin=10)))
            menu.addAction(shown)
        for key, check in in_place(checks).items():
            menu.addAction(
                literal(f"Call {check_text(session.system, check)}"),
                partial(call_check, self._screen.driver, key, check),
            )
        self._screen.tools.insertWidget(0, self.plan)
