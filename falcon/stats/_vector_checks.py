"""Statistical checks that the entries of vectors are independent standard normals."""

from __future__ import annotations

import math

import numpy as np
from scipy import special, stats

from .._research import Floats, Integers
from ._checks import LEAST_EXPECTED, Evidence, two_sided

_NORM_CLASSES = 16


class VectorSums:
    """Running sums, in memory that does not grow with the number of vectors."""

    def __init__(self, dimension: int) -> None:
        self.dimension, self.count = dimension, 0
        self.sums = np.zeros(dimension)
        self.products = np.zeros((dimension, dimension))
        self._norm_counts = np.zeros(_NORM_CLASSES, np.int64)

    def add(self, rows: Floats) -> None:
        self.count += len(rows)
        self.sums += rows.sum(axis=0)
        self.products += rows.T @ rows
        edges = stats.chi2.ppf(np.arange(1, _NORM_CLASSES) / _NORM_CLASSES, self.dimension)
        classes = np.searchsorted(edges, np.einsum("ij,ij->i", rows, rows))
        self._norm_counts += np.bincount(classes, minlength=_NORM_CLASSES)

    def merge(self, other: VectorSums) -> None:
        self.count += other.count
        self.sums += other.sums
        self.products += other.products
        self._norm_counts += other._norm_counts

    def norm_counts(self) -> Integers:
        """The counts in equally likely classes of the norm: as many as are not sparse, or two."""
        classes = 2 ** int(math.log2(np.clip(self.count / LEAST_EXPECTED, 2, _NORM_CLASSES)))
        return np.asarray(self._norm_counts.reshape(classes, -1).sum(axis=1))

    def variances(self) -> Floats:
        return np.asarray(np.diag(self.products) / self.count)


def chi_square_deviates(values: Floats | float, freedom: int) -> Floats:
    """The normal deviates that are as rare, up to the 37 at which binary64 gives out."""
    below, above = stats.chi2.cdf(values, freedom), stats.chi2.sf(values, freedom)
    rarity = np.maximum(np.minimum(below, above), 1e-300)
    return np.asarray(np.sign(above - below) * special.ndtri(rarity))


def _largest(p_value: float, count: int) -> float:
    """The p-value of the most extreme of `count` independent tests."""
    return -math.expm1(count * math.log1p(-p_value)) if p_value < 1 else 1.0


def all_and_largest(deviates: Floats) -> list[float]:
    """Two tests of independent normal deviates: for many small shifts, and for one large."""
    together = float(stats.chi2.sf(np.sum(deviates**2), deviates.size))
    return [together, _largest(two_sided(abs(deviates).max()), deviates.size)]


def norm_allowance(discarded: float) -> float:
    """By how many standard deviations the mean falls, at most, if this share is thrown away."""
    return float(stats.norm.pdf(stats.norm.isf(discarded)))


def norms(name: str, sums: VectorSums, discarded: float = 0) -> Evidence:
    """Whoever drew the vectors may have thrown away the share `discarded`, for being long."""
    total, freedom = np.trace(sums.products), sums.count * sums.dimension
    z, ratio = float(chi_square_deviates(total, freedom)), float(total / freedom)
    excess = max(z, 0) + min(z + norm_allowance(discarded) * math.sqrt(sums.count), 0)
    counts = sums.norm_counts()
    shift = sums.count * discarded**2 * len(counts)
    classes = stats.ncx2.sf(stats.chisquare(counts).statistic, len(counts) - 1, shift)
    if len(counts) == 2:
        classes = stats.binomtest(int(counts[0]), sums.count).pvalue
    result = f"mean square {ratio:.5f} times that expected, z = {z:+.2f}"
    return Evidence(name, result, [two_sided(excess), float(classes)], figures={"ratio": ratio})


def means(name: str, sums: VectorSums) -> Evidence:
    deviates = sums.sums / math.sqrt(sums.count)
    result = f"|z| = {abs(deviates).max():.2f} at worst, of {deviates.size:,} directions"
    return Evidence(name, result, all_and_largest(deviates))


def variances(name: str, sums: VectorSums, widths: Floats | None = None) -> Evidence:
    """With the sampler's `widths` in each direction, it also looks for a trend with those."""
    deviates = chi_square_deviates(np.diag(sums.products), sums.count)
    result, p_values = f"|z| = {abs(deviates).max():.2f} at worst", all_and_largest(deviates)
    if widths is None:
        return Evidence(name, f"{result}, of {deviates.size:,} directions", p_values)
    spread = widths - widths.mean()
    trend = float(deviates @ spread / np.linalg.norm(spread))
    result += f"; trend with the key's widths {trend:+.2f}"
    return Evidence(name, result, [*p_values, two_sided(trend)], figures={"trend_z": trend})


def covariance(name: str, sums: VectorSums) -> Evidence:
    count, lengths = sums.count, np.sqrt(np.maximum(np.diag(sums.products), 1e-100))
    squares = (sums.products / np.outer(lengths, lengths))[np.triu_indices(sums.dimension, 1)] ** 2
    # Each square follows a beta distribution, and any two are independent. Only the triples of
    # directions add to the skewness of their sum.
    one = stats.beta(0.5, (count - 1) / 2)
    z = (squares.sum() - squares.size * one.mean()) / math.sqrt(squares.size * one.var())
    skewness = math.sqrt(8 / squares.size) * (1 + 2 * (sums.dimension - 2) / count)
    together = float(stats.pearson3.sf(z, skewness))
    p_values = [together, _largest(float(one.sf(squares.max())), squares.size)]
    largest = math.sqrt(squares.max())
    result = f"largest of {squares.size:,} correlations {largest:.3f}; together z = {z:+.2f}"
    return Evidence(name, result, p_values, figures={"largest": largest})


def vector_evidence(sums: VectorSums) -> list[Evidence]:
    return [
        norms("vector norm", sums),
        means("vector mean", sums),
        variances("vector variances", sums),
        covariance("vector covariance", sums),
    ]
