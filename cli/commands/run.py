import json
from argparse import Namespace

from exchange.scenario import run_file


def run(args: Namespace) -> None:
    outcome = run_file(args.file)
    if args.json:
        print(json.dumps(outcome.report(), ensure_ascii=False))
        return
    for event in outcome.opening:
        print(event.line())
    for number, step in enumerate(outcome.steps, 1):
        print(f"\nStep {number}")
        for event in step.events:
            print(f"  {event.line()}")
