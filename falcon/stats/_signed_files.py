"""A file of signatures: on each line a signature and its message, both in hexadecimal."""

from __future__ import annotations

import re
from collections.abc import Iterator

from .._errors import quoted
from ._lines import COMMENT, Lines

_CELL = re.compile(r"[^\s,;|\"']+")
_HEADER = re.compile(r"\W*sig(nature)?\W+(message|msg)\W*", re.IGNORECASE)


def read_signed(lines: Lines) -> Iterator[tuple[bytes, bytes]]:
    for line, text in lines:
        if COMMENT.match(text) or _HEADER.fullmatch(text[:100]):
            continue
        cells = _CELL.finditer(text)
        signature, message, more = (next(cells, [""])[0] for _ in range(3))
        try:
            if more:
                raise ValueError
            pair = bytes.fromhex(signature), bytes.fromhex(message)
        except ValueError:
            raise ValueError(
                f"line {line}: {quoted(text, 40)} is not a signature and then its message, "
                "both in hexadecimal"
            ) from None
        lines.used += 1
        yield pair
