"""Put one-line faults into the rules, a seeded sample of them, and count how many the tests catch.

python -m scripts.mutate [--sample 300] [--seed 1] [FOLDER...]

Each fault is tried in a forked process, so this needs Linux or macOS. No file of the project is changed.
"""

import argparse
import os
import random
import signal
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType
from typing import Any

import coverage
import msgspec
import pytest

from scripts.mutants import Mutant, mutants_in, mutated_code

ROOT = Path(__file__).parents[1]
FOLDERS = ("engine", "app/fights")
TESTS = ("tests/engine", "tests/app", "tests/exchange", "tests/test_worked_cases.py")
SURVEY = ROOT / "build" / "mutation-survey.json"
_PYTEST = ("-q", "-p", "no:cacheprovider", "-p", "no:pytest-qt", "-p", "no:xdist", "--tb=no")
_MOST_SECONDS = 12
"""Of tests for one fault, the most relevant first. A fault that only a later test would catch counts as missed."""
_PATIENCE = 3


class Survey(msgspec.Struct):
    """The passing tests, with their processor seconds, and which of them run each line."""

    seconds: dict[str, float] = {}
    by_line: dict[str, dict[int, list[str]]] = {}


class Surveyor:
    def __init__(self) -> None:
        self.tracer = coverage.Coverage(data_file=None, include=[f"{ROOT / folder}/*" for folder in FOLDERS])
        self.survey = Survey()

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self, item: pytest.Item) -> Any:
        self.tracer.switch_context(item.nodeid)
        start = time.process_time()
        result = yield
        self.survey.seconds[item.nodeid] = time.process_time() - start
        return result

    def run(self) -> int:
        self.tracer.start()
        if pytest.main([*_PYTEST, *TESTS]) not in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED):
            return 1
        self.tracer.stop()
        data = self.tracer.get_data()
        for file in data.measured_files():
            self.survey.by_line[Path(file).relative_to(ROOT).as_posix()] = data.contexts_by_lineno(file)
        SURVEY.parent.mkdir(exist_ok=True)
        SURVEY.write_bytes(msgspec.json.encode(self.survey))
        return 0


def forked(work: Callable[[], int]) -> int:
    sys.stdout.flush()
    if child := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    status = 1
    try:
        status = work()
    finally:
        sys.stdout.flush()
        os._exit(status)


def tests_for(mutant: Mutant, survey: Survey) -> list[str]:
    """Those that run its line, then, since a cache can hide that, those that run its file; the quick ones first."""
    lines = survey.by_line.get(mutant.file, {})
    on_line = {test for number in range(mutant.statement, mutant.line + 1) for test in lines.get(number, ())}
    if not on_line:
        return []
    in_file = {test for tests in lines.values() for test in tests} & survey.seconds.keys()
    turn: dict[str, float] = defaultdict(float)
    ranked = []
    for test in sorted(in_file, key=lambda test: (test not in on_line, survey.seconds[test], test)):
        # Each test function gets its turn before any gets many.
        turn[test.partition("[")[0]] += survey.seconds[test] + 0.002
        ranked.append((test not in on_line, turn[test.partition("[")[0]], test))
    chosen: list[str] = []
    spent = 0.0
    for _, _, test in sorted(ranked):
        if chosen and spent + survey.seconds[test] > _MOST_SECONDS:
            continue
        chosen.append(test)
        spent += survey.seconds[test]
    return chosen


class Chosen:
    def __init__(self, tests: list[str]) -> None:
        self.places = {test: place for place, test in enumerate(tests)}

    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        items[:] = sorted((i for i in items if i.nodeid in self.places), key=lambda item: self.places[item.nodeid])


def is_caught(mutant: Mutant, survey: Survey) -> bool:
    tests = tests_for(mutant, survey)
    usual = SourceFileLoader.get_code

    def get_code(loader: SourceFileLoader, name: str) -> CodeType | None:
        return mutated_code(ROOT, mutant) if Path(loader.path) == ROOT / mutant.file else usual(loader, name)

    def run() -> int:
        SourceFileLoader.get_code = get_code  # type: ignore[method-assign, assignment]
        for stream in (1, 2):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
        # An endless loop is a fault that was caught.
        signal.setitimer(signal.ITIMER_PROF, _PATIENCE * (_MOST_SECONDS + max(map(survey.seconds.__getitem__, tests))))
        files = dict.fromkeys(test.partition("::")[0] for test in tests)
        return int(pytest.main([*_PYTEST, "-x", *files], plugins=[Chosen(tests)]))

    return bool(tests) and forked(run) not in (pytest.ExitCode.OK, pytest.ExitCode.NO_TESTS_COLLECTED)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", default=FOLDERS)
    parser.add_argument("--sample", type=int, default=300)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--share", default="1/1", help="2/3 tries the second third of the sample, to use more cores")
    parser.add_argument("--surveyed", action="store_true", help="no file has changed since the last run's survey")
    args = parser.parse_args()
    os.chdir(ROOT)
    sys.dont_write_bytecode = False
    if not args.surveyed and forked(Surveyor().run):
        sys.exit("The tests could not be run.")
    survey = msgspec.json.decode(SURVEY.read_bytes(), type=Survey)
    files = sorted(path.as_posix() for folder in args.folders for path in Path(folder).rglob("*.py"))
    possible = [mutant for file in files for mutant in mutants_in(ROOT, file)]
    part, parts = map(int, args.share.split("/"))
    sample = sorted(random.Random(args.seed).sample(possible, min(args.sample, len(possible))))[part - 1 :: parts]
    missed = 0
    for mutant in sample:
        if not is_caught(mutant, survey):
            missed += 1
            print(f"missed {mutant.file}:{mutant.line}: {mutant.change}", flush=True)
    print(f"caught {len(sample) - missed} of {len(sample)} faults, sampled from {len(possible)}")


if __name__ == "__main__":
    main()
