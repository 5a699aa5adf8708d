#!/usr/bin/env python3
"""Set Duelbook up in .venv from the locked versions, and run it. It needs nothing but Python.

python run.py              open the window; any arguments go to the `duelbook` command
python run.py test         run the tests; any arguments go to pytest
python run.py lint         ruff, mypy and the import rules
python run.py bundle       build the stand-alone app into dist/, and check it
python run.py bench NAME   run benchmarks/NAME.py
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
PYTHON = str(SCRIPTS / "python")
LOCK = "requirements.lock"
OLDEST_PYTHON = (3, 11)


def call(*command: str) -> None:
    if status := subprocess.call(command, cwd=ROOT):
        sys.exit(status)


def set_up(extra: str = "") -> None:
    """Install what is needed, unless this very set has been installed here before."""
    wanted = hashlib.sha256(b"".join((ROOT / name).read_bytes() for name in (LOCK, "pyproject.toml")) + bytes(ROOT))
    stamp = ENVIRONMENT / f"installed-{extra or 'app'}"
    if stamp.exists() and stamp.read_text() == wanted.hexdigest():
        return
    print("Setting up; this takes a minute, the first time only.", file=sys.stderr, flush=True)
    if not any(ENVIRONMENT.glob("installed-*")):
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    install = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--constraint", LOCK)
    call(*install, "--upgrade", "setuptools")
    call(*install, "--no-build-isolation", "--editable", f".[{extra}]" if extra else ".")
    stamp.write_text(wanted.hexdigest())


def main(arguments: list[str]) -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Duelbook needs Python 3.11 or newer: https://www.python.org/downloads/")
    task, rest = arguments[0] if arguments else "", arguments[1:]
    if task == "test":
        set_up("test")
        call(PYTHON, "-m", "gui.preflight")
        call(PYTHON, "-m", "pytest", *(rest or ["-q", "--numprocesses", "auto", "--maxprocesses", "4"]))
    elif task == "lint":
        set_up("lint")
        call(PYTHON, "-m", "ruff", "check", ".")
        call(PYTHON, "-m", "ruff", "format", "--check", ".")
        call(PYTHON, "-m", "mypy")
        call(str(SCRIPTS / "lint-imports"))
    elif task == "bundle":
        set_up("bundle")
        call(PYTHON, "packaging/build.py", *rest)
    elif task == "bench" and rest:
        set_up("bench")
        call(PYTHON, "-m", f"benchmarks.{rest[0]}", *rest[1:])
    else:
        set_up()
        sys.exit(subprocess.call([str(SCRIPTS / "duelbook"), *arguments]))


if __name__ == "__main__":
    main(sys.argv[1:])
