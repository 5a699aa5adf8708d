"""What setting up an Intensity fight adds: a whole party at once, the boss-HP calculator, and trash mobs."""

from typing import cast

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QGridLayout, QWidget

from app import roster
from app.fights.seats import DICE_MODES
from app.systems.intensity.party import last_party
from engine.core.entrants import Entrant
from engine.core.names import LONGEST_NAME, in_order, name_key
from engine.core.words import counted
from engine.intensity.state import IntensityState
from engine.intensity.system import Intensity
from gui.play.lineup_row import LineupRow
from gui.play.setup import SetupDialog
from gui.widgets.basics import button, caption, holder, label, row
from gui.widgets.fields import Combo, Spin, text_box

_DICE_SETTING = "intensity-dice"


def _is_enemy(entrant: Entrant) -> bool:
    return bool(entrant.start.get("enemy") or entrant.start.get("trash"))


class IntensitySetup(QWidget):
    def __init__(self, dialog: SetupDialog) -> None:
        super().__init__()
        self.dialog, self.ctx, self.lineup = dialog, dialog.ctx, dialog.lineup
        system = dialog.joining.session.system if dialog.joining else self.ctx.system("intensity")
        self.rules = rules = cast(Intensity, system).rules
        self._seen: set[LineupRow] = set()
        self._calculated: dict[LineupRow, int] = {}
        """The bosses whose HP follows the size of the party, with what it last came to."""
        self.last = button("Last party", self._add_last_party)
        self.last.setEnabled(bool(last_party(self.ctx.book, self.ctx.campaign_id)))
        self.everyone = button("Whole roster", self._add_roster)
        self.paste = button("Paste names", self._paste, icon="paste")
        self.dice = Combo("The players' dice", DICE_MODES, self.ctx.book.setting(_DICE_SETTING, "faces")).fit()
        self.boss, self.mob = text_box("Boss's name", "Boss"), text_box("Trash mobs' name", "Mob")
        self.level = Combo("Boss's intensity", {int(key): f"Intensity {key}" for key in rules.levels}).fit()
        self.turns, self.count = Spin("Expected turns", 1, 99), Spin("How many trash mobs", 1, 50)
        self.turns.setSuffix(" turns")
        self.turns.setValue(rules.expected_turns)
        self.turns.setKeyboardTracking(True)
        self.count.setPrefix("× ")
        self.count.setValue(3)
        self.sum = label(role="heading")
        self.add_boss, self.add_mobs = (
            button("Add", self._add_boss, icon="add"),
            button("Add", self._add_mobs, icon="add"),
        )
        for each, name in ((self.add_boss, "Add the boss"), (self.add_mobs, "Add the trash mobs")):
            each.setAccessibleName(name)
        for box in (self.boss, self.mob):
            box.setMaxLength(LONGEST_NAME - 3)
            box.setFixedWidth(130)
        self._lay_out()
        self.dice.activated.connect(self._dice_chosen)
        self.level.activated.connect(self._show_sum)
        self.turns.valueChanged.connect(self._show_sum)
        self.lineup.changed.connect(self._follow_lineup)
        self._follow_lineup()

    def _lay_out(self) -> None:
        trash = label(f"{self.rules.trash_hp} HP each", "muted")
        parts = {
            "Party": row(self.last, self.everyone, self.paste, None, self.dice, spacing=6),
            "Boss": row(self.boss, self.level, self.turns, self.sum, None, self.add_boss, spacing=6),
            "Trash": row(self.mob, self.count, trash, None, self.add_mobs, spacing=6),
        }
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        for place, (title, part) in enumerate(parts.items()):
            for column, widget in enumerate((caption(title), holder(part))):
                grid.addWidget(widget, place, column)
                widget.setHidden(self.lineup.purpose == "party" and place > 0)
        grid.setColumnStretch(1, 1)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter in the boss's or the mobs' fields adds them, rather than starting the fight."""
        entered = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if entered and self.focusWidget() in (self.boss, self.level, self.turns):
            self._add_boss()
        elif entered and self.focusWidget() in (self.mob, self.count):
            self._add_mobs()
        else:
            super().keyPressEvent(event)

    def _players(self) -> int:
        joining = self.dialog.joining
        already = len(cast(IntensityState, joining.session.state).players) if joining else 0
        return max(1, already + sum(not _is_enemy(each.entrant) for each in self.lineup.rows))

    def _show_sum(self) -> None:
        level, players, turns = self.level.value, self._players(), self.turns.value()
        each, hp = self.rules.boss_hp(level, 1, 1), self.rules.boss_hp(level, players, turns)
        self.sum.setText(f"{each} × {counted(players, 'player')} × {turns} = {hp} HP")

    def _follow_lineup(self) -> None:
        """NPCs start as enemies, enemies go to their own side, and players take the party's dice."""
        for each in self.lineup.rows:
            if each not in self._seen:
                self._seen.add(each)
                self._greet(each)
            if each.side.text() == self.lineup.enemy_side and not _is_enemy(each.entrant):
                self._make_enemy(each)
                each.dice.value = "app"
            enemy = _is_enemy(each.entrant)
            if enemy and not each.entrant.npc:
                each.show_entrant(replace(each.entrant, npc=True))
            each.suggest_side(self.lineup.enemy_side if enemy else self.lineup.party_side)
        for each, hp in self._calculated.items():
            if each in self.lineup.rows and each.entrant.hp == hp:
                start = each.entrant.start
                level, turns = start.get("level", 1), start.get("turns", self.rules.expected_turns)
                self._calculated[each] = self.rules.boss_hp(level, self._players(), turns)
                each.show_entrant(replace(each.entrant, hp=self._calculated[each]))
        self._show_sum()

    def _greet(self, line: LineupRow) -> None:
        if line.entrant.npc and self.lineup.purpose != "party" and line.entrant.side != self.lineup.party_side:
            self._make_enemy(line)
        elif not self.dialog.mission:
            line.dice.value = self.dice.value
        line.side.textEdited.connect(lambda: self._side_typed(line))

    def _make_enemy(self, line: LineupRow, *, enemy: bool = True) -> None:
        start = {**line.entrant.start, "enemy": True} if enemy else {}
        line.show_entrant(replace(line.entrant, start=start, npc=enemy or line.entrant.npc))

    def _side_typed(self, line: LineupRow) -> None:
        sides = {name_key(self.lineup.enemy_side): True, name_key(self.lineup.party_side): False}
        if (enemy := sides.get(name_key(line.side.text()))) is not None:
            self._make_enemy(line, enemy=enemy)
            self._follow_lineup()

    def _dice_chosen(self) -> None:
        self.ctx.attempt(lambda: self.ctx.book.set_setting(_DICE_SETTING, self.dice.value))
        for each in self.lineup.rows:
            if not _is_enemy(each.entrant):
                each.dice.value = self.dice.value

    def _add_last_party(self) -> None:
        present = {*self.lineup.taken, *(each.entrant.name for each in self.lineup.rows)}
        for entrant in last_party(self.ctx.book, self.ctx.campaign_id):
            if entrant.name not in present:
                self.lineup.add(replace(self.lineup.current(entrant), side=self.lineup.party_side * entrant.npc))

    def _add_roster(self) -> None:
        rows = roster.roster_rows(self.ctx.book, self.ctx.campaign_id)
        names = in_order(each.name for each in rows if not each.archived)
        most = self.ctx.system("intensity").most_fighters
        if 0 < len(names) < most:
            self.lineup.add_names(names)
        else:
            self.dialog.show_error(f"The roster has {len(names)} characters; a fight takes 1 to {most - 1}.")

    def _paste(self) -> None:
        if text := QApplication.clipboard().text().strip():
            self.lineup.box.names_given.emit(text)
        else:
            self.dialog.show_error("Copy the names first: one a line, or with commas between them.")

    def _add_boss(self) -> None:
        start = {"enemy": True, "level": self.level.value, "turns": self.turns.value()}
        hp = self.rules.boss_hp(self.level.value, self._players(), self.turns.value())
        self.lineup.add(Entrant(" ".join(self.boss.text().split()) or "Boss", start=start, hp=hp, npc=True))
        self._calculated[self.lineup.rows[-1]] = hp
        self.boss.clear()

    def _add_mobs(self) -> None:
        name = " ".join(self.mob.text().split()) or "Mob"
        self.lineup.add(Entrant(name, start={"trash": True}, hp=self.rules.trash_hp, npc=True), self.count.value())
