"""The public key, hashed point, signature vector and tree that the lab shows, in every scheme."""

import hashlib

import numpy as np
import pytest
import spec_model
from exact_ring import rotations
from spec_model import FN_DSA, SCHEMES, Q, multiply

import falcon
from falcon import lab, ntru
from falcon._research import signing


@pytest.fixture(scope="module", params=SCHEMES)
def key(request):
    return falcon.PrivateKey.generate(scheme=request.param)


def test_h_is_g_over_f(key):
    f, g, _, _ = ntru.basis(key)
    h = lab.public_polynomial(key.public_key()).h
    assert np.array_equal(h, spec_model.divide(g, f))


def test_the_hashed_point_is_the_schemes(key):
    public, context = key.public_key(), b"" if key.scheme == "falcon" else b"use"
    signature, hashed = key.sign(b"message", context=context), b"message"
    if key.scheme != "falcon":
        hashed = spec_model.bound_message(public.to_bytes(), hashed, context)
    if key.scheme == FN_DSA:
        hashed = hashlib.shake_256(hashed).digest(64)
    order = "<" if key.scheme == FN_DSA else ">"
    c = lab.hashed_point(public, signature, b"message", context=context).c
    assert np.array_equal(c, spec_model.hash_to_point(signature[1:41] + hashed, 512, order))


def test_the_vector_is_a_short_preimage_of_the_point(key):
    public, digest = key.public_key(), hashlib.sha256(b"message").digest()
    cases = [(b"message", {})]
    if key.scheme != "falcon":
        cases += [(b"message", {"prehash": "sha256", "context": b"use"})]
        cases += [(digest, {"prehash": falcon.Prehashed("sha256")})]
    for message, keywords in cases:
        signed = public, key.sign(message, **keywords), message
        s, c = lab.signature_vector(*signed, **keywords), lab.hashed_point(*signed, **keywords).c
        assert np.array_equal((s.s1 + multiply(s.s2, lab.public_polynomial(public).h)) % Q, c)
        assert (s**2).sum().sum() <= 34034726


def test_every_scheme_has_the_tree_of_its_basis(key):
    f, g, F, _ = ntru.basis(key)
    twin = falcon.PrivateKey.from_bytes(spec_model.private_key(f, g, F))
    assert lab.tree(key).equals(lab.tree(twin)) and lab.leaves(key).equals(lab.leaves(twin))


@pytest.mark.parametrize("degree", [2, 4, 64, 1024])
def test_the_leaves_are_the_signers_widths(degree):
    key = falcon.PrivateKey.from_seed(bytes(32), degree, insecure=True)
    widths = 1 / signing.trace(key, b"", bytes(48))[1]["inverse_width"][::-1]
    tree = lab.tree(key).value
    assert len(tree) == degree * degree.bit_length()
    assert tree[degree.bit_length() - 1].to_numpy() == pytest.approx(widths, rel=1e-10)
    assert lab.leaves(key).sigma.to_numpy() == pytest.approx(widths, rel=1e-10)


@pytest.mark.parametrize("degree", [2, 32])
def test_every_node_is_the_l10_of_its_gram_matrix(degree):
    """The specification's ffLDL*, on matrices in place of the FFT."""
    key = falcon.PrivateKey.from_seed(bytes(32), degree, insecure=True)
    tree, seen = lab.tree(key).value, []

    def descend(level, node, g00, g10, g11):
        l10 = g10 @ np.linalg.inv(g00)
        assert tree[level, node].to_numpy() == pytest.approx(l10[0], abs=1e-10)
        seen.append((level, node))
        if len(l10) > 2:
            for side, d in enumerate((g00, g11 - l10 @ g10.T)):
                descend(level + 1, 2 * node + side, d[::2, ::2], d[1::2, ::2], d[1::2, 1::2])

    f, g, F, G = map(rotations, ntru.basis(key))
    descend(0, 0, g @ g.T + f @ f.T, G @ g.T + F @ f.T, G @ G.T + F @ F.T)
    assert len(seen) == degree - 1


def test_bad_input_names_its_cause():
    key = falcon.PrivateKey.generate()
    public, signature = key.public_key(), key.sign(b"")
    with pytest.raises(TypeError, match="public_key must be a PublicKey, not PrivateKey"):
        lab.public_polynomial(key)
    with pytest.raises(TypeError, match="key must be a PrivateKey, not PublicKey"):
        lab.tree(public)
    with pytest.raises(ValueError, match="takes no context"):
        lab.hashed_point(public, signature, b"", context=b"use")
    with pytest.raises(falcon.InvalidSignature):
        lab.hashed_point(public, signature[:100], b"")
    key.close()
    with pytest.raises(falcon.FalconError, match="closed"):
        lab.tree(key)
