#!/usr/bin/env python3
"""Set Duelbook up in .venv from the locked versions, and run it. It needs nothing but Python.

python run.py               open the window; any arguments go to the `duelbook` command
python run.py test          run the tests; any arguments go to pytest
python run.py lint          ruff, mypy and the import rules
python run.py mutate        put faults into the rules, and count how many the tests catch
python run.py bundle        build the stand-alone app into dist/, and check it; on Windows, the installer too
python run.py installer     Windows only: build the installer and the zip from the bundle in dist/, and check them
python run.py bench NAME    run benchmarks/NAME.py
python run.py windows ARGS  any of these with Windows' Python, under Wine
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
SCRIPTS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
LOCK = "requirements.lock"
OLDEST_PYTHON = (3, 11)
LINT_IMPORTS = "from importlinter.cli import lint_imports_command; lint_imports_command()"


def call(*command: str, folder: Path = ROOT) -> None:
    if status := subprocess.call(command, cwd=folder):
        sys.exit(status)


class Native:
    """This computer's own Python."""

    python: tuple[str, ...] = (str(SCRIPTS / "python"),)
    duelbook: tuple[str, ...] = (str(SCRIPTS / "duelbook"),)
    is_windows = os.name == "nt"

    def set_up(self, extra: str = "") -> None:
        """Install what is needed, unless this very set has been installed here before."""
        inputs = b"".join((ROOT / name).read_bytes() for name in (LOCK, "pyproject.toml")) + bytes(ROOT)
        wanted, stamp = hashlib.sha256(inputs).hexdigest(), ENVIRONMENT / f"installed-{extra or 'app'}"
        if stamp.exists() and stamp.read_text() == wanted:
            return
        print("Setting up; this takes a minute, the first time only.", file=sys.stderr, flush=True)
        if not any(ENVIRONMENT.glob("installed-*")):
            venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
        install = (*self.python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--constraint", LOCK)
        call(*install, "--upgrade", "setuptools")
        call(*install, "--no-build-isolation", "--editable", f".[{extra}]" if extra else ".")
        stamp.write_text(wanted)


class Wine(Native):
    python = (sys.executable, str(ROOT / "packaging" / "wine.py"))
    duelbook = (*python, "-P", "-m", "cli")
    is_windows = True

    def set_up(self, extra: str = "") -> None:
        call(*self.python, "--set-up", extra)


def make_installer(target: Native) -> None:
    # NSIS runs on this computer itself, also when the bundle was built under Wine.
    call(sys.executable, "packaging/installer.py")
    call(*target.python, "packaging/check_installer.py")


def run(target: Native, arguments: list[str]) -> None:
    task, rest = arguments[0] if arguments else "", arguments[1:]
    if task == "test":
        target.set_up("test")
        call(*target.python, "-m", "gui.preflight")
        call(*target.python, "-m", "pytest", *(rest or ["-q", "--numprocesses", "auto", "--maxprocesses", "4"]))
    elif task == "lint":
        target.set_up("lint")
        call(*target.python, "-m", "ruff", "check", ".")
        call(*target.python, "-m", "ruff", "format", "--check", ".")
        call(*target.python, "-m", "mypy")
        call(*target.python, "-c", LINT_IMPORTS)
    elif task == "mutate":
        target.set_up("test,mutate")
        call(*target.python, "-m", "scripts.mutate", *rest)
    elif task == "bundle":
        target.set_up("bundle")
        call(*target.python, "packaging/build.py", *rest)
        if target.is_windows:
            make_installer(target)
    elif task == "installer":
        if not target.is_windows:
            sys.exit("The installer is for Windows. From Linux: python run.py windows installer")
        target.set_up("bundle")
        make_installer(target)
    elif task == "bench" and rest:
        target.set_up("bench")
        call(*target.python, "-m", f"benchmarks.{rest[0]}", *rest[1:])
    else:
        target.set_up()
        call(*target.duelbook, *arguments, folder=Path.cwd())


def main(arguments: list[str]) -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Duelbook needs Python 3.11 or newer: https://www.python.org/downloads/")
    if arguments[:1] == ["windows"]:
        run(Native() if Native.is_windows else Wine(), arguments[1:])
    else:
        run(Native(), arguments)


if __name__ == "__main__":
    main(sys.argv[1:])
