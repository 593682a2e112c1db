"""What the plots share: the words for a column, and axes that read as plain numbers."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from matplotlib.ticker import LogLocator, NullFormatter

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis

# Any other column reads as its name does, with spaces.
_WORDS = {
    "acceptance": "share of candidates that pass",
    "entropy": "bits of entropy",
    "FG_mean": "F and G before reduction",
    "FG_std": "F and G, standard deviation",
    "fg_mean": "f and g",
    "fg_std": "f and g, standard deviation",
    "first_sqnorm": "first squared norm",
    "keygen_us": "µs to make a key",
    "largest": "largest coefficient",
    "largest_FG": "largest coefficient of F and G",
    "largest_fg": "largest coefficient of f and g",
    "length": "length in bytes",
    "longer": "chance of a longer one",
    "overflow": "longer than the padded size",
    "s1_sqnorm": "squared norm of s1",
    "s2_sqnorm": "squared norm of s2",
    "second_sqnorm": "second squared norm",
    "sign_us": "µs to sign",
    "signature_compressed": "signature, compressed, at most",
    "signature_ct": 'signature, "ct"',
    "signature_mean": "signature, compressed, mean",
    "signature_padded": "signature, padded",
    "sqnorm": "squared norm",
    "verify_us": "µs to verify",
    "work_keygen": "workspace to make a key",
    "work_sign_expanded": "workspace to sign, expanded key",
    "work_sign_low_memory": "workspace to sign, low memory",
    "work_verify": "workspace to verify",
}
_PLAIN = "{x:,.10g}"


def words(*columns: str) -> str:
    """For several columns, what they share if they all count bits or all are squared norms."""
    each = [_WORDS.get(column, column.replace("_", " ")) for column in columns]
    for unit in ("bits", "squared norm"):
        if len(each) > 1 and all(unit in phrase for phrase in each):
            return unit
    return ", ".join(each)


def mark(draw_line: Callable[..., object], value: float, label: str, style: str = "--") -> None:
    draw_line(value, color="0.3", linestyle=style, linewidth=1, label=label)


def plain_ticks(axis: Axis) -> None:
    """Write numbers in full, with no power of ten to look for in a corner."""
    axis.set_major_formatter(_PLAIN)
    if axis.get_scale() == "log":
        low, high = axis.get_view_interval()
        axis.set_major_locator(LogLocator(subs=(1, 2, 5) if high < 300 * low else (1,)))
        axis.set_minor_formatter(NullFormatter())


def degree_axis(ax: Axes, degrees: Iterable[int]) -> None:
    ticks = list(degrees)
    ax.set_xscale("log", base=2)
    ax.set_xticks(ticks, [str(degree) for degree in ticks])
    ax.set_xlabel("degree")


def legend_beside(ax: Axes) -> None:
    ax.legend(fontsize="small", loc="center left", bbox_to_anchor=(1, 0.5))


def legend_above_data(ax: Axes) -> None:
    """Make room for the legend at the top of linear axes, where it then hides nothing."""
    low, high = ax.get_ylim()
    ax.set_ylim(low, high + 0.3 * (high - low))
    ax.legend(fontsize="small", loc="upper center", ncols=2, framealpha=1)
