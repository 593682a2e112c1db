"""Exact checks of the tables from which key generation draws f and g."""

from __future__ import annotations

import itertools
from functools import cache

import numpy as np

from .._research.parameters import Q, Real, gaussian, mp
from ._base_checks import compared_with_published, edge_values
from ._checks import Check, count_check
from ._probe import KEY_RUN, Engine

# The table of the reference code, which `from_seed` follows.
PUBLISHED_SEEDED_TABLE = (
    *(1283868770400643928, 6416574995475331444, 4078260278032692663, 2353523259288686585),
    *(1227179971273316331, 575931623374121527, 242543240509105209, 91437049221049666),
    *(30799446349977173, 9255276791179340, 2478152334826140, 590642893610164, 125206034929641),
    *(23590435911403, 3948334035941, 586753615614, 77391054539, 9056793210, 940121950),
    *(86539696, 7062824, 510971, 32764, 1862, 94, 4, 0),
)
_TOP_BIT = 2**63
# By degree, the largest magnitude that `generate` draws. It takes the tail beyond it too.
_RANGES = {256: 24, 512: 17, 1024: 12}


@cache
def _upper_tails(degree: int) -> list[Real]:
    """Entry k is the probability that a coefficient exceeds k."""
    sigma = mp.mpf("1.17") * mp.sqrt(mp.mpf(Q) / (2 * degree))
    weights = [gaussian(k, sigma) for k in range(128)]
    total = 2 * mp.fsum(weights) - 1
    return [mp.fsum(weights[k + 1 :]) / total for k in range(40)]


def _seeded_table() -> tuple[int, ...]:
    """2^63 Pr[0], then 2^63 Pr[magnitude > k | not 0] from k = 1 until that rounds to 0."""
    tails = _upper_tails(1024)
    shares = [1 - 2 * tails[0], *(tail / tails[0] for tail in tails[1:])]
    table = [int(mp.nint(share * _TOP_BIT)) for share in shares]
    return tuple(table[: table.index(0) + 1])


def _seeded_errors(engine: Engine) -> list[bool]:
    zero, *tails = _seeded_table()
    cases = [(first, 0) for first in edge_values([zero], 63)]
    cases += [(zero, second) for second in edge_values(tails, 63)]
    errors = []
    for negative, ignored in itertools.product((0, _TOP_BIT), repeat=2):
        draws = engine.seeded_draws((first + negative, second + ignored) for first, second in cases)
        for (first, second), draw in zip(cases, draws.tolist(), strict=True):
            magnitude = 0 if first < zero else 1 + sum(second < tail for tail in tails)
            errors.append(draw != (-magnitude if negative else magnitude))
    return errors


def _generated_errors(engine: Engine) -> list[bool]:
    """Every 16-bit word, and then those at each threshold in every lane."""
    tails = _upper_tails(engine.degree)[: _RANGES[engine.degree]]
    lower = [int(mp.nint(65535 * tail)) for tail in reversed(tails)]
    table = np.array([*lower, *(65535 - entry for entry in reversed(lower))])
    edges = np.concatenate([[0, 65535], table - 1, table, table + 1])
    words = np.concatenate([np.arange(65536), np.repeat(edges, KEY_RUN)])
    expected = np.searchsorted(table, words) - len(lower)
    return list(engine.key_draws(words) != expected)


def check_key_tables(engine: Engine) -> Check:
    errors = _seeded_errors(engine)
    for degree in _RANGES:
        errors += _generated_errors(Engine(engine.backend, degree))
    wrong = int(np.count_nonzero(errors))
    check = count_check("key tables", wrong, len(errors), "chosen values misplaced")
    return compared_with_published(check, _seeded_table(), PUBLISHED_SEEDED_TABLE)
