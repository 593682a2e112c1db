"""Samples in text. numpy.loadtxt gets a table as it is, and a list one value at a time."""

from __future__ import annotations

import re
from array import array
from collections.abc import Iterator
from functools import partial
from itertools import chain, groupby, islice

from .._errors import quoted
from .._research import Floats
from ._columns import MOST_SAMPLES, Columns, find_columns, too_many, vector_length
from ._header import DECLARATION, SETTING, VALUE, find_header, loadtxt, split
from ._lines import BLANK, COMMENT, Lines

Rows = Iterator[tuple[int, str]]  # each with the number of its line
_ADVICE = "For columns, add a header line that names them: sample, mu, sigma"
_SPELLINGS = str.maketrans("\u2212\u2013\uff0d\uff0e", "---.", "\u200b")  # look-alikes of - and .
_AMBIGUOUS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
_DECIMAL_COMMA = re.compile(r"\W*(0,\d+|\d+,(\d\d?|\d{4,}|\d+[eE].+))\W*")
_MIXED = re.compile(r"(?=.*\d,\d).*\d[\s;|]+-?\d")  # 1;0,25, where no comma is a separator
_OPEN_QUOTE = re.compile(r'(?:^|[\s,;|])"(?:[^"]|"")*$')


def read_text(lines: Lines) -> Columns:
    rest = iter(lines)
    head = list(islice(rest, 1000))
    skip, delimiter, names = find_header([text[:50_000] for _, text in head])
    line, header = head[skip - 1] if names else (0, "")
    rows: Rows = chain(head[skip:], rest)
    rows = ((at, text) for at, text in rows if text != header and not COMMENT.match(text))
    if not names:
        names = ["z", "mu", "sigma"] if any(SETTING.fullmatch(text) for _, text in head) else ["z"]
        rows, delimiter = _list_as_rows(rows), "|"
    columns, numbers = _load(rows, delimiter, names, line)
    widths = [sum(1 for _ in samples) for _, samples in groupby(numbers)]  # of each line used
    lines.used = len(widths)
    dimension = vector_length(len(numbers), widths[0]) if len(set(widths)) == len(names) == 1 else 0
    return Columns(columns, lambda row: f"line {numbers[row]}: ", dimension, (lines.note(),))


def _list_as_rows(lines: Rows) -> Rows:
    """A list has one value to a line, or many: two or three could be columns, in any order."""
    many, setting = None, ""
    for line, text in lines:
        if many is None:
            many = "=" in text or (len(VALUE.findall(text[:1000])) > 3 and not _MIXED.match(text))
            text = DECLARATION.sub("", text)
            if not many and re.search(r"[\s,;|](?!0+\W*$)", text.strip(BLANK)):  # but for 3,00
                raise ValueError(f"line {line}: {quoted(text, 40)} is not one integer. {_ADVICE}")
        if found := SETTING.fullmatch(text):
            setting = found.expand(r"|\1|\2")
        else:
            values = (value[0] for value in VALUE.finditer(text)) if many else [text.strip(BLANK)]
            yield from ((line, (value or " ") + setting) for value in values)


def _load(
    rows: Rows, delimiter: str | None, names: list[str], line: int
) -> tuple[dict[str, Floats], array[int]]:
    """The columns that we need, and each row's line. `line` starts as the header's."""
    first, numbers = list(islice(rows, 100)), array("I")
    cells = (cell for _, text in first for cell in split(text, delimiter))
    mark = "," if any(map(_DECIMAL_COMMA.fullmatch, cells)) else "."

    def texts() -> Iterator[str]:
        nonlocal line  # loadtxt takes one row at a time, so an error is in the last that it took
        for line, text in chain(first, rows):
            if '"' in text and _OPEN_QUOTE.search(text):  # it would swallow the rows below
                raise ValueError("a quotation mark is not closed on its line")
            if len(numbers) == MOST_SAMPLES:
                raise too_many("samples")
            numbers.append(line)
            yield text

    try:
        found = find_columns(names)
        fields = [("", "f8" if at in found.values() else "U0") for at in range(len(names))]
        converters = {at: partial(_number, role, mark) for role, at in found.items()}
        table = loadtxt(texts(), fields, delimiter=delimiter, converters=converters, unpack=True)
    except ValueError as error:
        count = re.search(r"(?:requires|changed from) (\d+)\D+(\d+)", str(error))
        cause = count.expand(r"\2 cells, but the header has \1") if count else error.__cause__
        raise ValueError(f"line {line}: {cause or error}") from None
    return {role: table[at] for role, at in found.items()}, numbers


def _number(role: str, mark: str, cell: str) -> float:
    text = (cell if cell.isascii() else cell.translate(_SPELLINGS)).strip("\"'= ")
    if mark not in text and _AMBIGUOUS.fullmatch(text):
        raise ValueError(f"the mark in {quoted(cell, 40)} may be for decimals or for thousands")
    try:
        return float.fromhex(text) if "0x" in text.lower() else float(text.replace(",", "."))
    except (ValueError, OverflowError):
        found = f"{quoted(cell, 40)}, which is not a number" if text else "empty"
        raise ValueError(f"{'the sample' if role == 'sample' else role} is {found}") from None
