"""On Linux, Qt aborts when a library or the display is missing, and blames the wrong one. Say what to install."""

import ctypes
import os
import sys

from engine.core.errors import DuelbookError

_ALWAYS = {
    "libglib-2.0.so.0": "libglib2.0-0",
    "libGL.so.1": "libgl1",
    "libEGL.so.1": "libegl1",
    "libfontconfig.so.1": "libfontconfig1",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libdbus-1.so.3": "libdbus-1-3",
}
_FOR_X11 = {
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}


def check_qt(*, needs_window: bool) -> None:
    """Call before importing Qt."""
    if sys.platform != "linux":
        return
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    on_x11 = needs_window and platform in ("", "xcb")
    libraries = _ALWAYS | _FOR_X11 if on_x11 else _ALWAYS
    if missing := [package for library, package in libraries.items() if not _loads(library)]:
        raise DuelbookError(
            "Qt needs system libraries that are not installed. On Debian or Ubuntu:\n"
            f"  sudo apt install {' '.join(missing)}"
        )
    if on_x11 and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        raise DuelbookError("There is no display to open the window on. `duelbook --help` lists what works without.")


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


if __name__ == "__main__":
    try:
        check_qt(needs_window=False)
    except DuelbookError as error:
        sys.exit(str(error))
