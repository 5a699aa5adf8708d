"""What stands beside the part being edited: its rule in words, what needs a look, and a trial fight."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QPlainTextEdit, QWidget

from app.systems.custom.draft import SystemDraft
from app.systems.custom.trial import duellists, trial_fight
from engine.core.errors import DuelbookError
from engine.core.odds.work import Work
from engine.custom.chances import facing, table_chances
from engine.custom.places import Flaw, Place
from engine.custom.reference import rule_text
from engine.records import Character
from gui.odds.idle import IdleWork
from gui.systems.custom.balance import balance_text
from gui.widgets.basics import caption, card, column, icon_button, label, row
from gui.widgets.fields import Combo

_MOST_LISTED = 200
_FLAW_MARGINS = 56


class BesidePanel(QWidget):
    flaws_found = Signal(list)
    chances_found = Signal(object)
    place_wanted = Signal(object)

    def __init__(self, draft: SystemDraft) -> None:
        super().__init__()
        self._draft, self._seed = draft, 0
        self._place: Place = ()
        self._characters: list[Character] = []
        self.flaws: list[Flaw] = []
        self.idle = IdleWork(self)
        self.words = label(wrap=True)
        self.words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.flaw_list = QListWidget()
        self.flaw_list.setWordWrap(True)
        self.flaw_list.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.flaw_list.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.flaw_list.setAccessibleName("What needs a look")
        self.flaw_list.setProperty("role", "bare")
        self.flaw_list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.flaw_list.setFixedHeight(6 * self.fontMetrics().height())
        self.flaw_list.itemClicked.connect(self._go)
        self.flaw_list.itemActivated.connect(self._go)
        self._flaw_card = card(caption("Needs a look"), self.flaw_list, margin=10, spacing=2)
        self.fighters = (Combo("First fighter"), Combo("Second fighter"))
        self.odds = label(role="muted", wrap=True)
        self.log = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.log.setAccessibleName("Trial fight")
        self.again = icon_button("die", "Fight again", self._again)
        who = row(self.fighters[0], label("v"), self.fighters[1], self.again, spacing=4)
        trial = card(caption("Trial fight"), who, self.odds, self.log, margin=10, spacing=4)
        rule = card(caption("The rule"), self.words, margin=10, spacing=4)
        column(rule, self._flaw_card, trial, on=self).setStretch(2, 1)
        for combo in self.fighters:
            combo.activated.connect(self._restart)
        self.list_characters()

    def list_characters(self) -> None:
        self._characters = self._draft.characters()[:_MOST_LISTED]
        names = {"": "Anyone"} | {each.id: each.name for each in self._characters}
        for combo in self.fighters:
            combo.fill(names, combo.value)

    def follow(self, place: Place) -> None:
        draft, self._place = self._draft, place
        try:
            self.words.setText(rule_text(draft.rules, place))
        except (DuelbookError, KeyError):
            self.words.setText("Its sentence will be here once it has been put right.")
        if draft.flaws:
            self._show_flaws(draft.flaws)
        self._restart()

    def _again(self) -> None:
        self._seed += 1
        self._restart()

    def _restart(self) -> None:
        if self._draft.flaws:
            self.idle.stop()
            self.chances_found.emit(None)
            self.odds.setText("There will be a trial once the rules can be played.")
            self.log.clear()
        else:
            self.idle.start(self._work())

    def _work(self) -> Work[None]:
        draft, system = self._draft, self._draft.system
        picked = [next((each for each in self._characters if each.id == combo.value), None) for combo in self.fighters]
        key = str(self._place[1]) if self._place[:1] == ("actions",) else ""
        doubts, lines = list[Flaw](), list[str]()
        try:
            if key and draft.rules.actions[key].roll != "":
                sheets = [system.sheet(each.sheets[system.id]) for each in duellists(system, picked)]
                table = table_chances(facing(draft.rules, key, *sheets), key)
                self.chances_found.emit(table.rows if table else None)
            for found in draft.doubts():
                doubts += found
                yield
            for step in trial_fight(system, duellists(system, picked), self._seed, key):
                lines += [*step, ""]
                yield
        except DuelbookError as error:
            told = any(flaw.place in (("turns",), ("actions",)) for flaw in doubts)
            doubts += [] if told else [Flaw(("turns",), str(error))]
            self.odds.clear()
        self._show_flaws(doubts)
        self.log.setPlainText("\n".join(lines))
        if not any(flaw.place in (("turns",), ("actions",)) for flaw in doubts):
            self.odds.setText("Working out the odds…")
            self.odds.setText((yield from balance_text(system, duellists(system, picked))))

    def _show_flaws(self, flaws: list[Flaw]) -> None:
        self.flaws = flaws
        self.flaw_list.clear()
        self._flaw_card.setVisible(bool(flaws))
        # Qt measures a wrapped row without the style sheet's padding, and so cuts off its last line.
        metrics, width = self.flaw_list.fontMetrics(), self.width() - _FLAW_MARGINS
        for flaw in flaws:
            item = QListWidgetItem(f"⚠ {flaw.text(self._draft.tables)}", self.flaw_list)
            room = metrics.boundingRect(0, 0, width, 0, Qt.TextFlag.TextWordWrap, item.text())
            item.setSizeHint(QSize(0, room.height() + 8))
        self.flaws_found.emit(flaws)

    def _go(self) -> None:
        self.place_wanted.emit(self.flaws[self.flaw_list.currentRow()].place)
