import sys
from argparse import Namespace
from contextlib import closing

from app.book import Book
from app.campaigns import open_campaign
from app.roster import named
from app.sheets import character_sheet
from engine.core.errors import Invalid
from engine.core.words import counted
from gui.preflight import check_qt


def run(args: Namespace) -> None:
    with closing(Book()) as book:
        campaign = open_campaign(book, args.campaign)
        if campaign is None:
            raise Invalid(f"unknown character '{args.name}': there are no characters yet")
        handout = character_sheet(book, named(book, campaign.id, args.name))
    check_qt(needs_window=False)
    from PySide6.QtGui import QGuiApplication, QPageSize

    from gui.printing.pages import PAPERS, Pages

    # On Linux, Qt aborts without a display. Elsewhere the offscreen platform would find no fonts.
    offscreen = ["-platform", "offscreen"] if sys.platform == "linux" else []
    _app = QGuiApplication.instance() or QGuiApplication(["duelbook", *offscreen])
    pages = Pages([handout], QPageSize(PAPERS[args.paper]))
    pages.save_pdf(args.pdf)
    if warning := pages.warning():
        print(f"duelbook: warning: {warning}", file=sys.stderr)
    print(f"Wrote {args.pdf} ({counted(len(pages.pages), 'page')})")
