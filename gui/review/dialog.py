"""The review of a finished duel: its story, its turning points, luck against play, and every choice."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QProgressBar, QTreeWidget, QTreeWidgetItem

from app.lab.questions import Reviewing, rules_of
from engine.core.errors import Illegal
from engine.core.odds.moves import is_duel
from engine.core.odds.review import Review
from gui.clipboard import Clipboard
from gui.context import Context
from gui.fight.driver import FightDriver, driver_of
from gui.odds.advisers import Inquiry
from gui.odds.plots import SwingGraph
from gui.odds.words import LEAST_COST
from gui.review.plots import Waterfall
from gui.review.words import Telling, grade, points
from gui.theme import colour
from gui.widgets.basics import ElidedLabel, button, caption, card, clear_layout, column, holder, label, row, tip
from gui.widgets.dialog import Dialog

_COLUMNS = ("Round", "Who", "Chose", "Which was", "Points", "Better")
_WORTH_A_COLOUR = 0.04
_WAIT = "Every way that it could have gone is worked out first. With many abilities, that can take a minute."


class ReviewDialog(Dialog):
    def __init__(self, driver: FightDriver) -> None:
        super().__init__(driver.ctx.window, f"Review: {driver.session.fight.title}", accept=None)
        self._session = driver.session
        self._steps = self._session.steps()
        self.telling: Telling | None = None
        self.headline, self.story = label("Going through the duel…", "title", wrap=True), label(_WAIT, wrap=True)
        self.progress = QProgressBar(textVisible=False, maximum=0)
        self.progress.setFixedHeight(8)
        self.progress.setAccessibleName("Progress")
        self.graph, self.waterfall, self._turns = SwingGraph(), Waterfall(), column(spacing=4)
        self.graph.setFixedHeight(125)
        self.footnote = label(role="muted", wrap=True)
        pictures = row(
            column(caption("How it swung"), self.graph, None, spacing=3),
            column(caption("Luck and play"), self.waterfall, None, spacing=3),
            spacing=24,
        )
        pictures.setStretch(0, 1)
        pictures.setStretch(1, 1)
        self.lessons = label(wrap=True)
        self._next_time = holder(column(caption("For next time"), self.lessons, spacing=6))
        self._findings = holder(
            column(pictures, caption("Turning points"), self._turns, self._next_time, self.footnote, spacing=6)
        )
        self.page = card(self.headline, self.story, self.progress, self._findings, margin=14)
        self.choices = self._choice_list()
        self.body.addWidget(self.page)
        self.body.addWidget(self.choices, 1)
        self.copiers = [button("Copy as text", self._copy_text), button("Copy as a picture", self._copy_picture)]
        for place, copier in enumerate(self.copiers, 1):
            copier.setEnabled(False)
            self.buttons.insertWidget(place, copier)
        self._clipboard, self._copied = Clipboard.of(driver.ctx), ElidedLabel(role="muted")
        self.buttons.insertWidget(len(self.copiers) + 1, self._copied, 100)
        driver.ctx.message.connect(self._show_message)
        self._findings.hide()
        self.resize(960, 690)
        self.inquiry = Inquiry(driver.ctx, self)
        self.inquiry.answered.connect(self._advanced)
        self.inquiry.failed.connect(self.show_error)
        self.inquiry.failed.connect(self.story.clear)
        self.inquiry.finished.connect(self.progress.hide)
        states = [self._session.state_after(step.id) for step in self._steps]
        if not all(map(is_duel, states)):
            self.deleteLater()
            raise Illegal("Only a fight of one against one, from start to finish, can be reviewed.")
        played = tuple((step.done, state) for step, state in zip(self._steps, states, strict=True))
        self.inquiry.ask(Reviewing(rules_of(self._session), states[0], played[1:]), slow=True)

    def _choice_list(self) -> QTreeWidget:
        choices = QTreeWidget()
        choices.setRootIsDecorated(False)
        choices.setAccessibleName("Every choice")
        choices.setHeaderLabels(_COLUMNS)
        choices.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        for place, title in enumerate(_COLUMNS):
            fits = title not in ("Chose", "Better")
            mode = QHeaderView.ResizeMode.ResizeToContents if fits else QHeaderView.ResizeMode.Stretch
            choices.header().setSectionResizeMode(place, mode)
        choices.currentItemChanged.connect(
            lambda item: self._draw(item.data(0, Qt.ItemDataRole.UserRole) if item else -1)
        )
        return choices

    def _advanced(self, answer: tuple[int, Review]) -> None:
        done, review = answer
        self.progress.setRange(0, len(self._steps) - 1)
        self.progress.setValue(done)
        if done == len(self._steps) - 1:
            rounds = [1, *(step.round for step in self._steps)]
            self._tell(Telling(review, rounds, lambda number: self._session.events_of(self._steps[number])))

    def _tell(self, telling: Telling) -> None:
        self.telling, review = telling, telling.review
        self.headline.setText(telling.headline)
        self.story.setText(telling.story)
        self.footnote.setText(telling.footnote)
        self.waterfall.show_shares(telling.hero, review.names.index(telling.hero), telling.start, telling.shares)
        steps = dict.fromkeys(turn.step for turn in telling.turning_points)
        self.graph.flags = {step: str(number) for number, step in enumerate(steps, 1)}
        self._draw(-1)
        self.lessons.setText("\n".join(telling.lessons))
        self._next_time.setVisible(bool(telling.lessons))
        clear_layout(self._turns)
        for turn in telling.turning_points:
            flag = label(self.graph.flags[turn.step], "heading")
            line = row(flag, label(turn.text, wrap=True), label(turn.chances, "muted"), spacing=12)
            line.setStretch(1, 1)
            self._turns.addLayout(line)
        for swing in telling.choices:
            cost = review.cost(swing)
            lost = (points(-cost), swing.best) if cost >= LEAST_COST else ("", "")
            cells = [str(telling.rounds[swing.step]), swing.who, swing.did, grade(cost), *lost]
            item = QTreeWidgetItem(self.choices, cells)
            item.setData(0, Qt.ItemDataRole.UserRole, swing.step)
            for place, text in enumerate(cells):
                item.setToolTip(place, tip(text))
            if cost >= _WORTH_A_COLOUR:
                item.setForeground(_COLUMNS.index("Which was"), colour("bad"))
        self._findings.show()
        self.progress.hide()
        for copier in self.copiers:
            copier.setEnabled(True)

    def _draw(self, marked: int) -> None:
        assert self.telling
        review = self.telling.review
        scores = {0: review.start} | {swing.step: swing.after for swing in review.swings}
        self.graph.show_points(review.names, scores, len(self._steps) - 1, marked)

    def _copy_text(self) -> None:
        assert self.telling
        self._clipboard.copy_document(self.telling.as_text(), "text", "the review")

    def _copy_picture(self) -> None:
        self._clipboard.copy_image(self.page.grab().toImage(), "as a picture")

    def _show_message(self, text: str, failed: bool) -> None:
        """The window's own messages lie behind this dialog."""
        self._copied.setText("" if failed else text)
        self.show_error(text if failed else "")


def review_duel(ctx: Context) -> None:
    driver = driver_of(ctx)
    if not driver.session.fight.result:
        raise Illegal("A duel can be reviewed once it is over.")
    if any(fighter.unseen for fighter in driver.session.state.fighters):
        raise Illegal("A review needs both sheets, and the opponent's is not known.")
    ReviewDialog(driver).open()
