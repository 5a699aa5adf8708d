"""Setting up a fight or a mission, and adding fighters to one."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QButtonGroup, QCheckBox, QWidget

from app.fights.rematch import begin
from app.fights.session import Session
from app.fights.start import start_fight
from app.lineups import fighting_systems
from app.missions.running import party_now
from engine.core.entrants import Entrant
from engine.core.errors import Invalid
from engine.records import Fight
from gui import registry
from gui.context import Context
from gui.fight.driver import FightDriver
from gui.play.lineup import Lineup, Purpose
from gui.widgets.basics import chip, clear_layout, holder, row, tip
from gui.widgets.dialog import Dialog
from gui.widgets.fields import text_box
from gui.widgets.flow import FlowLayout
from gui.widgets.params import ParamForm


class SetupDialog(Dialog):
    """A system's set-up extra is a widget made with this dialog, and works through `lineup` and `settings`."""

    def __init__(
        self,
        ctx: Context,
        *,
        is_mission: bool = False,
        mission: Session | None = None,
        joining: FightDriver | None = None,
    ) -> None:
        title, accept = ("New mission", "Create") if is_mission else ("New fight", "Start")
        if joining:
            title, accept = "Add to the party" if joining.session.fight.is_mission else "Add fighters", "Add"
        super().__init__(ctx.window, title, accept=accept)
        self.ctx, self.is_mission, self.mission, self.joining = ctx, is_mission, mission, joining
        fixed = joining.session if joining else mission
        offered = [fixed.system.id] if fixed else list(fighting_systems(ctx.book, ctx.campaign_id))
        last = ctx.book.setting("system")
        self.system_id: str = last if last in offered else offered[0]
        self.chips = {key: chip(ctx.catalogue[key].label, key == self.system_id) for key in offered}
        group = QButtonGroup(self)
        for each in self.chips.values():
            group.addButton(each)
        group.buttonClicked.connect(self._system_chosen)
        taken = joining.session.state.names if joining else ()
        self.lineup = Lineup(ctx, self.system_id, taken, self._purpose())
        self.lineup.failed.connect(self.show_error)
        self.lineup.changed.connect(lambda: self.show_error(""))
        self.title = text_box("Title", "The mission's name" if is_mission else "Title, if you want one")
        self.in_order = QCheckBox("Act in the order listed, without rolling initiative")
        self.practice = QCheckBox("Practice: record nothing")
        self.practice.setToolTip(tip("No win or loss, injury or spent mana goes onto anyone's sheet."))
        self.settings = ParamForm(())
        self.extra: QWidget | None = None
        self._settings_place = row(spacing=20)
        if is_mission:
            self.body.addWidget(self.title)
        if not fixed:
            self.body.addWidget(holder(FlowLayout(*self.chips.values())))
        self.body.addWidget(self.lineup, 1)
        self.body.addLayout(self._settings_place)
        if not joining and not is_mission:
            self.body.addLayout(row(self.title, self.in_order, self.practice, spacing=14))
        self.resize(1000, 600)
        self._show_system()
        self._fill_lineup()
        (self.title if is_mission else self.lineup).setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter after a mission's name goes on to its party."""
        if self.is_mission and self.title.hasFocus() and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.lineup.setFocus()
        else:
            super().keyPressEvent(event)

    def _purpose(self) -> Purpose:
        if self.is_mission or (self.joining and self.joining.session.fight.is_mission):
            return "party"
        if self.joining:
            return "joining"
        return "encounter" if self.mission else "fight"

    def _fill_lineup(self) -> None:
        if self.joining:
            fighters = self.joining.session.state.fighters
            self.lineup.party_side = next((each.side for each in fighters if not each.npc), self.lineup.party_side)
            others = [each.side for each in fighters if each.side != self.lineup.party_side]
            self.lineup.enemy_side = others[-1] if others else self.lineup.enemy_side
        elif self.mission:
            for entrant in party_now(self.mission):
                self.lineup.default_seat = self.mission.seats[entrant.name]
                self.lineup.add(entrant)
        elif len(self.ctx.selected_ids) > 1:
            self.lineup.add_names([character.name for character in self.ctx.selected_characters()])

    def _system_chosen(self) -> None:
        self.system_id = next(key for key, each in self.chips.items() if each.isChecked())
        self.lineup.set_system(self.system_id)
        self._show_system()
        self.lineup.setFocus()

    def _show_system(self) -> None:
        system = self.ctx.system(self.system_id)
        clear_layout(self._settings_place)
        self.settings = ParamForm(() if self.joining or self.is_mission else system.fight_params())
        self._settings_place.addWidget(self.settings)
        self.extra = None
        if location := registry.SETUP_EXTRAS.get(self.system_id):
            self.extra = registry.load(location)(self)
            self._settings_place.addWidget(self.extra, 1)
        if self.in_order.parent():
            self.in_order.setVisible(system.takes_turns)

    def commit(self) -> None:
        if self.lineup.box.text().strip():
            self.lineup.box.names_given.emit(self.lineup.box.text())
            self.lineup.box.clear()
        entrants = self.lineup.entrants()
        if not entrants and not self.is_mission:
            raise Invalid("Add someone first.")
        if self.joining:
            for name, seat in self.lineup.seats().items():
                self.joining.session.seats.change(name, dice=seat.dice, bot=seat.bot)
            self.joining.session.add_fighters(entrants)
        else:
            self.ctx.fight_wanted.emit(self._start(entrants).id)

    def _start(self, entrants: list[Entrant]) -> Fight:
        book, seats = self.ctx.book, self.lineup.seats()
        title = self.title.text() or ("Mission" if self.is_mission else "")
        mission = self.mission.fight.id if self.mission else ""
        fight = start_fight(
            book, self.ctx.campaign_id, self.system_id, entrants, self.settings.values(),
            title=title, seats=seats, mission=mission, is_mission=self.is_mission, practice=self.practice.isChecked(),
        )  # fmt: skip
        book.set_setting("system", self.system_id)
        if player := next((entrant for entrant in entrants if not entrant.npc), None):
            book.set_setting("dice-mode", seats[player.name].dice)
        if not self.is_mission:
            begin(book, fight, in_order=self.in_order.isChecked())
        return fight


def new_fight(ctx: Context) -> None:
    """While a mission is open, the fight is part of it."""
    session = ctx.fight.session if ctx.fight else None
    SetupDialog(
        ctx, mission=session if session and session.fight.is_mission and not session.fight.result else None
    ).open()


def new_mission(ctx: Context) -> None:
    SetupDialog(ctx, is_mission=True).open()
