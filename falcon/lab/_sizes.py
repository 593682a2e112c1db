"""Sizes at each degree, and the distribution of the compressed length. Nothing here is sampled."""

from __future__ import annotations

import pandas as pd

from .. import _profiles
from . import _model
from ._tables import OneOrMore, as_degree, as_degrees, as_split, labelled

# Wider coefficients would wrap around q.
_SIGMA_RANGE = (1, 1000)


def sizes(degrees: OneOrMore = _model.DEGREES) -> pd.DataFrame:
    """Sizes in bytes, a row for each degree: the items of `falcon.sizes`, and three of the model.

    "signature_compressed" is a bound on the compressed length; "signature_mean" and
    "signature_std" describe its distribution. "overflow" is its chance of exceeding the padded
    size.
    """
    rows = {}
    for degree in as_degrees(degrees):
        items = _profiles.sizes(degree)
        sigma = _model.signature_sigma(degree)
        chances = _model.length_probabilities(degree, _model.FALCON_SPLIT, sigma)
        mean, std = _model.mean_and_std(chances)
        overflow = _model.chance_of_exceeding(chances, items["signature_padded"])
        rows[degree] = {**items, "signature_mean": mean, "signature_std": std, "overflow": overflow}
    return labelled(pd.DataFrame.from_dict(rows, "index").rename_axis("degree"), "sizes")


def length_law(
    degree: int = 512, *, split: int = _model.FALCON_SPLIT, sigma: float | None = None
) -> pd.DataFrame:
    """The distribution of a compressed signature's length in bytes, header and nonce included.

    Each length has its "probability", and the chance that a signature is "longer". `split` is how
    many low bits of a coefficient are written as they are; the rest go in unary. `sigma` replaces
    the width of the coefficients, and the norm bound follows it.
    """
    degree, split = as_degree(degree), as_split(split)
    if sigma is None:
        sigma = _model.signature_sigma(degree)
    elif not _SIGMA_RANGE[0] <= sigma <= _SIGMA_RANGE[1]:
        raise ValueError("sigma must be between {} and {}, not {}".format(*_SIGMA_RANGE, sigma))
    chances = _model.length_probabilities(degree, split, sigma)
    # Summed from the far end, so that the tail keeps its precision.
    longer = chances[::-1].cumsum()[::-1].shift(-1, fill_value=0.0)
    table = pd.DataFrame({"probability": chances, "longer": longer})
    return labelled(table, "length_law", degree=degree)
