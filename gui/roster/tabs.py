"""The bases of a sheet's tabs."""

from collections.abc import Callable
from typing import Generic, TypeAlias, TypeVar, cast

from msgspec.structs import replace
from PySide6.QtWidgets import QScrollArea, QWidget

from app.roster import save_character, with_sheet
from engine.core.data import Sheet
from engine.core.system import AnySystem
from engine.records import Character
from gui.context import Context

S = TypeVar("S", bound=AnySystem, covariant=True)
H = TypeVar("H", bound=Sheet, covariant=True)


class CharacterTab(QWidget):
    """One tab serves every character in turn. It is made when it is first shown."""

    character: Character
    """As last stored. It is set before `refresh`, and kept current while the tab is hidden."""

    def __init__(self, ctx: Context) -> None:
        super().__init__()
        self.ctx = ctx
        self.saver: Callable[[Character, str], object] = lambda edited, label: save_character(ctx.book, edited, label)
        """The NPC editor replaces this, to edit a sheet that never enters the roster."""

    def refresh(self, *, switched: bool) -> None:
        """Show `character`, who is someone else if `switched`. Runs after every save, so it must keep the focus."""
        raise NotImplementedError

    def save_character(self, edited: Character, label: str) -> bool:
        return self.ctx.attempt(lambda: self.saver(edited, label))


class SheetTab(CharacterTab, Generic[S, H]):
    """For a system of the type `S`, whose sheets are of the type `H`."""

    system_id: str

    @property
    def system(self) -> S:
        """Under the campaign's house rules. When they change, the tab is made anew."""
        return cast(S, self.ctx.system(self.system_id))

    @property
    def sheet(self) -> H:
        return cast(H, self.system.sheet(self.character.sheets.get(self.system_id, {})))

    def save(self, what: str, **changes: object) -> bool:
        """Change fields of the sheet, as one undoable edit of `what`."""
        edited = with_sheet(self.character, self.system_id, replace(self.sheet, **changes))
        return self.save_character(edited, f"Change {self.character.name}'s {what}")

    def reveal(self, step_id: str) -> None:
        """Bring into view where that step of the guide is chosen."""


AnySheetTab: TypeAlias = SheetTab[AnySystem, Sheet]


def bring_into_view(editor: QWidget) -> None:
    editor.setFocus()
    area = editor.parentWidget()
    while area and not isinstance(area, QScrollArea):
        area = area.parentWidget()
    if isinstance(area, QScrollArea):
        area.ensureWidgetVisible(editor)
