"""Finds nonces and hashed points that come twice. The record is on disk, so memory is constant."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterable
from typing import NamedTuple

from ._checks import Check, count_check


class Marks(NamedTuple):
    """A signature's number, from 1, and digests of its parts."""

    number: int
    nonce: bytes
    point: bytes
    vector: bytes


class Repeats:
    def __init__(self) -> None:
        self._database = sqlite3.connect("")  # a temporary file, gone once it is closed
        self._database.execute("CREATE TABLE seen (number, nonce, point, vector)")

    def close(self) -> None:
        self._database.close()

    def add(self, marks: Iterable[Marks]) -> None:
        with self._database:
            self._database.executemany("INSERT INTO seen VALUES (?, ?, ?, ?)", marks)

    def _groups(self, column: str, differing: str) -> tuple[int, tuple[int, int, int] | None]:
        """How many values of the column come with several of `differing`. For the earliest: two of
        its signatures, and how many different vectors it has."""
        rows = self._database.execute(
            f"SELECT {column}, min(number), count(DISTINCT vector) FROM seen GROUP BY {column} "
            f"HAVING count(DISTINCT {differing}) > 1 ORDER BY 2"
        )
        if (earliest := rows.fetchone()) is None:
            return 0, None
        value, first, vectors = earliest
        count = 1 + sum(1 for _ in rows)
        (second,) = self._database.execute(
            f"SELECT min(number) FROM seen WHERE {column} = ? "
            f"AND {differing} != (SELECT {differing} FROM seen WHERE number = ?)",
            (value, first),
        ).fetchone()
        return count, (first, second, vectors)

    def checks(self, total: int) -> tuple[Check, Check]:
        nonces, example = self._groups("nonce", "number")
        what = "nonces come again"
        if example:
            what += f", first in signatures {example[0]:,} and {example[1]:,}: "
            what += (
                "the generator is broken, and signing one message twice can lose the key"
                if example[2] > 1
                else "one signature is listed twice, or the generator is stuck"
            )
        # Only a repeated nonce can repeat a point.
        points, example = self._groups("point", "vector") if nonces else (0, None)
        lost = "points have two different signatures"
        if example:
            lost += f", first {example[0]:,} and {example[1]:,}: THE KEY IS LOST, so replace it"
        return (
            count_check("nonces", nonces, total, what),
            count_check("hashed points", points, total, lost),
        )
