import json
import sys
from argparse import Namespace

from engine.core.errors import Invalid
from exchange.chat.dice import read_chat
from exchange.text_files import read_text


def run(args: Namespace) -> None:
    try:
        found = read_chat(read_text(args.file))
    except Invalid as error:
        raise Invalid(f"{args.file}: {error}") from None
    rolls = found.rolls
    for line in found.unread:
        print(f"duelbook: line {line.number} looks like a roll, but was not read: {line.text}", file=sys.stderr)
    if args.json:
        print(json.dumps([{"who": r.who, "sides": r.sides, "dice": r.dice} for r in rolls], ensure_ascii=False))
        return
    for roll in rolls:
        die = f"d{roll.sides}" if roll.sides else "not a die"
        print(f"line {roll.line}: {roll.roller or 'Someone'}: {', '.join(map(str, roll.dice))} ({die})")
    if not rolls:
        print("No dice found.")
