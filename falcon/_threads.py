"""A pool of threads for one batch.

ThreadPoolExecutor refuses all work once the main thread has ended, even in the middle of a batch,
and a Ctrl-C inside its Future or Thread.start can leave a lock held for ever. This pool uses only
SimpleQueue, which is safe from that, and works on the calling thread if no other will start.
"""

from __future__ import annotations

from _thread import start_new_thread
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import Any


class Job:
    """As much of a Future as `results_of` needs."""

    def __init__(self, call: Callable[[], Any]) -> None:
        self._call = call
        self._outcome: SimpleQueue[tuple[Any, BaseException | None]] = SimpleQueue()

    def run(self) -> None:
        try:
            self._outcome.put((self._call(), None))
        except BaseException as error:
            self._outcome.put((None, error))
        self.cancel()  # Frees the call's arguments.

    def cancel(self) -> None:
        self._call = lambda: None

    def result(self) -> Any:
        value, error = self._outcome.get()
        if error is not None:
            raise error
        return value


class Threads:
    """As much of an Executor as `results_of` needs."""

    def __init__(self, count: int) -> None:
        self._wanted, self._started = count, 0
        self._jobs: SimpleQueue[Job | None] = SimpleQueue()
        self._ended: SimpleQueue[None] = SimpleQueue()

    def submit(self, function: Callable[[Any], Any], item: object) -> Job:
        job = Job(lambda: function(item))
        if self._started < self._wanted:
            with suppress(RuntimeError):
                start_new_thread(self._work, ())
                self._started += 1
        if self._started:
            self._jobs.put(job)
        else:
            job.run()
        return job

    def shutdown(self) -> None:
        self._jobs.put(None)
        for _ in range(self._started):
            self._ended.get()

    def _work(self) -> None:
        while job := self._jobs.get():
            job.run()
        self._jobs.put(None)  # For the next thread.
        self._ended.put(None)
