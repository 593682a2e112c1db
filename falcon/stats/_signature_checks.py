"""Statistical checks of whole signatures. Whatever the key, (s1, s2) / sigma should pass for 2n
independent standard normals, in any orthonormal basis."""

from __future__ import annotations

import math

import numpy as np
from scipy import special, stats

from .._research import Floats, Integers
from .._research.gram_schmidt import GramSchmidt, spectrum
from .._research.parameters import exact_signature_sigma
from . import _vector_checks as vector
from ._checks import Evidence
from ._vector_checks import VectorSums

LEAST_SIGNATURES = 1000


class SignatureSums:
    """Running sums over one key's signatures, in memory that does not grow with their number."""

    def __init__(self, degree: int, basis: Integers | None = None) -> None:
        self._sigma = float(exact_signature_sigma(degree))
        self.plain = VectorSums(2 * degree)
        # At each frequency, the powers of s1, s2, s1 + s2, s1 - s2, s1 + i s2 and s1 - i s2.
        self.powers = np.zeros((6, degree // 2))
        # With the basis: sums along its Gram-Schmidt directions, and the sampler's width in each.
        self._directions = None if basis is None else GramSchmidt(basis)
        self.along = VectorSums(0 if basis is None else 2 * degree)
        lengths = self._directions.squared_lengths if self._directions else np.empty(0)
        self.widths: Floats = np.repeat(self._sigma / np.sqrt(lengths), 2)

    @property
    def count(self) -> int:
        return self.plain.count

    def add(self, vectors: Integers) -> None:
        """Take in signatures, as an array of shape (count, 2, n)."""
        self.plain.add(vectors.reshape(len(vectors), -1) / self._sigma)
        spectra = spectrum(vectors)
        if self._directions:
            along = np.ascontiguousarray(self._directions.coordinates(spectra))
            self.along.add(along.view(np.float64) / self.widths)
        s1, s2 = (spectra / (self._sigma * math.sqrt(spectra.shape[-1]))).transpose(1, 0, 2)
        mixtures = [s1, s2, *((s1 + turn * s2) / math.sqrt(2) for turn in (1, -1, 1j, -1j))]
        self.powers += [np.sum(mixture.real**2 + mixture.imag**2, axis=0) for mixture in mixtures]

    def merge(self, other: SignatureSums) -> None:
        self.plain.merge(other.plain)
        self.along.merge(other.along)
        self.powers += other.powers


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
    deviates = np.vstack([balance, vector.chi_square_deviates(first + second, 4 * sums.count)])
    result = f"|z| = {abs(deviates).max():.2f} at worst, of {len(first)} frequencies"
    return Evidence("signature spectrum", result, vector.all_and_largest(deviates))


def signature_evidence(sums: SignatureSums) -> list[Evidence]:
    """Of our own signer, whose key is known. Its norm bound discards too few to show."""
    return [
        vector.norms("signature norm", sums.plain),
        vector.means("signature mean", sums.along),
        vector.variances("Gram-Schmidt variances", sums.along, sums.widths),
        vector.covariance("signature covariance", sums.along),
        _spectrum(sums),
    ]


def outside_evidence(sums: SignatureSums, discarded: float) -> list[Evidence]:
    """What an observer can check, and then what the key's owner can, if the sums had the basis."""
    evidence = [
        vector.norms("signature norm", sums.plain, discarded),
        vector.means("signature mean", sums.plain),
        vector.variances("signature variances", sums.plain),
        vector.covariance("signature covariance", sums.plain),
        _spectrum(sums),
    ]
    if sums.along.count:
        evidence += [
            vector.means("Gram-Schmidt means", sums.along),
            vector.variances("Gram-Schmidt variances", sums.along, sums.widths),
            vector.covariance("Gram-Schmidt covariance", sums.along),
        ]
    return evidence
