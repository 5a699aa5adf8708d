"""The entry point: parse the command line, and import only the command that runs."""

import argparse
import io
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from engine.core.errors import DuelbookError

BAD_INPUT = 2
_OPENED_IN_THE_WINDOW = (".duelbook", ".json", ".xlsx", ".csv", ".tsv", ".txt")


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="duelbook", description="With no command, Duelbook opens its window.")
    parser.add_argument("--version", action="store_const", dest="module", const="version", help="print the version")
    parser.set_defaults(module="window", files=[])
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    def command(name: str, module: str, text: str, *shared: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=text, description=text)
        sub.set_defaults(module=module)
        if "file" in shared:
            sub.add_argument("file", type=Path, metavar="FILE")
        if "json" in shared:
            sub.add_argument("--json", action="store_true", help="print JSON")
        if "campaign" in shared:
            sub.add_argument("--campaign", metavar="NAME", help="default: the one last open in the window")
        return sub

    opening = command("open", "window", "open share files or rosters in the window; the word may be left out")
    opening.add_argument("files", type=Path, nargs="+", metavar="FILE")
    running = command("run", "run", "play a scenario file", "file", "json")
    chats = ("swtor", "ffxiv", "wow", "discord", "bbcode")
    running.add_argument("--post", choices=chats, metavar="CHAT", help=f"word each step for {', '.join(chats)}")
    odds = command("odds", "odds", "each side's chance from where a scenario's steps end", "file", "json")
    odds.add_argument("--play", choices=("plain", "bot", "best"), default="plain", help="how everyone plays")
    odds.add_argument("--simulate", type=int, metavar="N", help="simulate N fights instead of working it out")
    odds.add_argument("--seed", type=int, default=0, metavar="S")
    importing = command("import", "import_file", "add or update characters from a file", "file", "campaign")
    importing.add_argument("--worksheet", metavar="NAME", help="of an XLSX file")
    importing.add_argument(
        "--keep-unknown", action="store_true", help="keep unknown words as notes, and unknown columns as profile fields"
    )
    importing.add_argument("--keep", choices=("mine", "theirs"), help="whose value wins a conflict; else the file's")
    command("export", "export_file", "write the roster; the extension picks the format", "file", "campaign")
    command("list", "list_roster", "list the characters", "json", "campaign")
    sheet = command("sheet", "sheet", "print a character sheet", "campaign")
    sheet.add_argument("name", metavar="NAME")
    sheet.add_argument("--pdf", type=Path, metavar="FILE")
    sheet.add_argument("--png", type=Path, metavar="FILE")
    sheet.add_argument("--layout", choices=("full", "card"), default="full")
    sheet.add_argument("--system", action="append", metavar="ID", help="only this system; may be repeated")
    sheet.add_argument("--paper", choices=("a4", "letter"), default="a4")
    command("chat", "chat", "find the dice in pasted chat", "file", "json")
    return parser


def with_command(words: Sequence[str]) -> Sequence[str]:
    """A double click gives only the file. So does a drop on the windowed program, which could show no usage."""
    if not words or words[0].startswith("-"):
        return words
    if words[0].lower().endswith(_OPENED_IN_THE_WINDOW) or (sys.stderr is None and Path(words[0]).is_file()):
        return ["open", *words]
    return words


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    args = build_parser().parse_args(with_command(sys.argv[1:] if argv is None else argv))
    try:
        status: int | None = import_module(f"cli.commands.{args.module}").run(args)
    except DuelbookError as error:
        print(f"duelbook: {error}", file=sys.stderr)
        return BAD_INPUT
    return status or 0
