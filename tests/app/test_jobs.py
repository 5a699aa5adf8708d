from functools import partial

import pytest

from app.jobs import Job, JobFailed

DYING_START = "import os, sys\nif '--multiprocessing-fork' in sys.orig_argv:\n    os._exit(1)\n"


def completed(job):
    while job.running:
        job.collect(wait=1)
    return job.results


def test_large_work_reaches_every_worker():
    assert completed(Job(partial(map, ("abc" * 100_000).__getitem__), 3, workers=2)) == {0: "a", 1: "b", 2: "c"}


@pytest.mark.parametrize("size", [1, 500_000])
def test_a_worker_that_dies_while_starting_is_noticed(monkeypatch, tmp_path, size):
    (tmp_path / "sitecustomize.py").write_text(DYING_START)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with pytest.raises(JobFailed, match="stopped unexpectedly"):
        completed(Job(partial(print, "x" * size), 1))
