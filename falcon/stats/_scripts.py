"""Chosen bytes for the sampler. A trial reads a 72-bit value, a byte for the sign, and then a
64-bit uniform number from the top down, as far as its first difference from the threshold."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._research import Integers
from .._research.parameters import BASE_BITS, base_of, base_weights, mp
from ._probe import BASE_BYTES, Engine

Rows: TypeAlias = NDArray[np.uint8]


@cache
def base_table() -> tuple[int, ...]:
    """Entry k is 2^72 Pr[y > k], where each mass is rounded down before they are added."""
    masses = [int(mp.ldexp(weight / sum(base_weights()), BASE_BITS)) for weight in base_weights()]
    return tuple(sum(masses[y:]) for y in range(1, len(masses)))


def trial(value: int, sign: int, test: bytes) -> bytes:
    return value.to_bytes(BASE_BYTES, "little") + bytes([sign]) + test


@cache
def proposing(z: int) -> bytes:
    """The start of a trial that proposes z, by a value in the middle of its range."""
    edges, y = (2**BASE_BITS, *base_table(), 0), base_of(z)
    return trial((edges[y] + edges[y + 1]) // 2, z > 0, b"")


def rows(scripts: Sequence[bytes]) -> Rows:
    length = max(map(len, scripts))
    joined = b"".join(script.ljust(length, b"\0") for script in scripts)
    return np.frombuffer(joined, np.uint8).reshape(-1, length)


class Stage:
    """One centre and width, with trials whose fate is known there."""

    def __init__(self, engine: Engine, centre: float, width: float) -> None:
        self._engine, self._centre, self._width = engine, centre, width
        self._whole = int(centre // 1)
        self.thresholds = engine.thresholds(centre - self._whole, width)
        least_likely = min(self.thresholds, key=self.thresholds.__getitem__)
        self.rejected = proposing(least_likely) + bytes([200])
        # These two are accepted more than a third of the time, at any centre and width.
        self.zero, self.one = proposing(0) + b"\0", proposing(1) + b"\0"

    def comparing(self, z: int, uniform: int) -> bytes:
        """The trial that proposes z and compares this uniform number with its threshold."""
        agreeing = (64 - (uniform ^ self.thresholds[z]).bit_length()) // 8
        return proposing(z) + uniform.to_bytes(8, "big")[: agreeing + 1]

    def run(self, *parts: bytes | Rows) -> Integers:
        """The pair of accepted proposals of each script. Bytes are the same in every script."""
        count = max(len(part) for part in parts if not isinstance(part, bytes))
        columns = [
            np.broadcast_to(rows([part]), (count, len(part))) if isinstance(part, bytes) else part
            for part in parts
            if len(part)
        ]
        return self._engine.replay(self._centre, self._width, np.hstack(columns)) - self._whole
