"""The one place where the bytes of a user's file become text.

The standard library tells UTF-8, UTF-16 and UTF-32 apart by a byte-order mark, or else by the
zero bytes of the first characters. The mark is not part of the text.
"""

from __future__ import annotations

import codecs
import io
from json import detect_encoding


def decode(data: bytes) -> str:
    """Never fails: what is not valid in the encoding becomes U+FFFD."""
    return data.decode(detect_encoding(data), "replace")


def reader(file: io.BufferedReader, errors: str = "replace") -> io.TextIOWrapper:
    """The same for a stream of any length. Every kind of line end is read as a line feed."""
    return io.TextIOWrapper(file, detect_encoding(file.peek(4)), errors)


def password_file(data: bytes) -> bytes:
    """A password file's content, in UTF-8 if it has a byte-order mark and otherwise unchanged.

    The file may be random bytes, and stored keys depend on the result, so nothing is guessed.
    """
    if detect_encoding(data[:2]) == "utf-16":
        data = data.decode("utf-16", "replace").encode()
    return data.removeprefix(codecs.BOM_UTF8)
