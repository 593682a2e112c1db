"""Opens a file of samples, which is .npy or text."""

from __future__ import annotations

import contextlib
import io
import tempfile
from collections.abc import Iterator
from tokenize import TokenError
from typing import cast

import numpy as np

from .._errors import clipped
from ._columns import MOST_SAMPLES, Columns, too_many
from ._lines import Lines, require_text
from ._tables import read_text

MOST_BYTES = 2**30


def read_file(file: io.BufferedReader) -> Columns:
    is_npy = file.peek().startswith(np.lib.format.MAGIC_PREFIX)
    if not is_npy:
        require_text(file.peek())
    with _within_limits(file) as checked:
        if is_npy:
            return _read_npy(checked)
        with contextlib.closing(Lines(checked)) as lines:
            return read_text(lines)


@contextlib.contextmanager
def _within_limits(file: io.BufferedReader) -> Iterator[io.BufferedReader]:
    """Counting is far quicker than parsing, so it comes first. A pipe is copied on the way."""
    with contextlib.nullcontext(file) if file.seekable() else tempfile.TemporaryFile() as copy:
        start, size, lines = copy.tell(), 0, 0
        while block := file.read(2**20):
            size, lines = size + len(block), lines + (block.count(b"\n") or block.count(b"\r"))
            if size > MOST_BYTES:
                raise ValueError(f"the file has more than {MOST_BYTES:,} bytes, which is the limit")
            if lines > MOST_SAMPLES:
                raise too_many("lines")
            if copy is not file:
                copy.write(block)
        copy.seek(start)
        yield cast("io.BufferedReader", copy)


def _read_npy(file: io.BufferedReader) -> Columns:
    try:
        array = np.load(file, allow_pickle=False)
    except (MemoryError, OverflowError):
        raise ValueError("the header of this .npy file claims more data than it holds") from None
    except (TokenError, SyntaxError, RecursionError):
        raise ValueError("the header of this .npy file is damaged") from None
    except (ValueError, TypeError, EOFError) as error:
        if str(error).startswith("cannot reshape"):  # how an old NumPy notices a short file
            raise ValueError("this .npy file has less data than its header claims") from None
        raise ValueError(clipped(str(error), 100)) from None
    if array.size > MOST_SAMPLES:
        raise too_many("samples")
    try:
        return Columns.of_array(np.atleast_1d(array))
    except TypeError as error:
        raise ValueError(clipped(str(error), 100)) from None
