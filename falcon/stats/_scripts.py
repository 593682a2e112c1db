"""Chosen trials for the samplers. In the specification's order, a trial is a 72-bit value for
BaseSampler, a byte for the sign, and a 64-bit uniform number for BerExp."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from .._research import Integers
from .._research.parameters import BASE_BITS, base_of, base_weights, mp
from ._probe import BASE_BYTES, Engine, Rows

LANES = 8  # the most trials that a screen looks at together


@cache
def base_table() -> tuple[int, ...]:
    """Entry k is 2^72 Pr[z0 > k], where each mass is rounded down before they are added."""
    masses = [int(mp.ldexp(weight / sum(base_weights()), BASE_BITS)) for weight in base_weights()]
    return tuple(sum(masses[z0:]) for z0 in range(1, len(masses)))


def start(value: int, sign: int) -> bytes:
    """A trial without its uniform number."""
    return value.to_bytes(BASE_BYTES, "little") + bytes([sign])


@cache
def proposing(z: int) -> bytes:
    """The start of a trial that proposes z, by a value in the middle of its range."""
    edges, z0 = (2**BASE_BITS, *base_table(), 0), base_of(z)
    return start((edges[z0] + edges[z0 + 1]) // 2, z > 0)


def rows(scripts: Sequence[bytes]) -> Rows:
    length = max(map(len, scripts))
    joined = b"".join(script.ljust(length, b"\0") for script in scripts)
    return np.frombuffer(joined, np.uint8).reshape(-1, length)


def completed(starts: Rows, uniforms: ArrayLike) -> Rows:
    """Whole trials, from their starts and their uniform numbers. The two are broadcast."""
    numbers = np.array(uniforms, dtype=">u8")[..., None].view(np.uint8)
    shape = np.broadcast_shapes(starts.shape[:-1], numbers.shape[:-1])
    parts = [np.broadcast_to(part, (*shape, part.shape[-1])) for part in (starts, numbers)]
    return np.concatenate(parts, axis=-1)


class Stage:
    """The sampler of `sign` at one centre and width."""

    def __init__(self, engine: Engine, centre: float, width: float) -> None:
        self.engine, self.centre, self.width = engine, centre, width
        self.whole = int(centre // 1)
        self.thresholds = engine.thresholds(centre - self.whole, width)

    def draw(self, trials: Rows, count: int, delay: int = 0) -> tuple[Integers, Integers]:
        """The first `count` proposals that it accepts, and the number of the trial that gave each
        second one. `delay` rejected trials come first, which moves the others to other lanes."""
        rejected = completed(rows([proposing(-1)] * LANES)[:delay], 2**64 - 1)
        script = np.concatenate([rejected, trials])
        pairs, consumed = self.engine.script(self.centre, self.width, script, (count + 1) // 2)
        return pairs.ravel()[:count] - self.whole, consumed[: count // 2].astype(int) - delay - 1
