"""Commands on a whole mission."""

from engine.core.errors import Illegal
from engine.records import Fight
from gui.context import Context


def wrap_up(ctx: Context) -> None:
    """From the mission's screen, or from one of its fights."""
    from gui.missions.wrap_up import WrapUpDialog

    assert ctx.fight
    fight = ctx.fight.session.fight
    if not fight.is_mission:
        if not ctx.book.find(Fight, fight.mission):
            raise Illegal("This fight is not part of a mission.")
        ctx.fight_wanted.emit(fight.mission)
    WrapUpDialog(ctx, ctx.fight.session).open()


def open_copy(ctx: Context, mission: Fight) -> None:
    from app.missions.running import copy_mission

    ctx.flush_wanted.emit()
    copy = copy_mission(ctx.book, mission)
    ctx.fight_wanted.emit(copy.id)
    ctx.say(f"This is the new mission, “{copy.title}”")
