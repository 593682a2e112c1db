"""Validation of Falcon's Gaussian sampler and of its signatures: ours, or anyone's."""

from importlib.util import find_spec as _find_spec

if _missing := [name for name in ("numpy", "scipy", "mpmath") if not _find_spec(name)]:
    raise ImportError(
        f"{__name__} needs {', '.join(_missing)}: install falcon-sign with its extra [stats], "
        'as in pip install ".[stats]"'
    )

from ._campaign import campaign
from ._checks import Check
from ._exact import validate_exact
from ._report import Report
from ._sampling import sample
from ._signers import validate_signatures
from ._validate import validate

__all__ = [
    "Check",
    "Report",
    "campaign",
    "sample",
    "validate",
    "validate_exact",
    "validate_signatures",
]
