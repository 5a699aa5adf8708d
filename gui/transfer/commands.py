"""The menu's commands for getting things in and out."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog

from app.book import listed
from app.importing.files import export_file, open_file
from app.sharing import packing
from app.sharing.arrivals import arrival_of
from engine.core.errors import Invalid
from engine.core.words import counted
from exchange.atomic import write_file
from exchange.rosters.files import RosterFile
from exchange.share_files import EXTENSION, Share, write_share
from exchange.system_files import SystemFile
from exchange.text_files import naming
from gui import registry
from gui.context import Context
from gui.transfer.arrival_dialog import ArrivalDialog
from gui.transfer.import_dialog import ImportDialog
from gui.transfer.waiting import waiting

_FOLDER = "transfer-folder"
_READABLE = f"Files that Duelbook reads (*.toml *.xlsx *.csv *.tsv *.txt *.md *{EXTENSION} *.json);;All files (*)"
_ROSTER_KINDS = {"Excel workbook (*.xlsx)": ".xlsx", "CSV (*.csv)": ".csv", "TSV (*.tsv)": ".tsv"}
_SHARE_KINDS = {f"Duelbook share file (*{EXTENSION})": EXTENSION}


def import_file(ctx: Context) -> None:
    chosen, _ = QFileDialog.getOpenFileName(ctx.window, "Import or open a file", str(_folder(ctx)), _READABLE)
    if chosen:
        ctx.book.set_setting(_FOLDER, str(Path(chosen).parent))
        open_path(ctx, Path(chosen))


def open_path(ctx: Context, path: Path) -> None:
    with naming(path.name), waiting():
        content = open_file(path)
        if isinstance(content, SystemFile):
            registry.load(registry.OPEN_SYSTEM)(ctx, content.tables)
        elif isinstance(content, Share):
            ArrivalDialog(ctx, arrival_of(ctx.book, ctx.campaign_id, content)).open()
        else:
            ImportDialog(ctx, content, path.name).open()


def import_pasted(ctx: Context) -> None:
    text = QGuiApplication.clipboard().text()
    if not text.strip():
        raise Invalid("Copy a character's sheet first, or rows of a spreadsheet with their headings.")
    with naming("The clipboard"), waiting():
        ImportDialog(ctx, RosterFile(text), "pasted text").open()


def export_roster(ctx: Context) -> None:
    if path := _ask_where(ctx, "Export roster", ctx.campaign.name, _ROSTER_KINDS):
        with waiting():
            count = export_file(ctx.book, ctx.campaign_id, path)
        _say_written(ctx, f"Wrote {counted(count, 'character')} to {path.name}.")


def share_character(ctx: Context) -> None:
    if characters := ctx.selected_characters():
        name = characters[0].name if len(characters) == 1 else f"{len(characters)} characters"
        _share(ctx, "Share character", name, lambda: packing.character_share(ctx.book, characters))


def share_fight(ctx: Context) -> None:
    if ctx.fight:
        fight = ctx.fight.session.fight
        title = "Share mission" if fight.is_mission else "Share fight"
        _share(ctx, title, fight.title, lambda: packing.fight_share(ctx.book, fight))


def share_house_rules(ctx: Context) -> None:
    share = packing.house_rules_share(ctx.book, ctx.campaign_id)
    _share(ctx, "Share house rules", f"{ctx.campaign.name} house rules", lambda: share)


def share_campaign(ctx: Context) -> None:
    title = "Share the campaign with a co-DM, private notes included"
    _share(ctx, title, ctx.campaign.name, lambda: packing.campaign_share(ctx.book, ctx.campaign_id))


def _share(ctx: Context, title: str, name: str, make: Callable[[], Share]) -> None:
    if path := _ask_where(ctx, title, name, _SHARE_KINDS):
        with waiting():
            write_file(path, write_share(make()))
        _say_written(ctx, f"Wrote {path.name}. It opens with File › Import or open a file.")


def _say_written(ctx: Context, text: str) -> None:
    if ctx.book.unreadable:
        ctx.complain(f"{text} Damaged, so it cannot be read and is left out: {listed(ctx.book.unreadable)}.")
    else:
        ctx.say(text)


def _folder(ctx: Context) -> Path:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    return Path(ctx.book.setting(_FOLDER, documents))


def _ask_where(ctx: Context, title: str, name: str, kinds: Mapping[str, str]) -> Path | None:
    extensions = list(kinds.values())
    stem = re.sub(r'[<>:"/\\|?*\x00-\x1f]', "", name)[:60].strip(" .") or "Duelbook"
    suggested = _folder(ctx) / f"{stem}{extensions[0]}"
    chosen, kind = QFileDialog.getSaveFileName(ctx.window, title, str(suggested), ";;".join(kinds))
    if not chosen:
        return None
    path = Path(chosen)
    if path.suffix.lower() not in extensions:
        path = path.with_name(path.name + kinds.get(kind, extensions[0]))
        # The file dialog asked about replacing another name than this one.
        if path.exists():
            raise Invalid(f"{path.name} is already there. Choose it by its whole name to replace it.")
    ctx.book.set_setting(_FOLDER, str(path.parent))
    return path
