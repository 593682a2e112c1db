"""An outside SamplerZ, as something that answers queries: a centre, a width and chosen bytes."""

from __future__ import annotations

import numbers
import random
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias

from .._errors import quoted
from ._functions import name_of

# A correct sampler reads as many with a chance far below 2^-100.
_MOST_BYTES = 10_000


class Query(NamedTuple):
    mu: float
    sigma: float
    script: bytes  # the first that the sampler reads; after these it gets any random bytes

    def __str__(self) -> str:
        return f"{self.mu!r} {self.sigma!r} {self.script.hex()}"


class Answer(NamedTuple):
    sample: int
    used: int  # how many bytes it read


Ask: TypeAlias = Callable[[Sequence[Query]], list[Answer]]


class _Endless(Exception):
    pass


def asking(sampler: Callable[[float, float, Callable[[int], bytes]], Any]) -> Ask:
    filler = random.Random(0)

    def answer(query: Query) -> Answer:
        used = 0

        def read(count: int) -> bytes:
            nonlocal used
            start, used = used, used + count
            if used > _MOST_BYTES:
                raise _Endless
            chosen = query.script[start:used]
            return chosen + filler.randbytes(count - len(chosen))

        try:
            sample = sampler(query.mu, query.sigma, read)
        except _Endless:
            raise ValueError(
                f"{name_of(sampler)} read more than {_MOST_BYTES:,} bytes for one sample at "
                f"mu={query.mu!r}, sigma={query.sigma!r}: it must read only the bytes that it uses"
            ) from None
        if not (isinstance(sample, numbers.Real) and float(sample).is_integer()):
            raise ValueError(f"{name_of(sampler)} returned {quoted(sample)}, and not one integer")
        return Answer(int(float(sample)), used)

    return lambda queries: [answer(query) for query in queries]
