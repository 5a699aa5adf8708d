from argparse import Namespace

from gui.preflight import check_qt


def run(args: Namespace) -> int:
    check_qt(needs_window=True)
    from gui.main import run as run_window

    return run_window()
