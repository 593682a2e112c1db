"""Samples that a user brings, with the centre and width of each."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .._errors import clipped, quoted
from .._research import Floats
from .._research.arguments import (
    Locator,
    as_reals,
    require,
)
from ._tally import LEAST_SAMPLES

# "xb5" is the micro sign of a Windows code page, which reaches us escaped.
_NAMES = {
    "sample": ("sample", "samples", "z", "x", "value", "values", "output", "draw"),
    "mu": ("mu", "\N{GREEK SMALL LETTER MU}", "centre", "center", "mean", "xb5"),
    "sigma": ("sigma", "\N{GREEK SMALL LETTER SIGMA}", "width", "std", "stddev", "sd"),
    "index": ("", "index", "i", "n", "no", "id", "row", "unnamed"),
}
_ROLES = {name: role for role, names in _NAMES.items() for name in names}

MOST_SAMPLES = 20_000_000  # in a file
LEAST_VECTORS = 30
LONGEST_VECTOR = 2048


def too_many(what: str) -> ValueError:
    return ValueError(
        f"the file has more than {MOST_SAMPLES:,} {what}, which is the limit: "
        "for more, pass the sampler to falcon.stats.campaign"
    )


def vector_length(samples: int, width: int) -> int:
    """`width`, if rows of so many samples can be tested as vectors, and otherwise 0."""
    return width if 1 < width <= LONGEST_VECTOR and samples >= LEAST_VECTORS * width else 0


def role_of(heading: str) -> str | None:
    return _ROLES.get(re.sub(r"\(.*\)|\[.*\]|: \d+|[\W_]", "", heading[:80].casefold()))


def find_columns(headings: Sequence[str]) -> dict[str, int]:
    """Which column holds "sample", and "mu" and "sigma" if any does."""
    roles = [role_of(heading) for heading in headings]
    if "sample" not in roles and roles.count(None) == 1:
        roles[roles.index(None)] = "sample"
    for role in ("sample", "mu", "sigma"):
        if roles.count(role) > 1 or (role == "sample" and role not in roles):
            raise ValueError(
                f"cannot tell which of the columns {clipped(', '.join(map(quoted, headings)))} "
                f"holds {role!r}: give that name to exactly one"
            )
    return {role: roles.index(role) for role in ("sample", "mu", "sigma") if role in roles}


@dataclass(frozen=True)
class Columns:
    values: dict[str, Floats]  # under the keys of find_columns
    locate: Locator | None = None
    dimension: int = 0  # if the samples are rows of vectors
    notes: tuple[str, ...] = ()

    @classmethod
    def of_array(cls, source: Any) -> Columns:
        """From an array of samples or of vectors, a structured array or a data frame."""
        names = getattr(source, "columns", None)
        if np.ma.is_masked(source):
            raise ValueError("some of the samples are masked")
        if names is None:
            names = np.asarray(source).dtype.names
        if names is not None:
            found = find_columns([str(name) for name in names])
            return cls(
                {role: as_reals(role, source[names[at]]).ravel() for role, at in found.items()}
            )
        samples = as_reals("samples", source)
        shape = samples.squeeze().shape
        dimension = vector_length(samples.size, shape[1]) if len(shape) == 2 else 0
        if len(shape) > 1 and not dimension:
            raise ValueError(
                f"the samples have the shape {samples.shape}: give one flat array, columns named "
                f"sample, mu and sigma, or {LEAST_VECTORS} or more rows of vectors with at most "
                f"{LONGEST_VECTOR:,} entries"
            )
        return cls({"sample": samples.ravel()}, dimension=dimension)

    def samples(self) -> Floats:
        samples = self.values["sample"]
        whole = np.isfinite(samples) & (samples == np.floor(samples))
        require("the sample", samples, whole, "an integer", self.locate)
        if len(samples) < LEAST_SAMPLES:
            raise ValueError(
                f"too few samples to judge: {len(samples):,}, where {LEAST_SAMPLES:,} are needed"
            )
        return samples

    def parameter(self, name: str, given: ArrayLike | None) -> Floats:
        column, count = self.values.get(name), len(self.values["sample"])
        if given is None:
            if column is None:
                raise ValueError(f"{name} is missing: give its value, or a column of that name")
            return column
        values = as_reals(name, given)
        if values.shape not in ((), (count,)):
            raise ValueError(f"{name} must be a number or {count} of them, not {values.shape}")
        if column is not None:
            same = np.isclose(column, values, rtol=1e-14, atol=1e-9)
            require(name, column, same, f"the {name} that was also given", self.locate)
        return values
