# Run through packaging/build.py, which draws the icon first.
import json
import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.utils.hooks import copy_metadata

ROOT = Path(SPECPATH).parent
WORK = ROOT / "build" / sys.platform
VERSION = version("duelbook")
ICON = {"win32": str(WORK / "duelbook.ico"), "darwin": str(WORK / "duelbook.icns")}.get(sys.platform)

# Screens, systems and commands are imported by name, where no analysis can see them.
modules = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for package in ("engine", "resources", "db", "exchange", "app", "gui", "cli")
    for path in (ROOT / package).rglob("*.py")
    if not path.name[0].isdigit()
]
# Migrations are found as files: without them, none would be applied.
files = [*(ROOT / "db" / "migrations").glob("[0-9]*.py")]
files += [path for path in (ROOT / "resources").rglob("*.*") if path.suffix not in (".py", ".pyc")]
# The manual opens from the Help menu.
files += [path for path in (ROOT / "docs").rglob("*.*") if path.suffix in (".md", ".png")]

analysis = Analysis(
    [str(ROOT / "packaging" / "launch.py")],
    pathex=[str(ROOT)],
    hiddenimports=modules,
    datas=[(str(path), str(path.parent.relative_to(ROOT))) for path in files] + copy_metadata("duelbook"),
    excludes=["PySide6.QtNetwork", "PySide6.QtDBus", "tkinter", "setuptools", "pydoc_data", "mypy", "PIL"],
)

UNUSED = ("translations", "Qt6Quick", "Qt6Qml", "Qt6Pdf", "Qt6Network", "Qt6VirtualKeyboard", "Qt6EglFS", "opengl32sw")
UNUSED += ("egldeviceintegrations", "plugins/generic", "plugins/tls", "libqgtk3", "libqvnc", "libqeglfs", "libqpdf")
# What only the GTK theme had brought in.
UNUSED += ("libgtk-3", "libgdk", "libatk", "libatspi", "libcairo", "libpixman", "libepoxy", "libpango", "libthai")
UNUSED += ("libdatrie", "libfribidi")


def used(entries):
    return [entry for entry in entries if not any(part in entry[0].replace("\\", "/") for part in UNUSED)]


def windows_version():
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, VERSION.split(".")), 0)
    texts = {"ProductName": "Duelbook", "FileDescription": "Duelbook", "ProductVersion": VERSION, "FileVersion": VERSION}
    strings = info.StringTable("040904B0", [info.StringStruct(*item) for item in texts.items()])
    language = info.VarFileInfo([info.VarStruct("Translation", [1033, 1200])])
    return info.VSVersionInfo(info.FixedFileInfo(numbers, numbers), [info.StringFileInfo([strings]), language])


archive = PYZ(analysis.pure)


def program(name, console):
    stamp = windows_version() if sys.platform == "win32" else None
    return EXE(archive, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=ICON, version=stamp)


# A windowed program has no standard output, so Windows and macOS get a second one for the command line.
if sys.platform == "linux":
    programs = [program("duelbook", True)]
else:
    programs = [program("Duelbook", False), program("duelbook-cli", True)]
binaries, datas = used(analysis.binaries), used(analysis.datas)
folder = COLLECT(*programs, binaries, datas, name="Duelbook")
# For the licences.
sources = [source for _, source, kind in (*analysis.pure, *binaries, *datas) if kind != "SYMLINK" and source != "-"]
(WORK / "sources.json").write_text(json.dumps(sources))

if sys.platform == "darwin":
    # Set outright, or the console program would make the app a background one.
    plist = {"LSBackgroundOnly": False, "CFBundleExecutable": "Duelbook", "LSMinimumSystemVersion": "14.0"}
    share_file = {"CFBundleTypeName": "Duelbook share file", "CFBundleTypeExtensions": ["duelbook"]}
    plist["CFBundleDocumentTypes"] = [share_file | {"CFBundleTypeRole": "Viewer"}]
    BUNDLE(folder, name="Duelbook.app", icon=ICON, bundle_identifier="app.duelbook", version=VERSION, info_plist=plist)
