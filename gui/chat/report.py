"""Where dice are coming from, what the last ones did, and those that are held. Hidden when there is nothing to say."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QAbstractButton, QFrame, QListWidget, QListWidgetItem

from app.chat.dealing import held_text
from app.chat.held import Note
from engine.core.words import left_to_right
from gui.chat.desk import ChatDesk
from gui.theme import colour
from gui.widgets.basics import ElidedLabel, button, column, icon_button, row, tip

# In the order in which they are shown: what needs the DM comes first.
_KINDS = {
    "flagged": ("⚠", "bad"),
    "held": ("○ Held", "accent"),
    "used": ("✓ Used", "good"),
    "agrees": ("✓ Tag agrees", "good"),
    "info": ("•", "muted"),
    "lapsed": ("– Lapsed", "warn"),
    "skipped": ("– Skipped", "muted"),
}
_ROUTINE = ("used", "agrees", "info")


class ChatReport(QFrame):
    def __init__(self, desk: ChatDesk, *, brief: bool = False) -> None:
        """A `brief` one leaves out what went as it should, and gives its room back."""
        super().__init__()
        self._brief, self._most_lines = brief, 2 if brief else 5
        self.setProperty("role", "card")
        self._desk = desk
        self._shown: object = None
        self.lines = QListWidget()
        self.lines.setProperty("role", "bare")
        self.lines.setAccessibleName("What the paste did")
        self.lines.setWordWrap(True)
        self.lines.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.lines.doubleClicked.connect(self._drop_current)
        delete = QShortcut(QKeySequence.StandardKey.Delete, self.lines)
        delete.setContext(Qt.ShortcutContext.WidgetShortcut)
        delete.activated.connect(self._drop_current)
        self.lines.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.again = _quiet(button("Count skipped", desk.count_left_out), "Count the rolls that seemed counted already")
        self.use = _quiet(button("Use held", desk.use_held), "Use the held rolls that are due")
        self.drop_all = _quiet(button("Drop held", desk.drop_held), "Drop every held roll")
        self.dismiss = icon_button("close", "Hide this report", desk.dismiss)
        self.who = _quiet(button("Who rolled?", lambda: desk.ask_names(self.window())), "Place the unknown names")
        self.heading = ElidedLabel(role="caption")
        top = row(self.heading, self.who, self.again, self.use, self.drop_all, self.dismiss, spacing=0)
        top.setStretch(0, 1)
        column(top, self.lines, margin=7, spacing=0, on=self)
        desk.changed.connect(self.refresh)
        desk.driver.ctx.theme_changed.connect(self._recolour)
        self.hide()

    def refresh(self) -> None:
        desk = self._desk
        notes, held = desk.notes(), [held_text(desk.driver.session, roll) for roll in desk.inbox.held]
        if self._brief:
            notes = [note for note in notes if note.kind not in _ROUTINE]
        if desk.watcher.trouble:
            notes = [Note("flagged", desk.watcher.trouble), *notes]
        if self._shown != (notes, held):
            self._shown = (notes, held)
            self._show_lines(notes, held)
        self.again.setVisible(bool(desk.left_out))
        self.use.setVisible(desk.inbox.can_use_held())
        self.drop_all.setVisible(bool(held))
        self.dismiss.setVisible(bool(notes) and not desk.watcher.trouble)
        self.who.setVisible(bool(desk.unplaced))
        sources = " and ".join(desk.watcher.sources)
        self.heading.setText(f"● DICE FROM {sources.upper()}" if sources else "DICE FROM CHAT")
        self.setVisible(bool(notes or held or (sources and not self._brief)))

    def _recolour(self) -> None:
        self._shown = None
        self.refresh()

    def _show_lines(self, notes: list[Note], held: list[str]) -> None:
        self.lines.clear()
        rows: list[tuple[str, str, int | None]] = [(note.kind, note.text, None) for note in notes]
        rows += [("held", text, place) for place, text in enumerate(held)]
        for kind, text, place in sorted(rows, key=lambda each: list(_KINDS).index(each[0])):
            sign, tone = _KINDS[kind]
            item = QListWidgetItem(left_to_right(f"{sign}  {text}"), self.lines)
            item.setForeground(colour(tone))
            item.setData(Qt.ItemDataRole.UserRole, place)
            if place is not None:
                item.setToolTip(tip("Used when their roll comes due. Delete or a double click drops it."))
        self.lines.setVisible(bool(rows))
        self._fit()
        if all(kind in _ROUTINE for kind, _, _ in rows):
            self.lines.scrollToBottom()

    def _drop_current(self) -> None:
        item = self.lines.currentItem()
        if item and (place := item.data(Qt.ItemDataRole.UserRole)) is not None:
            self._desk.drop_held(place)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        self.lines.doItemsLayout()
        wanted = sum(self.lines.visualItemRect(self.lines.item(n)).height() for n in range(self.lines.count()))
        self.lines.setFixedHeight(min(wanted, self._most_lines * self.fontMetrics().height()) + 4)


def _quiet(widget: QAbstractButton, text: str) -> QAbstractButton:
    """A click leaves the cursor in the roll box."""
    widget.setProperty("role", "quiet")
    widget.setToolTip(tip(text))
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return widget
