"""Experiments on key generation: what its filters reject, and how large its integers grow."""

from __future__ import annotations

from collections import Counter
from concurrent.futures import Executor
from functools import partial

import pandas as pd

from .._ntru import core
from .._research.arguments import Seed, as_count
from .._research.parameters import Q
from ._runs import KEYS_PER_TASK, Population, batches, run_all
from ._tables import labelled

_FAMILIES = {"generate": "falcon", "from_seed": "reference"}
# In the order applied, each with the core's verdicts that count against it.
_FILTERS = {
    "range of f and g": ("coefficients",),
    "first norm": ("norm",),
    "no leaf of 2^14": ("leaky leaf",),
    "second norm": ("dual norm",),
    "f invertible": ("not invertible",),
    "coprime resultants": ("common factor",),
    "solver finishes": ("tower too large", "reference gives up", "wrong solution"),
    "range of F and G": ("solution too large",),
}


def key_filters(
    degree: int = 512,
    count: int = 200,
    *,
    method: str = "generate",
    seed: Seed = None,
    executor: Executor | None = None,
    progress: bool = True,
) -> pd.DataFrame:
    """Follow the candidates behind `count` keys of "generate" or "from_seed", with a row a filter.

    Of the candidates that "reached" a filter, some were "rejected"; "acceptance" is the share that
    passed. The last three filters are the solver's.
    """
    population = Population.chosen(degree, seed, method)
    work = batches(as_count("count", count, 1), KEYS_PER_TASK)
    parts = run_all(partial(_verdicts, population), work, executor, progress, "keys")
    verdicts = sum(parts, Counter[str]())
    rows, reached = {}, verdicts.total()
    for name, causes in _FILTERS.items():
        rejected = sum(verdicts[cause] for cause in causes)
        rows[name] = {
            "reached": reached,
            "rejected": rejected,
            "acceptance": 1 - rejected / reached,
        }
        reached -= rejected
    table = pd.DataFrame.from_dict(rows, "index").rename_axis("filter")
    return labelled(table, "key_filters", degree=population.degree, method=method)


def solver_sizes(
    degree: int = 1024,
    count: int = 200,
    *,
    seed: Seed = None,
    executor: Executor | None = None,
    progress: bool = True,
) -> pd.DataFrame:
    """The bits of the largest coefficient in the solver's tower of norms, with a row a depth.

    "fg_mean" and "fg_std" are over `count` keys, for f and g together. "FG_mean" and "FG_std" are
    for F and G as they come up from the depth below, before reduction; the last depth has none.
    """
    population = Population.chosen(degree, seed)
    work = batches(as_count("count", count, 1), KEYS_PER_TASK)
    parts = run_all(partial(_towers, population), work, executor, progress, "keys")
    table = pd.concat(parts).groupby("depth").agg(["mean", "std"])
    table.columns = pd.Index(["_".join(names) for names in table.columns])
    return labelled(table, "solver_sizes", degree=population.degree)


def _search(population: Population, number: int) -> tuple[list[list[int]], Counter[str]]:
    return core.search(_FAMILIES[population.method], population.degree, population.key_seed(number))


def _verdicts(population: Population, numbers: range) -> Counter[str]:
    return sum((_search(population, number)[1] for number in numbers), Counter[str]())


def _towers(population: Population, numbers: range) -> pd.DataFrame:
    rows = []
    for number in numbers:
        f, g, *_ = _search(population, number)[0]
        sizes = core.survey(f, g, Q)
        small, large = map(max, sizes.f, sizes.g), map(max, sizes.lifted_F, sizes.lifted_G)
        rows += [(depth, bits, next(large, None)) for depth, bits in enumerate(small)]
    return pd.DataFrame(rows, columns=["depth", "fg", "FG"])
