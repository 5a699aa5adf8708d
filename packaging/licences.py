"""The licence texts of everything in the bundle. The build stops if one cannot be found."""

import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib.metadata import Distribution, distribution, distributions
from pathlib import Path

HERE = Path(__file__).resolve().parent
_QT = ("pyside6_essentials", "shiboken6")
# Qt's wheels carry no open licence, and Python's file leaves some out. NOTICE.txt says whose these are.
_STANDARD_TEXTS = {
    "Qt": ("LGPL-3.0", "GPL-3.0"),
    "texts": (
        *("Apache-2.0", "BSD-2-Clause", "BSD-3-Clause", "bzip2-1.0.6", "FTL", "GPL-2.0", "ICU", "IJG", "LGPL-2.1"),
        *("Libpng", "libtiff", "MIT", "MPL-2.0", "Zlib"),
    ),
}


def add_licences(folder: Path, sources: set[Path]) -> None:
    """`sources` are the files that the bundle was made from."""
    folder.mkdir()
    shutil.copy(HERE.parent / "LICENSE", folder / "Duelbook.txt")
    shutil.copy(HERE / "NOTICE.txt", folder)
    for owner, texts in _texts(sources):
        if not texts or not all(path.is_file() for path in texts.values()):
            sys.exit(f"The licence of {owner} was not found, and the bundle may not be passed on without it.")
        (folder / owner).mkdir(exist_ok=True)
        for name, path in texts.items():
            shutil.copy(path, folder / owner / name)


def _texts(sources: set[Path]) -> Iterator[tuple[str, dict[str, Path]]]:
    standard = Path(str(distribution("spdx").locate_file("spdx/data")))
    for owner, names in _STANDARD_TEXTS.items():
        yield owner, {f"{name}.txt": standard / f"{name}.txt" for name in names}
    places = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    yield "Python", {path.name: path for place in places for path in place.glob("LICENSE*.txt")}
    yield "PyInstaller", _own_texts(distribution("pyinstaller"))
    others = set(sources)
    for package in distributions():
        bundled = sources & {Path(str(file.locate())).resolve() for file in package.files or ()}
        others -= bundled
        if bundled and package.name.lower().replace("-", "_") not in (*_QT, "duelbook", "pyinstaller"):
            yield package.name, _own_texts(package)
    if sys.platform == "linux":
        own = (HERE.parent, Path(sys.prefix).resolve(), Path(sys.base_prefix).resolve())
        yield from _debian_texts([path for path in others if not any(map(path.is_relative_to, own))])


def _own_texts(package: Distribution) -> dict[str, Path]:
    texts = {}
    for file in package.files or ():
        within = "-".join(file.parts[1:]).removeprefix("licenses-")
        named = within.upper().startswith(("LICEN", "COPYING", "NOTICE"))
        if file.parts[0].endswith(".dist-info") and (named or file.parts[1] == "licenses"):
            texts[within] = Path(str(file.locate()))
    return texts


def _debian_texts(libraries: list[Path]) -> Iterator[tuple[str, dict[str, Path]]]:
    """On Linux, the system's libraries that Qt and Python need are bundled too."""
    if not shutil.which("dpkg-query"):
        sys.exit("The Linux bundle is built on Debian or Ubuntu, which keep the licences of their libraries.")
    # dpkg may know /usr/lib/x as /lib/x.
    patterns = {path: f"*{str(path).removeprefix('/usr')}" for path in libraries}
    found = subprocess.run(["dpkg-query", "--search", *patterns.values()], capture_output=True, text=True).stdout
    owners = {line.rpartition(": ")[2].removeprefix("/usr"): line.partition(":")[0] for line in found.splitlines()}
    for path, pattern in patterns.items():
        package = owners.get(pattern[1:], path.name)
        yield "system", {f"{package}.txt": Path("/usr/share/doc", package, "copyright")}
