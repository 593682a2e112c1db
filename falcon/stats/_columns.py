"""Samples that a user brings, with the centre and width of each, and their tallies."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._research import Floats, Integers
from .._research.arguments import (
    Locator,
    Seed,
    as_centres,
    as_reals,
    as_widths,
    random_bytes,
    require,
)
from ._tally import LEAST_SAMPLES, Gaussian, NormalScores, Tally, normal_scores

_NAMES = {
    "sample": ("sample", "samples", "z", "x", "value", "values", "output", "draw"),
    "mu": ("mu", "\N{GREEK SMALL LETTER MU}", "centre", "center", "mean"),
    "sigma": ("sigma", "\N{GREEK SMALL LETTER SIGMA}", "width", "std", "stddev", "sd"),
    "index": ("", "index", "i", "n", "no", "id", "row", "unnamed"),
}
_ROLES = {name: role for role, names in _NAMES.items() for name in names}
_LEAST_STRATUM = 10 * LEAST_SAMPLES


def role_of(heading: str) -> str | None:
    return _ROLES.get(re.sub(r"\(.*\)|\[.*\]|: \d+|[\W_]", "", heading.casefold()))


def find_columns(headings: Sequence[str]) -> dict[str, int]:
    """Which column holds "sample", and "mu" and "sigma" if any does."""
    roles = [role_of(heading) for heading in headings]
    if "sample" not in roles and roles.count(None) == 1:
        roles[roles.index(None)] = "sample"
    for role in ("sample", "mu", "sigma"):
        if roles.count(role) > 1 or (role == "sample" and role not in roles):
            raise ValueError(
                f"cannot tell which of the columns {', '.join(map(repr, headings))} "
                f"holds {role!r}: give that name to exactly one"
            )
    return {role: roles.index(role) for role in ("sample", "mu", "sigma") if role in roles}


@dataclass(frozen=True)
class Columns:
    values: dict[str, Floats]  # under the keys of find_columns
    locate: Locator | None = None

    @classmethod
    def of_array(cls, source: Any) -> Columns:
        """From a plain array of samples, a structured array or a data frame."""
        names = getattr(source, "columns", None)
        array: NDArray[Any] = np.asarray(source)
        if np.ma.is_masked(source):
            raise ValueError("some of the samples are masked")
        if names is None:
            names = array.dtype.names
        if names is not None:
            found = find_columns([str(name) for name in names])
            return cls({role: as_reals(role, source[names[at]]) for role, at in found.items()})
        samples = as_reals("samples", source)
        if sum(length > 1 for length in samples.shape) > 1:
            raise ValueError(
                f"the samples have the shape {samples.shape}: give one flat array, "
                "or columns named sample, mu and sigma"
            )
        return cls({"sample": samples.ravel()})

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


def tally_columns(
    columns: Columns, mu: ArrayLike | None, sigma: ArrayLike | None, degree: int, seed: Seed
) -> tuple[list[Tally], list[Tally]]:
    """Tallies that share the samples out, and one of all the samples in their order.

    A centre and width with enough samples gets its own tally. The rest become normal scores."""
    samples = columns.samples()
    centres = as_centres(columns.parameter("mu", mu), columns.locate)
    widths = as_widths(columns.parameter("sigma", sigma), degree, columns.locate)
    if np.ptp(centres) == np.ptp(widths) == 0:
        tallies = [Gaussian(centres.flat[0], widths.flat[0]).tally(samples)]
        return tallies, tallies

    centres, widths = (np.broadcast_to(values, len(samples)) for values in (centres, widths))
    scores = normal_scores(samples, centres, widths, _jitter(samples, seed))

    groups, rest = _share_out(centres + 1j * widths)
    tallies = [Gaussian(centres[rows[0]], widths[rows[0]]).tally(samples[rows]) for rows in groups]
    for label, rows in _strata(rest, centres % 1, widths).items():
        tallies.append(NormalScores(label).tally(scores[rows]))
    return tallies, [NormalScores("all samples").tally(scores)]


def _jitter(samples: Floats, seed: Seed) -> Floats:
    """Uniform numbers seeded by the samples, so that these always get the same verdict. One fixed
    stream would lend its own chance deviations to every report."""
    digest = hashlib.sha256((samples + 0.0).astype("<f8").tobytes()).hexdigest()  # -0 becomes 0
    entropy = int.from_bytes(random_bytes(seed or 0, 16, "jitter", digest), "little")
    return np.random.default_rng(entropy).random(len(samples))


def _share_out(settings: NDArray[Any]) -> tuple[list[Integers], Integers]:
    """The rows of each frequent setting, and the other rows: none, or enough to judge."""
    _, labels, sizes = np.unique(settings, return_inverse=True, return_counts=True)
    frequent = np.flatnonzero(sizes >= LEAST_SAMPLES)
    if 0 < sizes[sizes < LEAST_SAMPLES].sum() < LEAST_SAMPLES:
        frequent = np.delete(frequent, sizes[frequent].argmin())
    rest = np.flatnonzero(~np.isin(labels, frequent))
    return [np.flatnonzero(labels == label) for label in frequent], rest


def _strata(rows: Integers, fractions: Floats, widths: Floats) -> dict[str, Integers]:
    """Errors that depend on the centre or the width could cancel in one tally of everything."""
    if len(rows) < 8 * _LEAST_STRATUM:
        return {"mixed centres and widths": rows} if len(rows) else {}
    strata = {}
    halves = np.array_split(rows[np.argsort(widths[rows], kind="stable")], 2)
    for name, half in zip(("narrower", "wider"), halves, strict=True):
        quarters = np.array_split(half[np.argsort(fractions[half], kind="stable")], 4)
        for number, quarter in enumerate(quarters, start=1):
            strata[f"{name} half, quarter {number} by centre"] = np.sort(quarter)
    return strata
