"""The discrete Gaussian of any width: its probabilities, and the way from it to a normal."""

from __future__ import annotations

import hashlib
import math

import numpy as np
from numpy.polynomial.hermite_e import hermeval
from scipy import special

from .._research import Floats
from .._research.arguments import Seed, random_bytes

# Up to this width the probabilities are summed one by one.
WIDE = 4
_FARTHEST_SCORE = 10
_PIECE = 2**13


def masses(offsets: Floats, sigma: Floats | float) -> Floats:
    """The probabilities of integers at these offsets from the centre, which must reach far out."""
    weights = np.exp(-((offsets / sigma) ** 2) / 2)
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True))


def wide_tail(edge: Floats, sigma: Floats | float) -> Floats:
    """The probability beyond `edge`, an offset from the centre that falls midway between integers.

    This is Euler and Maclaurin's formula. From the width WIDE on, its error is below 10^-10."""
    x = np.clip(edge / sigma, -12, 12)
    terms = ((1, -1 / 24), (3, 7 / 5760), (5, -31 / 967680), (7, 127 / 154828800))
    series = sum(hermeval(x, [0] * k + [factor]) / sigma ** (k + 1) for k, factor in terms)
    return np.asarray(special.ndtr(-x) + series * np.exp(-(x**2) / 2) / math.sqrt(2 * math.pi))


def normal_scores(samples: Floats, mu: Floats, sigma: Floats, seed: Seed = None) -> Floats:
    """Standard normals, if the samples are right: each is spread at random over its step of the
    distribution function."""
    scores = jitter(samples, seed)
    for start in range(0, len(samples), _PIECE):
        piece = slice(start, start + _PIECE)
        wide = sigma[piece] > WIDE
        for rows, tails in ((wide, _wide_tails), (~wide, _summed_tails)):
            if rows.any():
                inputs = (values[piece][rows] for values in (samples, mu, sigma, scores))
                below, above = tails(*inputs)
                scores[piece][rows] = np.sign(above - below) * special.ndtri(np.fmin(below, above))
    return np.clip(scores, -_FARTHEST_SCORE, _FARTHEST_SCORE, out=scores)


def jitter(samples: Floats, seed: Seed) -> Floats:
    """Uniform numbers seeded by the samples, so that these always get the same verdict. One fixed
    stream would lend its own chance deviations to every report."""
    digest = hashlib.sha256(np.ascontiguousarray(samples + 0.0, "<f8").data)  # -0 becomes 0
    entropy = random_bytes(seed or 0, 16, "jitter", digest.hexdigest())
    return np.random.default_rng(int.from_bytes(entropy, "little")).random(len(samples))


# Each of these two finds both tails by themselves, to keep their precision.


def _summed_tails(z: Floats, mu: Floats, sigma: Floats, share: Floats) -> tuple[Floats, Floats]:
    origin, reach = np.floor(mu), math.ceil(11 * sigma.max()) + 1
    near = np.arange(-reach, reach + 1)
    each = masses(near - (mu - origin)[:, None], sigma[:, None])
    below = np.clip((z - origin)[:, None] - near + share[:, None], 0, 1)
    return (each * below).sum(axis=1), (each * (1 - below)).sum(axis=1)


def _wide_tails(z: Floats, mu: Floats, sigma: Floats, share: Floats) -> tuple[Floats, Floats]:
    low, high = z - mu - 0.5, z - mu + 0.5
    return (
        (1 - share) * wide_tail(-low, sigma) + share * wide_tail(-high, sigma),
        (1 - share) * wide_tail(low, sigma) + share * wide_tail(high, sigma),
    )
