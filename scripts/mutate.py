"""Put one-line faults into the rules, a seeded sample of them, and count how many the tests catch.

python run.py mutate [--sample 300] [--seed 1] [PATH...]

The tests are collected once. Each fault is tried in a forked process, so this needs Linux or macOS. No file changes.
"""

import argparse
import gc
import mmap
import multiprocessing
import os
import random
import signal
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from types import FunctionType
from typing import Any

import coverage
import msgspec
import pytest

from scripts.mutants import Mutant, mutants_in, plant

ROOT = Path(__file__).parents[1]
FOLDERS = ("engine", "app/fights")
TESTS = ("tests/engine", "tests/app", "tests/exchange/test_system_files.py", "tests/test_worked_cases.py")
_UNRELATED = ("jobs", "importing", "exporting", "real_rosters", "two_folders", "share_fixtures", "yield_from")
SURVEY = ROOT / "build" / "mutation-survey.json"
_PYTEST = ("-qq", "--assert=plain", "--tb=no", "--capture=no", "--disable-warnings")
_PLUGINS_OFF = ("-p", "no:cacheprovider", "-p", "no:pytest-qt", "-p", "no:xdist", "-p", "no:logging")
# All times are processor seconds. Leaving a test out can only lower the score.
_LONGEST_TEST = 4
_LONGEST_FUNCTION = 5
_ENDLESS = 10
_HEAD_START = 10
"""The tests of a fault's own package get this many times the share of other tests."""

# Forked processes inherit these.
_items: dict[str, pytest.Item] = {}
_functions: dict[str, list[FunctionType]] = defaultdict(list)
_caches: list[Any] = []
_failed: set[str] = set()


class Survey(msgspec.Struct):
    """The tests that pass quickly, with their seconds, and which of them run each line."""

    seconds: dict[str, float] = {}
    left_out: set[str] = set()
    by_line: dict[str, dict[int, list[str]]] = {}


def forked(work: Callable[[], bool]) -> bool:
    if child := os.fork():
        return os.waitpid(child, 0)[1] == 0
    succeeded = False
    try:
        succeeded = work()
    finally:
        os._exit(int(not succeeded))


def passes(test: str, seconds: float) -> bool:
    signal.setitimer(signal.ITIMER_PROF, seconds)
    _items[test].ihook.pytest_runtest_protocol(item=_items[test], nextitem=None)
    signal.setitimer(signal.ITIMER_PROF, 0)
    return test not in _failed


def function_of(test: str) -> str:
    return test.partition("[")[0]


def forget_caches() -> None:
    for each in _caches:
        each.cache_clear()


def survey_of(tests: list[str]) -> Survey:
    """In a shuffled order, so that a function with too many cases keeps some of each kind."""
    survey, spent = Survey(), defaultdict[str, float](float)
    signal.signal(signal.SIGPROF, lambda *_: pytest.fail("too slow"))
    forget_caches()
    tracer = coverage.Coverage(data_file=None, include=[f"{ROOT / folder}/*" for folder in FOLDERS])
    tracer.set_option("run:disable_warnings", ["no-data-collected"])
    tracer.start()
    for test in random.Random(0).sample(tests, len(tests)):
        tracer.switch_context(test)
        start = time.process_time()
        if spent[function_of(test)] < _LONGEST_FUNCTION and passes(test, _LONGEST_TEST):
            survey.seconds[test] = time.process_time() - start
        else:
            survey.left_out.add(test)
        spent[function_of(test)] += time.process_time() - start
    tracer.stop()
    data = tracer.get_data()
    for file in data.measured_files():
        survey.by_line[Path(file).relative_to(ROOT).as_posix()] = data.contexts_by_lineno(file)
    return survey


def extend(survey: Survey, pool: ProcessPoolExecutor) -> None:
    """With the tests that it does not know yet."""
    by_file = defaultdict(list)
    for test in _items:
        if test not in survey.seconds and test not in survey.left_out:
            by_file[test.partition("::")[0]].append(test)
    for part in pool.map(survey_of, by_file.values()):
        survey.seconds |= part.seconds
        survey.left_out |= part.left_out
        for file, lines in part.by_line.items():
            for line, tests in lines.items():
                survey.by_line.setdefault(file, {}).setdefault(line, []).extend(tests)
    SURVEY.parent.mkdir(exist_ok=True)
    SURVEY.write_bytes(msgspec.json.encode(survey))


def tests_for(mutant: Mutant, survey: Survey) -> list[str]:
    """Those that run its line, then, since a cache can hide that, those that run its file; the quick ones first."""
    lines = survey.by_line.get(mutant.file, {})
    on_line = {test for number in range(mutant.statement, mutant.line + 1) for test in lines.get(number, ())}
    if not on_line:
        return []
    in_file = {test for tests in lines.values() for test in tests} & survey.seconds.keys() & _items.keys()
    turn: dict[str, float] = defaultdict(float)
    home = "tests/app/" if mutant.file.startswith("app/") else f"tests/engine/{Path(mutant.file).parent.name}/"
    ranked = []
    for test in sorted(in_file, key=lambda test: (test not in on_line, survey.seconds[test], test)):
        # Each test function gets its turn before any gets many.
        turn[function_of(test)] += survey.seconds[test] / (_HEAD_START if test.startswith(home) else 1)
        ranked.append((test not in on_line, turn[function_of(test)], test))
    return [test for _, _, test in sorted(ranked)]


def catcher(seconds: float, mutant: Mutant, tests: list[str]) -> str | None:
    """The first of the tests that fails, or never ends, with the fault, provided that it passes without."""
    reached = memoryview(mmap.mmap(-1, 4)).cast("I")

    def with_fault() -> bool:
        plant(ROOT, mutant, _functions[str(ROOT / mutant.file)])
        for place, test in enumerate(tests, 1):
            reached[0] = place
            if not passes(test, _ENDLESS):
                return False
            if time.process_time() > seconds:
                break
        return True

    if not tests or forked(with_fault):
        return None
    tried = tests[: reached[0]]
    if tried and forked(lambda: all(passes(test, _ENDLESS) for test in tried)):
        return tried[-1]
    print(f"not counted as caught, since the trial itself failed: {mutant.file}:{mutant.line}", flush=True)
    return None


def source_files(paths: list[str]) -> Iterator[str]:
    for path in map(Path, paths):
        yield from sorted(file.as_posix() for file in (path.rglob("*.py") if path.is_dir() else [path]))


def load_functions() -> None:
    """Find every function that a fault may go into, and forget what they returned while tests were collected."""
    for file in source_files(list(FOLDERS)):
        import_module(file.removesuffix(".py").removesuffix("/__init__").replace("/", "."))
    cached = type(cache(int))
    for each in gc.get_objects():
        if type(each) is FunctionType:
            _functions[each.__code__.co_filename].append(each)
        elif type(each) is cached:
            _caches.append(each)
    forget_caches()
    gc.freeze()


class Trials:
    """A pytest plugin that tries the faults in place of the usual run."""

    def __init__(self, args: argparse.Namespace) -> None:
        self.args = args

    def _pool(self) -> ProcessPoolExecutor:
        return ProcessPoolExecutor(self.args.jobs, multiprocessing.get_context("fork"))

    @pytest.hookimpl(tryfirst=True)
    def pytest_report_teststatus(self) -> tuple[str, str, str]:
        return "", "", ""

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.failed:
            _failed.add(report.nodeid)

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        _items.update((item.nodeid, item) for item in session.items)
        load_functions()
        survey = msgspec.json.decode(SURVEY.read_bytes(), type=Survey) if self.args.surveyed else Survey()
        with self._pool() as pool:
            extend(survey, pool)
        print(
            f"{len(survey.seconds)} tests are used; {len(survey.left_out)} slow or failing ones are left out",
            flush=True,
        )
        possible = [mutant for file in source_files(self.args.paths) for mutant in mutants_in(ROOT, file)]
        if self.args.retry:
            listed = set(self.args.retry.read_text(encoding="utf-8").splitlines())
            possible = [mutant for mutant in possible if f"missed {mutant.text}" in listed]
        sample = sorted(random.Random(self.args.seed).sample(possible, min(self.args.sample, len(possible))))
        caught = 0
        with self._pool() as pool:
            catchers = pool.map(
                partial(catcher, self.args.seconds), sample, (tests_for(mutant, survey) for mutant in sample)
            )
            for mutant, test in zip(sample, catchers, strict=True):
                caught += test is not None
                if test is None or self.args.verbose:
                    print(f"{test or 'missed'} {mutant.text}", flush=True)
        print(f"caught {caught} of {len(sample)} faults, sampled from {len(possible)}")
        return True


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", default=FOLDERS, help="files or folders within engine and app/fights")
    parser.add_argument("--sample", type=int, default=300)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--seconds", type=float, default=8, help="a fault that survives this long is missed")
    parser.add_argument("--retry", type=Path, metavar="FILE", help="only the faults that this saved output missed")
    parser.add_argument("--jobs", type=int, help="faults tried at once; one for each core if left out")
    parser.add_argument("--surveyed", action="store_true", help="since the last run, tests were added and no more")
    parser.add_argument("--verbose", action="store_true", help="also name the test that catches each fault")
    args = parser.parse_args()
    os.chdir(ROOT)
    ignored = [f"--ignore-glob=*{name}.py" for name in _UNRELATED]
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["PYTEST_DEBUG_TEMPROOT"] = scratch
        sys.exit(pytest.main([*_PYTEST, *_PLUGINS_OFF, *ignored, *TESTS], plugins=[Trials(args)]))


if __name__ == "__main__":
    main()
