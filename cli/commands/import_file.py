import sys
from argparse import Namespace
from collections.abc import Iterator

from app import registry
from app.campaigns import open_campaign
from app.importing.files import open_file
from app.importing.importer import Importer, Leniency
from app.sharing.arrivals import Arrival, arrival_of
from cli.opening import opened_book
from engine.core.errors import Invalid
from exchange.rosters.picks import NOTE
from exchange.share_files import Share
from exchange.system_files import SystemFile
from exchange.text_files import naming

_LONGEST_QUOTE = 200


def run(args: Namespace) -> None:
    with naming(args.file):
        content = open_file(args.file)
    with opened_book() as book:
        campaign = open_campaign(book, args.campaign)
        campaign_id = campaign.id if campaign else ""
        with naming(args.file):
            if isinstance(content, SystemFile):
                print(registry.load(registry.IMPORT_SYSTEM)(book, campaign_id, content.tables)[1])
            elif isinstance(content, Share):
                arrival = arrival_of(book, campaign_id, content)
                if arrival.must_ask:
                    raise Invalid(f"{arrival.text} Open the file in the window to replace it or keep a copy.")
                if args.keep == "mine":
                    arrival.choices = {dispute.key: False for dispute in arrival.disputes}
                _warn(args, [*arrival.remarks, *_outcomes(arrival)])
                print(arrival.accept.take().message if arrival.accept else arrival.text)
            else:
                leniency = Leniency(NOTE, columns=True) if args.keep_unknown else Leniency()
                importer = Importer(book, campaign_id, content, args.worksheet, leniency=leniency)
                importer.plan()
                if importer.layout.name_index is not None:
                    _warn(args, importer.remarks())
                importer.apply(args.file.name)
                print(f"Imported {args.file}: {importer.summary()}.")


def _outcomes(arrival: Arrival) -> Iterator[str]:
    if arrival.offered and arrival.accept:
        yield f"adds the house-made rules that it uses: {', '.join(arrival.offered)}"
    for key, subject, (what, ours, theirs), file_wins, _ in arrival.disputes:
        if not file_wins:
            yield f"“{subject}” has gone another way here, and stays as it is"
        else:
            verdict = "took the file's" if arrival.choices.get(key, True) else "kept ours"
            yield f"conflict in {subject}, {what}: {_quoted(ours)} here, {_quoted(theirs)} in the file; {verdict}"


def _quoted(text: str) -> str:
    line = " ".join(text.split())
    return f"'{line}'" if len(line) <= _LONGEST_QUOTE else f"'{line[:_LONGEST_QUOTE]}…'"


def _warn(args: Namespace, remarks: list[str]) -> None:
    for remark in remarks:
        print(f"duelbook: {args.file}: {remark}", file=sys.stderr)
