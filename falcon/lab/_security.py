"""A core-SVP estimate of the cost of lattice attacks, in the model of the Falcon specification.

The attacker runs BKZ on the public lattice, of dimension 2n and volume q^n. With blocks of size B,
the logarithms of the Gram-Schmidt norms fall on a line of slope -log(B / 2 pi e) / B, centred on
log(sqrt(q)). An attack is charged for a single sieve in dimension B, and nothing else.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import NamedTuple

import pandas as pd

from .._research.parameters import QUALITY, Q
from ._model import DEGREES, signature_sigma, sqnorm_bound
from ._tables import OneOrMore, as_degrees, labelled

_CLASSICAL_BITS_PER_DIMENSION = 0.292
_QUANTUM_BITS_PER_DIMENSION = 0.265
# The slope is a heuristic for large blocks. Smaller ones take seconds anyway.
_LEAST_BLOCK = 50


class Cost(NamedTuple):
    """The least block with which an attack succeeds. If not `tight`, a cheaper attack may exist."""

    block: int
    tight: bool

    @property
    def classical_bits(self) -> float:
        return _CLASSICAL_BITS_PER_DIMENSION * self.block

    @property
    def quantum_bits(self) -> float:
        return _QUANTUM_BITS_PER_DIMENSION * self.block

    @property
    def kind(self) -> str:
        return "estimate" if self.tight else "upper bound"


def security(degrees: OneOrMore = DEGREES) -> pd.DataFrame:
    """Estimate the cost of key recovery and of forgery, with a row for each degree and attack.

    "block_size" is the least BKZ block that succeeds. The two "bits" columns are log2 of the cost
    of one sieve of that size. Where the model's smallest block already succeeds, "kind" is
    "upper bound" in place of "estimate".
    """
    rows = []
    for degree in as_degrees(degrees):
        bound = sqnorm_bound(degree, signature_sigma(degree))
        costs = {
            "key recovery": key_recovery_cost(degree, QUALITY),
            "forgery": forgery_cost(degree, Q, bound),
        }
        rows += [
            {
                "degree": degree,
                "attack": attack,
                "block_size": cost.block,
                "classical_bits": cost.classical_bits,
                "quantum_bits": cost.quantum_bits,
                "kind": cost.kind,
            }
            for attack, cost in costs.items()
        ]
    return labelled(pd.DataFrame(rows).set_index(["degree", "attack"]), "security")


def key_recovery_cost(degree: int, quality: float) -> Cost:
    """A sieve in the last block lists all vectors within sqrt(4/3) of that block's first norm.

    It succeeds if the key's projection is among them. Both grow as sqrt(q), which cancels.
    """

    def succeeds(block: int) -> bool:
        projected_key = quality * math.sqrt(block / (2 * degree))
        first = _log_reduced_norm(degree, block, 2 * degree - block)
        return math.log(projected_key / math.sqrt(4 / 3)) < first

    return _least_block(degree, succeeds)


def forgery_cost(degree: int, q: int, bound: int) -> Cost:
    """With the hashed message embedded in the lattice, the first vector is a short preimage."""
    if degree * (q**2 - 1) <= 12 * bound:  # A typical hashed point c makes (c, 0) a signature.
        return Cost(0, tight=True)
    longest = math.log(math.isqrt(bound) / math.sqrt(q))
    cost = _least_block(degree, lambda block: _log_reduced_norm(degree, block, 0) <= longest)
    # The lattice has known vectors of length q. Within the bound, they help in ways not counted.
    return Cost(cost.block, cost.tight and bound < q**2)


def _least_block(degree: int, succeeds: Callable[[int], bool]) -> Cost:
    blocks = range(min(_LEAST_BLOCK, 2 * degree), 2 * degree + 1)
    # A block as large as the lattice solves it outright.
    block = next(filter(succeeds, blocks[:-1]), blocks[-1])
    return Cost(block, tight=block > blocks[0])


def _log_reduced_norm(degree: int, block: int, position: int) -> float:
    """The log of a Gram-Schmidt norm of the reduced basis over sqrt(q). Positions count from 0."""
    return math.log(block / (2 * math.pi * math.e)) * (degree - position) / block
