"""Draw docs/images/sheet.png: a sample character's sheet."""

import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtGui import QGuiApplication, QPageSize

from app.book import Book
from app.character_sheets import character_sheet
from app.roster import named
from app.sample import create_sample
from gui.printing.pages import PAPERS, Pages

PICTURE = Path(__file__).parents[1] / "docs" / "images" / "sheet.png"
WIDTH = 1000


def main() -> None:
    _app = QGuiApplication(["sheet_picture", *(["-platform", "offscreen"] if sys.platform == "linux" else [])])
    with TemporaryDirectory() as home, closing(Book(Path(home))) as book:
        campaign, _ = create_sample(book)
        pages = Pages(
            [character_sheet(book, named(book, campaign.id, "Aria Venn"), ["anaxes"])], QPageSize(PAPERS["a4"])
        )
    pages.image(WIDTH).save(str(PICTURE))


if __name__ == "__main__":
    main()
