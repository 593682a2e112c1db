"""Experiments on Falcon. Each returns a pandas table, which `plot` draws.

Those that sample take three keywords:
    seed: an integer or bytes. It fixes the table within one release, whatever the executor.
    executor: any `concurrent.futures.Executor`. By default the work is done here.
    progress: whether to show a bar on standard error.
"""

from importlib.util import find_spec as _find_spec

if _missing := [
    name for name in ("numpy", "scipy", "mpmath", "pandas", "matplotlib") if not _find_spec(name)
]:
    raise ImportError(
        f"{__name__} needs {', '.join(_missing)}: install falcon-sign with its extra [lab], "
        'as in pip install ".[lab]"'
    )

from ._compare import compare
from ._design import design
from ._generation import key_filters, solver_sizes
from ._insides import hashed_point, leaves, public_polynomial, signature_vector, tree
from ._keys import coefficients, keys
from ._plots import plot
from ._security import security
from ._signatures import compression, signatures
from ._sizes import length_law, sizes

__all__ = [
    "coefficients",
    "compare",
    "compression",
    "design",
    "hashed_point",
    "key_filters",
    "keys",
    "leaves",
    "length_law",
    "plot",
    "public_polynomial",
    "security",
    "signature_vector",
    "signatures",
    "sizes",
    "solver_sizes",
    "tree",
]
