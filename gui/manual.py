"""The manual, read from the pages that come with the app."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QTextCursor, QTextDocument, QTextTable
from PySide6.QtWidgets import QListWidget, QTextBrowser

from engine.core.errors import Invalid
from engine.core.names import has_words, search_words
from gui.context import Context
from gui.theme import colour
from gui.widgets.basics import column, holder, icon_button, row
from gui.widgets.dialog import Dialog
from gui.widgets.fields import SearchField
from resources.loader import resource_path

FOLDER = resource_path().resolve().parent / "docs"
_FIRST = ("getting-started", "characters", "import-export", "fights", "chat", "missions", "campaign")
_FOR_DEVELOPERS = ("architecture", "development", "performance")
_PICTURE_WIDTH = 680


def manual_pages() -> list[Path]:
    def place(page: Path) -> tuple[int, str, int, str]:
        first = _FIRST.index(page.stem) if page.stem in _FIRST else len(_FIRST)
        return len(page.parts), page.parent.name, first, page.name

    return sorted((page for page in FOLDER.rglob("*.md") if page.stem not in _FOR_DEVELOPERS), key=place)


class _PageView(QTextBrowser):
    def show_page(self, page: Path, heading: str = "") -> None:
        self.setSource(QUrl.fromLocalFile(str(page)), QTextDocument.ResourceType.MarkdownResource)
        for frame in self.document().rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                style = frame.format()
                style.setCellPadding(5)
                style.setBorderCollapse(True)
                style.setBorderBrush(colour("border"))
                frame.setFormat(style)
        block = self.document().begin()
        while block.isValid():
            if (style_of_block := block.blockFormat()).headingLevel() > 1:
                style_of_block.setTopMargin(16)
                style_of_block.setBottomMargin(6)
                QTextCursor(block).setBlockFormat(style_of_block)
                if "-".join(search_words(block.text())) == heading:
                    self.moveCursor(QTextCursor.MoveOperation.End)
                    self.setTextCursor(QTextCursor(block))
            block = block.next()

    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        found = super().loadResource(kind, name)
        if kind != QTextDocument.ResourceType.ImageResource.value or not found:
            return found
        picture, ratio = QImage.fromData(found), self.devicePixelRatio()
        width = min(picture.width(), round(_PICTURE_WIDTH * ratio))
        picture = picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        picture.setDevicePixelRatio(ratio)
        return picture


class ManualDialog(Dialog):
    def __init__(self, ctx: Context) -> None:
        self._texts = {page: page.read_text(encoding="utf-8") for page in manual_pages()}
        if not self._texts:
            raise Invalid("This copy of Duelbook came without its manual.")
        self._pages = list(self._texts)
        self._visited: list[int] = []
        self.search = SearchField("Search the manual")
        self.contents = QListWidget()
        self.contents.setWordWrap(True)
        self.contents.setAccessibleName("Pages")
        self.contents.addItems([text.partition("\n")[0].lstrip("# ") for text in self._texts.values()])
        self.view = _PageView(openLinks=False)
        self.view.setAccessibleName("The page")
        side = holder(column(row(self.search, icon_button("back", "The page before", self._back)), self.contents))
        side.setFixedWidth(250)
        super().__init__(ctx.window, "Manual", row(side, self.view, spacing=18), accept=None)
        self.search.textChanged.connect(self._narrow)
        self.contents.currentRowChanged.connect(self._show)
        self.view.anchorClicked.connect(self._follow)
        self.contents.setCurrentRow(0)
        self.resize(1020, 680)

    def _show(self, place: int) -> None:
        if place >= 0:
            self._visited.append(place)
            self.view.show_page(self._pages[place])

    def _back(self) -> None:
        if len(self._visited) > 1:
            self._visited.pop()
            self.contents.setCurrentRow(self._visited.pop())

    def _follow(self, link: QUrl) -> None:
        """Only to other pages: the app never uses the network."""
        here = self._pages[self.contents.currentRow()]
        page = (here.parent / link.path()).resolve() if link.path() else here
        if not link.scheme() and page in self._pages:
            self.contents.setCurrentRow(self._pages.index(page))
            self.view.show_page(page, link.fragment())

    def _narrow(self) -> None:
        words = search_words(self.search.text())
        found = [place for place, text in enumerate(self._texts.values()) if has_words(words, text)]
        for place in range(len(self._pages)):
            self.contents.setRowHidden(place, place not in found)
        if found and self.contents.currentRow() not in found:
            self.contents.setCurrentRow(found[0])
        if words:
            self.view.moveCursor(QTextCursor.MoveOperation.Start)
            self.view.find(self.search.text().split()[0])


def show_manual(ctx: Context) -> None:
    ManualDialog(ctx).show()
