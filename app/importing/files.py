"""The two doors that the window and the command line share: opening any file, and exporting to one."""

from pathlib import Path

from app.book import Book
from app.importing.vocabulary import roster_fields
from app.sharing.packing import campaign_share
from engine.core.errors import Invalid
from engine.core.names import name_key
from engine.records import Campaign, Character
from exchange import share_files
from exchange.atomic import write_file
from exchange.rosters.files import EXTENSIONS, RosterFile, write_table
from exchange.rosters.writing import Writer
from exchange.share_files import Share
from exchange.system_files import EXTENSION as SYSTEM_EXTENSION
from exchange.system_files import SystemFile, read_system
from exchange.text_files import decode, read_bytes


def open_file(path: Path) -> Share | RosterFile | SystemFile:
    """Errors do not name the file."""
    data, extension = read_bytes(path), path.suffix.lower()
    if extension == SYSTEM_EXTENSION:
        return SystemFile(read_system(decode(data)))
    if share_files.is_share(data, extension):
        return share_files.read_share(data)
    return RosterFile(data, extension)


def export_file(book: Book, campaign_id: str, path: Path) -> int:
    """The extension picks the format. Returns the number of characters; with no campaign, writes only headings."""
    extension = path.suffix.lower()
    if extension not in (*EXTENSIONS, *share_files.EXTENSIONS):
        raise Invalid(f"{path}: the name must end in .csv, .tsv, .xlsx or {share_files.EXTENSION}")
    campaign = book.find(Campaign, campaign_id)
    if extension in share_files.EXTENSIONS:
        if campaign is None:
            raise Invalid(f"{path}: there is no campaign to share yet")
        share = campaign_share(book, campaign_id)
        write_file(path, share_files.write_share(share))
        return len(share.characters)
    characters = sorted(book.all(Character, campaign=campaign_id), key=lambda each: name_key(each.name))
    table = Writer(roster_fields(book, campaign_id)).table(characters, (campaign or Campaign(id="", name="")).systems)
    write_file(path, write_table(table, extension))
    return len(characters)
