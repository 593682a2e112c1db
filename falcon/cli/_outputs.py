"""Where an output may go, and what it may replace."""

from __future__ import annotations

import os
import stat
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TextIO

from . import _atomic
from ._console import CommandError, blaming, is_terminal
from ._inputs import STANDARD, binary, descriptor_of, input_name, read_regular, status_of

_BYTES_TO_RECOGNISE = 1 << 20


@dataclass(frozen=True)
class Destination:
    path: str
    force: bool = False
    # Tells from its start that a file is an earlier output of the same kind. Such a file, or an
    # empty one, is replaced without --force.
    is_earlier: Callable[[bytes], bool] | None = None
    # False for a name that the command made up, such as FILE.sig. Anyone who can write to the
    # folder may have put a link or a pipe there.
    typed: bool = True

    @property
    def name(self) -> str:
        return "standard output" if self.path == STANDARD else self.path

    @property
    def is_standard_output(self) -> bool:
        return self.path == STANDARD or descriptor_of(self.path) == 1

    @property
    def is_stream(self) -> bool:
        """Pipes, devices and files that the shell has opened are written to, never replaced."""
        if not self.typed:
            return False
        if self.path == STANDARD or descriptor_of(self.path) is not None:
            return True
        mode = _mode(self.path, follow_symlinks=True)
        return mode is not None and not stat.S_ISREG(mode) and not stat.S_ISDIR(mode)

    def check(self) -> bool:
        """Refuse what write() would refuse, before a prompt or a long run.

        Returns whether a file of this name may be replaced.
        """
        path = self.path
        if self.is_stream:
            if path != STANDARD and stat.S_ISBLK(os.stat(path).st_mode) and not self.force:
                raise CommandError(f"{path} is a disk: --force writes over its start")
            return False
        if os.path.isdir(path):
            raise CommandError(f"{path} is a directory")
        if not os.path.isdir(os.path.dirname(path) or os.curdir):
            raise CommandError(f"{path}: there is no directory {os.path.dirname(path)}")
        mode = _mode(path, follow_symlinks=False)
        if mode is None:
            return self.force
        if not self.typed and not stat.S_ISREG(mode):
            what = "a symbolic link, not" if stat.S_ISLNK(mode) else "not"
            raise CommandError(f"{path} is {what} a regular file: remove it, or use another name")
        if self.force or self._holds_earlier_output():
            return True
        raise _atomic.name_taken(path)

    def write(self, data: bytes, *, secret: bool = False) -> None:
        """A file appears whole or not at all. A *secret* one is for its owner only."""
        if self.is_stream:
            self.check()
            self._write_stream(data)
        else:
            _atomic.write(self.file(data, secret=secret))

    def file(self, data: bytes, *, secret: bool = False) -> _atomic.File:
        replace = self.check()  # again, since the folder may have changed during a long run
        follow = self.typed and os.path.islink(self.path)
        path = os.path.realpath(self.path) if follow else self.path
        return _atomic.File(path, data, secret=secret, replace=replace)

    def _holds_earlier_output(self) -> bool:
        if self.is_earlier is None or not os.path.isfile(self.path):
            return False
        start = read_regular(self.path, _BYTES_TO_RECOGNISE)
        return not start or self.is_earlier(start)

    def _write_stream(self, data: bytes) -> None:
        with blaming(self.name):
            # Opening /dev/stdout anew would empty a file that the shell opened for appending.
            if self.path == STANDARD:
                descriptor: int | None = binary(sys.stdout).fileno()
            else:
                descriptor = descriptor_of(self.path)
            target = self.path if descriptor is None else descriptor
            # A buffer of our own completes short writes, which an unbuffered sys.stdout would not.
            with open(target, "wb", closefd=descriptor is None) as file:
                if is_terminal(file) and not data.isascii():
                    raise CommandError(
                        "not writing binary data to a terminal: redirect it, or use base64"
                    )
                file.write(data)


def check_apart(outputs: Iterable[Destination], inputs: Iterable[str | None]) -> None:
    """Refuse an output that is an input, by any name or link."""
    names = {identity(path, sys.stdin): path for path in inputs if path is not None}
    for output in outputs:
        if (found := identity(output.path, sys.stdout)) is not None and found in names:
            raise CommandError(
                f"{output.name} would replace the input {input_name(names[found])}: "
                "choose another output"
            )


def identity(path: str, standard: TextIO | None) -> tuple[int, int] | str | None:
    """What all names of one regular file have in common. None for anything else."""
    status = status_of(path, standard)
    if status is None:
        return None
    if status.st_ino:
        return status.st_dev, status.st_ino
    # Some network drives give every file the number 0.
    return None if path == STANDARD else os.path.normcase(os.path.realpath(path))


def _mode(path: str, *, follow_symlinks: bool) -> int | None:
    try:
        return os.stat(path, follow_symlinks=follow_symlinks).st_mode
    except FileNotFoundError:
        return None
