"""Naming and reading the files that a command is given."""

from __future__ import annotations

import argparse
import contextlib
import errno
import glob
import os
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Any, BinaryIO, TextIO

from .._errors import printable
from ._console import CommandError, blaming, is_terminal

STANDARD = "-"  # standard input or output

_CHUNK_BYTES = 1 << 18
_SECONDS_BEFORE_PROGRESS = 0.5
_MOST_LINKS = 40  # in a row; Linux gives up there too
_SHELL_EXPANDS_WILDCARDS = sys.platform != "win32"


def file_name(text: str) -> str:
    """The type of an argument. An unset shell variable must not select a default."""
    if not text:
        raise argparse.ArgumentTypeError("a file's name is empty")
    return text


def add_files_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        metavar="FILE",
        nargs="+",
        type=_matches,
        action=_Flatten,
        help="a file, or - for standard input",
    )


class _Flatten(argparse.Action):
    def __call__(
        self, parser: object, namespace: object, values: Any, option_string: object = None
    ) -> None:
        setattr(namespace, self.dest, [path for matches in values for path in matches])


def _matches(text: str) -> list[str]:
    """On Windows no name holds * or ?, so they are wildcards. Brackets are part of names."""
    if _SHELL_EXPANDS_WILDCARDS or not {"*", "?"} & set(text):
        return [file_name(text)]
    found = sorted(glob.glob(text.replace("[", "[[]")))
    if not found:
        return [text]
    return [os.path.join(os.curdir, path) if path == STANDARD else path for path in found]


def input_name(path: str) -> str:
    return "standard input" if path == STANDARD else path


def descriptor_of(path: str) -> int | None:
    """The open file that a name such as /dev/stdout or /dev/fd/3 stands for, through any links."""
    for _ in range(_MOST_LINKS):
        folder, name = os.path.split(path)
        if name.isdecimal() and os.path.realpath(folder) == os.path.realpath("/dev/fd"):
            return int(name) if os.path.exists(path) else None
        if not os.path.islink(path):
            break
        path = os.path.join(folder, os.readlink(path))
    return None


def check_standard_input(inputs: Iterable[str | None]) -> None:
    """A second reader would find it empty, and might sign the empty message."""
    if sum(path == STANDARD or descriptor_of(path) == 0 for path in filter(None, inputs)) > 1:
        raise CommandError("standard input (-) can be used only once")


def check_source(path: str) -> None:
    """A missing input is the first thing to report, before any fault in FILE.sig."""
    if path != STANDARD and stat.S_ISDIR(os.stat(path).st_mode):
        raise OSError(errno.EISDIR, os.strerror(errno.EISDIR), path)


def status_of(path: str, standard: TextIO | None) -> os.stat_result | None:
    """None for anything but an existing regular file. *standard* is what - stands for."""
    try:
        status = os.fstat(binary(standard).fileno()) if path == STANDARD else os.stat(path)
    except OSError:
        return None
    return status if stat.S_ISREG(status.st_mode) else None


def read_start(path: str, limit: int) -> bytes:
    """At most *limit* bytes and one more, so that the caller can tell that there are too many."""
    content = bytearray()
    with _open(path) as file:
        while chunk := _read(file, limit + 1 - len(content)):
            content += chunk
    return bytes(content)


def read_regular(path: str, limit: int) -> bytes:
    """Like read_start, for a name that the user did not type: it never waits for a pipe."""
    if stat.S_ISREG(os.stat(path).st_mode):  # opening a device can have effects
        with blaming(path), open(path, "rb", opener=_without_waiting) as file:
            if stat.S_ISREG(os.fstat(file.fileno()).st_mode):
                return file.read(limit + 1)
    raise CommandError(f"{path} is not a regular file")


def stream(path: str, consume: Callable[[bytes], object]) -> None:
    """Feed a file of any size to *consume*, with a progress bar on a terminal."""
    with _open(path) as file, _progress(path, file) as advance:
        while chunk := _read(file, _CHUNK_BYTES):
            consume(chunk)
            advance(len(chunk))


def binary(standard: TextIO | None) -> BinaryIO:
    if standard is None:
        raise OSError(errno.EBADF, "it is closed")
    return standard.buffer


def _read(file: BinaryIO, count: int) -> bytes:
    # Unlike file.read(), this fails where a non-blocking pipe has no data yet, and so never
    # takes a pause for the end.
    return os.read(file.fileno(), count)


def _without_waiting(path: str, flags: int) -> int:
    return os.open(path, flags | getattr(os, "O_NONBLOCK", 0))


@contextlib.contextmanager
def _open(path: str) -> Iterator[BinaryIO]:
    with blaming(input_name(path)):
        if path == STANDARD:
            yield binary(sys.stdin)
        else:
            with open(path, "rb") as file:
                yield file


@contextlib.contextmanager
def _progress(path: str, file: BinaryIO) -> Iterator[Callable[[int], object]]:
    if not is_terminal(sys.stderr) or is_terminal(file):
        yield lambda _count: None
        return
    from tqdm import tqdm

    with tqdm(
        desc=printable(os.path.basename(input_name(path))),
        total=os.fstat(file.fileno()).st_size or None,
        unit="B",
        unit_scale=True,
        delay=_SECONDS_BEFORE_PROGRESS,
        leave=False,
    ) as bar:
        yield bar.update
