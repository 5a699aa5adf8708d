"""Build the stand-alone app into dist/, then check it."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

from licences import add_licences

ROOT = Path(__file__).resolve().parent.parent
HERE, WORK, FOLDER = ROOT / "packaging", ROOT / "build" / sys.platform, ROOT / "dist" / "Duelbook"
ICON = ROOT / "resources" / "icons" / "duelbook.svg"


def draw_icon() -> None:
    from PySide6.QtCore import QSize
    from PySide6.QtGui import QImageReader

    if suffix := {"win32": "ico", "darwin": "icns"}.get(sys.platform):
        reader = QImageReader(str(ICON))
        reader.setScaledSize(QSize(256, 256))
        if not reader.read().save(str(WORK / f"duelbook.{suffix}")):
            sys.exit("The icon could not be drawn.")


def main() -> None:
    WORK.mkdir(parents=True, exist_ok=True)
    draw_icon()
    options = ["--noconfirm", "--log-level", "WARN", "--workpath", str(WORK), "--distpath", str(FOLDER.parent)]
    subprocess.run([sys.executable, "-m", "PyInstaller", *options, str(HERE / "duelbook.spec")], check=True)
    sources = json.loads((WORK / "sources.json").read_text())
    add_licences(FOLDER / "licences", {Path(source).resolve() for source in sources})
    if sys.platform == "linux":
        shutil.copy(HERE / "duelbook.desktop", FOLDER)
        shutil.copy(ICON, FOLDER)
    subprocess.run([sys.executable, str(HERE / "check.py"), "bundle"], check=True)


if __name__ == "__main__":
    main()
