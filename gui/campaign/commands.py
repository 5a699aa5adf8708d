"""The campaign's menu commands."""

from gui.campaign.award import AwardDialog
from gui.campaign.clock import ClockDialog
from gui.context import Context


def award(ctx: Context) -> None:
    """Those selected in the roster start ticked."""
    AwardDialog(ctx, ctx.selected_ids).open()


def pass_time(ctx: Context) -> None:
    ClockDialog(ctx).open()
