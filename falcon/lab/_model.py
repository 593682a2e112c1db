"""What Falcon's definition predicts: the norm bound, and how long signatures are."""

from __future__ import annotations

import math

import numpy as np
import pandas as pd
from scipy.stats import gamma

from .._native import lib
from .._research import Floats, Integers
from .._research.parameters import QUALITY, Q, Real, exact_signature_sigma, mp

DEGREES = tuple(1 << logn for logn in range(1, 11))
# No Gram-Schmidt vector of a key is longer.
KEY_NORM_BOUND = QUALITY * math.sqrt(Q)
FALCON_SPLIT = 7
HEADER_BYTES = 1
FRAME_BYTES: int = HEADER_BYTES + lib.FALCON_NONCE_BYTES

_TAIL_FACTOR = mp.mpf("1.1")
_NEGLIGIBLE = 1e-40
# A wider split is summed over a grid, so that the work does not grow with the modulus.
_FINEST_SPLIT = 13


def signature_sigma(degree: int) -> float:
    return float(exact_signature_sigma(degree))


def sqnorm_bound(degree: int, sigma: Real) -> int:
    return int(2 * degree * (_TAIL_FACTOR * sigma) ** 2)


def coefficient_bits(values: Integers, split: int) -> Integers:
    """A sign, `split` low bits, and the rest of the magnitude in unary with its stop bit."""
    return split + 2 + (abs(values) >> split)


def signature_bytes(body_bits: Integers) -> Integers:
    return FRAME_BYTES + (body_bits + 7) // 8


def coefficient_probabilities(split: int, sigma: float) -> tuple[Floats, Floats]:
    """The values that a coefficient takes, and their probabilities."""
    step = 2.0 ** max(0, split - _FINEST_SPLIT)
    reach = math.ceil(sigma / step * math.sqrt(-2 * math.log(_NEGLIGIBLE)))
    values = step * np.arange(-reach, reach + 1, dtype=float)
    weights = np.exp(-((values / sigma) ** 2) / 2)
    return values, weights / weights.sum()


def length_probabilities(degree: int, split: int, sigma: float) -> pd.Series[float]:
    """The probability of each length in bytes, header and nonce included."""
    return in_bytes(body_probabilities(degree, split, sigma))


def in_bytes(body: pd.Series[float]) -> pd.Series[float]:
    chances = body.groupby(signature_bytes(body.index.to_numpy())).sum().rename_axis("length")
    return chances[chances > 0]


def body_probabilities(degree: int, split: int, sigma: float) -> pd.Series[float]:
    """The probability of each length of s2 in bits, among signatures that meet the norm bound.

    Without the bound, it is an exact convolution. Long bodies go with long vectors, so each length
    is then weighted by its chance of meeting the bound. That chance comes from a gamma distribution
    with the exact minimum, mean and variance of the squared norm at that length.
    """
    zeros, (mass, first, second) = _unary_moments(degree, split, sigma)
    s2_mean = first / mass
    mean = s2_mean + degree * sigma**2
    variance = second / mass - s2_mean**2 + 2 * degree * sigma**4
    even, left_over = np.divmod(zeros, degree)
    least = (degree * even**2 + left_over * (2 * even + 1)) * 4.0**split
    scale = variance / (mean - least)
    bound = float(sqnorm_bound(degree, sigma))
    weights = mass * gamma.cdf(bound, (mean - least) / scale, least, scale)
    return pd.Series(weights / weights.sum(), degree * (split + 2) + zeros)


def chance_of_exceeding(chances: pd.Series[float], length: int) -> float:
    return float(chances[chances.index > length].sum())


def mean_and_std(chances: pd.Series[float]) -> tuple[float, float]:
    lengths = chances.index.to_numpy()
    mean = float(np.average(lengths, weights=chances))
    return mean, math.sqrt(np.average((lengths - mean) ** 2, weights=chances))


def _unary_moments(degree: int, split: int, sigma: float) -> tuple[Integers, Floats]:
    """For each total z of unary zeros, the rows P(z), E[S; z] and E[S^2; z], where S = ||s2||^2."""
    values, weights = coefficient_probabilities(split, sigma)
    zeros = (abs(values) // 2.0**split).astype(int)
    one: Floats = np.array([np.bincount(zeros, weights * values**k) for k in (0, 2, 4)])
    start, rows = 0, one
    for bit in f"{degree:b}"[1:]:
        start, rows = _joined(2 * start, rows, rows)
        if bit == "1":
            start, rows = _joined(start, rows, one)
    return start + np.arange(rows.shape[1]), rows


def _joined(start: int, a: Floats, b: Floats) -> tuple[int, Floats]:
    """Those rows for two groups of coefficients together, and the z of their first column."""
    times = np.convolve  # An FFT would drown the tails in its rounding.
    mass, first = times(a[0], b[0]), times(a[0], b[1]) + times(a[1], b[0])
    second = times(a[0], b[2]) + 2 * times(a[1], b[1]) + times(a[2], b[0])
    kept = np.flatnonzero(mass > _NEGLIGIBLE)
    return start + int(kept[0]), np.array([mass, first, second])[:, kept[0] : kept[-1] + 1]
