"""Build the stand-alone app into dist/, then check it."""

import shutil
import subprocess
import sys
import sysconfig
from importlib.metadata import distribution
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
HERE, WORK, FOLDER = ROOT / "packaging", ROOT / "build" / "bundle", ROOT / "dist" / "Duelbook"
ICON = ROOT / "resources" / "icons" / "duelbook.svg"
LIBRARIES = (
    "PySide6-Essentials", "shiboken6", "peewee", "platformdirs", "msgspec", "openpyxl", "et-xmlfile",
    "charset-normalizer",
)  # fmt: skip


def draw_icon() -> None:
    from PySide6.QtCore import QSize
    from PySide6.QtGui import QImageReader

    if suffix := {"win32": "ico", "darwin": "icns"}.get(sys.platform):
        reader = QImageReader(str(ICON))
        reader.setScaledSize(QSize(256, 256))
        if not reader.read().save(str(WORK / f"duelbook.{suffix}")):
            sys.exit("The icon could not be drawn.")


def add_licences(folder: Path) -> None:
    folder.mkdir()
    shutil.copy(ROOT / "LICENSE", folder / "Duelbook.txt")
    shutil.copy(HERE / "NOTICE.txt", folder)
    python = [Path(sysconfig.get_path("stdlib")) / "LICENSE.txt", Path(sys.base_prefix) / "LICENSE.txt"]
    found = {"Python": python, "Qt": [Path("/usr/share/common-licenses") / name for name in ("LGPL-3", "GPL-3")]}
    for name in LIBRARIES:
        files = distribution(name).files or []
        found[name] = [Path(str(file.locate())) for file in files if "licen" in str(file).lower().partition("-info")[2]]
    for name, paths in found.items():
        for path in filter(Path.is_file, paths):
            (folder / name).mkdir(exist_ok=True)
            shutil.copy(path, folder / name)


def main() -> None:
    WORK.mkdir(parents=True, exist_ok=True)
    draw_icon()
    options = ["--noconfirm", "--log-level", "WARN", "--workpath", str(WORK), "--distpath", str(FOLDER.parent)]
    subprocess.run([sys.executable, "-m", "PyInstaller", *options, str(HERE / "duelbook.spec")], check=True)
    add_licences(FOLDER / "licences")
    if sys.platform == "linux":
        shutil.copy(HERE / "duelbook.desktop", FOLDER)
        shutil.copy(ICON, FOLDER)
    subprocess.run([sys.executable, str(HERE / "check.py"), "bundle"], check=True)


if __name__ == "__main__":
    main()
