import json
from argparse import Namespace

from engine.core.system import AnySystem
from exchange.scenario import StepResult, run_file


def run(args: Namespace) -> None:
    outcome = run_file(args.file)
    posts = [_post(outcome.system, step, args.post) for step in outcome.steps] if args.post else []
    if args.json:
        report = outcome.report()
        for step, post in zip(report["steps"], posts, strict=False):
            step["post"] = post
        print(json.dumps(report, ensure_ascii=False))
        return
    if args.post:
        print("\n".join(message for post in posts for message in post))
        return
    for event in outcome.opening:
        print(event.line())
    for number, step in enumerate(outcome.steps, 1):
        print(f"\nStep {number}")
        for event in step.events:
            print(f"  {event.line()}")


def _post(system: AnySystem, step: StepResult, chat_id: str) -> list[str]:
    from exchange.chat.audience import Audience, played_action
    from exchange.chat.messages import CHATS
    from exchange.chat.posts import post

    players = [fighter.name for fighter in step.state.fighters if not fighter.npc]
    actions = [played_action(system, *each) for each in step.actions]
    return post(Audience(system, step.state, players), actions, CHATS[chat_id])
