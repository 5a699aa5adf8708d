"""Windows' Python on Debian, under Wine. `run.py windows` calls it, and it needs nothing but Python.

wine.py --set-up [EXTRA]   install what is missing, with an extra of pyproject.toml
wine.py ARGS               what `python.exe ARGS` does

Everything is kept in the folder DUELBOOK_WINE, by default .venv-wine. Checkouts may share one, taking turns.
"""

import os
import re
import shutil
import subprocess
import sys
import threading
import tomllib
import venv
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import IO

ROOT = Path(__file__).resolve().parent.parent
HOME = Path(os.environ.get("DUELBOOK_WINE") or ROOT / ".venv-wine").resolve()
PYTHON, PREFIX = HOME / "python", HOME / "prefix"
SITE = PYTHON / "Lib" / "site-packages"
WINDOWS = PREFIX / "drive_c" / "windows"
LOCK = ROOT / "requirements.lock"
WINE = "/usr/lib/wine/wine64"
DEBIAN_PACKAGES = ("wine", "wine64", "gcc-mingw-w64-x86-64-win32", "nsis", "fonts-dejavu-core", "xvfb", "xauth")
ICU = 78
SETTINGS = {
    "WINEPREFIX": str(PREFIX),
    "WINEDEBUG": "-all",
    # No offers to download .NET or a browser, no entries in the host's menus, and no debugger after a crash.
    "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=;mscms,ucrtbase=n,b",
    # This Python keeps SQLite and OpenSSL there.
    "WINEPATH": f"Z:{PYTHON / 'Library' / 'bin'}",
    "LC_ALL": "C.UTF-8",
    # Compiling anew at each start is slow here, and the checkout's own caches are Linux's.
    "PYTHONDONTWRITEBYTECODE": "",
    "PYTHONPYCACHEPREFIX": f"Z:{HOME / 'compiled'}",
    "PYTHONPATH": "",
}


def call(*command: object) -> None:
    subprocess.run([str(part) for part in command], check=True, cwd=ROOT)


def wine(*command: object, folder: Path = ROOT) -> int:
    """Windows' Python cannot write to a Unix file or terminal, so its output comes through pipes."""
    display = [] if os.environ.get("DISPLAY") else ["xvfb-run", "--auto-servernum", "-s", "-screen 0 1600x1000x24"]
    process = subprocess.Popen(
        [*display, WINE, *map(str, command)],
        cwd=folder,
        env=os.environ | SETTINGS,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    )
    pipes = ((process.stdout, sys.stdout), (process.stderr, sys.stderr))
    copiers = [threading.Thread(target=copy_output, args=pair, daemon=True) for pair in pipes]
    for copier in copiers:
        copier.start()
    status = process.wait()
    # Wine's own services inherit the pipes and outlive the program, so their end is not waited for long.
    for copier in copiers:
        copier.join(0.5)
    return status


def copy_output(source: IO[bytes], target: IO[str]) -> None:
    while chunk := os.read(source.fileno(), 65536):
        os.write(target.fileno(), chunk)


def must_run(*command: object) -> None:
    if status := wine(*command):
        sys.exit(status)


def once(name: str, step: Callable[[], None], inputs: str = "") -> None:
    stamp = HOME / f"done-{name}"
    if not stamp.exists() or stamp.read_text() != inputs:
        print(f"Setting up Wine: {name}", file=sys.stderr, flush=True)
        step()
        stamp.write_text(inputs)


def install_debian_packages() -> None:
    if not shutil.which("dpkg") or not shutil.which("micromamba"):
        sys.exit("This needs Debian 12 or a system like it, and micromamba, which fetches Python for Windows.")
    if subprocess.run(["dpkg", "--status", *DEBIAN_PACKAGES], capture_output=True).returncode:
        as_root = ["sudo"] if os.geteuid() else []
        call(*as_root, "apt-get", "update", "-qq")
        call(*as_root, "apt-get", "install", "--yes", "-qq", "--no-install-recommends", *DEBIAN_PACKAGES)


def fetch(folder: Path, *packages: str) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    source = ("--platform", "win-64", "--override-channels", "--channel", "conda-forge")
    call("micromamba", "create", "--yes", "--quiet", "--root-prefix", HOME / "mamba", *source, "-p", folder, *packages)


def install_python() -> None:
    fetch(PYTHON, "python=3.11")
    # Packages for any system land where Unix keeps them, and Windows could not tell `lib` from `Lib`.
    shutil.rmtree(PYTHON / "lib", ignore_errors=True)
    venv.create(HOME / "host", with_pip=True, symlinks=True)


def install_packages(names: Iterable[str]) -> None:
    # pip reads markers for the system that it runs on, so it has to be told what only Windows needs.
    for_windows = re.findall(r"^(\S+) ; sys_platform == 'win32'", LOCK.read_text(), re.MULTILINE)
    target = ("--target", SITE, "--platform", "win_amd64", "--python-version", "3.11", "--only-binary", ":all:")
    options = ("--quiet", "--disable-pip-version-check", "--upgrade", "--no-compile", "--constraint", LOCK)
    call(HOME / "host" / "bin" / "python", "-m", "pip", "install", *options, *target, *for_windows, *names)


def make_prefix() -> None:
    must_run("winecfg", "-v", "win10")
    for font in Path("/usr/share/fonts/truetype/dejavu").glob("DejaVuSans*.ttf"):
        shutil.copy(font, WINDOWS / "Fonts")


def add_library(name: str, exports: Iterable[str]) -> None:
    listing, library = HOME / f"{name}.def", WINDOWS / "system32" / f"{name}.dll"
    listing.write_text("\n".join(["EXPORTS", *exports]))
    library.unlink(missing_ok=True)
    source = ROOT / "packaging" / "wine_gaps.c"
    call("x86_64-w64-mingw32-gcc", "-shared", "-nostdlib", "-e", "0", "-o", library, source, listing)


def fill_gaps() -> None:
    """Qt calls three parts of Windows 10 that Wine 8 lacks: the accent colour, colour profiles and ICU.

    numpy needs the complex numbers of Microsoft's own C library, which comes with this Python.
    """
    shutil.copy(PYTHON / "ucrtbase.dll", WINDOWS / "system32")
    add_library("Windows.UI.ViewManagement", ["DllGetActivationFactory"])
    profiles = ("OpenColorProfileW", "CloseColorProfile", "GetColorProfileFromHandle", "WcsCreateIccProfile")
    add_library("mscms", [f"{name}=zero" for name in profiles])
    fetch(HOME / "icu", "--no-deps", f"icu={ICU}")
    for part in ("uc", "dt"):
        shutil.copy(HOME / "icu" / "Library" / "bin" / f"icu{part}{ICU}.dll", WINDOWS / "system32")
    # Windows' ICU has plain names where any other build's end in its version.
    dump = subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", SITE / "PySide6" / "Qt6Core.dll"], text=True)
    imports = dump.partition("DLL Name: icuuc")[2].partition("\n\n")[0].splitlines()[2:]
    add_library("icuuc", [f"{name}=icuuc{ICU}.{name}_{ICU}" for name in (line.split()[-1] for line in imports)])


def install_checkout() -> None:
    options = ("--quiet", "--no-index", "--no-deps", "--no-build-isolation", "--no-warn-script-location")
    must_run(PYTHON / "python.exe", "-m", "pip", "install", *options, "--editable", ".")


def set_up(extra: str = "") -> None:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    lock = LOCK.read_text()

    def packages(name: str, wanted: list[str]) -> None:
        once(name, lambda: install_packages(wanted), f"{wanted}\n{lock}")

    install_debian_packages()
    HOME.mkdir(parents=True, exist_ok=True)
    once("python", install_python)
    packages("app", ["pip", "setuptools", *project["dependencies"]])
    if extra:
        packages(extra, project["optional-dependencies"][extra])
    once("prefix", make_prefix)
    once("gaps", fill_gaps, lock)
    once("checkout", install_checkout, f"{ROOT} {project['version']}")


if __name__ == "__main__":
    if sys.argv[1] == "--set-up":
        set_up(*sys.argv[2:])
    else:
        sys.exit(wine(PYTHON / "python.exe", *sys.argv[1:], folder=Path.cwd()))
