"""Long work in other processes. A busy thread would slow every repaint, and could not be stopped."""

import multiprocessing
import os
import pickle
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from multiprocessing import connection
from threading import Thread
from typing import Any, Generic, TypeVar

from engine.core.errors import DuelbookError

T = TypeVar("T")
_MOST_WORKERS = 16
_STOPPED = "The calculation stopped unexpectedly, perhaps for lack of memory."


class JobFailed(DuelbookError):
    pass


def usual_workers() -> int:
    return min(_MOST_WORKERS, os.cpu_count() or 1)


class Job(Generic[T]):
    """`work` is pickled into each worker, where it yields one result for each chunk that it is given."""

    def __init__(self, work: Callable[[Sequence[int]], Iterator[T]], chunks: int, workers: int = 0) -> None:
        self.chunks = chunks
        self.results: dict[int, T] = {}
        self._workers: dict[Any, multiprocessing.process.BaseProcess] = {}
        self._owed: dict[Any, int] = {}
        spawn, count = multiprocessing.get_context("spawn"), min(chunks, workers or usual_workers())
        pickled = pickle.dumps(work)
        for first in range(count):
            share = range(first, chunks, count)
            try:
                ours, theirs = spawn.Pipe(duplex=False)
                their_orders, our_orders = spawn.Pipe(duplex=False)
                worker = spawn.Process(target=_serve, args=(their_orders, share, theirs), daemon=True)
                with theirs, their_orders:
                    worker.start()
            except OSError as error:
                self.cancel()
                raise JobFailed(f"The calculation could not be started: {error}") from None
            self._workers[ours], self._owed[ours] = worker, len(share)
            Thread(target=_send, args=(pickled, our_orders), daemon=True).start()

    @property
    def running(self) -> bool:
        return bool(self._workers)

    def collect(self, wait: float = 0) -> None:
        """Take in what has been finished. Raises `JobFailed`, and stops the rest, if a worker has failed."""
        while self._workers:
            # On Windows, a worker that dies while starting leaves its pipe open: only its sentinel tells.
            ends: dict[Any, Any] = {worker.sentinel: pipe for pipe, worker in self._workers.items()}
            ready = connection.wait([*self._workers, *ends], wait)
            if not ready:
                return
            self._receive(ends.get(ready[0], ready[0]))
            wait = 0

    def cancel(self) -> None:
        for pipe in list(self._workers):
            self._dismiss(pipe)

    def _receive(self, pipe: Any) -> None:
        try:
            message = pipe.recv() if pipe.poll() else JobFailed(_STOPPED)
        except (EOFError, OSError):
            message = JobFailed(_STOPPED)
        if isinstance(message, JobFailed):
            self.cancel()
            raise message
        chunk, self.results[chunk] = message
        self._owed[pipe] -= 1
        if not self._owed[pipe]:
            self._dismiss(pipe)

    def _dismiss(self, pipe: Any) -> None:
        worker = self._workers.pop(pipe)
        worker.kill()
        worker.join()
        pipe.close()


def _send(pickled: bytes, orders: Any) -> None:
    """Apart from the start, which would wait for ever to write much to a worker that has died."""
    with suppress(OSError), orders:
        orders.send_bytes(pickled)


def _serve(orders: Any, share: Sequence[int], pipe: Any) -> None:
    Thread(target=_end_with_parent, daemon=True).start()
    with suppress(BrokenPipeError, KeyboardInterrupt):
        try:
            work = pickle.loads(orders.recv_bytes())
            for result in zip(share, work(share), strict=True):
                pipe.send(result)
        except Exception as error:
            cause = str(error) if isinstance(error, DuelbookError) else f"The calculation failed: {error!r}"
            pipe.send(JobFailed(cause))


def _end_with_parent() -> None:
    """A window that has crashed cancels nothing."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
