"""The insides of public keys and signatures, in every scheme."""

import hashlib

import numpy as np
import pytest

import falcon
from falcon._options import Options
from falcon._research import signing

Q = 12289


def product(a, b):
    whole = np.append(np.convolve(a, b), 0)
    return (whole[: len(a)] - whole[len(a) :]) % Q


@pytest.mark.parametrize("scheme", ["falcon", "falcon-buff", "fn-dsa-2026-07"])
def test_the_rows_satisfy_falcons_equations(scheme):
    key, context = falcon.PrivateKey.generate(scheme=scheme), b"" if scheme == "falcon" else b"use"
    public, (f, g, _, _) = key.public_key(), signing.basis(key)
    h = signing.public_polynomial(public)
    assert np.array_equal(product(f, h), g % Q)
    signature = key.sign(b"message", context=context)
    s1, s2, c = signing.signature_rows(public, signature, b"message", Options(None, context, None))
    assert np.array_equal((s1 + product(s2, h)) % Q, c)
    assert s1 @ s1 + s2 @ s2 <= 34034726
    if scheme == "falcon":
        words = np.frombuffer(hashlib.shake_256(signature[1:41] + b"message").digest(2000), ">u2")
        assert np.array_equal(words[words < 5 * Q][:512] % Q, c)
