"""A progress bar on standard error."""

from __future__ import annotations

from typing import TYPE_CHECKING, NoReturn, TypeAlias

from tqdm import tqdm

if TYPE_CHECKING:
    Bar: TypeAlias = tqdm[NoReturn]


def progress_bar(total: int | None, shown: bool) -> Bar:
    layout = "{desc:<16}{percentage:3.0f}% |{bar}| {elapsed}<{remaining}"
    if total is None:
        layout = "{desc:<16}{n:,} in {elapsed}"
    return tqdm(total=total, disable=not shown, leave=False, bar_format=layout, smoothing=0)
