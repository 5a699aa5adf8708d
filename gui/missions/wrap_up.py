"""Ending a mission: who came, their awards, and the report for the forum."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QPlainTextEdit, QTextBrowser

from app.book import Changed
from app.fights.session import Session
from app.lineups import names_in, wanted
from app.missions.ending import attendance_of, awards_of, call_off, end_mission, unfinished_in
from app.missions.plan import change_plan, plan_of
from app.missions.report import report_of
from app.roster import roster_rows
from engine.core.errors import DuelbookError, Invalid
from engine.core.words import counted
from engine.records import Character
from exchange.handout import Handout
from exchange.sheet_text import MARKUPS, sheet_text
from gui.campaign.award import AwardDialog
from gui.clipboard import Clipboard
from gui.context import Context
from gui.play.lineup import NameBox
from gui.printing.preview import show_preview
from gui.widgets.autosave import AutoSave, Owner
from gui.widgets.basics import button, caption, card, column, holder, label, row
from gui.widgets.dialog import Dialog


class WrapUpDialog(Dialog):
    """Awards and the story are saved as they are made; the ending and the attendance when it is accepted."""

    def __init__(self, ctx: Context, mission: Session) -> None:
        ended = mission.fight.result is not None
        super().__init__(ctx.window, mission.fight.title, accept="Done" if ended else "End the mission")
        self.ctx, self.mission = ctx, mission
        self.people = QListWidget()
        self.people.setAccessibleName("Who came")
        self.people.ensurePolished()  # Or its rows grow, under the pointer, at the first click.
        self._items: dict[str, QListWidgetItem] = {}
        for character_id, came in attendance_of(mission).items():
            self._tick(ctx.book.get(Character, character_id).name, character_id, came)
        self.other = NameBox(placeholderText="Someone else came: their name, then Enter")
        self.other.setAccessibleName("Someone else who came")
        self.award = button("Award points to them…", self._award, icon="star")
        self.story = QPlainTextEdit(tabChangesFocus=True, placeholderText="A few lines to open the report, if you like")
        self.story.setAccessibleName("The story")
        self._saver = AutoSave(ctx, self.story, self._save_story)
        self._show_story()
        self.preview = QTextBrowser(openLinks=False)
        self.preview.setAccessibleName("The report")
        self.bbcode = button("Copy BBCode", partial(self._copy, "bbcode"), icon="copy")
        self.markdown = button("Copy Markdown", partial(self._copy, "markdown"), icon="copy")
        self.pdf = button("PDF or print…", self._print, icon="print")
        self._lay_out()
        self.other.names_given.connect(self._add_typed)
        self.people.itemChanged.connect(self._show_report)
        self.finished.connect(self._saver.flush)
        ctx.changed.connect(self._follow)
        ctx.message.connect(self._tell)
        self._show_report()
        self.resize(1040, 640)
        self.people.setFocus()

    def _lay_out(self) -> None:
        left = column(caption("Who came"), self.people, self.other, self.award, 4, caption("The story"), self.story)
        left.setStretch(1, 2)
        left.setStretch(6, 1)
        side = holder(left)
        side.setFixedWidth(320)
        top = row(caption("Report for the players"), None, self.bbcode, self.markdown, self.pdf, spacing=6)
        self.body.addLayout(row(side, column(top, card(self.preview)), spacing=16))
        self.unfinished, self.draw = label(role="warning", wrap=True), button("End as a draw", self._call_off)
        warning = row(self.unfinished, self.draw)
        warning.setStretch(0, 1)
        self.body.addLayout(warning)
        self.news = label(role="muted")
        self.buttons.insertWidget(0, self.news)

    def came(self) -> list[str]:
        return [key for key, item in self._items.items() if item.checkState() == Qt.CheckState.Checked]

    def report(self) -> Handout:
        self._saver.flush()
        return report_of(self.mission, self.came())

    def commit(self) -> None:
        self._saver.flush()
        end_mission(self.ctx.book, self.mission.fight, self.came())

    def _tick(self, name: str, character_id: str, came: bool) -> None:
        if character_id not in self._items:
            self._items[character_id] = QListWidgetItem(name, self.people)
        self._items[character_id].setCheckState(Qt.CheckState.Checked if came else Qt.CheckState.Unchecked)

    def _add_typed(self, text: str) -> None:
        ids = {each.name: each.id for each in roster_rows(self.ctx.book, self.ctx.campaign_id) if not each.archived}
        self.show_error("")
        try:
            for name in names_in(text):
                who = wanted(name, list(ids), ())
                if not who.known:
                    raise Invalid(f"Nobody in the roster is called {name}.")
                self._tick(who.name, ids[who.name], True)
        except DuelbookError as error:
            self.show_error(str(error))

    def _award(self) -> None:
        fight = self.mission.fight
        AwardDialog(self.ctx, self.came(), reason=fight.title, mission=fight.id).open()

    def _call_off(self) -> None:
        for fight in unfinished_in(self.ctx.book, self.mission.fight):
            self.ctx.attempt(partial(call_off, self.ctx.book, fight))
        self.mission.refresh()
        self._show_report()

    def _show_loose_ends(self) -> None:
        book, fight = self.ctx.book, self.mission.fight
        titles = ", ".join(each.title for each in unfinished_in(book, fight))
        self.unfinished.setText(
            f"Not finished: {titles}. Until it ends, no fight's costs go onto its fighters' sheets."
        )
        for each in (self.unfinished, self.draw):
            each.setVisible(bool(titles))
        if awarded := {name for name, _ in awards_of(book, fight)}:
            self.award.setText(f"{counted(len(awarded), 'character')} awarded. Award more…")

    def _save_story(self, text: str) -> bool:
        return self.ctx.attempt(lambda: change_plan(self.ctx.book, self.mission.fight, "Change the story", story=text))

    def _follow(self, changed: Changed) -> None:
        if self.isVisible():
            self._show_story()
            self._show_report()

    def _show_story(self) -> None:
        mission = self.mission.fight
        self._saver.show(plan_of(self.ctx.book, mission).story, owner=Owner(mission.id, mission.title))

    def _tell(self, text: str, failed: bool) -> None:
        """The window's own messages lie behind this dialog."""
        self.news.setText("" if failed else text)
        self.show_error(text if failed else "")

    def _show_report(self) -> None:
        report, bar = report_of(self.mission, self.came()), self.preview.verticalScrollBar()
        place = bar.value()
        self.preview.setMarkdown(sheet_text(report, MARKUPS["markdown"]))
        bar.setValue(place)
        self._show_loose_ends()

    def _copy(self, markup_id: str) -> None:
        markup = MARKUPS[markup_id]
        text = sheet_text(self.report(), markup)
        Clipboard.of(self.ctx).copy_document(text, markup_id, f"the report as {markup.label}")

    def _print(self) -> None:
        report = self.report()
        show_preview(self.ctx, f"{report.title} report", {"": lambda: [report]})
