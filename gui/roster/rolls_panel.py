"""Beside the sheet: its rolls and checks, with its own modifiers."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from app.building import SheetBuild
from app.chat.style import style_of
from app.sheet_rolls import roll_from_sheet
from engine.core.errors import DuelbookError
from engine.core.guide import SheetRoll
from engine.core.ready import in_short
from exchange.chat.inert import one_line
from exchange.chat.messages import CHATS, Said, messages
from gui.clipboard import Clipboard
from gui.context import Context, as_sentence
from gui.widgets.basics import button, column, icon_button, label, row, set_role, tip
from gui.widgets.fields import Spin, text_box
from gui.widgets.gauges import scaled_font

_PLACE = Qt.ItemDataRole.UserRole


class RollsPanel(QWidget):
    def __init__(self, ctx: Context) -> None:
        super().__init__()
        self.ctx = ctx
        self._rolls: list[SheetRoll] = []
        self._name = self._line = ""
        self.tree = QTreeWidget(columnCount=2)
        self.tree.setHeaderHidden(True)
        self.tree.setRootIsDecorated(False)
        self.tree.setItemsExpandable(False)
        self.tree.setAccessibleName("Rolls; Enter makes one")
        self.tree.setIndentation(8)
        self.tree.header().setStretchLastSection(False)
        self.tree.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.tree.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self.extra, self.difficulty = Spin("Extra modifier", -99, 99), Spin("Difficulty", 0, 999)
        self.difficulty.setSpecialValueText("None")
        self.dice = text_box("Your own dice", "Your dice, or empty")
        self.go = button("Roll", self.roll, icon="die", role="primary")
        self.total, self.detail = label(role="title"), label(role="muted", wrap=True)
        self.detail.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.detail.setFixedHeight(self.fontMetrics().lineSpacing() * 4)
        self.copy = icon_button("copy", "Copy for chat", self._copy)
        numbers = row(label("Extra", "muted"), self.extra, None, label("Against", "muted"), self.difficulty)
        result = row(self.total, None, self.copy)
        column(self.tree, numbers, row(self.dice, self.go), result, self.detail, spacing=6, on=self)
        self.tree.currentItemChanged.connect(self._chosen)
        self.tree.itemActivated.connect(self.roll)
        self.dice.returnPressed.connect(self.roll)

    def show_build(self, build: SheetBuild) -> None:
        rolls = build.guide.rolls(build.sheet)
        if (rolls, build.character.name) == (self._rolls, self._name):
            return
        self._rolls, self._name = rolls, build.character.name
        self._show_result("", "Choose a roll, and press Enter." if rolls else "This sheet has nothing to roll yet.")
        self.tree.clear()
        groups: dict[str, QTreeWidgetItem] = {}
        for place, each in enumerate(rolls):
            if each.group not in groups:
                group = groups[each.group] = QTreeWidgetItem(self.tree, [each.group])
                group.setFlags(Qt.ItemFlag.ItemIsEnabled)
                group.setFirstColumnSpanned(True)
                group.setFont(0, scaled_font(self.font(), bold=True))
            item = QTreeWidgetItem(groups[each.group], [each.label, in_short(each.check)])
            item.setData(0, _PLACE, place)
            item.setToolTip(0, tip(f"{each.label}: {each.check.instruction()}"))
            if not place:
                self.tree.setCurrentItem(item)
        self.tree.expandAll()
        self._chosen()

    def roll(self) -> None:
        if not (chosen := self._current()):
            return
        for spin in (self.extra, self.difficulty):
            spin.interpretText()
        try:
            record, verdict = roll_from_sheet(chosen, self.dice.text(), self.extra.value(), self.difficulty.value())
        except DuelbookError as error:
            self._show_result("", as_sentence(str(error)), "error")
            return
        against = f" against {self.difficulty.value()}: {verdict}" if verdict else ""
        text = f"{chosen.group}, {chosen.label}: {record.sum_text()}{against}"
        self._show_result(str(record.total), text)
        self._line = one_line(f"{self._name}, {text}")
        self.dice.clear()

    def _current(self) -> SheetRoll | None:
        item = self.tree.currentItem()
        place = item.data(0, _PLACE) if item else None
        return None if place is None else self._rolls[int(place)]

    def _chosen(self) -> None:
        chosen = self._current()
        self.go.setEnabled(chosen is not None)
        self.difficulty.setValue(chosen.difficulty or 0 if chosen else 0)

    def _show_result(self, total: str, text: str, role: str = "muted") -> None:
        self.total.setText(total or "–")
        self.detail.setText(text)
        self.detail.setToolTip(tip(text))
        set_role(self.detail, role)
        self.copy.setEnabled(bool(total))

    def _copy(self) -> None:
        chat = CHATS[style_of(self.ctx.book).chat]
        Clipboard.of(self.ctx).copy_part(messages([Said(self._line)], chat), f"for {chat.label}")
