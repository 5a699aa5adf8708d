"""The base of what the sidebar shows."""

from PySide6.QtWidgets import QWidget

from gui.context import Context


class Page(QWidget):
    """Made on first use, and made anew when the campaign is switched."""

    def __init__(self, ctx: Context) -> None:
        super().__init__()
        self.ctx = ctx

    def undo_scope(self) -> str:
        """Whose undo stack Edit → Undo works on while this page is shown."""
        return self.ctx.campaign_id

    def shows_fight(self) -> bool:
        return False

    def focus_search(self) -> None:
        """Put the cursor where typing should go."""
