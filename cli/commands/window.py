import gc
from argparse import Namespace

from gui.preflight import check_qt


def run(args: Namespace) -> int:
    check_qt(needs_window=True)
    # Starting makes nothing to collect; and what is imported after Qt has its source read by Qt's import hook.
    gc.disable()
    import app.book  # noqa: F401
    from gui.main import run as run_window

    return run_window(args.files)
