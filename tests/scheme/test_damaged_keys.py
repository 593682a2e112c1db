"""A private key that is not safe to sign with is refused when it is loaded."""

import random

import numpy as np
import pytest
import spec_model as model
from sample_keys import sample_key
from spec_model import FN_DSA, SCHEMES, Q

import falcon

each_degree = pytest.mark.parametrize("degree", [512, 1024])


def load(data, backend, scheme="falcon"):
    return falcon.PrivateKey.from_bytes(data, scheme=scheme, backend=backend, insecure=True)


def refusal(data, backend, scheme="falcon"):
    with pytest.raises(falcon.InvalidKey) as caught:
        load(data, backend, scheme)
    return str(caught.value)


@each_degree
@pytest.mark.parametrize("scheme", SCHEMES)
def test_one_flipped_bit(backend, degree, scheme, thorough):
    good = sample_key(degree, scheme).to_bytes()
    bits = range(8 * len(good))
    for bit in bits if thorough else [*bits[:16], *random.Random(0).sample(bits, 100), *bits[-8:]]:
        damaged = bytearray(good)
        damaged[bit // 8] ^= 1 << bit % 8
        refusal(damaged, backend, scheme)


@each_degree
def test_every_other_length(degree):
    good = sample_key(degree).to_bytes()
    for length in range(1, len(good) + 100):
        if length != len(good):
            assert f"not {length}" in refusal(good.ljust(length, b"\0")[:length], None)


@each_degree
def test_stored_hash_of_fn_dsa(backend, degree):
    good = sample_key(degree, FN_DSA).to_bytes()
    for at in range(len(good) - 64, len(good)):
        assert "hash" in refusal(
            good[:at] + bytes([good[at] ^ 1]) + good[at + 1 :], backend, FN_DSA
        )


@each_degree
def test_equation_that_holds_modulo_q_only(backend, degree):
    f, g, big_f = map(np.array, model.read_private_key(sample_key(degree).to_bytes()))
    # fG - gF is then -q, 0, 0 and qx, for a short G.
    for wrong in (-big_f, 0 * f, f, model.multiply(big_f, np.eye(degree)[1])):
        refusal(model.private_key(f, g, wrong), backend)
    assert (
        load(model.private_key(-f, -g, -big_f), backend).public_key()
        == sample_key(degree).public_key()
    )


@each_degree
def test_zero_and_most_negative_fields(backend, degree):
    polys = model.read_private_key(sample_key(degree).to_bytes())
    width = model.FG_BITS[model.logn_of(polys[0])]
    for which, most_negative in enumerate([-(1 << width - 1), -(1 << width - 1), -128]):
        for wrong in ([0] * degree, [most_negative, *polys[which][1:]]):
            refusal(model.private_key(*polys[:which], wrong, *polys[which + 1 :]), backend)
    refusal(model.private_key(*[[0] * degree] * 3), backend)


def degree_two_key(squared_norm):
    """An encoded solution of fG - gF = q in the Gaussian integers, with |f|^2 + |g|^2 as given."""
    rng = np.random.default_rng(0)
    every_f = (np.arange(-127, 128) + 1j * np.arange(-127, 128)[:, None]).ravel()
    candidates = rng.integers(-80, 81, (1_000_000, 4))
    for a, b, c, d in candidates[(candidates**2).sum(axis=1) == squared_norm]:
        big_g = (Q + complex(c, d) * every_f) / complex(a, b)
        exact = abs(big_g - big_g.round()) < 1e-6
        short = np.maximum(abs(big_g.real), abs(big_g.imag)) < 127.5
        for big_f in every_f[exact & short][:1]:
            return model.private_key([a, b], [c, d], [big_f.real, big_f.imag])
    raise AssertionError("no such key among the candidates")


def test_both_sides_of_both_norm_filters(backend):
    # At degree 2 the second Gram-Schmidt norm is q^2 over the first. Both must be below 1.17^2 q.
    for squared_norm in (8978, 16822):
        key = load(degree_two_key(squared_norm), backend)
        key.public_key().verify(key.sign(b"message"), b"message")
    for squared_norm in (8977, 16823):
        assert "long" in refusal(degree_two_key(squared_norm), backend)
