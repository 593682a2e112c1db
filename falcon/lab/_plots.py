"""The plot that goes with each experiment's table."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeAlias

import numpy as np
import pandas as pd
from scipy.stats import chi2, norm

from .. import _profiles
from .._research.parameters import SIGMA_MAX, sigma_min
from . import _model
from ._tables import fields_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Drawing: TypeAlias = "Callable[[Axes, pd.DataFrame, list[str]], None]"

_LEAST_RATE_SHOWN = 1e-9


def plot(
    table: pd.DataFrame, y: str | Sequence[str] | None = None, *, ax: Axes | None = None
) -> Axes:
    """Plot an experiment's table, or some of its rows, on `ax` or on a new figure.

    `y` names the column or columns to show in place of the usual ones.
    """
    if not isinstance(table, pd.DataFrame):
        raise TypeError(f"table must be a DataFrame, not {type(table).__name__}")
    if table.attrs.get("experiment") not in _PLOTS:
        raise ValueError("this table is not from falcon.lab, or has lost its `attrs`")
    if lost := [name for name in table.attrs["fields"] if name not in fields_of(table)]:
        raise ValueError(
            f"this table has lost {lost[0]!r}: select rows as in .loc[[label]], and columns with y"
        )
    draw, title, usual = _PLOTS[table.attrs["experiment"]]
    columns = usual.split() if y is None else [y] if isinstance(y, str) else list(y)
    if not columns or table.empty:
        raise ValueError("there is nothing to plot")
    for column in columns:
        if column not in table:
            raise ValueError(f"the table has no column {column!r}, only {', '.join(table.columns)}")
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.subplots(layout="constrained")[1]
    ax.set_title(title.format_map({str(name): value for name, value in table.attrs.items()}))
    draw(ax, table, columns)
    if ax.get_legend_handles_labels()[0] and not ax.get_legend():
        ax.legend(fontsize="small")
    return ax


def _words(*columns: str) -> str:
    return ", ".join(column.replace("_us", " (µs)").replace("_", " ") for column in columns)


def _mark(draw_line: Callable[..., object], value: float, label: str, style: str = "--") -> None:
    draw_line(value, color="0.3", linestyle=style, linewidth=1, label=label)


def _mark_padded_size(ax: Axes, degree: int) -> None:
    size = _profiles.sizes(degree)["signature_padded"]
    _mark(ax.axvline, size, f"padded size, {size}")


def _degree_axis(ax: Axes, degrees: pd.Index[int]) -> None:
    ax.set_xscale("log", base=2)
    ax.set_xticks(list(degrees), [str(degree) for degree in degrees])
    ax.set_xlabel("degree")


def _sizes(ax: Axes, table: pd.DataFrame, columns: list[str]) -> None:
    for column in columns:
        ax.plot(table[column][table[column] > 0], marker=".", label=_words(column))
    ax.set(yscale="log", ylabel="probability" if columns == ["overflow"] else "bytes")
    _degree_axis(ax, table.index)


def _length_law(ax: Axes, table: pd.DataFrame, columns: list[str]) -> None:
    shown = table[table["probability"] > _LEAST_RATE_SHOWN]
    for column in columns:
        ax.plot(shown[column], marker=".", label=_words(column))
    _mark_padded_size(ax, table.attrs["degree"])
    ax.set(xlabel="length in bytes", ylabel="probability")
    ax.set_yscale("log" if "longer" in columns else "linear")


def _histograms(ax: Axes, table: pd.DataFrame, columns: list[str]) -> None:
    values = table[columns].to_numpy(float)
    edges = np.histogram_bin_edges(values, min(40, math.isqrt(len(values)) + 1))
    if (values == values.round()).all() and np.ptp(values) < 80:
        edges = np.arange(values.min() - 0.5, values.max() + 1)
    for column in columns:
        ax.hist(table[column], list(edges), density=True, alpha=0.6, label=_words(column))
    ax.set(xlabel=_words(*columns), ylabel="density")
    ax.locator_params("x", nbins=5, integer=True)


def _signatures(ax: Axes, table: pd.DataFrame, columns: list[str]) -> None:
    _histograms(ax, table, columns)
    degree = table.attrs["degree"]
    sigma = _model.signature_sigma(degree)
    if columns == ["length"]:
        law = _model.length_probabilities(degree, _model.FALCON_SPLIT, sigma)
        ax.plot(law[law > 1e-5], "k.", label="predicted")
        _mark_padded_size(ax, degree)
    elif columns == ["sqnorm"]:
        bound, uncut = _model.sqnorm_bound(degree, sigma), chi2(2 * degree, scale=sigma**2)
        grid = np.linspace(uncut.ppf(1e-5), bound, 200)
        ax.plot(grid, uncut.pdf(grid) / uncut.cdf(bound), "k", linewidth=1, label="predicted")
        _mark(ax.axvline, bound, "bound")


def _signature_vector(ax: Axes, table: pd.DataFrame, columns: list[str]) -> None:
    _histograms(ax, table, columns)
    sigma = _model.signature_sigma(table.attrs["degree"])
    grid = np.linspace(-4 * sigma, 4 * sigma, 200)
    ax.plot(grid, norm.pdf(grid, scale=sigma), "k", linewidth=1, label=f"width {sigma:.1f}")


def _keys(ax: Axes, table: pd.DataFrame, columns: list[str]) -> None:
    _histograms(ax, table, columns)
    if {"first_sqnorm", "second_sqnorm", "greatest_leaf"} & set(columns):
        _mark(ax.axvline, _model.KEY_NORM_BOUND**2, "bound")


def _compression(ax: Axes, table: pd.DataFrame, columns: list[str]) -> None:
    if len(columns) > 1:
        raise ValueError("a compression table plots one column at a time")
    column = columns[0].removeprefix("predicted_")
    predicted = f"predicted_{column}"
    if column == "mean_length":
        by_split = table.groupby("split").first()
        ax.plot(by_split[predicted], label="predicted")
        ax.plot(by_split[column], "k.", label="measured")
        ax.set(xlabel="split", ylabel="mean length in bytes", xticks=by_split.index)
        return
    for split, rows in table.reset_index().set_index("padded_size").groupby("split"):
        (line,) = ax.plot(rows[predicted], label=f"split {split}")
        ax.plot(rows[column][rows[column].between(0, 1, "neither")], ".", color=line.get_color())
    _mark_padded_size(ax, table.attrs["degree"])
    ax.set(yscale="log", ylim=(_LEAST_RATE_SHOWN, 2), xlabel="padded size in bytes")
    ax.set_ylabel("restart rate (dots: measured)")


def _bars(ax: Axes, table: pd.DataFrame, columns: list[str]) -> None:
    thickness, rows = 0.8 / len(columns), np.arange(len(table))
    for number, column in enumerate(columns):
        label = _words(column) if len(columns) > 1 else None
        ax.barh(rows + number * thickness, table[column], thickness, align="edge", label=label)
    ax.set_yticks(rows + 0.4, list(table.index))
    ax.set(xlabel=_words(*columns), ylabel=table.index.name, ylim=(len(table), -0.2))


def _solver_sizes(ax: Axes, table: pd.DataFrame, columns: list[str]) -> None:
    for column in columns:
        ax.plot(table[column], marker=".", label=_words(column))
    ax.set(xlabel="depth", xticks=table.index, ylabel="bits", yscale="log")


def _leaves(ax: Axes, table: pd.DataFrame, columns: list[str]) -> None:
    for column in columns:
        ax.plot(table[column], ".", markersize=3)
    if columns == ["sigma"]:
        _mark(ax.axhline, SIGMA_MAX, "sigma max")
        _mark(ax.axhline, sigma_min(table.attrs["degree"]), "sigma min", ":")
        ax.margins(y=0.4)  # room for the legend
    ax.set(xlabel="leaf", ylabel=_words(*columns))


def _security(ax: Axes, table: pd.DataFrame, columns: list[str]) -> None:
    for attack, rows in table.reset_index().set_index("degree").groupby("attack"):
        for column in columns:
            label = f"{attack}, {_words(column)}" if len(columns) > 1 else str(attack)
            (line,) = ax.plot(rows[column][rows["kind"] == "estimate"], marker="o", label=label)
            bounds = rows[column][rows["kind"] != "estimate"]
            ax.plot(bounds, "v", color=line.get_color(), fillstyle="none")
    _degree_axis(ax, table.reset_index().set_index("degree").index.unique())
    ax.set_ylabel(f"{_words(*columns)} (triangles: at most)")


def _compare(ax: Axes, table: pd.DataFrame, columns: list[str]) -> None:
    total = table["public_key"] + table["signature"]
    markers = itertools.cycle("osD^vPX")
    for scheme, column in itertools.product(table.index, columns):
        label = f"{scheme}, {_words(column)}" if len(columns) > 1 else scheme
        ax.plot(total[scheme], table[column].astype(float)[scheme], next(markers), label=label)
    # Beside the axes: names written at the points would overlap whenever two times are close.
    ax.legend(fontsize="small", loc="center left", bbox_to_anchor=(1, 0.5))
    timed = all(column.endswith("_us") for column in columns)
    ax.set(xscale="log", yscale="log" if timed else "linear", ylabel=_words(*columns))
    ax.set_xlabel("public key and signature, in bytes")


# By experiment: how it is drawn, its title, and the columns shown by default.
_PLOTS: dict[str, tuple[Drawing, str, str]] = {
    "coefficients": (_bars, "A coefficient at degree {degree}", "entropy bits_spent"),
    "compare": (_compare, "Schemes by size", "verify_us"),
    "compression": (_compression, "Other encodings at degree {degree}", "restart_rate"),
    "key_filters": (_bars, "Filters of {method} at degree {degree}", "acceptance"),
    "keys": (_keys, "Keys of degree {degree}", "first_sqnorm second_sqnorm"),
    "leaves": (_leaves, "The leaves of a tree of degree {degree}", "sigma"),
    "length_law": (_length_law, "The compressed length at degree {degree}", "probability"),
    "security": (_security, "Core-SVP estimate", "classical_bits"),
    "signature_vector": (_signature_vector, "One signature of degree {degree}", "s1 s2"),
    "signatures": (_signatures, "Signatures of degree {degree}", "length"),
    "sizes": (_sizes, "Sizes", "public_key private_key signature_padded expanded_key"),
    "solver_sizes": (_solver_sizes, "The solver's integers at degree {degree}", "fg_mean FG_mean"),
}
