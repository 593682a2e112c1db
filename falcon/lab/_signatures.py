"""Experiments on real signatures: their norms, their lengths, and other ways to encode them."""

from __future__ import annotations

from collections.abc import Iterator
from concurrent.futures import Executor
from functools import partial

import numpy as np
import pandas as pd

from .. import _profiles
from .._research import Integers
from .._research.arguments import Seed, as_count
from . import _model
from ._runs import SIGNATURES_PER_KEY, Population, batches, run_all
from ._tables import OneOrMore, as_split, labelled, listed

_DEFAULT_SPLITS = (5, 6, 7, 8)
# By default, the padded sizes tried are those whose restart rate is in this range for some split.
_TELLING_RATES = (1e-9, 0.99)


def signatures(
    degree: int = 512,
    count: int = 2000,
    *,
    seed: Seed = None,
    executor: Executor | None = None,
    progress: bool = True,
) -> pd.DataFrame:
    """Make `count` compressed signatures, a hundred to a key, with a row for each.

    The columns are the number of the "key", the "length" in bytes, "s1_sqnorm", "s2_sqnorm", their
    sum "sqnorm", and the "largest" magnitude of a coefficient.
    """
    population = Population.chosen(degree, seed)
    work = batches(as_count("count", count, 1), SIGNATURES_PER_KEY)
    parts = run_all(partial(_describe, population), work, executor, progress, "signatures")
    table = pd.concat(parts).rename_axis("signature")
    return labelled(table, "signatures", degree=population.degree)


def compression(
    degree: int = 512,
    count: int = 2000,
    *,
    splits: OneOrMore = _DEFAULT_SPLITS,
    padded_sizes: OneOrMore | None = None,
    seed: Seed = None,
    executor: Executor | None = None,
    progress: bool = True,
) -> pd.DataFrame:
    """Encode `count` signatures again, with a row for each split and padded size.

    A split is how many low bits of a coefficient are written as they are; Falcon's is 7. A padding
    signer restarts when a signature is longer than the padded size. "mean_length" and
    "restart_rate" are measured; their "predicted_" twins come from `length_law`.
    """
    population = Population.chosen(degree, seed)
    chosen = listed("splits", splits, as_split)
    sigma = _model.signature_sigma(population.degree)
    model = {each: _model.length_probabilities(population.degree, each, sigma) for each in chosen}
    if padded_sizes is None:
        own = _profiles.sizes(population.degree)["signature_padded"]
        padded_sizes = sorted({own}.union(*map(_telling_sizes, model.values())))
    limits = listed("padded_sizes", padded_sizes, lambda size: as_count("a padded size", size, 1))

    work = batches(as_count("count", count, 1), SIGNATURES_PER_KEY)
    parts = run_all(partial(_lengths, population, chosen), work, executor, progress, "signatures")
    rows = [
        {
            "split": split,
            "padded_size": limit,
            "mean_length": lengths.mean(),
            "predicted_mean_length": _model.mean_and_std(model[split])[0],
            "restart_rate": (lengths > limit).mean(),
            "predicted_restart_rate": _model.chance_of_exceeding(model[split], limit),
        }
        for split, lengths in zip(chosen, np.hstack(parts), strict=True)
        for limit in limits
    ]
    table = pd.DataFrame(rows).set_index(["split", "padded_size"])
    return labelled(table, "compression", degree=population.degree)


def _telling_sizes(chances: pd.Series[float]) -> Iterator[int]:
    least, most = _TELLING_RATES
    return (n for n in chances.index if least < _model.chance_of_exceeding(chances, n) < most)


def _describe(population: Population, numbers: range) -> pd.DataFrame:
    owner = numbers.start // SIGNATURES_PER_KEY
    lengths, vectors = population.signatures(population.key(owner), numbers)
    s1_sqnorm, s2_sqnorm = (vectors**2).sum(axis=2).T
    columns = {
        "key": owner,
        "length": lengths,
        "s1_sqnorm": s1_sqnorm,
        "s2_sqnorm": s2_sqnorm,
        "sqnorm": s1_sqnorm + s2_sqnorm,
        "largest": abs(vectors).max(axis=(1, 2)),
    }
    return pd.DataFrame(columns, index=numbers)


def _lengths(population: Population, splits: list[int], numbers: range) -> Integers:
    """A row of lengths for each split."""
    key = population.key(numbers.start // SIGNATURES_PER_KEY)
    s2 = population.signatures(key, numbers)[1][:, 1]
    bits = np.array([_model.coefficient_bits(s2, split).sum(axis=1) for split in splits])
    return _model.signature_bytes(bits)
