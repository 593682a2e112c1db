"""What all experiments share: their arguments, and the labels that lead a table to its plot."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TypeAlias

import pandas as pd

from .._profiles import logn_of
from .._research.arguments import as_count

OneOrMore: TypeAlias = int | Iterable[int]

# Below, a coefficient takes dozens of unary bits. Above, the low bits hold any magnitude.
_SPLITS = range(3, 12)


def labelled(table: pd.DataFrame, experiment: str, **settings: object) -> pd.DataFrame:
    """pandas carries these labels through selections and copies."""
    table.attrs.update(experiment=experiment, fields=fields_of(table), **settings)
    return table


def fields_of(table: pd.DataFrame) -> list[str]:
    return [str(name) for name in (*table.index.names, *table.columns)]


def listed(name: str, values: OneOrMore, checked: Callable[[int], int]) -> list[int]:
    """Each value is checked as it is read, so that a huge range is refused at once."""
    if isinstance(values, str | bytes):
        raise TypeError(f"{name} must be an integer or several, not {type(values).__name__}")
    found = list(map(checked, values if isinstance(values, Iterable) else [values]))
    if not found:
        raise ValueError(f"{name} is empty")
    return list(dict.fromkeys(found))


def as_degree(degree: int) -> int:
    return 1 << logn_of(degree)


def as_degrees(degrees: OneOrMore) -> list[int]:
    return listed("degrees", degrees, as_degree)


def as_split(split: int) -> int:
    split = as_count("split", split, 0)
    if split not in _SPLITS:
        raise ValueError(f"split must be between {_SPLITS[0]} and {_SPLITS[-1]}, not {split}")
    return split
