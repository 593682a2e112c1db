"""What `falcon.stats` and `falcon.lab` share. Unlike the rest of the package, it needs numpy."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Integers: TypeAlias = NDArray[np.integer[Any]]
