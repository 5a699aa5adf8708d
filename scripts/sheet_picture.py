"""Draw docs/images/sheet.png: the first page of a sample character's sheet."""

import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtGui import QGuiApplication, QImage, QPageSize, QPainter

from app.book import Book
from app.roster import named
from app.sample import create_sample
from app.sheets import character_sheet
from gui.printing.marks import RULE
from gui.printing.pages import PAPERS, Pages

PICTURE = Path(__file__).parents[1] / "docs" / "images" / "sheet.png"
WIDTH = 1000


def main() -> None:
    _app = QGuiApplication(["sheet_picture", *(["-platform", "offscreen"] if sys.platform == "linux" else [])])
    with TemporaryDirectory() as home, closing(Book(Path(home))) as book:
        campaign, _ = create_sample(book)
        pages = Pages([character_sheet(book, named(book, campaign.id, "Aria Venn"))], QPageSize(PAPERS["a4"]))
    scale = WIDTH / pages.size.width()
    image = QImage((pages.size * scale).toSize(), QImage.Format.Format_RGB32)
    image.fill("white")
    with QPainter(image) as painter:
        painter.setPen(RULE)
        painter.drawRect(image.rect().adjusted(0, 0, -1, -1))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(scale, scale)
        pages.paint(painter, 0)
    image.save(str(PICTURE))


if __name__ == "__main__":
    main()
