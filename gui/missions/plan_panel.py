"""The plan, on the mission's screen: its encounters, and the fights that have come of it."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMenu, QPlainTextEdit, QWidget

from app.book import Changed
from app.fights.listing import status_text
from app.fights.session import Session
from app.missions.difficulty import gauntlet_of
from app.missions.plan import MissionPlan, change_plan, in_place, plan_of
from app.missions.running import CalledCheck, checks_in, fights_in
from engine.core.errors import DuelbookError
from engine.records import Campaign, Character, Document, Fight
from gui import registry
from gui.commands import run_command
from gui.context import as_sentence
from gui.fight.driver import FightDriver
from gui.missions.commands import open_copy
from gui.missions.difficulty import DifficultyWatch
from gui.missions.encounter_card import EncounterCard, fight_button
from gui.missions.encounter_dialog import EncounterDialog
from gui.play.fight_list import RenameDialog
from gui.widgets.autosave import AutoSave, Owner
from gui.widgets.basics import (
    ElidedLabel,
    button,
    caption,
    card,
    clear_layout,
    column,
    holder,
    icon_button,
    label,
    row,
    scrolled,
    set_role,
)

_HINT = "Plan each scene ahead, with its enemies, checks and your own notes. On the night, one click starts it."
_NOTE_LINES = 3


class PlanPanel(QWidget):
    def __init__(self, driver: FightDriver) -> None:
        super().__init__()
        self.driver, self.ctx = driver, driver.ctx
        self.cards: dict[str, EncounterCard] = {}
        self._shown: object = None
        self._checks: dict[str, list[CalledCheck]] = {}
        self.watch = DifficultyWatch(self)
        self.plan = button("Plan an encounter", self._plan, icon="add")
        self.party = button("Add to the party", partial(run_command, self.ctx, registry.ADD_FIGHTERS), icon="roster")
        self.improvise = button("Unplanned fight", partial(run_command, self.ctx, registry.NEW_FIGHT), icon="play")
        self.notes = QPlainTextEdit(tabChangesFocus=True, placeholderText="Private notes on the mission")
        self.notes.setAccessibleName("Private notes on the mission")
        self.notes.setFixedHeight(self.fontMetrics().lineSpacing() * _NOTE_LINES + 20)
        self._saver = AutoSave(self.ctx, self.notes, self._save_notes)
        self._place = column(spacing=6)
        self.area = scrolled(holder(column(self._place, self.notes, None, spacing=6)))
        top = row(caption("Encounters"), None, self.plan, self._more_button(), spacing=4)
        column(top, self.area, row(self.party, self.improvise, spacing=6), spacing=6, on=self)
        self.watch.advanced.connect(self._show_difficulty)
        driver.changed.connect(self.refresh)
        self.ctx.changed.connect(self._follow)

    def _more_button(self) -> QWidget:
        more = icon_button("more", "Rename, copy or send the mission")
        self.menu = QMenu(more)
        more.setMenu(self.menu)
        copy = partial(self.ctx.attempt, lambda: open_copy(self.ctx, self.driver.session.fight))
        self.menu.addAction("Rename the mission…", lambda: RenameDialog(self.ctx, self.driver.session.fight).open())
        self.menu.addAction("Copy the plan to a new mission", copy)
        self.menu.addAction("Send to a co-DM…", partial(run_command, self.ctx, registry.SHARE_FIGHT))
        return more

    def refresh(self) -> None:
        session, book = self.driver.session, self.ctx.book
        plan, fights = plan_of(book, session.fight), fights_in(book, session.fight)
        set_role(self.party, "" if session.state.fighters else "primary")
        self._saver.show(plan.notes, owner=Owner(session.fight.id, session.fight.title))
        try:
            self.watch.ask(gauntlet_of(session))
        except DuelbookError as error:
            self.watch.ask(None)
            self.watch.failure = str(error)
        called = {check.planned: check for fight in (*fights, session.fight) for check in self._checks_in(fight)}
        shown = (plan.encounters, fights, called, session.fight.result, self.watch.gauntlet)
        if shown != self._shown:
            self._shown = shown
            self._fill(plan, fights, called)
        self._show_difficulty()

    def _checks_in(self, fight: Fight) -> list[CalledCheck]:
        """Steps never change, so a log is read again only when it has grown."""
        if fight.tip not in self._checks:
            self._checks[fight.tip] = checks_in(Session(self.ctx.book, fight.id))
        return self._checks[fight.tip]

    def _fill(self, plan: MissionPlan, fights: list[Fight], called: dict[str, CalledCheck]) -> None:
        first_time = not self.cards
        clear_layout(self._place)
        for tool in (self.party, self.improvise):
            tool.setHidden(self.driver.session.fight.result is not None)
        latest = {fight.encounter: fight for fight in fights if fight.encounter in plan.encounters}
        for fight in fights:
            if fight not in latest.values():
                line = row(ElidedLabel(fight.title, "heading"), None, fight_button(self.driver, fight), spacing=6)
                self._place.addWidget(card(line, ElidedLabel(status_text(fight), "muted"), margin=10, spacing=4))
        encounters = in_place(plan.encounters)
        waiting = [key for key, each in encounters.items() if each.enemies and key not in latest]
        next_keys = waiting[:1] if all(fight.result for fight in fights) else []
        self.cards = {
            key: EncounterCard(self.driver, key, each, latest.get(key), called, is_next=key in next_keys)
            for key, each in encounters.items()
        }
        for each in self.cards.values():
            self._place.addWidget(each)
        if first_time and fights:
            current = [key for key, fight in latest.items() if not fight.result] or waiting
            for key in current[:1]:
                QTimer.singleShot(0, self.cards[key], partial(self._scroll_to, self.cards[key]))
        if not encounters:
            self._place.addWidget(label(_HINT, "muted", wrap=True))

    def _scroll_to(self, shown: EncounterCard) -> None:
        self.area.verticalScrollBar().setValue(shown.y())

    def _show_difficulty(self) -> None:
        watch, session = self.watch, self.driver.session
        asked = [hurdle.key for hurdle in watch.gauntlet.hurdles] if watch.gauntlet else []
        for key, each in self.cards.items():
            remark = ""
            if each.start and watch.failure:
                remark = as_sentence(f"How hard it is cannot be worked out: {watch.failure}")
            elif key in asked:
                remark = "Working out how hard it is…"
            elif each.start and not session.state.fighters:
                remark = "Add the party to see how hard it is."
            each.show_hardness(watch.found.get(key), remark)

    def _follow(self, changed: Changed) -> None:
        """The driver tells of the mission itself."""
        mission = self.driver.session.fight.id
        others = changed.everything or changed.ids.get(Fight, set()) - {mission}
        relevant = others or any(changed.touches(kind) for kind in (Document, Character, Campaign))
        if relevant and self.ctx.book.find(Fight, mission):
            self.refresh()

    def _plan(self) -> None:
        EncounterDialog(self.ctx, self.driver.session.fight).open()

    def _save_notes(self, text: str) -> bool:
        mission = self.driver.session.fight
        return self.ctx.attempt(lambda: change_plan(self.ctx.book, mission, "Change the mission's notes", notes=text))
