"""The next post as the chat will get it. Its height never changes, so nothing moves under the pointer."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QTextBrowser

from app.chat.style import style_of
from engine.core.words import left_to_right
from exchange.chat.messages import CHATS
from gui.chat.desk import ChatDesk
from gui.widgets.basics import ElidedLabel, button, chip, column, row, tip


class PostPreview(QFrame):
    def __init__(self, desk: ChatDesk, lines: int) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._desk, self._message = desk, ""
        self.status = ElidedLabel(role="caption")
        self.text = QTextBrowser()
        self.text.setAccessibleName("The next post")
        self.text.setPlaceholderText("Each result appears here, ready to paste into the game's chat.")
        self.text.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.text.document().setDocumentMargin(0)
        self.text.setFixedHeight(lines * (self.fontMetrics().lineSpacing() + 1))
        self.skip = button("Skip the rest", desk.poster.skip_the_rest, role="chip")
        self.terse, self.itemised = chip("Terse"), chip("Itemised")
        self.itemised.setToolTip(tip("Every roll with its sums"))
        for each in (self.terse, self.itemised):
            each.clicked.connect(partial(self._choose, each is self.itemised))
        for each in (self.skip, self.terse, self.itemised):
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        top = row(self.status, self.skip, self.terse, self.itemised, spacing=4)
        top.setStretch(0, 1)
        column(top, self.text, margin=7, spacing=2, on=self)
        desk.poster.changed.connect(self._refresh)
        self._refresh()

    def _choose(self, itemised: bool, *_: object) -> None:
        self._desk.restyle(itemised=itemised)

    def _refresh(self) -> None:
        poster, style = self._desk.poster, style_of(self._desk.driver.ctx.book)
        chat, posts = CHATS[style.chat], poster.posts
        message = posts[-1 if poster.is_copied else poster.place] if posts else ""
        if message != self._message:
            self._message = message
            self.text.setPlainText("\n".join(map(left_to_right, message.splitlines())))
        if poster.is_copied:
            status = f"✓ Copied for {chat.label}"
        elif len(posts) > 1:
            status = f"Part {poster.place + 1} of {len(posts)} · F2"
        else:
            status = f"F2 copies · {chat.size(message)}/{chat.limit}" if chat.limit else "F2 copies"
        self.status.setText(status.upper())
        self.skip.setVisible(poster.place > 0)
        self.terse.setChecked(not style.itemised)
        self.itemised.setChecked(style.itemised)
