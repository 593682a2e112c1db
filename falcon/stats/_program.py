"""An outside SamplerZ in a program of its own. docs/validating-other-code.md has the protocol."""

from __future__ import annotations

import contextlib
import os
import queue
import re
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from typing import IO

from .._errors import clipped, quoted
from ._outside import Answer, Ask, Query

_LONGEST_ANSWER = 100
_ANSWER = re.compile(rb"\s*([-+]?\d+)\s+(\d+)\s*\n")


@contextlib.contextmanager
def running(command: Sequence[str] | str, seconds: float) -> Iterator[Ask]:
    """Starts the program, with no shell, and ends it on the way out. Each answer gets `seconds`."""
    process = subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
    )
    # Pipes have no time limit of their own, so threads do the waiting.
    requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    replies: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    due: queue.SimpleQueue[int] = queue.SimpleQueue()
    threading.Thread(target=_write, args=(process.stdin, requests), daemon=True).start()
    threading.Thread(target=_read, args=(process.stdout, due, replies), daemon=True).start()

    def answer(query: Query) -> Answer:
        try:
            line = replies.get(timeout=seconds)
        except queue.Empty:
            problem = f"gave no answer in {seconds:g} s (it must flush its output after each line)"
        else:
            if found := _ANSWER.fullmatch(line):
                return Answer(int(found[1]), int(found[2]))
            problem = f"wrote {quoted(line.decode(errors='replace'), 40)} in place of two integers"
            if not line:
                problem = "closed its output"
                with contextlib.suppress(subprocess.TimeoutExpired):
                    problem = f"ended with the status {process.wait(1)}"
        raise ValueError(f"the program {problem}, for the request {clipped(str(query), 90)}")

    def ask(queries: Sequence[Query]) -> list[Answer]:
        if queries:
            due.put(len(queries))
            requests.put("".join(f"{query}\n" for query in queries).encode())
        return [answer(query) for query in queries]

    try:
        yield ask
        requests.put(b"")
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(1)
    finally:
        _kill(process)
        requests.put(b"")
        due.put(0)


def _write(pipe: IO[bytes], requests: queue.SimpleQueue[bytes]) -> None:
    with contextlib.suppress(OSError), pipe:
        for lines in iter(requests.get, b""):
            pipe.write(lines)
            pipe.flush()


def _read(pipe: IO[bytes], due: queue.SimpleQueue[int], replies: queue.SimpleQueue[bytes]) -> None:
    """It reads only what is due, so a program that never stops writing fills no memory."""
    with pipe:
        for count in iter(due.get, 0):
            for _ in range(count):
                replies.put(pipe.readline(_LONGEST_ANSWER))


def _kill(process: subprocess.Popen[bytes]) -> None:
    """With its children: the program may be a script that starts the sampler."""
    if process.returncode is None:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            if sys.platform == "win32":
                process.kill()
            else:
                os.killpg(process.pid, signal.SIGKILL)
        process.wait()
