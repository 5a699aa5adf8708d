from argparse import Namespace
from contextlib import closing

from app.book import Book
from app.campaigns import open_campaign
from app.importing.files import export_file


def run(args: Namespace) -> None:
    with closing(Book()) as book:
        campaign = open_campaign(book, args.campaign)
        count = export_file(book, campaign.id if campaign else "", args.file)
    print(f"Wrote {count} character{'s' * (count != 1)} to {args.file}.")
