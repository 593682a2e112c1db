"""A core-SVP estimate of the cost of lattice attacks, in the model of the Falcon specification.

The attacker runs BKZ on the public lattice, of dimension 2n and volume q^n. With blocks of size B,
the logarithms of the Gram-Schmidt norms fall on a line of slope -log(B / 2 pi e) / B, centred on
log(sqrt(q)). An attack is charged for a single sieve in dimension B, and nothing else.
"""

from __future__ import annotations

import math

import pandas as pd

from .._research.parameters import Q
from ._model import DEGREES, KEY_NORM_BOUND, signature_sigma, sqnorm_bound
from ._tables import OneOrMore, as_degrees, labelled

_CLASSICAL_BITS_PER_DIMENSION = 0.292
_QUANTUM_BITS_PER_DIMENSION = 0.265
# The slope is a heuristic for large blocks. Smaller ones take seconds anyway.
_LEAST_BLOCK = 50


def security(degrees: OneOrMore = DEGREES) -> pd.DataFrame:
    """Estimate the cost of key recovery and of forgery, with a row for each degree and attack.

    "block_size" is the least BKZ block that succeeds. The two "bits" columns are log2 of the cost
    of one sieve of that size. Where the model's smallest block already succeeds, "kind" is
    "upper bound" in place of "estimate".
    """
    rows = []
    for degree in as_degrees(degrees):
        blocks = range(min(_LEAST_BLOCK, 2 * degree), 2 * degree + 1)
        for attack, succeeds in (("key recovery", _recovers_key), ("forgery", _forges)):
            # A block as large as the lattice solves it outright.
            block = next((size for size in blocks[:-1] if succeeds(degree, size)), blocks[-1])
            rows.append(
                {
                    "degree": degree,
                    "attack": attack,
                    "block_size": block,
                    "classical_bits": _CLASSICAL_BITS_PER_DIMENSION * block,
                    "quantum_bits": _QUANTUM_BITS_PER_DIMENSION * block,
                    "kind": "upper bound" if block == blocks[0] else "estimate",
                }
            )
    return labelled(pd.DataFrame(rows).set_index(["degree", "attack"]), "security")


def _reduced_norm(degree: int, block: int, position: int) -> float:
    """The Gram-Schmidt norm at a position of the reduced basis, counted from 0."""
    return math.sqrt(Q) * math.pow(block / (2 * math.pi * math.e), (degree - position) / block)


def _recovers_key(degree: int, block: int) -> bool:
    """A sieve in the last block lists all vectors within sqrt(4/3) of that block's first norm."""
    projected_key = KEY_NORM_BOUND * math.sqrt(block / (2 * degree))
    return projected_key < math.sqrt(4 / 3) * _reduced_norm(degree, block, 2 * degree - block)


def _forges(degree: int, block: int) -> bool:
    """With the hashed message embedded in the lattice, the first vector is a short preimage."""
    longest = math.isqrt(sqnorm_bound(degree, signature_sigma(degree)))
    return _reduced_norm(degree, block, 0) <= longest
