"""Tells the titles at the top of a text file from its header and its data."""

from __future__ import annotations

import re
from functools import partial

import numpy as np

from ._columns import role_of
from ._lines import COMMENT

loadtxt = partial(np.loadtxt, comments=None, quotechar='"', encoding=None, ndmin=1)
SETTING = re.compile(r"\s*mu\s*=\s*(\S+),\s*sigma\s*=\s*([^\s,]+)[\s,]*")  # as SAGA writes it
DECLARATION = re.compile(r"\A[\w\s.:<>&*=\[\];,]{1,200}=[\w\s!]*[\[{]")  # int z[] = {
VALUE = re.compile(r"[^\s,;|\[\]{}]+|(?<=[,;|])(?=\s*[,;|]\s*[^\s,;|])")  # or a gap in a list
_DATUM = re.compile(r'\W*(\d[\d.,]*(e\W?\d+)?|0x\S+|nan?|inf|n/a|null|none)\W*|#.+|""', re.I)


def find_header(head: list[str]) -> tuple[int, str | None, list[str]]:
    """How many lines precede the data, and a table's delimiter (None for spaces) and names."""
    if "\n".join(head[:2]).startswith(",0\n0,"):  # how pandas saves an unnamed column
        return 1, ",", ["index", "sample"]
    starts = (at for at, text in enumerate(head) if _is_data(text) and (text != '""' or at == 0))
    if (start := next(starts, None)) is None:
        raise ValueError("found no numbers: they must start within 1,000 lines")
    # The nearest line that is like a header, but a comment only if no other is.
    for at in sorted(reversed(range(start)), key=lambda at: bool(COMMENT.match(head[at]))):
        text, is_comment = head[at].lstrip("# ").rstrip() or "#", COMMENT.match(head[at])
        if role_of(text) == "sample" and not is_comment:
            return at + 1, None, []
        delimiter = next((mark for mark in "\t;|," if mark in text and mark in head[start]), None)
        names, row = split(text, delimiter), split(head[start], delimiter)
        known = any(role_of(name) in ("sample", "mu", "sigma") for name in names)
        fits = len(names) == len(row) and (known or not is_comment)
        # Words between spaces are a title, unless several are the names of columns.
        named = known and (delimiter or sum(role_of(name) is not None for name in names) > 1)
        if len(row) > 1 and (fits or named) and not any(map(_DATUM.fullmatch, names[: len(row)])):
            names = split(text.rstrip(delimiter), delimiter)
            spare = row[len(names) :]  # rows may end in delimiters
            return at + 1, delimiter, names if "".join(spare).strip() else names + spare
    return start, None, []


def split(text: str, delimiter: str | None) -> list[str]:
    return list(loadtxt([text], object, delimiter=delimiter))


def _is_data(text: str) -> bool:
    """A title may mention a number or two, but most of a line of data is numbers."""
    found = [bool(_DATUM.fullmatch(word)) for word in VALUE.findall(text) if word]
    opens = SETTING.fullmatch(text) or DECLARATION.match(text)
    return not COMMENT.match(text) and bool(opens or 2 * sum(found) + any(found[:1]) > len(found))
