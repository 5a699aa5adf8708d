"""Install Duelbook, open share files with it, upgrade over it and uninstall it, as a Windows user would.

It really installs, for the current user, so it refuses to run where Duelbook is installed already.
"""

import ctypes
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import winreg
import zipfile
from collections.abc import Callable
from pathlib import Path

from check import require
from installer import INSTALLER, PORTABLE, ROOT

assert sys.platform == "win32"

SHARES = ROOT / "tests" / "fixtures" / "share-1"
FOLDER = Path(os.environ["LOCALAPPDATA"], "Programs", "Duelbook")
SHORTCUT = Path(os.environ["APPDATA"], "Microsoft", "Windows", "Start Menu", "Programs", "Duelbook.lnk")
UNINSTALL_KEY = r"Software\Microsoft\Windows\CurrentVersion\Uninstall\Duelbook"
WM_CLOSE, WM_KEYDOWN, ENTER = 0x10, 0x100, 0x0D
USER32 = ctypes.windll.user32


def registered(key: str, name: str = "") -> str:
    try:
        with winreg.OpenKey(winreg.HKEY_CURRENT_USER, key) as opened:
            return str(winreg.QueryValueEx(opened, name)[0])
    except FileNotFoundError:
        return ""


def soon(holds: Callable[[], object], seconds: int = 120) -> bool:
    deadline = time.monotonic() + seconds
    while not holds():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.5)
    return True


def windows_of(process: subprocess.Popen[bytes]) -> dict[str, int]:
    """Its visible windows, by title."""
    found = {}

    def note(window: int, _: int) -> bool:
        owner, title = ctypes.c_ulong(), ctypes.create_unicode_buffer(200)
        USER32.GetWindowThreadProcessId(window, ctypes.byref(owner))
        if owner.value == process.pid and USER32.IsWindowVisible(window):
            USER32.GetWindowTextW(window, title, len(title))
            found[title.value] = window
        return True

    USER32.EnumWindows(ctypes.WINFUNCTYPE(ctypes.c_bool, ctypes.c_int, ctypes.c_ssize_t)(note), 0)
    return found


def double_click(file: Path) -> subprocess.Popen[bytes]:
    file_type = registered(rf"Software\Classes\{file.suffix}")
    return subprocess.Popen(registered(rf"Software\Classes\{file_type}\shell\open\command").replace("%1", str(file)))


def answer_dialog(app: subprocess.Popen[bytes], message: int, key: int = 0) -> bool:
    def dialogs() -> list[int]:
        return [window for title, window in windows_of(app).items() if title != "Duelbook"]

    return soon(dialogs) and USER32.PostMessageW(dialogs()[0], message, key, 0) and soon(lambda: not dialogs())


def characters(folder: Path) -> list[str]:
    return [each["name"] for each in json.loads(subprocess.check_output([folder / "duelbook-cli", "list", "--json"]))]


def open_share_files(place: Path) -> None:
    app = double_click(Path(shutil.copy(SHARES / "campaign.duelbook", place)))
    try:
        require(answer_dialog(app, WM_KEYDOWN, ENTER), "a share file opens the app, which offers what is in it")
        second = double_click(Path(shutil.copy(SHARES / "character.duelbook", place)))
        require(second.wait(120) == 0 and answer_dialog(app, WM_CLOSE), "a second file goes to the same window")
        require(subprocess.call([INSTALLER, "/S"]) == 2, "the installer leaves a running Duelbook alone")
        USER32.PostMessageW(windows_of(app)["Duelbook"], WM_CLOSE, 0, 0)
        require(app.wait(120) == 0, "the app closes")
    finally:
        app.kill()


def cycle(place: Path) -> None:
    require(subprocess.call([INSTALLER, "/S"]) == 0, "it installs")
    require(SHORTCUT.exists() and registered(UNINSTALL_KEY, "DisplayName"), "it is in the Start menu and the app list")
    open_share_files(place)
    names = characters(FOLDER)
    require(names and not (place / "data" / "duelbook.log").exists(), f"{len(names)} characters came in, with no error")

    leftover = FOLDER / "_internal" / "from-an-older-version.dll"
    leftover.touch()
    require(subprocess.call([INSTALLER, "/S"]) == 0 and not leftover.exists(), "an upgrade replaces the program")
    require(characters(FOLDER) == names, "an upgrade keeps the data")

    # The uninstaller goes on in a copy of itself, after this one has ended.
    subprocess.call([FOLDER / "Uninstall.exe", "/S"])
    require(soon(lambda: not registered(UNINSTALL_KEY, "DisplayName")) and not FOLDER.exists(), "it uninstalls")
    require(not SHORTCUT.exists() and not registered(r"Software\Classes\.duelbook"), "the menu entry and file type go")
    with zipfile.ZipFile(PORTABLE) as portable:
        portable.extractall(place)
    require(characters(place / "Duelbook") == names, "the data stays, and the portable copy opens it")


def main() -> None:
    require(not FOLDER.exists(), "Duelbook is not installed here yet")
    with tempfile.TemporaryDirectory(prefix="Duelbook à l'essai ", ignore_cleanup_errors=True) as name:
        os.environ["DUELBOOK_HOME"] = str(Path(name, "data"))
        # The usual data folder is not opened, but the uninstaller must be seen to spare it.
        usual = Path(os.environ["LOCALAPPDATA"], "Duelbook")
        usual.mkdir(exist_ok=True)
        try:
            with tempfile.TemporaryDirectory(dir=usual) as marker:
                cycle(Path(name))
                require(Path(marker).exists(), "the usual data folder stays")
        finally:
            if (FOLDER / "Uninstall.exe").exists():
                subprocess.call([FOLDER / "Uninstall.exe", "/S"])


if __name__ == "__main__":
    main()
