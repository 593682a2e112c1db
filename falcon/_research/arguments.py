"""Checks on what callers pass, and the random streams that a seed stands for."""

from __future__ import annotations

import hashlib
import numbers
import operator
import os
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from .._errors import quoted
from . import Floats
from .parameters import SIGMA_MAX, sigma_min

Seed: TypeAlias = int | bytes | None
# Says where item i of an array came from, as the start of an error message.
Locator: TypeAlias = Callable[[int], str]

MAX_CENTRE = 2.0**30
LEAST_WIDTH, MOST_WIDTH = 0.3, 1e6  # of an outside sampler
# A width at the end of the range may have been written with ten digits.
_WIDTH_SLACK = 1e-9


def as_reals(name: str, values: ArrayLike) -> Floats:
    array = np.asarray(values)
    if array.dtype == object and all(isinstance(item, numbers.Real) for item in array.flat):
        array = array.astype(np.float64)
    if array.dtype.kind not in "iuf":
        found = type(values).__name__ if array.ndim == 0 else f"an array of {array.dtype}"
        raise TypeError(f"{name} must be a number or an array of numbers, not {found}")
    return array.astype(np.float64, copy=False)


def require(
    name: str, values: Floats, good: ArrayLike, rule: str, locate: Locator | None = None
) -> None:
    """Raise ValueError for the first of the values that is not good."""
    if not np.all(good):
        index = int(np.argmin(good))
        place = "" if values.ndim == 0 else locate(index) if locate else f"at index {index}, "
        raise ValueError(f"{place}{name} is {float(values.flat[index])!r}, but must be {rule}")


def as_centres(mu: ArrayLike, locate: Locator | None = None) -> Floats:
    centres = as_reals("mu", mu)
    require("mu", centres, abs(centres) <= MAX_CENTRE, "between -2^30 and 2^30", locate)
    return centres


def as_widths(sigma: ArrayLike, degree: int) -> Floats:
    widths, least = as_reals("sigma", sigma), sigma_min(degree)
    good = (widths >= least - _WIDTH_SLACK) & (widths <= SIGMA_MAX + _WIDTH_SLACK)
    rule = f"between {least!r} (sigma_min at degree {degree}) and {SIGMA_MAX}"
    require("sigma", widths, good, rule)
    return np.asarray(np.clip(widths, least, SIGMA_MAX))


def as_any_widths(sigma: ArrayLike, locate: Locator | None = None) -> Floats:
    widths = as_reals("sigma", sigma)
    good = (widths >= LEAST_WIDTH) & (widths <= MOST_WIDTH)
    require("sigma", widths, good, f"between {LEAST_WIDTH} and {MOST_WIDTH:,.0f}", locate)
    return widths


def as_count(name: str, value: Any, least: int) -> int:
    if isinstance(value, float) and value.is_integer():
        value = int(value)  # as in count=1e6
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an integer, not {quoted(value)}")
    if value < least:
        raise ValueError(f"{name} must be at least {least:,}, not {value:,}")
    return operator.index(value)


def as_alpha(alpha: float) -> float:
    if not 0 < alpha < 1:
        raise ValueError(f"alpha is a probability between 0 and 1, not {alpha}")
    return float(alpha)


def as_seed(seed: Seed) -> Seed:
    if seed is None:
        return None
    if isinstance(seed, bytes | bytearray | memoryview):
        return bytes(seed)
    if not hasattr(seed, "__index__"):
        raise TypeError(f"seed must be an integer, bytes or None, not {type(seed).__name__}")
    return operator.index(seed)


def random_bytes(seed: Seed, length: int, *purpose: str | int) -> bytes:
    """Bytes for one purpose, independent of those for any other; the system's, without a seed."""
    if seed is None:
        return os.urandom(length)
    return hashlib.shake_256(repr((seed, purpose)).encode()).digest(length)
