"""Who is going to fight: typed names, roster characters, quick NPCs and the bestiary."""

import re
from functools import partial
from typing import Literal

from msgspec.structs import replace
from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QLineEdit, QListView, QWidget

from app import roster
from app.bestiary import npcs_of
from app.fights.seats import Seat
from app.fights.start import sheet_ids
from app.lineups import Wanted, names_in, wanted
from engine.core.entrants import ENEMIES, PARTY, Entrant
from engine.core.errors import DuelbookError, Illegal
from engine.core.names import clean_name, found, sort_key
from engine.core.setup import numbered_names
from engine.records import Character
from gui.context import Context
from gui.play.lineup_row import LineupRow
from gui.play.npc import EntrantDialog
from gui.play.side_dice import DiceCombo, SideDice
from gui.widgets.basics import button, caption, column, holder, label, row, scrolled
from gui.widgets.portraits import FaceList

_VERSUS = re.compile(r"(?<!\S)vs\.?(?!\S)", re.IGNORECASE)
_HINTS = {
    "party": "Click those who are expected, or type their names. You can also leave that until the night.",
    "fight": "Click a character, or type any names. “Aria, Bren vs 5 Guard” makes two sides, and numbers the guards.",
}
Purpose = Literal["fight", "joining", "encounter", "party"]
"""Any fight, newcomers to one, a mission's fight, or a mission's party."""


class NameBox(QLineEdit):
    names_given = Signal(str)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        pasted = QApplication.clipboard().text() if event.matches(QKeySequence.StandardKey.Paste) else ""
        if "\n" in pasted.strip():
            self.names_given.emit(pasted)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.text().strip():
            text = self.text()
            self.clear()
            self.names_given.emit(text)
        else:
            super().keyPressEvent(event)


class Lineup(QWidget):
    changed = Signal()
    failed = Signal(str)

    def __init__(self, ctx: Context, system_id: str, taken: tuple[str, ...] = (), purpose: Purpose = "fight") -> None:
        """`taken` are the names already in the fight."""
        super().__init__()
        self.ctx, self.system_id, self.taken, self.purpose = ctx, system_id, taken, purpose
        self.rows: list[LineupRow] = []
        self.default_seat = Seat(dice=ctx.book.setting("dice-mode", "app"))
        self.party_side, self.enemy_side = PARTY, ENEMIES
        rows = [each for each in roster.roster_rows(ctx.book, ctx.campaign_id) if not each.archived]
        self._ids = {each.name: each.id for each in sorted(rows, key=lambda each: sort_key(each.name))}
        self._read_bestiary()
        self._offered = FaceList(ctx.book, rows, self)
        self.box = NameBox(placeholderText="Type a name, then Enter")
        self.box.setAccessibleName("Add a fighter")
        self.list = QListView(uniformItemSizes=True)
        self.list.setAccessibleName("Roster and bestiary")
        self.list.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.list.setModel(self._offered)
        self.npc = button("Quick NPC…", self._new_npc, icon="add")
        self.side_dice = SideDice()
        self.side_dice.hide()
        self._rows_place = column(spacing=4)
        self.hint = label(_HINTS.get(purpose, _HINTS["fight"]), "muted", wrap=True)
        left = holder(column(caption("Add"), self.box, self.list, self.npc))
        left.setFixedWidth(250)
        right = column(
            row(caption("Party" if purpose == "party" else "Fighters"), None, self.side_dice),
            scrolled(holder(column(self._rows_place, self.hint, None))),
        )
        row(left, right, spacing=14, on=self)
        self.box.textChanged.connect(self._offer)
        self.box.names_given.connect(self._add_typed)
        self.list.clicked.connect(lambda index: self.add_names([index.data()]))
        QShortcut(QKeySequence("Space"), self.list, context=Qt.ShortcutContext.WidgetShortcut).activated.connect(
            self._add_current
        )
        self.setFocusProxy(self.box)
        self._offer()

    def entrants(self) -> list[Entrant]:
        """A character who fights the party, or stands among NPC enemies, is the DM's: their numbers stay hidden."""
        entrants = [each.value() for each in self.rows]
        if self.purpose == "encounter" or any(each.npc and each.side == self.enemy_side for each in entrants):
            return [replace(each, npc=True) if each.side == self.enemy_side else each for each in entrants]
        return entrants

    def seats(self) -> dict[str, Seat]:
        return {each.entrant.name: each.dice.seat() for each in self.rows}

    def set_system(self, system_id: str) -> None:
        entrants, self.system_id = [each.entrant for each in self.rows], system_id
        self._read_bestiary()
        self.clear()
        for entrant in entrants:
            if character := self.ctx.book.find(Character, entrant.character):
                self.add(self._from_roster(character))
            elif npc := self._npcs.get(entrant.name):
                self.add(npc.entrant_in(system_id))
            else:
                self.add(self._stranger(entrant.name))
        self._offer()

    def clear(self) -> None:
        for each in list(self.rows):
            self.remove(each)

    def add(self, entrant: Entrant, count: int = 1) -> None:
        """An entrant with no side gets the usual one. Several, or a second of the same name, are numbered."""
        taken = [*self.taken, *(each.entrant.name for each in self.rows)]
        if entrant.character and entrant.name in taken:
            return
        for name in numbered_names(entrant.name, count, taken):
            seat = Seat() if entrant.npc else self.default_seat
            line = LineupRow(self.ctx, self.system_id, replace(entrant, name=name), seat)
            line.removed.connect(partial(self.remove, line))
            line.raised.connect(partial(self._raise, line))
            line.changed.connect(self.changed)
            line.side.textChanged.connect(self._show_side_dice)
            line.dice.currentIndexChanged.connect(self._show_side_dice)
            self.rows.append(line)
            self._rows_place.addWidget(line)
            line.side.setHidden(self.purpose == "party")
        self._moved()

    def add_names(self, names: list[str]) -> None:
        """Each is a character's, a bestiary entry's or anybody's."""
        known = [*self._ids, *self._npcs]
        for text in filter(None, map(str.strip, names)):
            try:
                self._add_wanted(wanted(text, known, self._used()))
            except DuelbookError as error:
                self.failed.emit(str(error))

    def _add_wanted(self, who: Wanted) -> None:
        if not who.known:
            entrant = self._stranger(who.name)
            if (who.copies or 1) > 1 and self.purpose != "party":
                entrant = self.ctx.system(self.system_id).one_of_many(entrant)
        elif who.name in self._ids:
            entrant = self._from_roster(self.ctx.book.get(Character, self._ids[who.name]))
        elif self._npcs[who.name].villain and self.purpose == "party":
            raise Illegal(f"{who.name} is a villain, so they belong in an encounter, not in the party.")
        else:
            entrant = self._npcs[who.name].entrant_in(self.system_id)
        if who.copies is None:
            self.add(entrant)
        else:
            self.add(replace(entrant, character="", npc=True), who.copies)

    def remove(self, line: LineupRow) -> None:
        self.rows.remove(line)
        line.hide()
        line.deleteLater()
        self._moved()

    def _add_current(self) -> None:
        self.add_names([self.list.currentIndex().data() or ""])

    def _add_typed(self, text: str) -> None:
        """`vs` parts the sides."""
        if text.strip() in self._ids:
            self.add_names([text])
            return
        teams = []
        for team in _VERSUS.split(text):
            first = len(self.rows)
            self.add_names(names_in(team))
            teams.append(self.rows[first:])
        if self.purpose == "party":
            return
        each_alone = self.purpose == "fight" and len(self.rows) == len(teams) and all(teams)
        if len(teams) > 1 and (not each_alone or self.ctx.catalogue[self.system_id].fixed_sides):
            sides = [self.party_side, self.enemy_side, *(f"Side {number}" for number in range(3, len(teams) + 1))]
            for side, lines in zip(sides, teams, strict=True):
                for line in lines:
                    line.side.setText(side)
            self._moved()

    def current(self, entrant: Entrant) -> Entrant:
        """With the sheets that their character has now."""
        character = self.ctx.book.find(Character, entrant.character)
        return replace(entrant, sheets=self._from_roster(character).sheets, start={}) if character else entrant

    def _from_roster(self, character: Character) -> Entrant:
        return roster.entrant_for(character, sheet_ids(self.ctx.campaign, self.system_id))

    def _stranger(self, name: str) -> Entrant:
        """A guest in a party, an enemy in its fights, and elsewhere an NPC if players would have a sheet."""
        npc = {"party": False, "encounter": True}.get(self.purpose, self.ctx.catalogue[self.system_id].has_sheet)
        return Entrant(clean_name(name, "fighter"), npc=npc)

    def _read_bestiary(self) -> None:
        npcs = npcs_of(self.ctx.book, self.ctx.campaign_id, self.system_id).values()
        self._npcs = {npc.name: npc for npc in npcs if npc.name not in self._ids}

    def _used(self) -> set[str]:
        return {*self.taken, *(each.entrant.name for each in self.rows)}

    def _unused(self) -> list[str]:
        used = self._used()
        characters = [name for name in self._ids if name not in used]
        if self.purpose == "party":
            return characters
        npcs = [name for name, npc in self._npcs.items() if not (npc.villain and name in used)]
        return [*npcs, *characters] if self.purpose == "encounter" else [*characters, *npcs]

    def _offer(self) -> None:
        self._offered.setStringList(found(self.box.text(), self._unused()))

    def _raise(self, line: LineupRow) -> None:
        place = max(self.rows.index(line) - 1, 0)
        self.rows.remove(line)
        self.rows.insert(place, line)
        self._rows_place.insertWidget(place, line)

    def _moved(self) -> None:
        npcs = sum(each.entrant.npc for each in self.rows)
        teams = self.purpose != "fight" or (len(self.rows) > 2 and 0 < npcs < len(self.rows))
        teams = teams or any(each.side.text() == self.enemy_side for each in self.rows)
        for each in self.rows:
            team = self.enemy_side if each.entrant.npc and self.purpose != "party" else self.party_side
            each.suggest_side(team if teams or self.ctx.catalogue[self.system_id].fixed_sides else "")
        self.hint.setVisible(len(self.rows) < 2)
        QTimer.singleShot(0, self, self._offer)
        self.changed.emit()
        self._show_side_dice()

    def _show_side_dice(self) -> None:
        sides: dict[str, list[DiceCombo]] = {}
        for each in self.rows:
            sides.setdefault(each.value().side, []).append(each.dice)
        self.side_dice.show_sides(sides)

    def _new_npc(self) -> None:
        dialog = EntrantDialog(self.ctx, self, self.system_id, Entrant("Guard", npc=True), adding=True)
        dialog.accepted.connect(lambda: self.add(dialog.entrant, dialog.count))
        dialog.accepted.connect(self._read_bestiary)
        dialog.finished.connect(lambda: self.box.setFocus())
        dialog.open()
