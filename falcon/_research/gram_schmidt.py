"""The Gram-Schmidt directions of a Falcon basis, in binary64 or in high precision.

A real polynomial of degree m is held as its values at exp(i pi (4k + 1) / m), for k < m / 2. Each
step treats all the nodes of one level of the Falcon tree at once, along the last two axes."""

from __future__ import annotations

from functools import cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import Floats, Integers
from .parameters import Q, mp

Values: TypeAlias = NDArray[Any]  # of complex128, or of mpmath's numbers


@cache
def _roots(slots: int, exact: bool) -> Values:
    """The points of the first half of the slots. The second half has their negatives."""
    roots = [mp.expjpi(mp.mpf(4 * k + 1) / (2 * slots)) for k in range(slots // 2)]
    return np.array(roots, dtype=object if exact else np.complex128)


def spectrum(polynomials: Integers, exact: bool = False) -> Values:
    """The values of the polynomials along the last axis."""
    low, high = np.split(polynomials, 2, axis=-1)
    values: Values = np.frompyfunc(mp.mpc, 2, 1)(low, high) if exact else low + 1j * high
    values = values[..., None]
    while values.shape[-2] > 1:
        even, odd = np.split(values, 2, axis=-2)
        turned = odd * _roots(2 * values.shape[-1], exact)
        values = np.concatenate([even + turned, even - turned], axis=-1)
    return values[..., 0, :]


def polynomials_of(values: Values) -> Floats:
    """The inverse of `spectrum`, in binary64."""
    slots = values.shape[-1]
    folded = np.fft.fft(values) * np.exp(-0.5j * np.pi * np.arange(slots) / slots) / slots
    return np.concatenate([folded.real, folded.imag], axis=-1)


def _split(values: Values) -> tuple[Values, Values]:
    """The values of u and v, from those of u(x^2) + x v(x^2)."""
    at_root, at_negative = np.split(values, 2, axis=-1)
    turn = np.conj(_roots(values.shape[-1], values.dtype == object)) / 2
    return (at_root + at_negative) / 2, (at_root - at_negative) * turn


def _children(first: Values, second: Values) -> Values:
    """The next level, in which each node's second child precedes its first, as it is drawn."""
    both = np.stack([second, first], axis=-2)
    return both.reshape(*first.shape[:-2], -1, first.shape[-1])


class GramSchmidt:
    """The basis with rows (g, -f) and (G, -F), orthogonalised. Its 2n directions come in n pairs
    of equal length, the leaves, listed in the order in which a signer draws them."""

    def __init__(self, basis: Integers, exact: bool = False) -> None:
        f, g, F, G = spectrum(basis, exact)[:, None]
        self._inverse = (-F / Q, -G / Q), (f / Q, g / Q)
        first, second = f * np.conj(f) + g * np.conj(g), F * np.conj(F) + G * np.conj(G)
        cross = g * np.conj(G) + f * np.conj(F)
        # For each level of the tree, the values of L10 at its nodes.
        self.projections: list[Values] = []
        while True:
            projection = np.conj(cross) / first
            self.projections.append(projection)
            lengths = _children(first, second - projection * cross)
            if lengths.shape[-1] == 1:
                break
            first, cross = _split(lengths)
            second = first
        self.squared_lengths: Values = np.abs(lengths[:, 0])

    def coordinates(self, spectra: Values) -> Values:
        """The coordinates of vectors (s1, s2), given as spectra: one complex number for each leaf.

        For a signature these are the leaf's two centres, less the samples drawn there."""
        s1, s2 = spectra[..., :1, :], spectra[..., 1:, :]
        first, second = (s1 * a + s2 * b for a, b in self._inverse)
        for projection in self.projections:
            along = _children(first + second * projection, second)
            if along.shape[-1] > 1:
                first, second = _split(along)
        return along[..., 0]
