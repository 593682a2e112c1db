"""The centres and widths at which a sampler is tried."""

from __future__ import annotations

import itertools

import numpy as np
from numpy.typing import ArrayLike

from .._research.arguments import as_any_widths, as_centres, as_widths
from .._research.parameters import SIGMA_MAX, sigma_min
from ._tally import Gaussian

_PROTOCOL_WIDTH = 1.7
_LARGE_CENTRES = (12345.678, -98765.4321, 2**24 + 0.5, 2**30 - 0.25, -(2**30))
_NEAR_INTEGERS = (2**-40, -(2**-40), -(2**-60), 1 - 2**-53, 7 + 2**-17, -1000 - 2**-17, 3 - 2**-30)


def standard_settings(degree: int) -> dict[str, list[Gaussian]]:
    """By the name of their check. The first group is the protocol of Falcon's 2019 report."""
    ends = sigma_min(degree), SIGMA_MAX
    awkward = zip((*_LARGE_CENTRES, *_NEAR_INTEGERS), itertools.cycle(ends))
    return {
        "fit, centres -1 to 1": [Gaussian(k / 10, _PROTOCOL_WIDTH) for k in range(-10, 11)],
        "fit, all widths": [
            Gaussian(centre, width) for width in np.linspace(*ends, 7) for centre in (0, 0.25, 0.5)
        ],
        "fit, awkward centres": [Gaussian(centre, width) for centre, width in awkward],
    }


def chosen_settings(
    mu: ArrayLike | None, sigma: ArrayLike | None, degree: int, *, outside: bool
) -> dict[str, list[Gaussian]]:
    """Those that a caller names, or else the standard ones. Our engines have few widths."""
    if mu is None and sigma is None:
        return standard_settings(degree)
    if mu is None or sigma is None:
        raise ValueError("give both mu and sigma, or neither")
    centres, widths = as_centres(mu), as_any_widths(sigma) if outside else as_widths(sigma, degree)
    sizes = {centres.size, widths.size}
    if max(centres.ndim, widths.ndim) > 1 or 0 in sizes or len(sizes - {1}) > 1:
        raise ValueError("mu and sigma must each be a number, or a list with one for each setting")
    pairs = zip(*np.broadcast_arrays(centres.ravel(), widths.ravel()), strict=True)
    return {"fit": [Gaussian(*pair) for pair in pairs]}
