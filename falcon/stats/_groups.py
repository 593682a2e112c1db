"""Shares a user's samples out into groups that can each be tested."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from .._research import Floats, Integers
from .._research.arguments import Seed, as_any_widths, as_centres
from ._columns import Columns
from ._findings import Findings
from ._gaussian import normal_scores
from ._sample_checks import sample_evidence
from ._tally import LEAST_SAMPLES, Gaussian, NormalScores
from ._vector_checks import VectorSums, vector_evidence

_LEAST_STRATUM = 10 * LEAST_SAMPLES
_CLEAR_SHIFT = 4  # in standard errors


def examine(
    columns: Columns, mu: ArrayLike | None, sigma: ArrayLike | None, seed: Seed
) -> Findings:
    """A centre and width with enough samples gets its own tally. The rest become normal scores."""
    samples = columns.samples()
    centres = as_centres(columns.parameter("mu", mu), columns.locate)
    widths = as_any_widths(columns.parameter("sigma", sigma), columns.locate)
    alike = np.ptp(centres) == np.ptp(widths) == 0
    centres, widths = (np.broadcast_to(values, len(samples)) for values in (centres, widths))
    groups, strata = ([], {}) if alike else _share_out(centres, widths)
    scores = samples
    if columns.dimension or not alike:
        scores = normal_scores(samples, centres, widths, seed)

    vectors = VectorSums(columns.dimension) if columns.dimension else None
    if vectors:
        vectors.add(scores.reshape(-1, columns.dimension))
    if alike:
        tallies = in_order = [Gaussian(centres[0], widths[0]).tally(samples)]
    else:
        tallies = [
            *(Gaussian(centres[at[0]], widths[at[0]]).tally(samples[at]) for at in groups),
            *(NormalScores(label).tally(scores[at]) for label, at in strata.items()),
        ]
        for rows in (*groups, *strata.values()):
            # A wrong mean in one group would pass for a correlation among its samples.
            if abs(shift := scores[rows].mean()) * np.sqrt(len(rows)) > _CLEAR_SHIFT:
                scores[rows] -= shift
        in_order = [NormalScores("all samples").tally(scores)]
    evidence = sample_evidence({"fit": tallies}, in_order)
    if vectors:
        evidence += vector_evidence(vectors)
    return Findings(evidence, tallies, in_order, vectors)


def _share_out(centres: Floats, widths: Floats) -> tuple[list[Integers], dict[str, Integers]]:
    """The rows of each frequent setting, and strata of the others: none, or enough to judge."""
    order = np.lexsort((widths, centres)).astype(np.uint32)
    changes = (np.diff(centres[order]) != 0) | (np.diff(widths[order]) != 0)
    edges = np.flatnonzero(np.concatenate([[True], changes, [True]]))
    frequent = np.flatnonzero(np.diff(edges) >= LEAST_SAMPLES)
    groups: list[Integers] = [order[edges[at] : edges[at + 1]].copy() for at in frequent]
    del order, edges
    if 0 < len(centres) - sum(map(len, groups)) < LEAST_SAMPLES:
        groups.pop(int(np.argmin([len(rows) for rows in groups])))
    left = np.ones(len(centres), bool)
    for rows in groups:
        left[rows] = False
    return groups, _strata(np.flatnonzero(left).astype(np.uint32), centres, widths)


def _strata(rows: Integers, centres: Floats, widths: Floats) -> dict[str, Integers]:
    """Errors that depend on the centre or the width could cancel in one tally of everything."""
    if len(rows) < 8 * _LEAST_STRATUM:
        return {"mixed centres and widths": rows} if len(rows) else {}
    strata = {}
    halves = np.array_split(rows[np.argsort(widths[rows], kind="stable")], 2)
    for name, half in zip(("narrower", "wider"), halves, strict=True):
        quarters = np.array_split(half[np.argsort(centres[half] % 1, kind="stable")], 4)
        for number, quarter in enumerate(quarters, start=1):
            strata[f"{name} half, quarter {number} by centre"] = np.sort(quarter)
    return strata
