from argparse import Namespace
from contextlib import closing

from app.book import Book
from app.campaigns import open_campaign
from app.importing.files import export_file
from engine.core.errors import Invalid


def run(args: Namespace) -> None:
    with closing(Book()) as book:
        campaign = open_campaign(book, args.campaign)
        if campaign is None:
            raise Invalid(f"{args.file}: there is no campaign to export yet")
        count = export_file(book, campaign.id, args.file)
    print(f"Wrote {count} character{'s' * (count != 1)} to {args.file}.")
