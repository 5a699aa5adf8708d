from shiboken6 import isValid

from gui.compact.window import CompactWindow
from gui.context import Context
from gui.fight.driver import driver_of


def open_compact(ctx: Context) -> None:
    if ctx.compact and isValid(ctx.compact):
        ctx.compact.close()
    ctx.compact = CompactWindow(driver_of(ctx))
    corner = ctx.window.screen().availableGeometry()
    ctx.compact.move(corner.right() - ctx.compact.width() - 16, corner.top() + 48)
    ctx.compact.show()
