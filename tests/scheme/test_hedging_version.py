"""Hedging keeps releases apart only if its version changes whenever the arithmetic does."""

import hashlib
import re
from pathlib import Path

from sample_keys import sample_key

from falcon._research import signing

HEDGE_HEADER = Path(__file__).resolve().parents[2] / "falcon_c/sign/hedge.h"

# Never edit a row: raise HEDGE_ARITHMETIC_VERSION, and add one.
ARITHMETIC_BY_VERSION = {
    1: "5d603321ba46eaa140ac1a2689073c80",
    2: "8780a669273fc01deb33626ae4176ff8",
}


def test_the_arithmetic_is_that_of_its_version():
    (version,) = re.findall(r"#define HEDGE_ARITHMETIC_VERSION (\d+)", HEDGE_HEADER.read_text())
    digest = hashlib.shake_256()
    for degree in (2**logn for logn in range(1, 11)):
        _, leaves = signing.trace(sample_key(degree), b"message", b"seed")
        for name in ("centres", "inverse_width", "samples"):
            digest.update(leaves[name].astype("<f8").tobytes())
        # The trace is that of the specification's sampler. This goes through the one of `sign`.
        digest.update(signing.sign_with_entropy(sample_key(degree), b"message", bytes(32)))
    assert digest.hexdigest(16) == ARITHMETIC_BY_VERSION[int(version)]
