"""The numbered lines of a user's text file, and a count of those that held no data."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator

from .. import _text

_LONGEST = 2**26
BLANK = "\t;|, []{}\N{NO-BREAK SPACE}"
# Spreadsheets write #N/A, #NV, #DIV/0! or #### where a number is missing. That is no comment.
COMMENT = re.compile(r"\s*#(?!(?:[A-Z][^\sa-z,;|]*|##+)(?:\s*(?:[\t,;|]|$)|\s+[-+.\d]))")


class Lines:
    """Yields the lines that are not blank. Whoever takes data from one counts it in `used`."""

    def __init__(self, file: io.BufferedReader) -> None:
        if file.peek().startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            raise ValueError("this is a workbook or an archive: save the data as CSV or text")
        if re.search(r"[\0-\x08]", _text.decode(file.peek()[:256])):
            raise ValueError("this is neither text nor a .npy file")
        self._file, self.read, self.used = file, 0, 0

    def __iter__(self) -> Iterator[tuple[int, str]]:
        with _text.reader(self._file, errors="backslashreplace") as stream:
            while text := stream.readline(_LONGEST + 1):
                self.read += 1
                if len(text) > _LONGEST:
                    raise ValueError(f"line {self.read} has more than {_LONGEST:,} characters")
                text = text.strip("\n\x1a\0\N{ZERO WIDTH NO-BREAK SPACE}")
                if text.strip(BLANK):
                    yield self.read, text

    def note(self) -> str:
        return f"Read {self.read:,} lines, and skipped {self.read - self.used:,} of them (no data)."
