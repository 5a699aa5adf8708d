"""A process that stays, and answers one question after another. It keeps the duel that it has solved."""

import multiprocessing
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple, Protocol

from app.jobs import JobFailed
from engine.core.errors import DuelbookError


class Question(Protocol):
    def answers(self) -> Iterator[Any]:
        """Ever better ones, in the adviser's process."""


class Reply(NamedTuple):
    answer: Any = None
    """Or the `DuelbookError` that says why there is none."""
    done: bool = False
    """The question has had its last answer, and the next may be asked."""


class Adviser:
    """Making one, and `collect`, raise `JobFailed` if there is no process."""

    def __init__(self) -> None:
        self.ready = False
        """Whether it is waiting for a question, so that handing one over cannot block."""
        spawn = multiprocessing.get_context("spawn")
        try:
            self._pipe, theirs = spawn.Pipe()
            self._process = spawn.Process(target=_serve, args=(theirs,), daemon=True)
            with theirs:
                self._process.start()
        except OSError as error:
            raise JobFailed(f"The calculation could not be started: {error}") from None

    def ask(self, question: Question) -> None:
        self.ready = False
        with suppress(OSError):  # `collect` tells of it.
            self._pipe.send(question)

    def collect(self) -> list[Reply]:
        replies = []
        with suppress(EOFError, OSError):
            while self._pipe.poll():
                replies.append(self._pipe.recv())
        if not self._process.is_alive():
            raise JobFailed("The calculation stopped unexpectedly, perhaps for lack of memory.")
        self.ready = self.ready or any(reply.done for reply in replies)
        return replies

    def close(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()


def _serve(pipe: Any) -> None:
    """It ends when the window's end of the pipe closes, even by a crash."""
    with suppress(EOFError, OSError, KeyboardInterrupt):
        while True:
            pipe.send(Reply(done=True))
            question = pipe.recv()
            try:
                for answer in question.answers():
                    pipe.send(Reply(answer))
            except DuelbookError as refusal:
                pipe.send(Reply(refusal))
            except Exception as error:
                pipe.send(Reply(JobFailed(f"The calculation failed: {error!r}")))
