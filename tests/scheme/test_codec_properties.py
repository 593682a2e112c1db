"""Encodings survive a round trip, and only the canonical bytes are accepted."""

import numpy as np
import pytest
import spec_model as model
from hypothesis import given, settings
from hypothesis import strategies as st
from sample_keys import sample_key

import falcon

NONCE = bytes(range(40))
FORMATS = ("compressed", "padded", "ct")
logns = st.integers(1, 10)


@st.composite
def vectors(draw):
    """An s2 that the compressed and CT formats hold, with some coefficients at their limits."""
    logn = draw(logns)
    n, limit = 1 << logn, min(2047, (1 << model.CT_BITS[logn] - 1) - 1)
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    s2 = rng.normal(0, draw(st.sampled_from([1, 60, 150])), n).clip(-limit, limit).astype(int)
    for at, value in draw(
        st.lists(st.tuples(st.integers(0, n - 1), st.integers(-limit, limit)), max_size=3)
    ):
        s2[at] = value
    return s2.tolist()


@st.composite
def damaged(draw, data):
    data = bytearray(data)
    for _ in range(draw(st.integers(1, 3))):
        at = draw(
            st.one_of(
                st.integers(0, len(data) - 1), st.integers(max(0, len(data) - 3), len(data) - 1)
            )
        )
        data[at] ^= 1 << draw(st.integers(0, 7))
    return bytes(data[: len(data) - draw(st.sampled_from([0, 0, 0, 1]))]) + draw(
        st.sampled_from([b"", b"", b"", b"\0", b"\x80"])
    )


@settings(max_examples=60)
@given(vectors())
def test_formats_convert_into_one_another(s2):
    encodings = {format: model.signature(NONCE, s2, format) for format in FORMATS}
    fits_padded = len(encodings["compressed"]) <= model.PADDED_SIZE[model.logn_of(s2)]
    for source in encodings.values():
        for format, expected in encodings.items():
            if format == "padded" and not fits_padded:
                with pytest.raises(ValueError, match="does not fit"):
                    falcon.convert_signature(source, format)
            else:
                assert falcon.convert_signature(source, format) == expected


@settings(max_examples=300)
@given(vectors(), st.sampled_from(FORMATS), st.data())
def test_what_decodes_is_canonical(s2, format, data):
    signature = data.draw(damaged(model.signature(NONCE, s2, format)))
    try:
        short = falcon.convert_signature(signature, "compressed")
    except falcon.InvalidSignature:
        return
    s2 = model.read_compressed(short)
    assert max(map(abs, s2)) <= 2047
    assert signature in [model.signature(short[1:41], s2, each) for each in FORMATS]


@settings(max_examples=60)
@given(logns, st.sampled_from(FORMATS), st.data())
def test_no_change_to_a_signature_verifies(backend, logn, format, data):
    key = sample_key(1 << max(logn, 5), backend=backend)
    good = falcon.hazmat.sign_with_randomness(key, b"message", seed=b"seed", format=format)
    signature = data.draw(damaged(good))
    assert key.public_key().is_valid(signature, b"message", format=format) == (signature == good)


@settings(max_examples=60)
@given(logns, st.data())
def test_a_public_key_loads_if_and_only_if_canonical(backend, logn, data):
    encoded = data.draw(damaged(sample_key(1 << logn).public_key().to_bytes()))
    canonical = False
    if 1 <= encoded[0] <= 10 and 8 * len(encoded) >= 8 + (14 << encoded[0]):
        h = model.read_fields(encoded[1:], 1 << encoded[0], 14)
        canonical = max(h) < model.Q and model.public_key(h) == encoded
    if canonical:
        assert (
            falcon.PublicKey.from_bytes(encoded, backend=backend, insecure=True).to_bytes()
            == encoded
        )
    else:
        with pytest.raises(falcon.InvalidKey):
            falcon.PublicKey.from_bytes(encoded, backend=backend, insecure=True)


@settings(max_examples=60)
@given(logns, st.binary(max_size=300), st.booleans())
def test_envelopes(logn, message, padded):
    format = "padded" if padded else "compressed"
    signature = falcon.hazmat.sign_with_randomness(
        sample_key(1 << logn), message, seed=b"", format=format
    )
    signed = falcon.attach(signature, message, padded=padded)
    nonce, body = signature[1:41], bytes([0x20 + logn]) + signature[41:]
    round_three = len(body).to_bytes(2, "big") + nonce + message + body
    assert signed == (signature + message if padded else round_three)
    assert falcon.detach(signed) == (signature, message)
    with pytest.raises(falcon.InvalidSignature):
        falcon.detach(signed[:42])
