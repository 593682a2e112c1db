"""Opens a file of samples, which is .npy or text."""

from __future__ import annotations

import contextlib
import io
import tempfile
from tokenize import TokenError
from typing import cast

import numpy as np

from .._errors import clipped
from ._columns import MOST_SAMPLES, Columns, too_many
from ._lines import Lines
from ._tables import read_text

MOST_BYTES = 2**30


def read_file(file: io.BufferedReader) -> Columns:
    """Counting is far quicker than parsing, so the limits come first. A pipe is copied for that."""
    with contextlib.nullcontext(file) if file.seekable() else tempfile.TemporaryFile() as copy:
        start, size, count = copy.tell(), 0, 0
        while block := file.read(2**20):
            size, count = size + len(block), count + (block.count(b"\n") or block.count(b"\r"))
            if size > MOST_BYTES:
                raise ValueError(f"the file has more than {MOST_BYTES:,} bytes, which is the limit")
            if count > MOST_SAMPLES:
                raise too_many("lines")
            if copy is not file:
                copy.write(block)
        copy.seek(start)
        checked = cast("io.BufferedReader", copy)
        is_npy = checked.peek().startswith(np.lib.format.MAGIC_PREFIX)
        return _read_npy(checked) if is_npy else read_text(Lines(checked))


def _read_npy(file: io.BufferedReader) -> Columns:
    try:
        array = np.load(file, allow_pickle=False)
        if array.size > MOST_SAMPLES:
            raise too_many("samples")
        return Columns.of_array(np.atleast_1d(array))
    except (TokenError, SyntaxError, RecursionError):
        raise ValueError("the header of this .npy file is damaged") from None
    except (ValueError, TypeError, EOFError, MemoryError, OverflowError) as error:
        # An old NumPy notices a short file only when it cannot reshape the data.
        if isinstance(error, MemoryError | OverflowError) or "cannot reshape" in str(error):
            raise ValueError("this .npy file's header claims more data than it holds") from None
        raise ValueError(clipped(str(error), 200)) from None
