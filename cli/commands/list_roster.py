import json
from argparse import Namespace
from typing import Any

from app.book import Book
from app.campaigns import open_campaign
from app.roster import roster_rows
from cli.opening import opened_book
from engine.core.data import raw
from engine.core.errors import DuelbookError
from engine.core.names import name_key
from engine.records import Character


def run(args: Namespace) -> None:
    with opened_book() as book:
        campaign = open_campaign(book, args.campaign)
        characters = book.all(Character, campaign=campaign.id, archived=False) if campaign else []
        characters.sort(key=lambda character: name_key(character.name))
        rows = {row.id: row for row in roster_rows(book, campaign.id)} if campaign else {}
        if args.json:
            listed = [
                _describe(book, each) | {"wins": rows[each.id].wins, "losses": rows[each.id].losses}
                for each in characters
            ]
            print(json.dumps(listed, ensure_ascii=False))
            return
    lines = [
        (each.name, each.player, *(fact.text if fact else "" for fact in map(rows[each.id].facts.get, _COLUMNS)))
        for each in characters
    ]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        print("  ".join(cell.ljust(width) for cell, width in zip(line, widths, strict=True)).rstrip())
    if not lines:
        print("No characters yet. Open the window to make one, or use `duelbook import FILE`.")


_COLUMNS = ("rank", "best-form")


def _describe(book: Book, character: Character) -> dict[str, Any]:
    anaxes, mana = (_whole_sheet(book, character, system_id) for system_id in ("anaxes", "mana"))
    return {
        "name": character.name,
        "player": character.player,
        "rank": anaxes.get("rank"),
        "forms": anaxes.get("forms", {}),
        **{key: mana.get(key) for key in ("mana", "dsp", "lsp")},
        "tags": character.tags,
        "notes": character.notes,
        "profile": character.profile,
        "sheets": character.sheets,
    }


def _whole_sheet(book: Book, character: Character, system_id: str) -> dict[str, Any]:
    """With its defaults filled in; empty if the character has none that can be read."""
    try:
        return dict(raw(book.system(character.campaign, system_id).sheet(character.sheets[system_id])))
    except (KeyError, DuelbookError):
        return {}
