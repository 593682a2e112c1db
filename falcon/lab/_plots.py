"""The plot that goes with each experiment's table."""

from __future__ import annotations

import itertools
import math
import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeAlias

import numpy as np
import pandas as pd
from scipy.stats import chi2, norm

from .. import _profiles
from .._errors import quoted
from .._research.parameters import SIGMA_MAX, Q, sigma_min
from . import _model
from ._axes import degree_axis, legend_above_data, legend_beside, mark, plain_ticks, words
from ._tables import fields_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Drawing: TypeAlias = "Callable[[Axes, pd.DataFrame, list[str]], None]"

_LEAST_RATE_SHOWN = 1e-9
_MARKERS = "osD^vPX"
_MOST_MARKED_POINTS = 30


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
            known = ", ".join(table.columns)
            raise ValueError(f"the table has no column {quoted(column)}, only {known}")
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.subplots(layout="constrained")[1]
    ax.set_title(title.format_map({str(name): value for name, value in table.attrs.items()}))
    draw(ax, table, columns)
    if ax.get_legend_handles_labels()[0] and not ax.get_legend():
        ax.legend(fontsize="small")
    return ax


def _mark_padded_size(ax: Axes, degree: int) -> None:
    size = _profiles.sizes(degree)["signature_padded"]
    mark(ax.axvline, size, f"padded size, {size}")


def _sizes(ax: Axes, table: pd.DataFrame, columns: list[str]) -> None:
    # Hollow markers of different shapes, because some sizes nearly coincide.
    for column, marker in zip(columns, itertools.cycle(_MARKERS), strict=False):
        shown = table[column][table[column] > 0]
        ax.plot(shown, marker=marker, fillstyle="none", linewidth=1, label=words(column))
    ax.set(yscale="log", ylabel="probability" if columns == ["overflow"] else "bytes")
    if "overflow" not in columns:
        plain_ticks(ax.yaxis)
    degree_axis(ax, table.index)


def _design(ax: Axes, table: pd.DataFrame, columns: list[str]) -> None:
    table = table.sort_index()
    in_core = table["kind"] == "core"
    marker = "." if len(table) <= _MOST_MARKED_POINTS else ""
    for column in columns:
        ax.plot(table[column], marker=marker, label=words(column))
    costs = [column for column in columns if column.endswith(("_bits", "_block"))]
    for picked, style, label in (
        (table.loc[in_core, columns], "ko", "in the core; the rest is modelled"),
        (table.loc[table["security"] != "estimate", costs], "kv", "at most"),
    ):
        if not picked.empty:
            ax.plot(picked.melt(ignore_index=False)["value"], style, fillstyle="none", label=label)
    if not in_core.any():
        ax.set_title(f"{ax.get_title()} (modelled)")
    in_bytes = all(re.fullmatch(r"\w+_key\w*|\w*signature\w*", column) for column in columns)
    ax.set(xlabel="degree", ylabel="bytes" if in_bytes else words(*columns))
    if columns == ["restart_rate"]:
        ax.set_yscale("log")
    else:
        plain_ticks(ax.yaxis)


def _length_law(ax: Axes, table: pd.DataFrame, columns: list[str]) -> None:
    shown = table[table["probability"] > _LEAST_RATE_SHOWN]
    for column in columns:
        ax.plot(shown[column], marker=".", label=words(column))
    _mark_padded_size(ax, table.attrs["degree"])
    ax.locator_params("x", integer=True)
    ax.set(xlabel="length in bytes", ylabel="probability")
    ax.set_yscale("log" if "longer" in columns else "linear")


def _histograms(ax: Axes, table: pd.DataFrame, columns: list[str]) -> None:
    values = table[columns].to_numpy(float)
    edges = np.histogram_bin_edges(values, min(40, math.isqrt(len(values)) + 1))
    whole = (values == values.round()).all() and np.ptp(values) < 80
    if whole:
        edges = np.arange(values.min() - 0.5, values.max() + 1)
    for column in columns:
        heights = np.histogram(table[column], edges, density=True)[0]
        if len(columns) == 1:
            ax.bar(edges[:-1], heights, np.diff(edges), align="edge", alpha=0.6, label="measured")
        else:  # Outlines, since overlapping bars would mix into a colour that the legend lacks.
            ax.step(np.r_[edges[0], edges], np.r_[0, heights, 0], where="post", label=words(column))
    ax.set(xlabel=words(*columns), ylabel="probability" if whole else "density", ylim=0)
    if not whole:
        ax.set_yticks([])
    ax.locator_params("x", nbins=5, steps=[1, 2, 5, 10], integer=True)
    plain_ticks(ax.xaxis)


def _signatures(ax: Axes, table: pd.DataFrame, columns: list[str]) -> None:
    _histograms(ax, table, columns)
    degree = table.attrs["degree"]
    sigma = _model.signature_sigma(degree)
    if columns == ["length"]:
        chances = _model.length_probabilities(degree, _model.FALCON_SPLIT, sigma)
        ax.plot(chances[chances > 1e-5], "k.", label="predicted")
        _mark_padded_size(ax, degree)
    elif columns == ["sqnorm"]:
        bound, uncut = _model.sqnorm_bound(degree, sigma), chi2(2 * degree, scale=sigma**2)
        grid = np.linspace(uncut.ppf(1e-5), bound, 200)
        ax.plot(grid, uncut.pdf(grid) / uncut.cdf(bound), "k", linewidth=1, label="predicted")
        mark(ax.axvline, bound, "norm bound")
    legend_above_data(ax)


def _signature_vector(ax: Axes, table: pd.DataFrame, columns: list[str]) -> None:
    _histograms(ax, table, columns)
    sigma = _model.signature_sigma(table.attrs["degree"])
    grid = np.linspace(-4 * sigma, 4 * sigma, 200)
    ax.plot(grid, norm.pdf(grid, scale=sigma), "k", linewidth=1, label=f"Gaussian, {sigma:.1f}")
    ax.set_xlabel("value of a coefficient")
    legend_above_data(ax)


def _residues(ax: Axes, table: pd.DataFrame, columns: list[str]) -> None:
    for column in columns:
        ax.plot(table[column], ".", markersize=3)
    ax.set(xlabel="coefficient", ylabel=f"{words(*columns)} modulo {Q}")


def _keys(ax: Axes, table: pd.DataFrame, columns: list[str]) -> None:
    _histograms(ax, table, columns)
    if {"first_sqnorm", "second_sqnorm", "greatest_leaf"} & set(columns):
        mark(ax.axvline, _model.KEY_NORM_BOUND**2, "bound")
    legend_above_data(ax)


def _compression(ax: Axes, table: pd.DataFrame, columns: list[str]) -> None:
    if len(columns) > 1:
        raise ValueError("a compression table plots one column at a time")
    column, degree = columns[0].removeprefix("predicted_"), table.attrs["degree"]
    predicted = f"predicted_{column}"
    if column == "mean_length":
        by_split = table.groupby("split").first()
        ax.plot(by_split[predicted], label="predicted")
        ax.plot(by_split[column], "k.", label="measured")
        ax.set(xlabel="split: the low bits written as they are", xticks=by_split.index)
        ax.set(ylabel="mean length in bytes", title=f"Other splits at degree {degree}")
        return
    for split, rows in table.reset_index().set_index("padded_size").groupby("split"):
        (line,) = ax.plot(rows[predicted], label=f"split {split}")
        ax.plot(rows[column][rows[column].between(0, 1, "neither")], ".", color=line.get_color())
    _mark_padded_size(ax, degree)
    ax.set(yscale="log", ylim=(_LEAST_RATE_SHOWN, 2), xlabel="padded size in bytes")
    ax.set_ylabel("restart rate (dots: measured)")
    legend_beside(ax)


def _bars(ax: Axes, table: pd.DataFrame, columns: list[str]) -> None:
    thickness, rows = 0.8 / len(columns), np.arange(len(table))
    for number, column in enumerate(columns):
        label = words(column) if len(columns) > 1 else None
        places = rows + number * thickness
        bars = ax.barh(places, table[column], thickness, align="edge", label=label)
        ax.bar_label(
            bars, fmt="{:,.3f}" if column == "acceptance" else "{:,.4g}", padding=2, size=8
        )
    ax.margins(x=0.2)
    ax.set_yticks(rows + 0.4, list(table.index))
    ax.set(xlabel=words(*columns), ylabel=table.index.name, ylim=(len(table), -0.2))


def _solver_sizes(ax: Axes, table: pd.DataFrame, columns: list[str]) -> None:
    for column in columns:
        ax.plot(table[column], marker=".", label=words(column))
    ax.set(
        xlabel="depth", xticks=table.index, ylabel="bits of the largest coefficient", yscale="log"
    )
    plain_ticks(ax.yaxis)


def _leaves(ax: Axes, table: pd.DataFrame, columns: list[str]) -> None:
    for column in columns:
        ax.plot(table[column], ".", markersize=3)
    if columns == ["sigma"]:
        mark(ax.axhline, SIGMA_MAX, "sigma max")
        mark(ax.axhline, sigma_min(table.attrs["degree"]), "sigma min", ":")
        legend_above_data(ax)
    ax.set(xlabel="leaf", ylabel="sampler's width" if columns == ["sigma"] else words(*columns))


def _tree(ax: Axes, table: pd.DataFrame, columns: list[str]) -> None:
    degree = table.attrs["degree"]
    level, node, coefficient = (table.index.get_level_values(i).to_numpy() for i in range(3))
    across = level + 0.8 * ((node * (degree >> level) + coefficient + 0.5) / degree - 0.5)
    leaf = degree >> level == 1
    for shown, label in ((~leaf, "coefficients of L10"), (leaf, "leaves: the sampler's widths")):
        if shown.any():
            ax.plot(across[shown], table[columns[0]][shown], ".", markersize=2, label=label)
    ax.set(xlabel="level, with its nodes from left to right", xticks=np.unique(level))
    ax.set_ylabel(words(columns[0]))
    ax.legend(fontsize="small", markerscale=4)


def _security(ax: Axes, table: pd.DataFrame, columns: list[str]) -> None:
    for attack, rows in table.reset_index().set_index("degree").groupby("attack"):
        for column in columns:
            label = f"{attack}, {words(column)}" if len(columns) > 1 else str(attack)
            (line,) = ax.plot(rows[column][rows["kind"] == "estimate"], marker="o", label=label)
            bounds = rows[column][rows["kind"] != "estimate"]
            ax.plot(bounds, "v", color=line.get_color(), fillstyle="none")
    if (table["kind"] != "estimate").any():
        ax.plot([], "v", color="0.3", fillstyle="none", label="at most")
    degree_axis(ax, table.reset_index().set_index("degree").index.unique())
    ax.set_ylabel(words(*columns))


def _compare(ax: Axes, table: pd.DataFrame, columns: list[str]) -> None:
    total = table["public_key"] + table["signature"]
    markers = itertools.cycle(_MARKERS)
    for scheme, column in itertools.product(table.index, columns):
        label = f"{scheme}, {words(column)}" if len(columns) > 1 else scheme
        ax.plot(total[scheme], table[column].astype(float)[scheme], next(markers), label=label)
    legend_beside(ax)  # Names written at the points would overlap whenever two times are close.
    timed = all(column.endswith("_us") for column in columns)
    ax.set(xscale="log", yscale="log" if timed else "linear", ylabel=words(*columns))
    ax.set_xlabel("public key and signature, in bytes")
    plain_ticks(ax.xaxis)
    plain_ticks(ax.yaxis)


# By experiment: how it is drawn, its title, and the columns shown by default.
_PLOTS: dict[str, tuple[Drawing, str, str]] = {
    "coefficients": (_bars, "A coefficient at degree {degree}", "entropy bits_spent"),
    "compare": (_compare, "Schemes by size", "verify_us"),
    "compression": (_compression, "Other padded sizes at degree {degree}", "restart_rate"),
    "design": (_design, "q = {q}, quality {quality:g}", "public_key signature"),
    "hashed_point": (_residues, "A hashed point of degree {degree}", "c"),
    "key_filters": (_bars, "Key filters of {method}() at degree {degree}", "acceptance"),
    "keys": (_keys, "Keys of degree {degree}", "first_sqnorm second_sqnorm"),
    "leaves": (_leaves, "The leaves of a tree of degree {degree}", "sigma"),
    "length_law": (_length_law, "The compressed length at degree {degree}", "probability"),
    "public_polynomial": (_residues, "A public key of degree {degree}", "h"),
    "security": (_security, "Core-SVP estimate", "classical_bits"),
    "signature_vector": (_signature_vector, "One signature of degree {degree}", "s1 s2"),
    "signatures": (_signatures, "Signatures of degree {degree}", "length"),
    "sizes": (_sizes, "Sizes", "public_key private_key signature_padded expanded_key"),
    "solver_sizes": (_solver_sizes, "The solver's integers at degree {degree}", "fg_mean FG_mean"),
    "tree": (_tree, "A Falcon tree of degree {degree}", "value"),
}
