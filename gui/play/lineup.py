"""Who is going to fight: typed names, roster characters, quick NPCs and templates."""

import re
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QStringListModel, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QLineEdit, QListView, QMenu, QWidget

from app import roster
from app.fights.seats import Seat
from app.fights.start import sheet_ids
from app.lineups import Wanted, wanted
from app.templates import remove_template, templates
from engine.core.entrants import ENEMIES, PARTY, Entrant
from engine.core.errors import DuelbookError
from engine.core.names import clean_name, found, sort_key
from engine.core.setup import numbered_names
from engine.records import Character
from gui.context import Context
from gui.play.lineup_row import LineupRow
from gui.play.npc import EntrantDialog
from gui.widgets.basics import button, caption, column, holder, label, literal, row, scrolled

_VERSUS = re.compile(r"(?<!\S)vs\.?(?!\S)", re.IGNORECASE)


class _NameBox(QLineEdit):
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

    def __init__(self, ctx: Context, system_id: str, taken: tuple[str, ...] = (), *, as_party: bool = False) -> None:
        """`taken` are the names already in the fight. With `as_party`, all who are not NPCs share a side."""
        super().__init__()
        self.ctx, self.system_id, self.taken, self.as_party = ctx, system_id, taken, as_party
        self.rows: list[LineupRow] = []
        self.default_seat = Seat(dice=ctx.book.setting("dice-mode", "app"))
        self.party_side, self.enemy_side = PARTY, ENEMIES
        rows = [each for each in roster.roster_rows(ctx.book, ctx.campaign_id) if not each.archived]
        self._ids = {each.name: each.id for each in sorted(rows, key=lambda each: sort_key(each.name))}
        self._offered = QStringListModel(self)
        self.box = _NameBox(placeholderText="Type a name, then Enter")
        self.box.setAccessibleName("Add a fighter")
        self.list = QListView(uniformItemSizes=True)
        self.list.setAccessibleName("Roster")
        self.list.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.list.setModel(self._offered)
        self.npc = button("Quick NPC…", self._new_npc, icon="add")
        self.template_menu = QMenu(self)
        self.templates = button("Templates", icon="down")
        self.templates.setMenu(self.template_menu)
        self._rows_place = column(spacing=4)
        hint = (
            "Click a character, or type any names. “Aria, Bren vs 5 Guard” makes two sides, with five numbered guards."
        )
        self.hint = label(hint, "muted", wrap=True)
        left = holder(column(caption("Add"), self.box, self.list, row(self.npc, self.templates, spacing=4)))
        left.setFixedWidth(250)
        right = column(caption("Fighters"), scrolled(holder(column(self._rows_place, self.hint, None))))
        row(left, right, spacing=14, on=self)
        self.box.textChanged.connect(self._offer)
        self.box.names_given.connect(self._add_typed)
        self.list.clicked.connect(lambda index: self.add_names([index.data()]))
        QShortcut(QKeySequence("Space"), self.list, context=Qt.ShortcutContext.WidgetShortcut).activated.connect(
            self._add_current
        )
        self.template_menu.aboutToShow.connect(self._fill_templates)
        self.setFocusProxy(self.box)
        self._offer()

    def entrants(self) -> list[Entrant]:
        return [each.value() for each in self.rows]

    def seats(self) -> dict[str, Seat]:
        return {each.entrant.name: each.seat() for each in self.rows}

    def set_system(self, system_id: str) -> None:
        entrants, self.system_id = [each.entrant for each in self.rows], system_id
        self.clear()
        for entrant in entrants:
            character = self.ctx.book.find(Character, entrant.character)
            self.add(self._from_roster(character) if character else self._stranger(entrant.name))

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
            self.rows.append(line)
            self._rows_place.addWidget(line)
        self._moved()

    def add_names(self, names: list[str]) -> None:
        """Each is a character's, a template's or anybody's."""
        kept = {each.name: each for each in templates(self.ctx.book, self.ctx.campaign_id, self.system_id)}
        known = [*self._ids, *(name for name in kept if name not in self._ids)]
        for text in filter(None, map(str.strip, names)):
            try:
                self._add_wanted(wanted(text, known, self._used()), kept)
            except DuelbookError as error:
                self.failed.emit(str(error))

    def _add_wanted(self, who: Wanted, kept: dict[str, Entrant]) -> None:
        if not who.known:
            entrant = self._stranger(who.name)
        elif who.name in self._ids:
            entrant = self._from_roster(self.ctx.book.get(Character, self._ids[who.name]))
        else:
            entrant = kept[who.name]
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
            self.add_names(re.split(r"[\n,;\t]", team))
            teams.append(self.rows[first:])
        if len(teams) > 1 and (self.as_party or len(self.rows) > len(teams) or not all(teams)):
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
        return Entrant(clean_name(name, "fighter"), npc=self.ctx.catalogue[self.system_id].has_sheet)

    def _used(self) -> set[str]:
        return {*self.taken, *(each.entrant.name for each in self.rows)}

    def _unused(self) -> list[str]:
        used = self._used()
        return [name for name in self._ids if name not in used]

    def _offer(self) -> None:
        self._offered.setStringList(found(self.box.text(), self._unused()))

    def _raise(self, line: LineupRow) -> None:
        place = max(self.rows.index(line) - 1, 0)
        self.rows.remove(line)
        self.rows.insert(place, line)
        self._rows_place.insertWidget(place, line)

    def _moved(self) -> None:
        npcs = sum(each.entrant.npc for each in self.rows)
        teams = self.as_party or (len(self.rows) > 2 and 0 < npcs < len(self.rows))
        teams = teams or any(each.side.text() == self.enemy_side for each in self.rows)
        for each in self.rows:
            team = self.enemy_side if each.entrant.npc else self.party_side
            each.suggest_side(team if teams or self.ctx.catalogue[self.system_id].fixed_sides else "")
        self.hint.setVisible(len(self.rows) < 2)
        QTimer.singleShot(0, self, self._offer)
        self.changed.emit()

    def _new_npc(self, like: Entrant | None = None) -> None:
        dialog = EntrantDialog(self.ctx, self, self.system_id, like or Entrant("Guard", npc=True), adding=True)
        dialog.accepted.connect(lambda: self.add(dialog.entrant, dialog.count))
        dialog.finished.connect(lambda: self.box.setFocus())
        dialog.open()

    def _fill_templates(self) -> None:
        self.template_menu.clear()
        book, campaign = self.ctx.book, self.ctx.campaign_id
        for entrant in templates(book, campaign, self.system_id):
            menu = self.template_menu.addMenu(literal(entrant.name))
            for count in (1, 2, 3, 4, 5):
                menu.addAction(f"Add {count}", partial(self.add, entrant, count))
            menu.addAction("Edit and add…", partial(self._new_npc, entrant))
            remove = partial(remove_template, book, campaign, self.system_id, entrant.name)
            menu.addAction("Remove the template", partial(self.ctx.attempt, remove))
        if self.template_menu.isEmpty():
            self.template_menu.addAction("None yet: tick “Keep as a template” on a quick NPC").setEnabled(False)
