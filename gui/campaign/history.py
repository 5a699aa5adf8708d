"""The History tab: what happened to a character, when and why."""

from functools import partial

from PySide6.QtCore import QDateTime, QLocale, Qt
from PySide6.QtGui import QKeySequence, QShortcut

from app.awards import other_points, points_of, points_text
from app.clock import clock_text
from app.history import history_of, recounts, reverse_entry, reversed_ids
from engine.core.names import folded, has_words, search_words
from engine.records import HistoryEntry
from gui.campaign.award import AwardDialog
from gui.campaign.lines import LinesView
from gui.context import Context
from gui.models.history import ListItem
from gui.roster.tabs import CharacterTab
from gui.widgets.basics import button, clear_layout, column, holder, row, tip
from gui.widgets.fields import Combo, SearchField
from gui.widgets.flow import FlowLayout
from gui.widgets.gauges import BadgeLabel

_TONES = {
    "award": "accent",
    "promotion": "good",
    "purchase": "good",
    "treatment": "good",
    "injury": "bad",
    "side": "warn",
    "reversal": "warn",
}
_RESULTS = {"wins": "A win", "losses": "A loss", "draws": "A draw"}
_SHORT_REASON = 24
_EMPTY = "Nothing yet. Awards, promotions, purchases, injuries, treatment and fights are written here as they happen."


class HistoryTab(CharacterTab):
    def __init__(self, ctx: Context) -> None:
        super().__init__(ctx)
        self._entries: dict[str, HistoryEntry] = {}
        self._reversed: set[str] = set()
        self._recounts: dict[str, str] = {}
        self.search, self.kind = SearchField("Search the history"), Combo("Kind of entry").fit()
        self.award = button("Award…", lambda: AwardDialog(ctx, [self.character.id]).open(), icon="star")
        self.reverse = button("Reverse", self._reverse, icon="undo")
        self.reverse.setToolTip(tip("Take back what the selected entry did (Delete). Later entries stay."))
        self.totals = FlowLayout()
        self._totals_holder = holder(self.totals)
        self.view = LinesView("History")
        tools = row(self.search, self.kind, self.award, self.reverse)
        column(2, tools, self._totals_holder, self.view, on=self)
        self.search.textChanged.connect(self._narrow)
        self.kind.activated.connect(self._narrow)
        self.view.selectionModel().currentChanged.connect(self._offer_reversal)
        delete = QShortcut(QKeySequence(QKeySequence.StandardKey.Delete), self.view)
        delete.setContext(Qt.ShortcutContext.WidgetShortcut)
        delete.activated.connect(self.reverse.click)

    def refresh(self, *, switched: bool) -> None:
        entries = history_of(self.ctx.book, self.character.id)
        self._entries, self._reversed = {entry.id: entry for entry in reversed(entries)}, reversed_ids(entries)
        self._recounts = recounts(self.ctx.book, entries)
        kinds = {kind: kind.capitalize() for kind in sorted({entry.kind for entry in entries})}
        self.kind.fill({"": "Everything", **kinds}, "" if switched else self.kind.value)
        clear_layout(self.totals)
        for name, total in other_points(entries).items():
            self.totals.addWidget(BadgeLabel(f"{name}: {total}", "accent"))
        self._totals_holder.setVisible(bool(self.totals.count()))
        self._narrow()

    def _narrow(self) -> None:
        chosen, words = self.view.current, search_words(self.search.text())
        lines = [
            self._line(entry)
            for entry in self._entries.values()
            if self.kind.value in ("", entry.kind) and has_words(words, folded(f"{entry.reason} {entry.text}"))
        ]
        self.view.empty_text = "No entry fits." if self._entries else _EMPTY
        if lines != self.view.lines.lines:
            self.view.lines.load(lines)
            for place in (place for place, line in enumerate(lines) if chosen and line.id == chosen.id):
                self.view.setCurrentIndex(self.view.lines.index(place))
        self._offer_reversal()

    def _line(self, entry: HistoryEntry) -> ListItem:
        points, struck = points_text(points_of(self.ctx.book, entry)), entry.id in self._reversed
        when = "Before the history began"
        if int(entry.at):
            date = QLocale.c().toString(QDateTime.fromSecsSinceEpoch(int(entry.at)), "d MMM yyyy, HH:mm")
            when = f"{clock_text(entry.clock)} · {date}"
        title = " · ".join(filter(None, [points, entry.reason]))
        # The heading has one line, so a long reason is repeated where it can wrap.
        lines = [entry.reason] if len(entry.reason) > _SHORT_REASON else []
        if entry.kind == "fight" and not title:
            title = " · ".join(_RESULTS[key] for key in entry.amounts if key in _RESULTS)
        if entry.text != points:
            lines.append(entry.text)
        if entry.id in self._recounts:
            lines.append(f"With all that came before it: {self._recounts[entry.id]}")
        tag, tone = entry.kind.capitalize(), _TONES.get(entry.kind, "muted")
        if struck:
            tag, tone = f"{tag}, reversed", "muted"
        return ListItem(title, "\n".join(lines), tag, tone, when, struck, entry.id)

    def _offer_reversal(self) -> None:
        line = self.view.current
        self.reverse.setEnabled(bool(line and not line.struck and not self._entries[line.id].reverses))

    def _reverse(self) -> None:
        line = self.view.current
        if line and self.ctx.attempt(partial(reverse_entry, self.ctx.book, line.id)):
            self.ctx.say("Reversed. Undo brings it back.")
