import sys
from argparse import Namespace

from app.campaigns import open_campaign
from app.character_sheets import character_sheet
from app.roster import named
from cli.opening import opened_book
from engine.core.errors import Invalid
from engine.core.words import counted
from gui.preflight import check_qt


def run(args: Namespace) -> None:
    if not (args.pdf or args.png):
        raise Invalid("say where the sheet goes, with --pdf FILE or --png FILE")
    with opened_book() as book:
        campaign = open_campaign(book, args.campaign)
        if campaign is None:
            raise Invalid(f"unknown character '{args.name}': there are no characters yet")
        system_ids = args.system and list(dict.fromkeys(args.system))
        for system_id in system_ids or ():
            if not (listing := book.catalogue(campaign.id)[system_id]).has_sheet:
                raise Invalid(f"{listing.label} has no character sheet")
        handout = character_sheet(book, named(book, campaign.id, args.name), system_ids, args.layout)
    check_qt(needs_window=False)
    from PySide6.QtGui import QGuiApplication, QPageSize

    from gui.printing.pages import PAPERS, Pages

    # On Linux, Qt aborts without a display. Elsewhere the offscreen platform would find no fonts.
    offscreen = ["-platform", "offscreen"] if sys.platform == "linux" else []
    _app = QGuiApplication.instance() or QGuiApplication(["duelbook", *offscreen])
    pages = Pages([handout], QPageSize(PAPERS[args.paper]))
    if warning := pages.warning():
        print(f"duelbook: warning: {warning}", file=sys.stderr)
    for path, save in ((args.pdf, pages.save_pdf), (args.png, pages.save_png)):
        if path:
            save(path)
            print(f"Wrote {path} ({counted(len(pages.pages), 'page')})")
