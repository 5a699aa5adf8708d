"""A process that stays, and answers one question after another. It keeps the duel that it has solved."""

import multiprocessing
import sys
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple, Protocol

from app.jobs import Job
from engine.core.errors import DuelbookError


class Question(Protocol):
    def answers(self) -> Iterator[Any]:
        """Ever better ones, in the adviser's process."""


class Reply(NamedTuple):
    answer: Any = None
    done: bool = False
    """The question has had its last answer, and the next may be asked."""


class Adviser:
    def __init__(self) -> None:
        theirs, self._pipe = multiprocessing.get_context("spawn").Pipe(duplex=False)
        with theirs:
            self._job: Job[Reply] = Job(partial(_serve, theirs), sys.maxsize, workers=1)
        self.ready = False
        """Whether it is waiting for a question, so that handing one over cannot block."""

    def ask(self, question: Question) -> None:
        self.ready = False
        self._pipe.send(question)

    def collect(self, wait: float = 0) -> list[Reply]:
        """Raises `JobFailed` if the process has failed. A question's own refusal is an answer."""
        self._job.collect(wait)
        replies = list(self._job.results.values())
        self._job.results.clear()
        self.ready = self.ready or any(reply.done for reply in replies)
        return replies

    def close(self) -> None:
        self._job.cancel()
        self._pipe.close()


def _serve(pipe: Any, _: Sequence[int]) -> Iterator[Reply]:
    while True:
        yield Reply(done=True)
        try:
            yield from map(Reply, pipe.recv().answers())
        except DuelbookError as refusal:
            yield Reply(refusal)
