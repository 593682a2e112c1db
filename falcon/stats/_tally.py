"""Samples reduced to integer counts, which merge exactly and in any order."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from scipy import special

from .._research import Floats, Integers
from ._gaussian import WIDE, masses, normal_scores, wide_tail

# The two outer bins also take whatever lies beyond them.
REACH = 40
BINS = np.arange(-REACH, REACH + 1)
LAGS = range(1, 9)
LEAST_SAMPLES = 1000
RESIDUES = 256


class Distribution:
    """The probability of each bin."""

    label: str
    probabilities: Floats
    # Whether so few bins are likely that sums over the samples are far from normal.
    coarse = False

    @cached_property
    def standardised(self) -> Floats:
        """Each bin's distance from the mean, in standard deviations."""
        distances = BINS - self.probabilities @ BINS
        return np.asarray(distances / math.sqrt(self.probabilities @ distances**2))


class Gaussian(Distribution):
    """One centre and width. A bin holds `step` integers, and bin 0 the centre's integer part."""

    def __init__(self, mu: float, sigma: float) -> None:
        self.mu, self.sigma, self.origin = float(mu), float(sigma), math.floor(mu)
        self.label = f"mu={repr(self.mu).removesuffix('.0')}, sigma={sigma:.5g}"
        self.step, self.coarse = math.ceil(sigma / WIDE), self.sigma < 1
        offsets = np.subtract(self.firsts(), self.mu - self.origin, dtype=np.float64)
        if self.step == 1:
            self.probabilities = masses(offsets, self.sigma)
        else:
            nearer = np.where(BINS < 0, 0.5 - offsets - self.step, offsets - 0.5)
            self.probabilities = wide_tail(nearer, sigma) - wide_tail(nearer + self.step, sigma)
        if self.coarse:  # the standard deviation can be far less than the width
            self.standardised = offsets / self.sigma

    def firsts(self) -> Integers:
        """The least integer of each bin, less the origin."""
        return BINS * self.step - self.step // 2

    def tally(self, samples: Integers | Floats) -> Tally:
        offsets = np.subtract(samples, self.origin, dtype=np.float64)
        if self.coarse:
            mu, sigma = (np.broadcast_to(value, len(samples)) for value in (self.mu, self.sigma))
            scores = normal_scores(np.asarray(samples, np.float64), mu, sigma)
            return Tally.of(self, offsets, series=np.rint(scores * NormalScores.BINS_PER_UNIT))
        if self.step == 1:
            return Tally.of(self, offsets)
        residues = np.bincount((offsets % RESIDUES).astype(np.intp), minlength=RESIDUES)
        central = [np.count_nonzero(offsets == offset) for offset in (0, 1)]
        tally = Tally.of(self, (offsets + self.step // 2) // self.step)
        return Tally(self, tally.counts, tally.pairs, np.concatenate([central, residues]))


class NormalScores(Distribution):
    """Samples of many centres and widths, each mapped from its own Gaussian to a normal."""

    BINS_PER_UNIT = 4

    def __init__(self, label: str) -> None:
        self.label = label
        outward = special.ndtr((0.5 - abs(BINS)) / self.BINS_PER_UNIT)
        beyond = special.ndtr((-0.5 - abs(BINS)) / self.BINS_PER_UNIT)
        self.probabilities = outward - np.where(abs(BINS) < REACH, beyond, 0)

    def tally(self, scores: Floats) -> Tally:
        return Tally.of(self, np.rint(scores * self.BINS_PER_UNIT))


@dataclass(frozen=True)
class Tally:
    distribution: Distribution
    counts: Integers  # by bin
    # For lag 0 and each of LAGS, over the pairs of samples that far apart: their number, the sum
    # of their bins, and the sum of the products of their bins.
    pairs: Integers
    # What bins of several integers hide: the counts of the two integers around the centre, and
    # then of each residue.
    fine: Integers = field(default_factory=lambda: np.zeros(0, np.int64))

    @classmethod
    def of(cls, distribution: Distribution, bins: Floats, series: Floats | None = None) -> Tally:
        """`series` stands in for the bins in `pairs`. Binary64 holds those sums exactly, and
        multiplies faster than integers do."""
        bins = np.clip(bins, -REACH, REACH)
        counts = np.bincount(np.add(bins, REACH, dtype=np.intp, casting="unsafe"), None, len(BINS))
        series = bins if series is None else series
        pairs, total = np.zeros((1 + len(LAGS), 3), np.int64), series.sum()
        for lag, row in enumerate(pairs):
            earlier, later = series[: len(series) - lag], series[lag:]
            both = 2 * total - series[:lag].sum() - series[len(earlier) :].sum()
            row[:] = len(later), both, np.einsum("i,i", earlier, later)
        return cls(distribution, counts.astype(np.int64), pairs)

    def __add__(self, other: Tally) -> Tally:
        sums = self.counts + other.counts, self.pairs + other.pairs, self.fine + other.fine
        return Tally(self.distribution, *sums)

    @property
    def total(self) -> int:
        return int(self.counts.sum())

    @property
    def expected(self) -> Floats:
        return self.total * self.distribution.probabilities

    def lag_products(self) -> tuple[Floats, Integers]:
        """For each lag, the sum of the products of standardised samples, and their number.

        The samples' own mean and variance serve, so that wrong ones fail only their own checks.
        That lowers each product by 1 / total on average, which is put back."""
        number, sums, products = self.pairs.T
        mean = sums[0] / (2 * number[0])
        centred = products - mean * sums + mean**2 * number
        correlated = centred[1:] * number[0] / centred[0] if centred[0] > 0 else 0
        return correlated + number[1:] / number[0], number[1:]
