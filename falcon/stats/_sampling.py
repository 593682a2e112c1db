"""Samples from the sampler that signs."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._research.arguments import Seed, as_centres, as_count, as_seed, as_widths, random_bytes
from ._probe import SEED_BYTES, Engine, leaves_of


def sample(
    mu: ArrayLike,
    sigma: ArrayLike,
    count: int,
    *,
    degree: int = 512,
    backend: str | None = None,
    seed: Seed = None,
) -> NDArray[np.int64]:
    """Draw `count` integers from the discrete Gaussian of centre `mu` and width `sigma`.

    They come from the C code that signs. `mu` and `sigma` are numbers, or have one value for each
    sample. `sigma` lies between the degree's sigma_min (1.27783... at 512) and 1.8205. A seed, an
    integer or bytes, gives the same samples on every engine within one release.
    """
    engine = Engine.chosen(backend, degree)
    centres, widths = as_centres(mu), as_widths(sigma, degree)
    count = as_count("count", count, 0)
    for name, values in (("mu", centres), ("sigma", widths)):
        if values.shape not in ((), (count,)):
            raise ValueError(f"{name} must be a number or {count} of them, not {values.shape}")
    stream = random_bytes(as_seed(seed), SEED_BYTES, "sample")
    if centres.ndim == widths.ndim == 0:
        samples = engine.sample(stream, leaves_of(centres, widths), (count + 1) // 2)[:count]
    else:
        # The two samples of a pair share a width, so keep one: the first and the second in turn.
        leaves = leaves_of(np.broadcast_to(centres, count)[:, None], widths)
        index = np.arange(count)
        samples = engine.sample(stream, leaves, count)[2 * index + index % 2]
    return samples.astype(np.int64)
