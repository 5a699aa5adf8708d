"""The Tournaments tab: one tournament at a time, with its rounds and the selected duel."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShowEvent
from PySide6.QtWidgets import QMenu, QStackedWidget

from app.book import Changed
from app.tournaments import commands, wording
from app.tournaments.progress import Progress, tournaments_of
from engine.core.brackets import Pair
from engine.core.names import in_order
from engine.records import Document, Fight
from gui.context import Context
from gui.page import Page
from gui.tournaments.addon import remember, remembered
from gui.tournaments.board import BracketView
from gui.tournaments.copying import Copier
from gui.tournaments.dialogs import TournamentDialog
from gui.tournaments.duel_bar import DuelBar
from gui.tournaments.standings import StandingsView
from gui.widgets.basics import ElidedLabel, button, clear_layout, column, holder, icon_button, label, literal, row
from gui.widgets.empty import EmptyState
from gui.widgets.fields import Combo

_MOST_NOTICES = 2


class TournamentsPage(Page):
    def __init__(self, ctx: Context) -> None:
        super().__init__(ctx)
        self.progress: Progress | None = None
        self.picker = Combo("Tournament")
        self.picker.setFixedWidth(240)
        self.headline, self.about = ElidedLabel(role="heading"), ElidedLabel(role="muted")
        self.copier = Copier(ctx)
        self.print = button("Print", self._print, icon="print", role="quiet")
        self.more = icon_button("more", "Edit, withdraw someone or archive")
        self.more_menu = QMenu(self.more)
        self.more.setMenu(self.more_menu)
        self.new = button("New tournament", self._set_up, icon="add")
        self.standings, self.board, self.bar = StandingsView(), BracketView(ctx.book), DuelBar(ctx)
        self._notices = column(spacing=4)
        words = column(self.headline, self.about, spacing=0)
        top = row(self.picker, 4, words, self.copier, self.print, self.more, self.new, spacing=6)
        top.setStretch(2, 1)
        body = column(top, self._notices, row(self.standings, self.board, spacing=14), self.bar, spacing=6)
        body.setStretch(2, 1)
        self.first = button("New tournament", self._set_up, role="primary")
        text = "Single elimination or round robin, in any one-on-one system. Pick from the roster, or paste names."
        self.stack = QStackedWidget()
        self.stack.addWidget(EmptyState("trophy", "No tournaments yet", text, self.first))
        self.stack.addWidget(holder(body))
        column(8, self.stack, spacing=0, on=self)
        self._keys: dict[str, Callable[[], object]] = {
            "1": partial(self.bar.record_winner, 0),
            "2": partial(self.bar.record_winner, 1),
            "R": self.bar.rule.showMenu,
            "N": self._select_next,
            "F2": self.copier.copy,
            "Ctrl+C": self.copier.copy_plain,
            "Ctrl+P": self._print,
        }
        self.picker.activated.connect(lambda: self.show_tournament(self.picker.value))
        self.more_menu.aboutToShow.connect(self._fill_more)
        self.board.selected.connect(self._show_selected)
        self.board.opened.connect(self.bar.open_duel)
        self.board.menu_wanted.connect(self.bar.show_menu)
        self.bar.ruled.connect(self._select_next)
        ctx.changed.connect(self._follow)

    def show_tournament(self, tournament_id: str) -> None:
        self.ctx.attempt(lambda: remember(self.ctx, tournament_id))
        self.ctx.attempt(self._load)

    def focus_search(self) -> None:
        (self.board.current if self.progress and self.board.current else self.first).setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        """Back from a duel that has been decided, the next one is ready for Enter."""
        was_due = self.progress is not None and self.bar.pairing in self.progress.due
        self.ctx.attempt(self._load)
        if was_due and self.progress and self.bar.pairing not in self.progress.due:
            self.board.select_next()
        if not event.spontaneous():
            self.focus_search()

    def event(self, event: QEvent) -> bool:
        """While the focus is here, Ctrl+P and F2 are this page's and not the menu's."""
        asked = event.type() in (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress)
        if asked and isinstance(event, QKeyEvent) and self.progress:
            held = event.modifiers() & ~(Qt.KeyboardModifier.KeypadModifier | Qt.KeyboardModifier.ShiftModifier)
            if command := self._keys.get(QKeySequence(held.value | event.key()).toString()):
                event.accept()
                if event.type() == QEvent.Type.KeyPress and not event.isAutoRepeat():
                    command()
                return True
        return super().event(event)

    def _follow(self, changed: Changed) -> None:
        if self.isVisible() and (changed.touches(Fight) or changed.touches(Document)):
            self.ctx.attempt(self._load)

    def _load(self) -> None:
        tournaments = tournaments_of(self.ctx.book, self.ctx.campaign_id)
        names = {id_: f"{each.name} (archived)" if each.archived else each.name for id_, each in tournaments.items()}
        self.picker.fill(names, remembered(self.ctx))
        before, self.progress = self.progress, Progress(self.ctx.book, self.picker.value) if names else None
        self.stack.setCurrentIndex(bool(self.progress))
        if not (progress := self.progress):
            return
        self.headline.setText(wording.headline(progress))
        self.about.setText(wording.description(progress))
        self.standings.setVisible(not progress.is_knockout)
        for part in (self.standings, self.board, self.copier):
            part.show_progress(progress)
        if not before or before.id != progress.id:
            self.board.select_next()
        self._show_selected()
        self._show_notices(progress)

    def _show_selected(self) -> None:
        if self.progress and self.board.current:
            self.bar.show_pairing(self.progress, self.board.current.pairing)

    def _select_next(self) -> None:
        self.board.select_next()
        self.focus_search()

    def _show_notices(self, progress: Progress) -> None:
        clear_layout(self._notices)
        for pair in progress.stranded[:_MOST_NOTICES]:
            notice = row(label(f"⚠  {wording.stranded_text(progress, pair)}", "warning", wrap=True), spacing=4)
            notice.setStretch(0, 1)
            if fight := progress.fight(pair):
                notice.addWidget(button("Look at it", partial(self.ctx.fight_wanted.emit, fight.id)))
            notice.addWidget(button("Discount it", partial(self._discount, progress.id, pair)))
            self._notices.addLayout(notice)
        if rest := progress.stranded[_MOST_NOTICES:]:
            pairs = ", ".join(wording.versus(sorted(pair)) for pair in rest)
            self._notices.addWidget(ElidedLabel(f"And {len(rest)} more: {pairs}", "muted"))

    def _discount(self, tournament_id: str, pair: Pair) -> None:
        self.focus_search()
        self.ctx.attempt(lambda: commands.start_over(self.ctx.book, tournament_id, pair))

    def _set_up(self, editing: Progress | None = None) -> None:
        dialog = TournamentDialog(self.ctx, editing)
        dialog.accepted.connect(lambda: self.show_tournament(dialog.tournament_id))
        dialog.accepted.connect(self._select_next)
        dialog.open()

    def _print(self) -> None:
        from gui.printing.preview import show_preview
        from gui.tournaments.printed_bracket import versions

        if progress := self.progress:
            self.ctx.attempt(lambda: show_preview(self.ctx, progress.tournament.name, versions(progress)))

    def _fill_more(self) -> None:
        menu, progress, book = self.more_menu, self.progress, self.ctx.book
        assert progress
        menu.clear()
        menu.addAction("Edit the name, entrants or rules…", partial(self._set_up, progress))
        withdrawn = menu.addMenu("Withdrawn")
        for name in in_order(progress.tournament.names):
            out = name in progress.withdrawn
            change = partial(commands.set_withdrawn, book, progress.id, name, not out)
            action = withdrawn.addAction(literal(name), partial(self.ctx.attempt, change))
            action.setCheckable(True)
            action.setChecked(out)
        archived = progress.tournament.archived
        archive = partial(commands.set_archived, book, progress.id, not archived)
        menu.addAction("Restore" if archived else "Archive", partial(self.ctx.attempt, archive))
