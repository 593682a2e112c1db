"""What Falcon's definition predicts: the norm bound, and the law of a signature's length."""

from __future__ import annotations

import math

import numpy as np
import pandas as pd
from scipy.stats import gamma

from .._native import lib
from .._research import Floats, Integers
from .._research.parameters import Q, exact_signature_sigma

DEGREES = tuple(1 << logn for logn in range(1, 11))
# No Gram-Schmidt vector of a key is longer.
KEY_NORM_BOUND = 1.17 * math.sqrt(Q)
FALCON_SPLIT = 7

_FRAME_BYTES: int = 1 + lib.FALCON_NONCE_BYTES
_TAIL_FACTOR = 1.1
_NEGLIGIBLE = 1e-40


def signature_sigma(degree: int) -> float:
    return float(exact_signature_sigma(degree))


def sqnorm_bound(degree: int, sigma: float) -> int:
    return int(2 * degree * (_TAIL_FACTOR * sigma) ** 2)


def coefficient_bits(values: Integers, split: int) -> Integers:
    """A sign, `split` low bits, and the rest of the magnitude in unary with its stop bit."""
    return split + 2 + (abs(values) >> split)


def signature_bytes(body_bits: Integers) -> Integers:
    return _FRAME_BYTES + (body_bits + 7) // 8


def length_probabilities(degree: int, split: int, sigma: float) -> pd.Series[float]:
    """The probability of each length, among signatures that meet the norm bound.

    The law of the body's length is an exact convolution. Long bodies go with long vectors, so each
    length is then weighted by its chance of meeting the bound. That chance comes from a gamma law
    with the exact minimum, mean and variance of the squared norm at that length.
    """
    zeros, (mass, first, second) = _unary_moments(degree, split, sigma)
    s2_mean = first / mass
    mean = s2_mean + degree * sigma**2
    variance = second / mass - s2_mean**2 + 2 * degree * sigma**4
    even, left_over = np.divmod(zeros, degree)
    least = (degree * even**2 + left_over * (2 * even + 1)) * 4.0**split
    scale = variance / (mean - least)
    weights = mass * gamma.cdf(sqnorm_bound(degree, sigma), (mean - least) / scale, least, scale)
    lengths = pd.Index(signature_bytes(degree * (split + 2) + zeros), name="length")
    law = pd.Series(weights / weights.sum(), lengths).groupby("length").sum()
    return law[law > 0]


def chance_of_exceeding(law: pd.Series[float], length: int) -> float:
    return float(law[law.index > length].sum())


def mean_and_std(law: pd.Series[float]) -> tuple[float, float]:
    lengths = law.index.to_numpy()
    mean = float(np.average(lengths, weights=law))
    return mean, math.sqrt(np.average((lengths - mean) ** 2, weights=law))


def _unary_moments(degree: int, split: int, sigma: float) -> tuple[Integers, Floats]:
    """For each total z of unary zeros, the rows P(z), E[S; z] and E[S^2; z], where S = ||s2||^2."""
    reach = math.ceil(sigma * math.sqrt(-2 * math.log(_NEGLIGIBLE)))
    values = np.arange(-reach, reach + 1)
    weights = np.exp(-((values / sigma) ** 2) / 2)
    weights /= weights.sum()
    rows: Floats = np.array(
        [np.bincount(abs(values) >> split, weights * values ** float(k)) for k in (0, 2, 4)]
    )
    start = 0
    # Each round doubles the number of coefficients. An FFT would drown the tails in its rounding.
    for _ in range(degree.bit_length() - 1):
        mass, first, second = rows
        squares = np.convolve(mass, second) + np.convolve(first, first)
        rows = np.array([np.convolve(mass, mass), 2 * np.convolve(mass, first), 2 * squares])
        kept = np.flatnonzero(rows[0] > _NEGLIGIBLE)
        rows, start = rows[:, kept[0] : kept[-1] + 1], 2 * start + int(kept[0])
    return start + np.arange(rows.shape[1]), rows
