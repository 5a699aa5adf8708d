"""What the last paste did, the rolls that are held, and the messages still to post. Hidden when there are none."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QAbstractButton, QFrame, QListWidget, QListWidgetItem, QWidget

from app.chat.held import Note
from gui.chat.desk import ChatDesk
from gui.theme import colour
from gui.widgets.basics import button, caption, clear_layout, column, holder, icon_button, label, row, tip
from gui.widgets.flow import FlowLayout

# In the order in which they are shown: what needs the DM comes first.
_KINDS = {
    "flagged": ("⚠", "bad"),
    "used": ("✓ Used", "good"),
    "agrees": ("✓ Tag agrees", "good"),
    "held": ("•", "muted"),
    "skipped": ("– Skipped", "muted"),
}
_MOST_CHIPS = 8
_MOST_LINES = 5


class ChatReport(QFrame):
    def __init__(self, desk: ChatDesk) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._desk = desk
        self._shown: object = None
        self.lines = QListWidget()
        self.lines.setProperty("role", "bare")
        self.lines.setAccessibleName("What the paste did")
        self.lines.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.lines.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.again = _quiet(button("Count skipped", desk.count_left_out), "Count the rolls that seemed counted already")
        self.use = _quiet(button("Use held", desk.use_held), "Use the held rolls that are due")
        self.drop_all = _quiet(button("Drop held", desk.drop_held), "Drop every held roll")
        self.dismiss = icon_button("close", "Hide this report", desk.dismiss)
        self.chips = FlowLayout()
        self._held = holder(self.chips)
        self.posts = label()
        self._posts = holder(row(self.posts, None, _quiet(button("Stop", desk.drop_posts), "Copy no more of them")))
        top = row(caption("Chat"), None, self.again, self.use, self.drop_all, self.dismiss, spacing=0)
        column(top, self._held, self.lines, self._posts, margin=8, spacing=4, on=self)
        desk.changed.connect(self.refresh)
        desk.driver.ctx.theme_changed.connect(self._recolour)
        self.hide()

    def refresh(self) -> None:
        desk = self._desk
        notes, held = sorted(desk.notes(), key=lambda note: list(_KINDS).index(note.kind)), desk.inbox.held
        if self._shown != (notes, held):
            self._shown = (notes, held)
            self._show_notes(notes)
            self._show_held([str(roll) for roll in held])
        self.again.setVisible(bool(desk.left_out))
        self.use.setVisible(desk.inbox.can_use_held())
        self.drop_all.setVisible(bool(held))
        self.dismiss.setVisible(bool(notes))
        self.posts.setText(f"Part {desk.posts_copied} of {len(desk.posts)} is copied. F2 copies the next.")
        self._posts.setVisible(bool(desk.posts))
        self.setVisible(bool(notes or held or desk.posts))

    def _recolour(self) -> None:
        self._shown = None
        self.refresh()

    def _show_notes(self, notes: list[Note]) -> None:
        self.lines.clear()
        height = self.fontMetrics().height() + 3
        for note in notes:
            sign, tone = _KINDS[note.kind]
            item = QListWidgetItem(f"{sign}  {note.text}", self.lines)
            item.setForeground(colour(tone))
            item.setToolTip(tip(note.text))
            item.setSizeHint(QSize(0, height))
        self.lines.setFixedHeight(height * min(len(notes), _MOST_LINES) + 4)
        self.lines.setVisible(bool(notes))

    def _show_held(self, rolls: list[str]) -> None:
        clear_layout(self.chips)
        chips: list[QWidget] = [label("Held", "muted")]
        for place, text in enumerate(rolls[:_MOST_CHIPS]):
            chip = button(f"{text}  ×", partial(self._desk.drop_held, place), role="chip")
            chip.setAccessibleName(f"Drop the held roll {text}")
            chip.setToolTip(tip("Used when their roll comes due. Click to drop it."))
            chips.append(chip)
        if others := rolls[_MOST_CHIPS:]:
            chips.append(label(f"and {len(others)} more", "muted"))
            chips[-1].setToolTip(tip("\n".join(others)))
        for each in chips:
            each.setMinimumHeight(self.fontMetrics().height() + 8)
            self.chips.addWidget(each)
        self._held.setVisible(bool(rolls))


def _quiet(widget: QAbstractButton, text: str) -> QAbstractButton:
    """A click leaves the cursor in the roll box."""
    widget.setProperty("role", "quiet")
    widget.setToolTip(tip(text))
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return widget
