from shiboken6 import isValid

from gui.compact.window import CompactWindow
from gui.context import Context


def open_compact(ctx: Context) -> None:
    assert ctx.fight
    if ctx.compact and isValid(ctx.compact):
        ctx.compact.close()
    ctx.compact = CompactWindow(ctx.fight)
    corner = ctx.window.screen().availableGeometry()
    ctx.compact.move(corner.right() - ctx.compact.width() - 16, corner.top() + 48)
    ctx.compact.show()
