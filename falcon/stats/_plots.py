"""The plots of a report. They use no global state of matplotlib, and need no display."""

from __future__ import annotations

import io
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from scipy import stats

from .._research import Floats
from ._checks import Evidence
from ._findings import Findings
from ._sample_checks import fit_p_value, pooled, serial_deviates
from ._signature_checks import SignatureSums
from ._tally import BINS, LAGS, Gaussian, NormalScores, Tally
from ._vector_checks import VectorSums

_DATA, _THEORY, _BAND = "#3b78b5", "#c4501b", "#e3e6ea"
_BAND_WIDTH = 2.576  # holds 99% of a standard normal
_SCORE_STEP = 1 / NormalScores.BINS_PER_UNIT
_Data = TypeVar("_Data")


@dataclass(frozen=True)
class Plot:
    title: str
    caption: str
    png: bytes


def plots(found: Findings) -> Iterator[Plot]:
    if found.thresholds:
        yield _plot("Precision of the thresholds", _thresholds, found.thresholds)
    if found.tallies:
        yield _plot("Histogram against theory", _histogram, min(found.tallies, key=fit_p_value))
        if several := [tally for tally in found.tallies if len(pooled(tally)[0]) > 1]:
            yield _plot("Residuals", _residuals, several)
        yield _plot("Correlation of successive samples", _serial, found.in_order or found.tallies)
    if found.evidence:
        yield _plot("P-values", _p_values, found.evidence)
    if vectors := found.signatures.plain if found.signatures else found.vectors:
        yield _plot("Norms", _norms, vectors)
        if found.signatures and found.signatures.along.count:
            yield _plot("Variance along the Gram-Schmidt directions", _by_width, found.signatures)
            yield _plot("Covariance of those directions", _covariance, found.signatures.along)
        else:
            yield _plot("Variance of each entry", _variances, vectors)
            yield _plot("Covariance of the entries", _covariance, vectors)


def _plot(title: str, draw: Callable[[Axes, _Data], str], data: _Data) -> Plot:
    """`draw` returns the caption."""
    figure = Figure(figsize=(5.6, 3.6), dpi=160, layout="constrained")
    axes = figure.add_subplot()
    axes.spines[["top", "right"]].set_visible(False)
    caption, image = draw(axes, data), io.BytesIO()
    figure.savefig(image, format="png", metadata={"Software": None})
    return Plot(title, caption, image.getvalue())


def _band(axes: Axes, middle: float = 0, error: float = 1) -> None:
    axes.axhspan(middle - _BAND_WIDTH * error, middle + _BAND_WIDTH * error, color=_BAND, zorder=0)
    axes.axhline(middle, color=_THEORY, linewidth=1)


def _histogram(axes: Axes, tally: Tally) -> str:
    first, *_, last = np.flatnonzero((tally.counts > 0) | (tally.expected > 0.2))
    shown = slice(first, last + 1)
    places, step, label = BINS[shown] * _SCORE_STEP, _SCORE_STEP, "normal score"
    caption = f"The group that fits worst: {tally.distribution.label}."
    if isinstance(gaussian := tally.distribution, Gaussian):
        step, label = gaussian.step, "sample"
        places = gaussian.firsts()[shown] + (step - 1) / 2
        if abs(gaussian.origin) < 1000:
            places += gaussian.origin
        else:
            label = "distance from the centre's integer part"
        if gaussian.step > 1:
            caption += f" A bar holds {gaussian.step:,} integers."
    axes.bar(places, tally.counts[shown], 0.8 * step, color=_DATA, label="observed")
    axes.plot(places, tally.expected[shown], "o", color=_THEORY, markersize=4, label="expected")
    axes.set(xlabel=label, ylabel="count", yscale="log", ylim=(0.2, 3 * tally.total))
    axes.xaxis.set_major_locator(MaxNLocator(7, integer=True))
    axes.legend(frameon=False)
    return caption


def _residuals(axes: Axes, tallies: Sequence[Tally]) -> str:
    _band(axes)
    points = []
    for tally in tallies:
        bins, counts, expected = pooled(tally)
        errors = np.sqrt(expected * (1 - expected / tally.total))
        points.append([tally.distribution.standardised[bins], (counts - expected) / errors])
    axes.plot(*np.hstack(points), ".", color=_DATA, alpha=0.7)
    axes.set(xlabel="distance from the centre, in widths", ylabel="excess, in standard errors")
    return "Each count less its expectation, with sparse bins pooled. 99% should lie in the band."


def _p_values(axes: Axes, family: Sequence[Evidence]) -> str:
    found = np.sort([p for evidence in family if not evidence.discrete for p in evidence.p_values])
    ranks = np.arange(1, len(found) + 1)
    ordered = stats.beta(ranks, ranks[::-1])
    uniform = -np.log10(ordered.median())
    low, high = (-np.log10(ordered.ppf(level)) for level in (0.005, 0.995))
    axes.fill_between(uniform, low, high, color=_BAND)
    axes.plot(uniform, uniform, color=_THEORY, linewidth=1)
    axes.plot(uniform, -np.log10(np.maximum(found, 1e-16)), ".", color=_DATA)
    axes.set(xlabel="-log10 p, if uniform", ylabel="-log10 p, observed (at most 16)")
    return (
        f"The {len(found):,} tests behind the table, but for those of rare events. "
        "Points far above the band show a fault."
    )


def _serial(axes: Axes, tallies: Sequence[Tally]) -> str:
    deviates, numbers = serial_deviates(tallies)
    _band(axes, 0, 1 / math.sqrt(numbers[-1, 0]))
    axes.plot(LAGS, deviates[-1] / np.sqrt(numbers[-1]), "o", color=_DATA)
    axes.set(xlabel="lag", ylabel="correlation")
    return "All groups together. 99% should lie in the band."


def _thresholds(axes: Axes, rows: Sequence[tuple[int, float, float]]) -> str:
    proposals, errors, bounds = np.transpose(rows)
    errors, bounds = (np.log2(np.clip(values, 2.0**-64, 1)) for values in (errors, bounds))
    for shown, colour, label in (
        (errors <= bounds, _DATA, "within"),
        (errors > bounds, _THEORY, "beyond"),
    ):
        axes.plot(proposals[shown], errors[shown], ".", color=colour, label=f"{label} its bound")
    axes.set(xlabel="proposal", ylabel="log2 of the relative error", ylim=(-66, 2))
    axes.legend(frameon=False, loc="upper center")
    return (
        "A point for each proposal at each centre and width. Far proposals have small thresholds, "
        "which 64 bits hold less precisely."
    )


def _norms(axes: Axes, sums: VectorSums) -> str:
    counts = sums.norm_counts()
    classes, expected = len(counts), counts.mean()
    _band(axes, expected, math.sqrt(expected * (1 - 1 / classes)))
    axes.plot(np.arange(1, classes + 1), counts, "o", color=_DATA)
    axes.set(xlabel="class, from the shortest to the longest", ylabel="count")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    return (
        f"{classes} classes, equally likely under a chi-square distribution of {sums.dimension:,} "
        "degrees of freedom. 99% should lie in the band."
    )


def _variances(axes: Axes, sums: VectorSums, places: Floats | None = None) -> str:
    _band(axes, 1, math.sqrt(2 / sums.count))
    places = np.arange(sums.dimension, dtype=float) if places is None else places
    axes.plot(places, sums.variances(), ".", color=_DATA, markersize=3, alpha=0.7)
    axes.set(xlabel="entry", ylabel="variance, as a multiple of that expected")
    return "99% should lie in the band."


def _by_width(axes: Axes, sums: SignatureSums) -> str:
    _variances(axes, sums.along, sums.widths)
    axes.set(xlabel="the sampler's width in that direction")
    return "A slope would give away the lengths of the key's Gram-Schmidt vectors."


def _covariance(axes: Axes, sums: VectorSums) -> str:
    side = -(-sums.dimension // 64)
    starts = np.arange(0, sums.dimension, side)
    sizes = np.diff(starts, append=sums.dimension)
    excess = (sums.products / sums.count - np.eye(sums.dimension)) * math.sqrt(sums.count)
    deviates = np.add.reduceat(np.add.reduceat(excess, starts), starts, axis=1)
    deviates /= np.sqrt(np.outer(sizes, sizes))
    deviates[np.diag_indices(len(starts))] /= math.sqrt(2)  # these count each pair twice
    extent = (0, sums.dimension, sums.dimension, 0)
    image = axes.imshow(deviates, cmap="RdBu_r", vmin=-6, vmax=6, extent=extent)
    axes.figure.colorbar(image, label="excess, in standard errors")
    axes.set(xlabel="index", ylabel="index")
    return f"Less that of a spherical Gaussian, in blocks of {side} by {side}. It should be noise."
