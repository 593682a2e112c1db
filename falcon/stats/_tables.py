"""Samples in text: a table under a header, or lines of integers."""

from __future__ import annotations

import csv
import re
from array import array
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import TypeAlias

import numpy as np

from .._errors import quoted
from ._columns import MOST_SAMPLES, Columns, find_columns, role_of, too_many, vector_length
from ._lines import SEPARATORS, Line, Lines, is_comment
from ._numerals import Numerals, number

# A line's number, and its cell for each role.
Rows: TypeAlias = Iterator[tuple[int, Sequence[str]]]

_HEAD_LINES = 1000  # among which the data must start
_HEAD_CHARACTERS = 50_000  # of a line, to tell what it is
_CHUNK_ROWS = 2**16

_VALUE = re.compile(r"[^\s,;|\[\]{}]+|(?<=[,;|])(?=\s*[,;|]+\s*[^\s,;|])")
_MISSING = re.compile(r'na|n/a|null|none|""|#.+', re.IGNORECASE)
_DECLARATION = re.compile(r"[\w\s.:<>&*=\[\];,]*=[\w\s!]*[\[{]")  # int z[] = {
_SETTING = re.compile(r"\s*mu\s*=\s*(\S+),\s*sigma\s*=\s*([^\s,]+)[\s,]*")  # as SAGA writes it
_WHOLE = re.compile(r"^(\W*\d+),0+(\W*)$")  # an integer with a decimal comma


def read_text(lines: Lines) -> Columns:
    rest, head = iter(lines), []
    for line in islice(rest, _HEAD_LINES):
        head.append(line)
        if _starts_data(line[0], line[1][:_HEAD_CHARACTERS]):
            break
    else:
        if 0 < len(head) < _HEAD_LINES:
            raise ValueError(f"no line holds numbers: line {line[0]} is {quoted(line[1], 40)}")
    at, separator = _find_header(head)
    lines.skipped += at + 1
    body = lines.uncommented(chain(head[at + 1 :], rest))
    widths: set[int] = set()
    if separator:
        names = _split(head[at][1].lstrip("# "), separator)
        try:
            found = find_columns(names)
        except ValueError as error:
            raise ValueError(f"line {head[at][0]}: {error}") from None
        roles, rows = list(found), _table_rows(lines, body, separator, names, list(found.values()))
    elif head and _SETTING.fullmatch(head[-1][1]):
        roles, rows = ["sample", "mu", "sigma"], _listed_rows(lines, body, widths, settings=True)
    else:
        roles, rows = ["sample"], _listed_rows(lines, body, widths, settings=False)

    numerals, line_numbers = Numerals(), array("I")
    values = {role: array("d") for role in roles}
    while chunk := list(islice(rows, _CHUNK_ROWS)):
        cells = {role: [row[i] for _, row in chunk] for i, role in enumerate(roles)}
        for role, column in numerals.read(cells, lambda i: f"line {chunk[i][0]}: ").items():
            values[role].frombytes(column.tobytes())
        line_numbers.extend([line for line, _ in chunk])
        if len(line_numbers) > MOST_SAMPLES:
            raise too_many("samples")
    return Columns(
        {role: np.frombuffer(column) for role, column in values.items()},
        lambda row: f"line {line_numbers[row]}: ",
        vector_length(len(line_numbers), *widths) if len(widths) == len(roles) == 1 else 0,
        (lines.note(),),
    )


def _is_value(cell: str) -> bool:
    return any(number(cell, mark) is not None for mark in ".,") or bool(_MISSING.fullmatch(cell))


def _starts_data(line: int, text: str) -> bool:
    """A title may mention a number or two, but most of a line of data is numbers."""
    if is_comment(text) or (line, text) == (1, ",0"):  # how pandas heads an unnamed column
        return False
    found = [_is_value(cell) for cell in _VALUE.findall(text) if cell]
    opens = _SETTING.fullmatch(text) or _DECLARATION.match(text[:200])
    return bool(opens) or 2 * sum(found) + any(found[:1]) > len(found)


def _split(text: str, separator: str) -> list[str]:
    text = " ".join(text.split()) if separator == " " else text
    return next(csv.reader([text[:_HEAD_CHARACTERS]], delimiter=separator, skipinitialspace=True))


def _find_header(head: Sequence[Line]) -> tuple[int, str | None]:
    """The index of the last line before the data, and the separator if that line heads a table.

    A header names a column that we know, or has as many cells as a row. It may be a comment."""
    texts = [text[:_HEAD_CHARACTERS] for _, text in head]
    for at in sorted(range(len(head) - 1), key=lambda at: (is_comment(texts[at]), -at)):
        text = texts[at].lstrip("# ")
        if role_of(text) == "sample" and not is_comment(texts[at]):
            return at, None
        for separator in SEPARATORS if text else "":
            names, row = _split(text, separator), _split(texts[-1], separator)
            if min(len(names), len(row)) < 2:
                continue
            known = sum(role_of(name) in ("sample", "mu", "sigma") for name in names)
            fits = len(names) == len(row) and (known or not is_comment(texts[at]))
            # Words apart are a title, unless several are names.
            named = known and (separator != " " or sum(map(bool, map(role_of, names))) > 1)
            if text == ",0" or ((fits or named) and not any(map(_is_value, names))):
                return at, separator
            break
    return len(head) - 2 if head else -1, None


def _table_rows(
    lines: Lines, body: Iterator[Line], separator: str, names: list[str], columns: list[int]
) -> Rows:
    spanned: list[int] = []  # a quoted cell may run over several lines

    def texts() -> Iterator[str]:
        for line, text in body:
            spanned.append(line)
            yield " ".join(text.split()) if separator == " " else text

    width = max(at + 1 for at, name in enumerate(names) if name.strip())
    try:
        for row in csv.reader(texts(), delimiter=separator, skipinitialspace=True, strict=True):
            if len(row) != width:
                if "".join(row[width:]).strip() or (separator == " " and row != names):
                    raise ValueError(
                        f"line {spanned[0]}: {len(row)} cells, but the header has {width}"
                    )
                row += [""] * (width - len(row))
            if row == names or not any(row):
                lines.skipped += 1
            else:
                yield spanned[0], [row[at] for at in columns]
            spanned.clear()
    except csv.Error as error:
        raise ValueError(f"line {spanned[0]}: a quotation mark is out of place ({error})") from None


def _listed_rows(lines: Lines, body: Iterator[Line], widths: set[int], settings: bool) -> Rows:
    """One value to a line, or many: two or three could be columns, in any order. Fills `widths`
    with the numbers of values that lines have."""
    setting: tuple[str, ...] = ()
    first = 0
    for line, text in body:
        if settings and (found := _SETTING.fullmatch(text)):
            setting = found.groups()
            continue
        opening = None if first else _DECLARATION.match(text[:200])
        content = _WHOLE.sub(r"\1\2", text) if ",0" in text[:30] else text
        width = 0
        for value in _VALUE.finditer(content, opening.end() if opening else 0):
            if value[0] or width:
                width += 1
                if width == 2 and first == 1 and not settings:
                    raise _not_one_integer(line, text)
                yield line, (value[0], *setting)
        first = first or width
        if 1 < first < 4 and not settings:
            raise _not_one_integer(line, text)
        if width:
            widths.add(width)
        else:
            lines.skipped += 1


def _not_one_integer(line: int, text: str) -> ValueError:
    return ValueError(
        f"line {line}: {quoted(text.strip(), 40)} is not one integer. "
        "For columns, add a header line that names them: sample, mu, sigma"
    )
