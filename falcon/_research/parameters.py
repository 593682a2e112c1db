"""Falcon's Gaussians, computed from their definitions and from no table of the C core."""

from __future__ import annotations

from functools import cache
from typing import Any, TypeAlias

import mpmath

# A context of our own, so that the caller's precision neither matters nor changes.
mp = mpmath.mp.clone()
mp.prec = 256
Real: TypeAlias = Any  # mpmath has no annotations

Q = 12289
QUALITY = 1.17  # No Gram-Schmidt vector of a key is longer than this, times sqrt(q).
SIGNATURES = 2**64  # How many one key may make.
EXACT_SIGMA_MAX = mp.mpf("1.8205")
SIGMA_MAX = float(EXACT_SIGMA_MAX)
BASE_MAX = 18
BASE_BITS = 72


@cache
def exact_sigma_min(degree: int, signatures: int = SIGNATURES) -> Real:
    security = max(2, degree // 4)
    return mp.sqrt(mp.log(4 * degree * (1 + mp.sqrt(security * signatures))) / 2) / mp.pi


def sigma_min(degree: int) -> float:
    return float(exact_sigma_min(degree))


def exact_signature_sigma(
    degree: int, q: int = Q, quality: float = QUALITY, signatures: int = SIGNATURES
) -> Real:
    """The quality counts as the decimal that it prints as."""
    return mp.mpf(str(quality)) * mp.sqrt(q) * exact_sigma_min(degree, signatures)


def gaussian(distance: Real, sigma: Real) -> Real:
    return mp.exp(-((distance / sigma) ** 2) / 2)


@cache
def base_weights() -> tuple[Real, ...]:
    return tuple(gaussian(y, EXACT_SIGMA_MAX) for y in range(BASE_MAX + 1))


def acceptance_rate(degree: int) -> Real:
    """The chance that a trial is accepted: the wanted Gaussian's mass over the proposals'."""
    return exact_sigma_min(degree) * mp.sqrt(2 * mp.pi) / (2 * sum(base_weights()))


def base_of(proposal: int) -> int:
    """The base sample that a proposal is made from."""
    return proposal - 1 if proposal > 0 else -proposal
