"""Experiments on real keys: their norms, and what their bits hold."""

from __future__ import annotations

import math
from concurrent.futures import Executor
from functools import partial

import numpy as np
import pandas as pd
from scipy.stats import entropy

from .. import _profiles
from .._research import Integers, signing
from .._research.arguments import Seed, as_count
from .._research.parameters import Q
from . import _model
from ._insides import leaf_sqnorms
from ._runs import KEYS_PER_TASK, Population, batches, run_all
from ._tables import labelled

_POLYNOMIALS = ("f", "g", "F", "G", "h", "s1", "s2")
_PUBLIC_FIELD_BITS = 14
_CENTRED = np.arange(Q) - Q // 2


def keys(
    degree: int = 512,
    count: int = 200,
    *,
    method: str = "generate",
    seed: Seed = None,
    executor: Executor | None = None,
    progress: bool = True,
) -> pd.DataFrame:
    """Make `count` keys as "generate" or "from_seed" does, with a row for each.

    "first_sqnorm" and "second_sqnorm" are the two squared Gram-Schmidt norms that key generation
    bounds; the first is that of (f, g). Then come the "least_leaf" and "greatest_leaf" as squared
    norms, and the magnitudes "largest_fg" and "largest_FG".
    """
    population = Population.chosen(degree, seed, method)
    work = batches(as_count("count", count, 1), KEYS_PER_TASK)
    parts = run_all(partial(_describe, population), work, executor, progress, "keys")
    table = pd.DataFrame([row for part in parts for row in part]).rename_axis("key")
    return labelled(table, "keys", degree=population.degree)


def coefficients(
    degree: int = 512,
    count: int = 200,
    *,
    seed: Seed = None,
    executor: Executor | None = None,
    progress: bool = True,
) -> pd.DataFrame:
    """Pool the coefficients of `count` keys and of a signature by each, with a row a polynomial.

    "std" and "largest" give a coefficient's width. "entropy" is that of one coefficient taken
    alone, and "bits_spent" what the encodings spend on it: nothing where it is recomputed.
    """
    population = Population.chosen(degree, seed)
    work = batches(as_count("count", count, 1), KEYS_PER_TASK)
    parts = run_all(partial(_tally, population), work, executor, progress, "keys")
    tallies = dict(zip(_POLYNOMIALS, np.sum(parts, axis=0), strict=True))
    spent = _bits_spent(population.degree, tallies["s2"])
    rows = {
        name: {
            "std": _std(tally),
            "largest": abs(_CENTRED[tally > 0]).max(),
            "entropy": _entropy(tally),
            "bits_spent": spent.get(name, 0.0),
        }
        for name, tally in tallies.items()
    }
    table = pd.DataFrame.from_dict(rows, "index").rename_axis("polynomial")
    return labelled(table, "coefficients", degree=population.degree)


def _describe(population: Population, numbers: range) -> list[dict[str, float]]:
    rows = []
    for key in map(population.key, numbers):
        basis = signing.basis(key)
        sqnorms = leaf_sqnorms(basis)
        rows.append(
            {
                "first_sqnorm": (basis[:2] ** 2).sum(),
                "second_sqnorm": sqnorms[key.degree // 2],
                "least_leaf": sqnorms.min(),
                "greatest_leaf": sqnorms.max(),
                "largest_fg": abs(basis[:2]).max(),
                "largest_FG": abs(basis[2:]).max(),
            }
        )
    return rows


def _tally(population: Population, numbers: range) -> Integers:
    """How often each polynomial takes each value of _CENTRED."""
    tallies = np.zeros((len(_POLYNOMIALS), Q), np.int32)
    for number in numbers:
        key = population.key(number)
        vector = population.signatures(key, range(number, number + 1))[1][0]
        rows = np.vstack([signing.basis(key), signing.public_polynomial(key.public_key()), vector])
        np.add.at(tallies, (np.arange(len(rows))[:, None], (rows + Q // 2) % Q), 1)
    return tallies


def _bits_spent(degree: int, s2_tally: Integers) -> dict[str, float]:
    # A private key is a header, then f and g, then a byte for each coefficient of F.
    small = (_profiles.sizes(degree)["private_key"] - 1 - degree) * 8 / (2 * degree)
    s2 = np.average(_model.coefficient_bits(_CENTRED, _model.FALCON_SPLIT), weights=s2_tally)
    return {"f": small, "g": small, "F": 8.0, "h": float(_PUBLIC_FIELD_BITS), "s2": float(s2)}


def _std(tally: Integers) -> float:
    return math.sqrt(np.average(_CENTRED**2, weights=tally))


def _entropy(tally: Integers) -> float:
    """In bits. A small sample misses most values, so neighbours are taken as equally likely.

    They are pooled in bins as wide as Scott's rule says, which shrink to one value as the sample
    grows. The Miller-Madow term corrects the bias that is left.
    """
    count = int(tally.sum())
    width = max(1, 3.5 * _std(tally) / count ** (1 / 3))
    edges = np.linspace(0, Q, math.ceil(Q / width) + 1).round().astype(int)
    pooled = np.add.reduceat(tally, edges[:-1])
    within = np.average(np.log(np.diff(edges)), weights=pooled)
    bias = (np.count_nonzero(pooled) - 1) / (2 * count)
    return min(float(entropy(pooled) + within + bias), math.log(Q)) / math.log(2)
