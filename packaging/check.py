"""Try Duelbook as it is delivered, away from the checkout: `check.py bundle`, `check.py wheel` or `check.py git`."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LARGEST_BUNDLE_MB = 230


def require(holds: object, what: str) -> None:
    print(f"{'ok' if holds else 'FAILED'}: {what}", flush=True)
    if not holds:
        sys.exit(1)


def copy_bundle(place: Path) -> Path:
    folder = Path(shutil.copytree(ROOT / "dist" / "Duelbook", place / "Duelbook", symlinks=True))
    size = sum(path.lstat().st_size for path in folder.rglob("*") if not path.is_dir()) / 1e6
    require(size < LARGEST_BUNDLE_MB, f"the bundle is {size:.0f} MB unpacked")
    licences = ("Qt/LGPL-3.0.txt", "Qt/GPL-3.0.txt", "Python", "numpy", "ftfy")
    require(all((folder / "licences" / name).exists() for name in licences), "it has its licences")
    require(any(folder.glob("_internal/docs/*.md")), "it has the manual")
    return folder / ("duelbook" if sys.platform == "linux" else "duelbook-cli")


def install(place: Path, source: str) -> Path:
    venv.create(place / "venv", with_pip=True)
    scripts = place / "venv" / ("Scripts" if os.name == "nt" else "bin")
    if source == "wheel":
        shutil.rmtree(ROOT / "build" / "lib", ignore_errors=True)
        build = ["wheel", "--quiet", "--no-deps", "--no-build-isolation", "--wheel-dir", str(place), str(ROOT)]
        subprocess.run([sys.executable, "-m", "pip", *build], check=True)
    what = str(next(place.glob("*.whl"))) if source == "wheel" else f"git+{ROOT.as_uri()}"
    pip = [str(scripts / "python"), "-m", "pip", "install", "--quiet", "--constraint", "requirements.lock", what]
    subprocess.run(pip, check=True, cwd=ROOT)
    return scripts / "duelbook"


def try_out(program: Path, place: Path) -> None:
    # With an empty PATH, no other Python can be helping.
    environment = {key: value for key, value in os.environ.items() if not key.startswith(("PYTHON", "QT_"))}
    environment |= {"DUELBOOK_HOME": str(place / "data"), "PATH": ""}

    def run(*arguments: object) -> str:
        command = [str(program), *map(str, arguments)]
        return subprocess.run(command, check=True, env=environment, cwd=place, stdout=subprocess.PIPE).stdout.decode()

    scenario = ROOT / "tests" / "scenarios" / "saber-forms" / "to-the-end.toml"
    require(json.loads(run("run", scenario, "--json"))["winner"] == "Aria", "it runs a scenario")
    odds = json.loads(run("odds", scenario.with_name("tie-equal-rank.toml"), "--json", "--simulate", 500))
    require(odds["method"] == "simulated", "it simulates")
    exact = json.loads(run("odds", scenario.with_name("tie-equal-rank.toml"), "--json"))
    require(exact["method"] == "exact", "it works odds out")
    run("import", ROOT / "tests" / "inputs" / "roster.csv")
    run("export", place / "roster.xlsx")
    run("sheet", "Céline D'Arro", "--pdf", place / "sheet.pdf")
    require((place / "sheet.pdf").read_bytes().startswith(b"%PDF"), "it imports, exports and prints a sheet")
    with subprocess.Popen([str(program)], env=environment, cwd=place) as window:
        try:
            if shutil.which("xdotool"):
                search = ["xdotool", "search", "--sync", "--onlyvisible", "--name", "^Duelbook$"]
                require(subprocess.run(search, timeout=60, stdout=subprocess.PIPE).stdout, "it opens its window")
            window.wait(3)
        except subprocess.TimeoutExpired as timeout:
            require(timeout.cmd == window.args and not (place / "data" / "duelbook.log").exists(), "it stays open")
        else:
            require(False, "it stays open")
        finally:
            window.kill()


def main(source: str) -> None:
    with tempfile.TemporaryDirectory(prefix="Duelbook à l'essai ", ignore_cleanup_errors=True) as name:
        place = Path(name)
        try_out(copy_bundle(place) if source == "bundle" else install(place, source), place)


if __name__ == "__main__":
    main(sys.argv[1])
