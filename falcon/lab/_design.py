"""Falcon's parameters, derived for any degree, modulus, basis quality and number of signatures."""

from __future__ import annotations

import math
import numbers

import numpy as np
import pandas as pd
from scipy.stats import chi2, entropy

from .._errors import quoted
from .._research.arguments import as_count
from .._research.parameters import QUALITY, SIGNATURES, Q, exact_sigma_min, exact_signature_sigma
from . import _model
from ._security import forgery_cost, key_recovery_cost
from ._tables import OneOrMore, labelled, listed

_MOST_DEGREE_BITS = 16
_MOST_Q_BITS = 64
_MOST_QUALITY = 100
# A private key's fields hold this many standard deviations. Key generation drops the rest.
_FIELD_REACH = 4.5
# A wider split makes the length vary less, so it is worth this many bytes of the mean.
_SPLIT_SLACK = 0.5


def design(
    degrees: OneOrMore, *, q: int = Q, quality: float = QUALITY, signatures: int = SIGNATURES
) -> pd.DataFrame:
    """Derive a parameter set for each degree, as the specification does for 512 and 1024.

    No Gram-Schmidt vector of a key is longer than `quality` * sqrt(q), and a key may make
    `signatures` signatures. Sizes are in bytes, header and nonce included. The columns are:

    kind: "core" if the C core has this parameter set, and otherwise "modelled".
    sigma_fg, sigma: the width of a coefficient of f and g, and of a signature.
    sigma_min, widest_leaf: the range of widths that the sampler must cover.
    norm_bound, restart_rate: the most that a signature's squared norm may be, and the chance
        that an attempt exceeds it.
    public_key, private_key: their sizes.
    split, signature, signature_std: the best split, and the mean and spread of the length with it.
    recovery_signature: the mean length with s1 sent too, from which the public key follows.
    public_key_floor, signature_floor: the sizes with each coefficient coded at its entropy.
    key_recovery_block, forgery_block: the BKZ block sizes of the two attacks in `security`.
    classical_bits, quantum_bits: the core-SVP cost of the cheaper attack.
    security: "estimate", or "upper bound" where the model is known to miss cheaper attacks.
    """
    chosen = listed("degrees", degrees, lambda degree: _within("degree", degree, _MOST_DEGREE_BITS))
    q, signatures = _within("q", q, _MOST_Q_BITS), as_count("signatures", signatures, 1)
    if isinstance(quality, bool) or not isinstance(quality, numbers.Real):
        raise TypeError(f"quality must be a number, not {type(quality).__name__}")
    # The Gram-Schmidt norms have a geometric mean of sqrt(q), so no basis has a quality below 1.
    if not 1 <= quality <= _MOST_QUALITY:
        raise ValueError(f"quality must be between 1 and {_MOST_QUALITY}, not {quality}")
    rows = {degree: _row(degree, q, float(quality), signatures) for degree in chosen}
    table = pd.DataFrame.from_dict(rows, "index").rename_axis("degree")
    return labelled(table, "design", q=q, quality=float(quality), signatures=signatures)


def _within(name: str, value: int, most_bits: int) -> int:
    value = as_count(name, value, 2)
    if value > 1 << most_bits:
        raise ValueError(f"{name} must be at most 2^{most_bits}, not {quoted(value)}")
    return value


def _row(degree: int, q: int, quality: float, signatures: int) -> dict[str, object]:
    exact_sigma = exact_signature_sigma(degree, q, quality, signatures)
    sigma, sigma_min = float(exact_sigma), float(exact_sigma_min(degree, signatures))
    bound = _model.sqnorm_bound(degree, exact_sigma)
    recovery, forgery = key_recovery_cost(degree, quality), forgery_cost(degree, q, bound)
    cheaper = min(recovery, forgery)
    in_core = degree in _model.DEGREES and (q, quality, signatures) == (Q, QUALITY, SIGNATURES)
    return {
        "kind": "core" if in_core else "modelled",
        "sigma_fg": quality * math.sqrt(q / (2 * degree)),
        "sigma_min": sigma_min,
        "widest_leaf": quality**2 * sigma_min,
        "sigma": sigma,
        "norm_bound": bound,
        "restart_rate": chi2.sf(bound / sigma**2, 2 * degree),
        **_key_sizes(degree, q, quality),
        **_signature_sizes(degree, sigma),
        "key_recovery_block": recovery.block,
        "forgery_block": forgery.block,
        "classical_bits": cheaper.classical_bits,
        "quantum_bits": cheaper.quantum_bits,
        "security": cheaper.kind if forgery.tight else forgery.kind,
    }


def _key_sizes(degree: int, q: int, quality: float) -> dict[str, float]:
    # Reduction leaves (F, G) as (f, g) times a polynomial with coefficients of variance 1/12.
    large = _field_bits(quality * math.sqrt(q / 24))
    # That field nearly holds the whole norm of (f, g), so they never need a wider one.
    small = min(large, _field_bits(quality * math.sqrt(q / (2 * degree))))
    return {
        "public_key": _encoded_bytes(degree * (q - 1).bit_length()),
        "public_key_floor": _model.HEADER_BYTES + degree * math.log2(q) / 8,
        "private_key": _encoded_bytes(degree * (2 * small + large)),
    }


def _field_bits(sigma: float) -> int:
    return 1 + math.ceil(_FIELD_REACH * sigma).bit_length()


def _encoded_bytes(bits: int) -> int:
    return _model.HEADER_BYTES + (bits + 7) // 8


def _signature_sizes(degree: int, sigma: float) -> dict[str, float]:
    split = _best_split(degree, sigma)
    body = _model.body_probabilities(degree, split, sigma)
    mean, std = _model.mean_and_std(_model.in_bytes(body))
    values, weights = _model.coefficient_probabilities(split, sigma)
    bits = entropy(weights, base=2) + math.log2(values[1] - values[0])
    return {
        "split": split,
        "signature": mean,
        "signature_std": std,
        "signature_floor": _model.FRAME_BYTES + degree * bits / 8,
        # s1 is distributed as s2 is.
        "recovery_signature": mean + _model.mean_and_std(body)[0] / 8,
    }


def _best_split(degree: int, sigma: float) -> int:
    """The best has 2^split near 0.55 sigma, so the three highest up to sigma include it."""
    top, means = max(0, math.floor(math.log2(sigma))), {}
    for split in range(max(0, top - 2), top + 1):
        values, weights = _model.coefficient_probabilities(split, sigma)
        means[split] = degree * (split + np.dot(weights, abs(values) // 2.0**split)) / 8
    return max(split for split in means if means[split] <= min(means.values()) + _SPLIT_SLACK)
