"""Cells as numbers. numpy reads them; only a spreadsheet's own spellings are rewritten first."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Callable, Mapping, Sequence
from itertools import chain

import numpy as np

from .._errors import quoted
from .._research import Floats

_SPELLINGS = str.maketrans("\N{MINUS SIGN}\N{EN DASH}", "--", "\"'=\N{ZERO WIDTH SPACE}")
_SPELLINGS |= {0xFEE0 + code: code for code in b"+,-."}  # their full-width forms
# By decimal mark: a number with the other mark between its thousands.
_GROUPED = {
    mark: re.compile(rf"[-+]?[1-9]\d{{0,2}}(?:[{other}\s]\d{{3}})+(?:[{mark}]\d*)?")
    for mark, other in (".,", ",.")
}


def number(cell: str, mark: str) -> float | None:
    """The cell's value in a file with this decimal mark, if it has one."""
    text = cell.translate(_SPELLINGS).strip()
    if _GROUPED[mark].fullmatch(text):
        text = re.sub(rf"[^-\d{mark}]", "", text)
    elif mark == "," and "." in text:
        return None
    with contextlib.suppress(ValueError, OverflowError):
        return float.fromhex(text) if "0x" in text.lower() else float(text.replace(mark, "."))
    return None


class Numerals:
    """Reads one file's cells. The first that makes sense with one decimal mark only settles it."""

    def __init__(self) -> None:
        self._marks = ".,"

    def read(
        self, columns: Mapping[str, Sequence[str]], locate: Callable[[int], str]
    ) -> dict[str, Floats]:
        for cell in chain(*columns.values()) if len(self._marks) > 1 else ():
            if ("." in cell or "," in cell) and len(self._marks) > 1:
                fitting = [mark for mark in self._marks if number(cell, mark) is not None]
                self._marks = "".join(fitting) or self._marks
        return {role: self._column(role, cells, locate) for role, cells in columns.items()}

    def _column(self, role: str, cells: Sequence[str], locate: Callable[[int], str]) -> Floats:
        if "." in self._marks:
            with contextlib.suppress(ValueError):
                return np.array(cells, dtype=np.float64)
        values = {}
        for cell in dict.fromkeys(cells):
            values[cell] = number(cell, self._marks[0])
            if values[cell] is None:
                found = (
                    f"{quoted(cell, 40)}, which is not a number" if cell.strip('" ') else "empty"
                )
                subject = "the sample" if role == "sample" else role
                raise ValueError(f"{locate(cells.index(cell))}{subject} is {found}")
            if "," in cell and len(self._marks) > 1:
                raise ValueError(
                    f"{locate(cells.index(cell))}the comma in {quoted(cell, 40)} may mark decimals "
                    "or thousands: save the numbers without thousands separators"
                )
        return np.array([values[cell] for cell in cells], dtype=np.float64)
