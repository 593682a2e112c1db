"""Statistical checks of whole signatures. Whatever the key, (s1, s2) / sigma should pass for 2n
independent standard normals. The norm bound trims that law too rarely to show."""

from __future__ import annotations

import math

import numpy as np
from scipy import special, stats

from .._research import Floats, Integers
from .._research.gram_schmidt import GramSchmidt, spectrum
from .._research.parameters import exact_signature_sigma
from ._checks import Evidence, two_sided

LEAST_SIGNATURES = 1000
_NORM_CLASSES = 16


class SignatureSums:
    """Running sums over one key's signatures, in memory that does not grow with their number."""

    def __init__(self, basis: Integers) -> None:
        degree = basis.shape[1]
        self._directions = GramSchmidt(basis)
        self._sigma = float(exact_signature_sigma(degree))
        self.dimension, self.count = 2 * degree, 0
        # The sampler's width along each Gram-Schmidt direction.
        self.widths: Floats = np.repeat(self._sigma / np.sqrt(self._directions.squared_lengths), 2)
        self.sums = np.zeros(self.dimension)
        self.products = np.zeros((self.dimension, self.dimension))
        # Edges that make the classes of the squared norm equally likely.
        self.norm_edges = stats.chi2.ppf(np.arange(1, _NORM_CLASSES) / _NORM_CLASSES, 2 * degree)
        self.norm_counts = np.zeros(_NORM_CLASSES, np.int64)
        # At each frequency, the powers of s1, s2, s1 + s2, s1 - s2, s1 + i s2 and s1 - i s2.
        self.powers = np.zeros((6, degree // 2))

    def add(self, vectors: Integers) -> None:
        """Take in signatures, as an array of shape (count, 2, n)."""
        spectra = spectrum(vectors)
        along = self._directions.coordinates(spectra)
        standardised = np.ascontiguousarray(along).view(np.float64) / self.widths
        self.count += len(vectors)
        self.sums += standardised.sum(axis=0)
        self.products += standardised.T @ standardised
        classes = np.searchsorted(self.norm_edges, np.sum(standardised**2, axis=1))
        self.norm_counts += np.bincount(classes, minlength=_NORM_CLASSES)

        s1, s2 = (spectra / (self._sigma * math.sqrt(self.dimension / 4))).transpose(1, 0, 2)
        mixtures = [s1, s2, *((s1 + turn * s2) / math.sqrt(2) for turn in (1, -1, 1j, -1j))]
        self.powers += [np.sum(mixture.real**2 + mixture.imag**2, axis=0) for mixture in mixtures]

    def variances(self) -> Floats:
        return np.asarray(np.diag(self.products) / self.count)

    def correlations(self) -> Floats:
        lengths = np.sqrt(np.diag(self.products))
        correlations: Floats = self.products / np.outer(lengths, lengths)
        return correlations


def _chi_square_deviates(values: Floats | float, freedom: int) -> Floats:
    """The normal deviates that are as rare, up to the 37 at which binary64 gives out."""
    below, above = stats.chi2.cdf(values, freedom), stats.chi2.sf(values, freedom)
    rarity = np.maximum(np.minimum(below, above), 1e-300)
    return np.asarray(np.sign(above - below) * special.ndtri(rarity))


def _largest(p_value: float, count: int) -> float:
    """The p-value of the most extreme of `count` independent tests."""
    return -math.expm1(count * math.log1p(-p_value)) if p_value < 1 else 1.0


def _all_and_largest(deviates: Floats) -> list[float]:
    """Two tests of independent normal deviates: for many small shifts, and for one large."""
    together = float(stats.chi2.sf(np.sum(deviates**2), deviates.size))
    return [together, _largest(two_sided(abs(deviates).max()), deviates.size)]


def _norm(sums: SignatureSums) -> Evidence:
    total, freedom = np.trace(sums.products), sums.count * sums.dimension
    z, ratio = float(_chi_square_deviates(total, freedom)), float(total / freedom)
    p_values = [two_sided(z), float(stats.chisquare(sums.norm_counts).pvalue)]
    result = f"mean square {ratio:.5f} times that expected, z = {z:+.2f}"
    return Evidence("signature norm", result, p_values, figures={"ratio": ratio})


def _mean(sums: SignatureSums) -> Evidence:
    deviates = sums.sums / math.sqrt(sums.count)
    result = f"|z| = {abs(deviates).max():.2f} at worst, of {deviates.size:,} directions"
    return Evidence("signature mean", result, _all_and_largest(deviates))


def _variances(sums: SignatureSums) -> Evidence:
    deviates = _chi_square_deviates(np.diag(sums.products), sums.count)
    spread = sums.widths - sums.widths.mean()
    trend = float(deviates @ spread / np.linalg.norm(spread))
    result = f"|z| = {abs(deviates).max():.2f} at worst; trend with the key's widths {trend:+.2f}"
    p_values = [*_all_and_largest(deviates), two_sided(trend)]
    return Evidence("Gram-Schmidt variances", result, p_values, figures={"trend_z": trend})


def _covariance(sums: SignatureSums) -> Evidence:
    count = sums.count
    squares = sums.correlations()[np.triu_indices(sums.dimension, 1)] ** 2
    # Each square follows a beta law, and any two are independent. Only the triples of directions
    # add to the skewness of their sum.
    one = stats.beta(0.5, (count - 1) / 2)
    z = (squares.sum() - squares.size * one.mean()) / math.sqrt(squares.size * one.var())
    skewness = math.sqrt(8 / squares.size) * (1 + 2 * sums.dimension / count)
    together = float(stats.pearson3.sf(z, skewness))
    p_values = [together, _largest(float(one.sf(squares.max())), squares.size)]
    largest = math.sqrt(squares.max())
    result = f"largest of {squares.size:,} correlations {largest:.3f}; together z = {z:+.2f}"
    return Evidence("signature covariance", result, p_values, figures={"largest": largest})


def _spectrum(sums: SignatureSums) -> Evidence:
    """The covariance as an observer without the key would study it: it has the ring's symmetry,
    so it is one 2 x 2 Hermitian matrix at each frequency."""
    first, second, plus, minus, plus_i, minus_i = sums.powers
    # The two powers of a mixed pair are independent, as is their ratio of their sum.
    shares = np.array(
        [first / (first + second), plus / (plus + minus), plus_i / (plus_i + minus_i)]
    )
    rarity = stats.beta.cdf(np.minimum(shares, 1 - shares), sums.count, sums.count)
    balance = special.ndtri(np.maximum(rarity, 1e-300))
    deviates = np.vstack([balance, _chi_square_deviates(first + second, 4 * sums.count)])
    result = f"|z| = {abs(deviates).max():.2f} at worst, of {len(first)} frequencies"
    return Evidence("signature spectrum", result, _all_and_largest(deviates))


def signature_evidence(sums: SignatureSums) -> list[Evidence]:
    return [check(sums) for check in (_norm, _mean, _variances, _covariance, _spectrum)]
