"""Setting up a tournament, and one of its duels."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QCheckBox, QListView, QPlainTextEdit, QVBoxLayout

from app import roster
from app.fights.seats import DICE_MODES, Seat
from app.tournaments import commands, wording
from app.tournaments.progress import Progress
from app.tournaments.stored import FORMATS, Entry, Tournament, check
from engine.core.brackets import MOST_POINTS, Pairing, Scoring
from engine.core.errors import DuelbookError
from engine.core.names import closeness, has_words, search_words, sort_key
from gui.context import Context
from gui.widgets.basics import ElidedLabel, button, caption, card, clear_layout, column, holder, label, row
from gui.widgets.dialog import Dialog
from gui.widgets.fields import Combo, SearchField, Spin, text_box
from gui.widgets.params import ParamForm
from gui.widgets.portraits import FaceList

_UNNAMED = "Tournament"
_BOT = "bot"


class TournamentDialog(Dialog):
    def __init__(self, ctx: Context, editing: Progress | None = None) -> None:
        super().__init__(
            ctx.window, f"{'Edit the' if editing else 'New'} tournament", accept="Save" if editing else "Draw"
        )
        self.ctx, self.editing, self.tournament_id = ctx, editing, editing.id if editing else ""
        self._base = base = editing.tournament if editing else self._blank()
        self._known = commands.known_entries(ctx.book, ctx.campaign_id, base.entries)
        rows = roster.roster_rows(ctx.book, ctx.campaign_id)
        self._roster = sorted((each for each in rows if not each.archived), key=lambda each: sort_key(each.name))
        self.entrants = QPlainTextEdit("".join(f"{name}\n" for name in base.names), tabChangesFocus=True)
        self.entrants.setPlaceholderText("Type or paste names, one a line, the top seed first")
        self.entrants.setAccessibleName("Entrants")
        self.shuffle = QCheckBox("Shuffle the seeds")
        self.summary = label(role="muted", wrap=True)
        middle = column(caption("Entrants"), self.entrants, self.shuffle)
        sides = [holder(self._roster_column()), holder(self._options_column())]
        for side, width in zip(sides, (220, 260), strict=True):
            side.setFixedWidth(width)
        self.body.addLayout(row(sides[0], middle, sides[1], spacing=16))
        if editing and (editing.fights or editing.rulings):
            text = "Every result is kept, and counts wherever its two entrants still meet."
            if editing.is_knockout:
                text += " Adding, removing or moving a name draws the bracket anew."
            self.body.addWidget(label(text, "warning", wrap=True))
        self.entrants.textChanged.connect(self._follow)
        self.resize(860, 520)
        self._show_settings()
        self._follow()
        self.entrants.moveCursor(self.entrants.textCursor().MoveOperation.End)
        self.entrants.setFocus()

    def commit(self) -> None:
        tournament = self._value()
        if self.shuffle.isChecked():
            tournament = replace(tournament, entries=commands.shuffled(tournament.entries))
        if self.editing:
            commands.edit(self.ctx.book, self.editing.id, tournament)
        else:
            self.tournament_id = commands.create(self.ctx.book, self.ctx.campaign_id, tournament)

    def _blank(self) -> Tournament:
        book, selected = self.ctx.book, self.ctx.selected_characters()
        entries = tuple(Entry(each.name, each.id) for each in selected) if len(selected) > 1 else ()
        offered, last = commands.duelling_systems(self.ctx.campaign), book.setting("system")
        return Tournament("", last if last in offered else offered[0], entries, dice=book.setting("dice-mode", "app"))

    def _roster_column(self) -> QVBoxLayout:
        self.search = SearchField("Name or tag")
        self._offered = FaceList(self.ctx.book, self._roster, self)
        self.list = QListView(uniformItemSizes=True)
        self.list.setAccessibleName("Roster")
        self.list.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setModel(self._offered)
        self.list.clicked.connect(lambda index: self._add([index.data()]))
        space = QShortcut(QKeySequence("Space"), self.list, context=Qt.ShortcutContext.WidgetShortcut)
        space.activated.connect(lambda: self._add([self.list.currentIndex().data()]))
        self.search.textChanged.connect(self._follow)
        self.add_all = button("Add all of these", lambda: self._add(self._offered.stringList()), icon="add")
        return column(caption("Roster"), self.search, self.list, self.add_all)

    def _options_column(self) -> QVBoxLayout:
        base = self._base
        self.name = text_box("Name", _UNNAMED)
        self.name.setText(base.name)
        systems = dict.fromkeys([*commands.duelling_systems(self.ctx.campaign), base.system])
        self.system = Combo("System", {id_: self.ctx.catalogue.label(id_) for id_ in systems}, base.system)
        self.format = Combo("Format", FORMATS, base.format)
        self.dice = Combo("Dice", DICE_MODES, base.dice)
        self.win, self.draw = Spin("Points for a win", 1, MOST_POINTS), Spin("Points for a draw", 0, MOST_POINTS)
        self.win.setValue(base.scoring.win)
        self.draw.setValue(base.scoring.draw)
        self.points = holder(row(label("A win", "muted"), self.win, label("A draw", "muted"), self.draw, None))
        self.settings, self._settings_place = ParamForm(()), column()
        self.format.currentIndexChanged.connect(self._follow)
        self.system.currentIndexChanged.connect(self._show_settings)
        return column(
            caption("Name"), self.name, 4, caption("Format"), self.format, self.points, self.summary, 4,
            caption("Duels"), self.system, self.dice, self._settings_place, None,
        )  # fmt: skip

    def _show_settings(self) -> None:
        clear_layout(self._settings_place)
        try:
            params = self.ctx.system(self.system.value).fight_params()
        except DuelbookError as error:
            params = ()
            self.show_error(str(error))
        self.settings = ParamForm(params, self._base.settings if self.system.value == self._base.system else None)
        self._settings_place.addWidget(self.settings)

    def _value(self) -> Tournament:
        return replace(
            self._base,
            name=self.name.text().strip() or _UNNAMED,
            system=self.system.value,
            entries=commands.read_entries(self.entrants.toPlainText(), self._known),
            format=self.format.value,
            settings=self.settings.values(),
            dice=self.dice.value,
            scoring=Scoring(self.win.value(), self.draw.value()),
        )

    def _add(self, names: list[str]) -> None:
        """At the end, as an edit that Ctrl+Z in the box takes back."""
        text, cursor = self.entrants.toPlainText(), self.entrants.textCursor()
        cursor.movePosition(cursor.MoveOperation.End)
        lead = "\n" if text and not text.endswith("\n") else ""
        cursor.insertText(lead + "".join(f"{name}\n" for name in names if name))
        self.entrants.setTextCursor(cursor)

    def _follow(self) -> None:
        self.points.setVisible(self.format.value == "round-robin")
        self.show_error("")
        entered: set[str] = set()
        try:
            tournament = self._value()
            entered = set(tournament.names)
            guesses = wording.guesses(tournament, self.entrants.toPlainText())
            self.summary.setText(f"{wording.forecast(check(tournament))} {guesses}".strip())
        except DuelbookError as error:
            self.summary.setText(str(error))
        words, place = search_words(self.search.text()), self.list.currentIndex().row()
        free = (each for each in self._roster if each.name not in entered)
        names = [each.name for each in free if has_words(words, f"{each.name} {each.tags}")]
        if words:
            names.sort(key=partial(closeness, self.search.text()))
        self._offered.setStringList(names)
        self.list.setCurrentIndex(self._offered.index(min(place, len(names) - 1)))
        self.add_all.setEnabled(bool(names))


class DuelDialog(Dialog):
    """For a duel that does not start the usual way: another stance, weapon or way of rolling."""

    def __init__(self, ctx: Context, progress: Progress, pairing: Pairing) -> None:
        system = ctx.system(progress.tournament.system)
        self.forms: dict[str, ParamForm] = {}
        self.dice: dict[str, Combo] = {}
        cards = []
        for entrant in commands.entrants_of(ctx.book, progress, pairing):
            name, sheet = entrant.name, system.sheet(entrant.sheets.get(system.id, {}))
            self.dice[name] = Combo(f"{name}'s dice", {**DICE_MODES, _BOT: "App plays"}, progress.tournament.dice)
            self.forms[name] = ParamForm(system.start_params(sheet))
            cards.append(card(ElidedLabel(name, "heading"), self.dice[name], self.forms[name], None))
        sides = row(*cards)
        for index in (0, 1):
            sides.setStretch(index, 1)
        super().__init__(ctx.window, "Set up the duel", sides, accept="Start")
        self.ctx, self._tournament_id, self._pair = ctx, progress.id, frozenset(pairing.names)
        self.setMinimumWidth(640)

    def commit(self) -> None:
        starts = {name: form.values() for name, form in self.forms.items()}
        seats = {name: Seat(bot=True) if c.value == _BOT else Seat(dice=c.value) for name, c in self.dice.items()}
        self.ctx.fight_wanted.emit(commands.open_duel(self.ctx.book, self._tournament_id, self._pair, starts, seats).id)
