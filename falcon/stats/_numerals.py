"""Numbers as programs and spreadsheets write them."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

import numpy as np

from .._research import Floats
from .._research.arguments import Locator

_SPELLINGS = str.maketrans("\N{MINUS SIGN}\N{EN DASH}", "--", "\"'=\N{ZERO WIDTH SPACE}")
_SPELLINGS |= {0xFEE0 + code: code for code in b"+,-.0123456789"}  # their full-width forms
_NUMERAL = re.compile(r"[-+]?(?:[.,]?\d[\d.,]*(?:e[-+]?\d+)?|0x[\da-f.]+p[-+]?\d+)", re.IGNORECASE)
# What stands where a number went missing. Such a cell is data, never a title or a comment.
_NO_NUMBER = re.compile(r"[-+]?(?:nan|inf|infinity|na|n/a|null|none)|#n/a|#[\w/]+[!?]|#{3,}$", re.I)
_GROUPED = {
    mark: re.compile(rf"[-+]?[1-9]\d{{0,2}}(?:[{mark}\s]\d{{3}})+(?:[{other}]\d*)?")
    for mark, other in (",.", ".,")
}


def _plain(cell: str) -> str:
    return cell.translate(_SPELLINGS).strip()


def is_data(cell: str) -> bool:
    return bool(_NUMERAL.fullmatch(_plain(cell)) or _NO_NUMBER.fullmatch(_plain(cell)))


def _decimal_mark(columns: Mapping[str, Sequence[str]], locate: Locator) -> str:
    """Any number that can be read only one way decides for the whole file. No width is large."""
    if not any("," in cell for cells in columns.values() for cell in cells):
        return "."
    for mark in ",.":
        for name, cells in columns.items():
            for cell in cells:
                if mark in cell and (name == "sigma" or not _GROUPED[mark].fullmatch(_plain(cell))):
                    return cell[max(cell.rfind(","), cell.rfind("."))]
    row, cell = next(
        found for cells in columns.values() for found in enumerate(cells) if "," in found[1]
    )
    raise ValueError(
        f"{locate(row)}the comma in {cell!r} may mark decimals or thousands: "
        "save the numbers without thousands separators"
    )


def _number(cell: str, decimal_mark: str) -> float:
    text, group_mark = _plain(cell), "," if decimal_mark == "." else "."
    if _GROUPED[group_mark].fullmatch(text):
        text = re.sub(rf"[{group_mark}\s]", "", text)
    text = text.replace(decimal_mark, ".")
    return float.fromhex(text) if "0x" in text.lower() else float(text)


def read_numbers(columns: Mapping[str, Sequence[str]], locate: Locator) -> dict[str, Floats]:
    mark, numbers = _decimal_mark(columns, locate), {}
    for name, cells in columns.items():
        known: dict[str, float] = {}
        for row, cell in enumerate(cells):
            if cell not in known:
                try:
                    known[cell] = _number(cell, mark)
                except (ValueError, OverflowError):
                    found = f"{cell[:40]!r}, which is not a number" if _plain(cell) else "empty"
                    subject = "the sample" if name == "sample" else name
                    raise ValueError(f"{locate(row)}{subject} is {found}") from None
        numbers[name] = np.array([known[cell] for cell in cells], dtype=np.float64)
    return numbers
