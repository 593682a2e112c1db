"""Draws samples from a user's function, whatever way it takes its arguments."""

from __future__ import annotations

import contextlib
import ctypes
import inspect
from collections.abc import Callable
from typing import Any

import numpy as np

from .._errors import clipped
from .._native import ffi
from ._columns import Columns
from ._tally import Gaussian, Tally


def name_of(function: Callable[..., Any]) -> str:
    name = str(getattr(function, "__name__", "<cdata>"))
    return "a function" if name == "<cdata>" else clipped(name)


def tally_function(function: Callable[..., Any], gaussian: Gaussian, count: int) -> Tally:
    drawn = _draw(function, gaussian.mu, gaussian.sigma, count)
    try:
        if np.size(drawn) != count:
            raise ValueError(f"asked for {count:,} samples, it gave {np.size(drawn):,}")
        return gaussian.tally(Columns.of_array(drawn).samples())
    except ValueError as error:
        raise ValueError(f"{name_of(function)} at {gaussian.label}: {error}") from None


def _draw(function: Callable[..., Any], mu: float, sigma: float, count: int) -> Any:
    """The count goes to a parameter named for it, or else to a third that is required."""
    if hasattr(function, "argtypes") and len(function.argtypes or "..") == 2:
        # ctypes passes a float only if it has been told the type.
        pair = (mu, sigma) if function.argtypes else (ctypes.c_double(mu), ctypes.c_double(sigma))
        return [function(*pair) for _ in range(count)]
    if _is_cffi_of_two(function):
        return [function(mu, sigma) for _ in range(count)]
    try:
        signature = inspect.signature(function)
        name = next((name for name in ("count", "size", "n") if name in signature.parameters), None)
        signature.bind(mu, sigma, **({name: count} if name else {}))
    except (TypeError, ValueError):  # it needs a third, or it is compiled and does not say
        return function(mu, sigma, count)
    if name:
        return function(mu, sigma, **{name: count})
    return [function(mu, sigma) for _ in range(count)]


def _is_cffi_of_two(function: Any) -> bool:
    with contextlib.suppress(TypeError):
        return len(ffi.typeof(function).args) == 2
    return False
