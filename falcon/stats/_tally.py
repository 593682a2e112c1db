"""Samples reduced to integer counts, which merge exactly and in any order."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import special

from .._research import Floats, Integers

# The two outer bins also take whatever lies beyond them.
REACH = 40
BINS = np.arange(-REACH, REACH + 1)
LAGS = range(1, 9)
LEAST_SAMPLES = 1000


class Law:
    """The probability of each bin."""

    label: str
    probabilities: Floats

    @cached_property
    def mean(self) -> float:
        return float(self.probabilities @ BINS)

    @cached_property
    def variance(self) -> float:
        return float(self.probabilities @ (BINS - self.mean) ** 2)

    @property
    def standardised(self) -> Floats:
        """Each bin's distance from the mean, in standard deviations."""
        return np.asarray((BINS - self.mean) / math.sqrt(self.variance))


def gaussian_probabilities(fractions: Floats | float, widths: Floats | float) -> Floats:
    weights = np.exp(-(((BINS - fractions) / widths) ** 2) / 2)
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True))


class Gaussian(Law):
    """One centre and width. A sample's bin is its offset from the centre's integer part."""

    def __init__(self, mu: float, sigma: float) -> None:
        self.mu, self.sigma, self.origin = float(mu), float(sigma), math.floor(mu)
        self.label = f"mu={repr(self.mu).removesuffix('.0')}, sigma={sigma:.5g}"
        self.probabilities = gaussian_probabilities(self.mu - self.origin, self.sigma)

    def tally(self, samples: Integers | Floats) -> Tally:
        return Tally.of(self, np.subtract(samples, self.origin, dtype=np.float64))


class NormalScores(Law):
    """Samples of many centres and widths, each mapped to a standard normal by its own law."""

    BINS_PER_UNIT = 4

    def __init__(self, label: str) -> None:
        self.label = label
        outward = special.ndtr((0.5 - abs(BINS)) / self.BINS_PER_UNIT)
        beyond = special.ndtr((-0.5 - abs(BINS)) / self.BINS_PER_UNIT)
        self.probabilities = outward - np.where(abs(BINS) < REACH, beyond, 0)

    def tally(self, scores: Floats) -> Tally:
        return Tally.of(self, np.rint(scores * self.BINS_PER_UNIT))


def normal_scores(samples: Floats, mu: Floats, sigma: Floats, jitter: Floats) -> Floats:
    """Spread each sample over its step of the distribution function, by a uniform `jitter`."""
    scores, piece = np.empty(len(samples)), 2**14
    for rows in (slice(start, start + piece) for start in range(0, len(samples), piece)):
        origin = np.floor(mu[rows, None])
        masses = gaussian_probabilities(mu[rows, None] - origin, sigma[rows, None])
        offset = np.clip(samples[rows, None] - origin, -REACH, REACH)
        share_below = np.clip(offset - BINS + jitter[rows, None], 0, 1)
        # Each tail is summed by itself, to keep its precision.
        below, above = (masses * share_below).sum(axis=1), (masses * (1 - share_below)).sum(axis=1)
        scores[rows] = np.sign(above - below) * special.ndtri(np.minimum(below, above))
    return scores


@dataclass(frozen=True)
class Tally:
    law: Law
    counts: Integers  # by bin
    # For each lag, over the pairs of samples that far apart: their number, the sum of their bins,
    # and the sum of the products of their bins.
    pairs: Integers

    @classmethod
    def of(cls, law: Law, bins: Floats) -> Tally:
        """Binary64 holds these sums exactly, and multiplies faster than integers do."""
        bins = np.clip(bins, -REACH, REACH)
        counts = np.bincount(bins.astype(np.intp) + REACH, minlength=len(BINS))
        pairs = np.zeros((len(LAGS), 3), np.int64)
        for row, lag in zip(pairs, LAGS, strict=True):
            earlier, later = bins[:-lag], bins[lag:]
            both = 2 * (counts @ BINS) - bins[:lag].sum() - bins[-lag:].sum()
            row[:] = len(later), both, np.einsum("i,i", earlier, later)
        return cls(law, counts.astype(np.int64), pairs)

    def __add__(self, other: Tally) -> Tally:
        return Tally(self.law, self.counts + other.counts, self.pairs + other.pairs)

    @property
    def total(self) -> int:
        return int(self.counts.sum())

    @property
    def expected(self) -> Floats:
        return self.total * self.law.probabilities

    def lag_products(self) -> tuple[Floats, Integers]:
        """For each lag, the sum of the products of standardised samples, and their number."""
        number, sums, products = self.pairs.T
        mean = self.law.mean
        return (products - mean * sums + mean**2 * number) / self.law.variance, number
