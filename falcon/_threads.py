"""A pool of threads for one batch.

ThreadPoolExecutor refuses all work once the main thread has ended, even in the middle of a batch.
This pool goes on, and works on the calling thread when Python will start no other.
"""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import Executor, Future
from queue import SimpleQueue
from threading import Thread
from typing import Any


class Threads(Executor):
    def __init__(self, count: int) -> None:
        self._count = count
        self._threads: list[Thread] = []
        self._jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()

    def submit(self, function: Callable[..., Any], /, *args: Any, **keywords: Any) -> Future[Any]:
        future: Future[Any] = Future()

        def job() -> None:
            try:
                if future.set_running_or_notify_cancel():
                    future.set_result(function(*args, **keywords))
            except Exception as error:
                future.set_exception(error)

        if len(self._threads) < self._count:
            self._add_thread()
        if self._threads:
            self._jobs.put(job)
        else:
            job()
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._jobs.put(None)
        for thread in self._threads:
            thread.join()

    def _add_thread(self) -> None:
        try:
            thread = Thread(target=self._work, name="falcon", daemon=True)
            thread.start()
        except RuntimeError:
            self._count = len(self._threads)
        else:
            self._threads.append(thread)

    def _work(self) -> None:
        while job := self._jobs.get():
            job()
        self._jobs.put(None)  # For the next thread.
