"""NTRU keys for Falcon, BAT and Hawk, and the solver behind them, for researchers.

A polynomial is a list of integers from the constant term up, modulo x^n + 1. Python cannot wipe
such lists. This is key generation only: neither BAT's KEM nor Hawk's signatures.
"""

from __future__ import annotations

import operator
import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from math import gcd
from typing import TYPE_CHECKING, NamedTuple

from ._buffers import byte_view
from ._errors import FalconError, quoted
from ._native import lib
from ._ntru import core, precise
from ._ntru.obstruction import is_unsolvable
from ._ntru.ring import resultant
from ._private_key import PrivateKey
from ._profiles import LOGNS, unknown_name

if TYPE_CHECKING:
    from typing_extensions import Buffer

__all__ = ["SETS", "Basis", "Key", "NoSolution", "OutOfRange", "basis", "keygen", "solve"]

_FALCON_Q = 12289
_SMALL = range(-127, 128)
_LARGEST_RESULT = 32767
_PARAMETERS = {  # family, degree, q
    "BAT-128-256": ("bat", 256, 128),
    "BAT-257-512": ("bat", 512, 257),
    "BAT-769-1024": ("bat", 1024, 769),
    "Falcon-256": ("falcon", 256, _FALCON_Q),
    "Falcon-512": ("falcon", 512, _FALCON_Q),
    "Falcon-1024": ("falcon", 1024, _FALCON_Q),
    "Hawk-256": ("hawk", 256, 1),
    "Hawk-512": ("hawk", 512, 1),
    "Hawk-1024": ("hawk", 1024, 1),
}
_EXTRAS = {"falcon": (), "bat": ("w",), "hawk": ("q00", "q01", "q11")}
_NAMES = {name.lower(): name for name in _PARAMETERS}

SETS = tuple(_PARAMETERS)
"""The names that keygen() takes."""


class NoSolution(FalconError, ValueError):
    """No F and G satisfy the equation."""


class OutOfRange(FalconError, ValueError):
    """The input is outside this solver's range. A solution may well exist."""


@dataclass(frozen=True, kw_only=True)
class Key:
    """A key with fG - gF = q or, for BAT, gF - fG = q. What its scheme lacks is None."""

    name: str
    q: int
    f: list[int] = field(repr=False)
    g: list[int] = field(repr=False)
    F: list[int] = field(repr=False)
    G: list[int] = field(repr=False)
    w: list[int] | None = field(default=None, repr=False)
    q00: list[int] | None = field(default=None, repr=False)
    q01: list[int] | None = field(default=None, repr=False)
    q11: list[int] | None = field(default=None, repr=False)


class Basis(NamedTuple):
    """The polynomials of a Falcon private key, with fG - gF = q."""

    f: list[int]
    g: list[int]
    F: list[int]
    G: list[int]

    @property
    def q(self) -> int:
        return _FALCON_Q

    def __repr__(self) -> str:
        return f"<Basis degree={len(self.f)}>"


def keygen(name: str, *, seed: Buffer | None = None) -> Key:
    """Make a key for one of SETS, named in any letter case.

    A seed has 32 bytes or more, and gives the same key within one release only.
    """
    if not isinstance(name, str) or name.lower() not in _NAMES:
        raise unknown_name("parameter set", name, SETS)
    name = _NAMES[name.lower()]
    data = os.urandom(48) if seed is None else bytes(byte_view(seed, "seed"))
    if len(data) < lib.FALCON_MIN_SEED_BYTES:
        raise ValueError(f"a seed has at least {lib.FALCON_MIN_SEED_BYTES} bytes, not {len(data)}")
    family, degree, q = _PARAMETERS[name]
    polynomials, _ = core.search(family, degree, data)
    names = ("f", "g", "F", "G", *_EXTRAS[family])
    return Key(name=name, q=q, **dict(zip(names, polynomials, strict=True)))


def solve(f: Iterable[int], g: Iterable[int], q: int) -> tuple[list[int], list[int]]:
    """Return the size-reduced (F, G) with fG - gF = q.

    Raise NoSolution if there is none, and OutOfRange for any other failure. The range is a
    degree from 2 to 1024, coefficients within 127, q from 1 to 2^24, coprime resultants with
    x^n + 1, and a result within 32767. The running time depends on the input.
    """
    f, g, q = _integers(f, "f"), _integers(g, "g"), operator.index(q)
    _check_range(f, g, q)
    if sum(f) % 2 == 0 and sum(g) % 2:  # The core wants f's resultant odd, as its sum then is.
        G, F = solve(g, f, q)
        return [-value for value in F], [-value for value in G]
    found = core.solve(f, g, q)[1] if sum(f) % 2 else []
    if found or gcd(resultant(f), resultant(g)) == 1:
        F, G = found or precise.solve(f, g, q)
        if max(map(abs, F + G)) > _LARGEST_RESULT:
            raise OutOfRange(f"a solution exists, but has coefficients beyond {_LARGEST_RESULT}")
        return F, G
    if is_unsolvable(f, g, q):
        raise NoSolution(
            "no solution exists: f and g have a common root or factor that q does not share"
        )
    raise OutOfRange(
        "the resultants of f and g have a common factor, which this solver does not handle; "
        "a solution may exist"
    )


def basis(key: PrivateKey) -> Basis:
    """Return the secret polynomials of a private key."""
    if not isinstance(key, PrivateKey):
        raise TypeError(f"key must be a PrivateKey, not {type(key).__name__}")
    return Basis(*core.decode(key.to_bytes(), key.scheme, key.backend))


def _integers(values: Iterable[int], name: str) -> list[int]:
    try:
        return [operator.index(value) for value in values]
    except TypeError:
        raise TypeError(f"{name} must be a sequence of integers") from None


def _check_range(f: list[int], g: list[int], q: int) -> None:
    if len(f) != len(g):
        raise ValueError(f"f has {len(f)} coefficients and g has {len(g)}: they must be as many")
    if len(f) not in LOGNS:
        raise OutOfRange(f"the degree must be a power of two from 2 to 1024, not {len(f)}")
    if not 1 <= q <= lib.FALCON_NTRU_MAX_Q:
        raise OutOfRange(f"q must be from 1 to 2^24, not {quoted(q)}")
    if any(value not in _SMALL for value in f + g):
        raise OutOfRange("the coefficients of f and g must be from -127 to 127")
