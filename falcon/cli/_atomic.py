"""Writing files so that a failure, a signal or a second process loses nothing.

The content is whole and on disk before it gets its name. Until then it has no name at all, where
the system allows that, so a killed process leaves nothing. The few other names that are needed for
a moment end in .new or .old, and are never hidden: a private key may be left under one.
"""

from __future__ import annotations

import contextlib
import functools
import os
import secrets
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ._console import CommandError, blaming, warn

if sys.platform == "win32":
    from . import _windows
else:
    import fcntl

_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")
_OPEN_FILES = "/proc/self/fd"
_SECONDS_TO_WAIT_FOR_LOCK = 10
_LONGEST_STEM = 50  # characters, so that a suffix fits in a name of 255 bytes


@dataclass(frozen=True)
class File:
    path: str
    data: bytes = field(repr=False)
    secret: bool = False  # for the owner only
    replace: bool = False  # of an existing file
    owner: tuple[int, int] | None = None  # a user and a group, in place of this process's


def write(file: File) -> None:
    """At every moment the name leads to the whole old file or the whole new one."""
    with _signals_deferred() as stop_if_signalled, _draft(file) as name_it, blaming(file.path):
        stop_if_signalled()
        if file.replace:
            staged = _beside(file.path, "new")
            name_it(staged)
            try:
                os.replace(staged, file.path)
            finally:
                _remove(staged)
        else:
            name_it(file.path)
        _flush_folder(file.path)


def write_together(files: Sequence[File], announce: Callable[[], None]) -> None:
    """Write files of one folder and call *announce*, or else leave all as it was.

    No system renames two files at once. So all old files step aside before the first new one takes
    its name, and even a killed process never leaves a new file beside an old one.
    """
    with _signals_deferred() as stop_if_signalled, contextlib.ExitStack() as held:
        drafts = [held.enter_context(_draft(file)) for file in files]
        _lock_folder(files[0].path, held)
        old = []
        with contextlib.ExitStack() as undo:
            for file in reversed(files):
                if file.replace and os.path.lexists(file.path):
                    old.append(_beside(file.path, "old"))
                    with blaming(file.path):
                        os.rename(file.path, old[-1])
                    undo.callback(_put_back, old[-1], file.path)
            for file, name_it in zip(files, drafts, strict=True):
                with blaming(file.path):
                    name_it(file.path)
                undo.callback(_take_back, file)
            _flush_folder(files[0].path)
            stop_if_signalled()
            announce()
            undo.pop_all()
        for path in reversed(old):
            _remove(path)


def name_taken(path: str) -> CommandError:
    return CommandError(f"{path} already exists: --force replaces it")


@contextlib.contextmanager
def _draft(file: File) -> Iterator[Callable[[str], None]]:
    """Put the content on disk. Yields a function that gives it a name which must be free."""
    descriptor = _create_unnamed(file)
    if descriptor is None:
        with _named_draft(file) as draft:
            yield functools.partial(_move, draft)
        return
    try:
        _fill(descriptor, file, close=False)
        yield functools.partial(_link_unnamed, descriptor, file)
    finally:
        os.close(descriptor)


@contextlib.contextmanager
def _named_draft(file: File) -> Iterator[str]:
    draft = _beside(file.path, "new")
    with blaming(file.path):
        descriptor = _create(draft, file)
    try:
        _fill(descriptor, file, close=True)  # Windows cannot rename an open file
        yield draft
    finally:
        _remove(draft)


def _mode(file: File) -> int:
    return 0o600 if file.secret else 0o666


def _create_unnamed(file: File) -> int | None:
    if sys.platform == "linux" and os.path.isdir(_OPEN_FILES):
        with contextlib.suppress(OSError):  # not every file system can
            return os.open(_folder(file.path), os.O_TMPFILE | os.O_WRONLY, _mode(file))
    return None


def _create(path: str, file: File) -> int:
    if sys.platform == "win32" and file.secret:
        return _windows.create_private(path)
    flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)
    return os.open(path, flags, _mode(file))


def _fill(descriptor: int, file: File, *, close: bool) -> None:
    with blaming(file.path), open(descriptor, "wb", closefd=close) as opened:
        if sys.platform != "win32" and file.owner is not None:
            with contextlib.suppress(PermissionError):  # only root may give a file away
                os.fchown(descriptor, *file.owner)
        opened.write(file.data)
        opened.flush()
        os.fsync(descriptor)


def _link_unnamed(descriptor: int, file: File, path: str) -> None:
    try:
        # The source is absolute, so src_dir_fd only makes Python call linkat(), which can follow.
        os.link(f"{_OPEN_FILES}/{descriptor}", path, src_dir_fd=descriptor, follow_symlinks=True)
    except FileExistsError:
        raise name_taken(path) from None
    except OSError:  # a sandbox may forbid hard links
        with _named_draft(file) as draft:
            _move(draft, path)


def _move(source: str, path: str) -> None:
    """Rename, unless the name is taken."""
    try:
        os.link(source, path)
    except OSError:  # taken, or a file system without hard links
        if os.path.lexists(path):
            raise name_taken(path) from None
        os.rename(source, path)
    else:
        _remove(source)


def _put_back(aside: str, path: str) -> None:
    try:
        _move(aside, path)
    except (CommandError, OSError):
        warn(f"the earlier {path} could not be put back, and is kept as {aside}")


def _take_back(file: File) -> None:
    with contextlib.suppress(OSError):
        if Path(file.path).read_bytes() == file.data:  # or else it is another program's by now
            _remove(file.path)


def _remove(path: str) -> None:
    try:
        Path(path).unlink(missing_ok=True)
    except OSError as error:
        warn(f"{path} could not be removed: {error.strerror}")


def _folder(path: str) -> str:
    return os.path.dirname(path) or os.curdir


def _beside(path: str, suffix: str) -> str:
    folder, name = os.path.split(path)
    return os.path.join(folder, f"{name[:_LONGEST_STEM]}.{secrets.token_hex(6)}.{suffix}")


def _flush_folder(path: str) -> None:
    """Put the new names on disk, where the system has a way to."""
    with contextlib.suppress(OSError):
        descriptor = os.open(_folder(path), os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _lock_folder(path: str, held: contextlib.ExitStack) -> None:
    """Take turns with other runs of this command. The lock ends with the process.

    The wait is limited, since another program may hold such a lock while it runs this one. Without
    the lock, the loser of a race finds a name taken and undoes its work.
    """
    deadline = time.monotonic() + _SECONDS_TO_WAIT_FOR_LOCK
    while time.monotonic() < deadline:
        try:
            held.callback(os.close, _try_lock(_folder(path)))
        except (BlockingIOError, FileExistsError):
            time.sleep(0.01)
            continue
        except OSError:
            pass
        return


def _try_lock(folder: str) -> int:
    if sys.platform == "win32":
        return os.open(os.path.join(folder, "falcon.lock"), os.O_CREAT | os.O_EXCL | os.O_TEMPORARY)
    else:
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError:
            os.close(descriptor)
            raise
        return descriptor


@contextlib.contextmanager
def _signals_deferred() -> Iterator[Callable[[], None]]:
    """Hold back Ctrl-C and kill until the end. Yields a function that raises if one has come."""
    received: list[int] = []

    def stop_if_signalled() -> None:
        if received:
            raise KeyboardInterrupt

    before = {}
    if threading.current_thread() is threading.main_thread():
        for number in (getattr(signal, name) for name in _SIGNALS if hasattr(signal, name)):
            if signal.getsignal(number) not in (signal.SIG_IGN, None):
                before[number] = signal.signal(number, lambda number, _: received.append(number))
    try:
        yield stop_if_signalled
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
        for number in received:
            signal.raise_signal(number)
