"""Make the Windows installer and the portable zip from the bundle in dist/. It needs NSIS, on any system."""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DIST = ROOT / "dist"
VERSION = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]
INSTALLER = DIST / f"Duelbook-{VERSION}-windows-setup.exe"
PORTABLE = DIST / f"Duelbook-{VERSION}-windows-portable.zip"


def main() -> None:
    if not (DIST / "Duelbook" / "Duelbook.exe").exists():
        sys.exit("There is no Windows bundle in dist/ yet.")
    usual_folder = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS")
    makensis = shutil.which("makensis") or shutil.which("makensis", path=usual_folder)
    if not makensis:
        sys.exit("The installer is made with NSIS 3, which is not installed: https://nsis.sourceforge.io")
    values = {
        "VERSION": VERSION,
        "BUNDLE": DIST / "Duelbook",
        "ICON": ROOT / "build" / "win32" / "duelbook.ico",
        "OUTPUT": INSTALLER,
    }
    definitions = [f"-D{name}={value}" for name, value in values.items()]
    subprocess.run([makensis, "-V2", "-WX", *definitions, ROOT / "packaging" / "installer.nsi"], check=True)
    shutil.make_archive(str(PORTABLE.with_suffix("")), "zip", DIST, "Duelbook")


if __name__ == "__main__":
    main()
