"""The numbered lines of a user's text file, and a count of those that held no data."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator
from functools import partial
from typing import TypeAlias

from .. import _text

Line: TypeAlias = tuple[int, str]  # its number, from 1

SEPARATORS = "\t;|, "
LONGEST_LINE = 2**26

_BLANK = SEPARATORS + "[]{}\N{NO-BREAK SPACE}\x1a\0"
# Spreadsheets write #N/A, #NV, #DIV/0! or #### where a number is missing. That is no comment.
_ERROR_VALUE = re.compile(r"(#[^\s,;|]+)(?:\s*(?:[\t,;|]|$)|\s+[-+.\d])")


def is_comment(text: str) -> bool:
    text = text.lstrip()
    if not text.startswith("#"):
        return False
    found = _ERROR_VALUE.match(text)
    return not (found and (found[1].isupper() or found[1].startswith("###")))


def require_text(start: bytes) -> None:
    if start.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise ValueError("this is a workbook or an archive: save the data as CSV or text")
    if re.search(r"[\0-\x08]", _text.decode(start[:256])):
        raise ValueError("this is neither text nor a .npy file")


class Lines:
    """Iterates over the lines that are not blank. Whoever drops one adds it to `skipped`."""

    def __init__(self, file: io.BufferedReader) -> None:
        require_text(file.peek())
        self._stream = _text.reader(file, errors="backslashreplace")
        self.read = self.skipped = 0

    def close(self) -> None:
        self._stream.close()

    def __iter__(self) -> Iterator[Line]:
        for text in iter(partial(self._stream.readline, LONGEST_LINE + 1), ""):
            self.read += 1
            if len(text) > LONGEST_LINE:
                raise ValueError(f"line {self.read} has more than {LONGEST_LINE:,} characters")
            if text.strip(_BLANK + "\n"):
                yield self.read, text.lstrip("\N{ZERO WIDTH NO-BREAK SPACE}").rstrip("\n\x1a\0")
            else:
                self.skipped += 1

    def uncommented(self, lines: Iterator[Line]) -> Iterator[Line]:
        for line in lines:
            if "#" in line[1] and is_comment(line[1]):
                self.skipped += 1
            else:
                yield line

    def note(self) -> str:
        return (
            f"Read {self.read:,} lines, and skipped {self.skipped:,} of them "
            "as blank lines, comments, titles or headers."
        )
