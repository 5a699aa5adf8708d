"""One encounter on the mission's screen."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame, QMenu, QPushButton, QWidget

from app.fights.listing import status_text
from app.missions import plan
from app.missions.difficulty import Hardness, Outcomes
from app.missions.encounters import enemies_text
from app.missions.plan import Encounter, PlannedCheck, in_place
from app.missions.running import CalledCheck, check_action, start_encounter
from engine.core.system import AnySystem
from engine.records import Fight
from gui.fight.driver import FightDriver
from gui.missions.difficulty import grade, is_telling, outcomes_text
from gui.missions.encounter_dialog import EncounterDialog
from gui.widgets.basics import ElidedLabel, button, clear_layout, column, icon_button, label, row, tip
from gui.widgets.gauges import BadgeLabel

_METHOD = (
    "From {} simulated fights of plain attacks, with the party as it stands now. "
    "An NPC's own powers count; other abilities and healing do not."
)


def fight_button(driver: FightDriver, fight: Fight) -> QPushButton:
    wanted = partial(driver.ctx.fight_wanted.emit, fight.id)
    return button("Review", wanted) if fight.result else button("Resume", wanted, icon="play", role="primary")


def check_text(system: AnySystem, check: PlannedCheck) -> str:
    roll = next((stat.label for stat in system.check_stats() if stat.id == check.stat), check.roll)
    needs = f", needs {check.difficulty}" if check.difficulty else ""
    return f"{check.name} ({roll}{needs})"


def call_check(driver: FightDriver, key: str, check: PlannedCheck) -> None:
    """The dice go into the roll box next."""
    driver.ctx.attempt(lambda: driver.act(check_action(driver.session, key, check)))
    if isinstance(screen := driver.parent(), QWidget):
        screen.setFocus()


class EncounterCard(QFrame):
    def __init__(
        self,
        driver: FightDriver,
        key: str,
        encounter: Encounter,
        fight: Fight | None,
        called: dict[str, CalledCheck],
        *,
        is_next: bool,
    ) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.driver, self.ctx, self.key, self.encounter = driver, driver.ctx, key, encounter
        self._running = not driver.session.fight.result
        self._played = fight is not None
        self.start: QPushButton | None = None
        self.calls: dict[str, QPushButton] = {}
        self._odds = column(spacing=2)
        body = column(margin=10, spacing=4, on=self)
        top = row(ElidedLabel(encounter.name, "heading"), None, spacing=6)
        if fight:
            top.addWidget(fight_button(driver, fight))
        elif encounter.enemies and self._running:
            self.start = button("Start", self._start, icon="play", role="primary" if is_next else "")
            top.addWidget(self.start)
        top.addWidget(icon_button("edit", "Edit the encounter", self.edit))
        top.addWidget(self._more_button())
        body.addLayout(top)
        if fight:
            body.addWidget(ElidedLabel(status_text(fight), "muted"))
        if encounter.enemies:
            body.addWidget(label(enemies_text(self.ctx.book, driver.session.fight.system, encounter), wrap=True))
        body.addLayout(self._odds)
        for check_key, check in in_place(encounter.checks).items():
            body.addLayout(row(*self._check_row(check_key, check, called.get(check_key)), spacing=6))
        if encounter.notes.strip():
            self.notes = label(encounter.notes.strip(), "muted", wrap=True)
            self.notes.setToolTip(tip("Private notes: players never see them."))
            body.addWidget(self.notes)

    def edit(self) -> None:
        EncounterDialog(self.ctx, self.driver.session.fight, self.key).open()

    def show_hardness(self, hardness: Hardness | None, remark: str) -> None:
        """`remark` stands in for figures that are not there yet."""
        clear_layout(self._odds)
        if hardness is None or not is_telling(hardness.alone):
            if remark:
                self._odds.addWidget(label(remark, "muted", wrap=True))
            return
        self._add_odds("", hardness.alone)
        if hardness.after and is_telling(hardness.after):
            self._add_odds("After those before it: ", hardness.after)
        elif hardness.after and hardness.after.fights * 4 < hardness.alone.fights:
            self._odds.addWidget(label("After those before it: the party seldom gets this far.", wrap=True))

    def _add_odds(self, lead: str, outcomes: Outcomes) -> None:
        method = _METHOD.format(outcomes.fights)
        text = label(lead + outcomes_text(outcomes), wrap=True)
        text.setToolTip(tip(method))
        badge = BadgeLabel(*grade(outcomes), method)
        badge.setFixedWidth(badge.fontMetrics().horizontalAdvance("Deadly") + 18)
        line = row(badge, text, spacing=6)
        line.setStretch(1, 1)
        self._odds.addLayout(line)

    def _check_row(self, key: str, check: PlannedCheck, called: CalledCheck | None) -> list[QWidget | None]:
        parts: list[QWidget | None] = [ElidedLabel(check_text(self.driver.session.system, check)), None]
        if called:
            outcome = f"{len(called.passed)} of {len(called.totals)} passed" if called.judged else "Rolled"
            parts.append(label(outcome, "muted"))
        if self._running:
            self.calls[key] = button(
                "Call again" if called else "Call", partial(call_check, self.driver, key, check), role="chip"
            )
            parts.append(self.calls[key])
        return parts

    def _start(self) -> None:
        self.ctx.attempt(lambda: self.ctx.fight_wanted.emit(start_encounter(self.driver.session, self.key).id))

    def _more_button(self) -> QWidget:
        more = icon_button("more", "More")
        self.menu = QMenu(more)
        more.setMenu(self.menu)

        def add(text: str, command: Callable[..., object], *more: int) -> None:
            run = partial(command, self.ctx.book, self.driver.session.fight, self.key, *more)
            self.menu.addAction(text, partial(self.ctx.attempt, run))

        if self._played and self._running:
            self.menu.addAction("Start it again", self._start)
        add("Duplicate", plan.copy_encounter)
        add("Move up", plan.move_encounter, -1)
        add("Move down", plan.move_encounter, 1)
        add("Remove", plan.remove_encounter)
        return more
