from argparse import Namespace

from app.campaigns import open_campaign
from app.importing.files import export_file
from cli.opening import opened_book
from engine.core.words import counted


def run(args: Namespace) -> None:
    with opened_book() as book:
        campaign = open_campaign(book, args.campaign)
        count = export_file(book, campaign.id if campaign else "", args.file)
    print(f"Wrote {counted(count, 'character')} to {args.file}.")
