"""Running a command of the registry."""

from gui.context import Context
from gui.registry import MenuCommand, load

_MISSING = {
    "campaign": "Start a campaign first.",
    "character": "Select a character in the roster first.",
    "fight": "Open a fight first.",
}


def run_command(ctx: Context, command: MenuCommand) -> None:
    ctx.flush_wanted.emit()
    at_hand = {"nothing": True, "campaign": ctx.campaign_id, "character": ctx.selected_ids, "fight": ctx.fight}
    if at_hand[command.needs]:
        ctx.attempt(lambda: load(command.location)(ctx))
    else:
        ctx.complain(_MISSING[command.needs])
