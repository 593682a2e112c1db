"""Every experiment's table has a plot, which shows that table's numbers."""

import functools

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

import falcon
from falcon import lab

EXPERIMENTS = sorted(set(lab.__all__) - {"plot"})


@functools.cache
def table_of(name):
    key, experiment = falcon.PrivateKey.from_seed(bytes(32), 64, insecure=True), getattr(lab, name)
    if name in ("sizes", "security"):
        return experiment()
    if name == "length_law":
        return experiment(64)
    if name == "design":
        return experiment([64, 96, 128])
    if name in ("leaves", "tree"):
        return experiment(key)
    if name == "public_polynomial":
        return experiment(key.public_key())
    if name in ("signature_vector", "hashed_point"):
        return experiment(key.public_key(), key.sign(b""), b"")
    if name == "compare":
        return experiment([32, 64], peers=False, seconds=0.001, progress=False)
    return experiment(64, 30, seed=1, progress=False)


def drawn(table, y=None):
    """The numbers on the plot."""
    ax = Figure().subplots()
    assert lab.plot(table, y, ax=ax) is ax
    assert ax.get_title() and ax.get_xlabel() and ax.get_ylabel()
    lines = [line.get_ydata() for line in ax.lines]
    bars = [(bar.get_x(), bar.get_width(), bar.get_height()) for bar in ax.patches]
    return np.concatenate([*lines, *bars], dtype=float)


@pytest.mark.parametrize("name", EXPERIMENTS)
def test_a_plot_follows_its_table(name):
    table = table_of(name)
    changed = table.copy()
    numeric = table.select_dtypes("number").columns
    changed[numeric] = table[numeric] / 2
    assert not np.array_equal(drawn(table), drawn(changed), equal_nan=True)


@pytest.mark.parametrize("name", EXPERIMENTS)
def test_some_rows_and_the_last_numeric_column_can_be_plotted(name):
    table = table_of(name)
    assert len(drawn(table.iloc[::2], table.select_dtypes("number").columns[-1])) > 0


@pytest.mark.parametrize("name", EXPERIMENTS)
def test_no_axis_hides_an_offset_or_a_power_of_ten_in_its_corner(name):
    table = table_of(name)
    for y in (None, "sqnorm") if "sqnorm" in table else (None,):
        ax = lab.plot(table, y, ax=Figure().subplots())
        for axis in (ax.xaxis, ax.yaxis):
            axis.get_ticklabels()
            assert axis.get_major_formatter().get_offset() == ""


def test_one_degree_or_one_split_can_be_plotted():
    assert len(drawn(table_of("security").loc[[512]])) > 0
    assert len(drawn(table_of("compression").loc[[7]], "mean_length")) > 0


def test_without_axes_a_figure_is_made():
    from matplotlib import pyplot

    pyplot.switch_backend("agg")
    figure = lab.plot(table_of("sizes")).figure
    assert figure is pyplot.gcf() and len(figure.axes[0].lines) == 4
    pyplot.close(figure)


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        (lambda: [table_of("sizes").overflow], TypeError, "must be a DataFrame"),
        (lambda: [pd.DataFrame({"a": [1]})], ValueError, "not from falcon.lab"),
        (lambda: [table_of("sizes"), "weight"], ValueError, "no column 'weight', only public_key"),
        (lambda: [table_of("sizes").iloc[:0]], ValueError, "nothing to plot"),
        (lambda: [table_of("security").loc[512]], ValueError, "has lost 'degree'"),
        (lambda: [table_of("compression").loc[7]], ValueError, "has lost 'split'"),
        (lambda: [table_of("compare")[["verify_us"]]], ValueError, "has lost 'public_key'"),
    ],
)
def test_bad_input_names_its_cause(arguments, error, words):
    with pytest.raises(error, match=words):
        lab.plot(*arguments(), ax=Figure().subplots())
