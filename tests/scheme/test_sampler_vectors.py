"""The sampler against published answers, and every engine and signer against the others."""

import json

import numpy as np
import pytest
from plain_signer import PlainSigner

import falcon
from falcon import hazmat
from falcon._research import signing
from falcon._research.parameters import Q, sigma_min
from falcon.stats import _probe


def test_published_sampler_answers(vectors, backend):
    entries = json.loads((vectors / "samplerz.json").read_text())["entries"]
    assert len(entries) == 200
    for entry in entries:
        mu, sigma, narrowest = (float.fromhex(entry[name]) for name in ("mu", "sigma", "sigma_min"))
        (degree,) = [n for n in (512, 1024) if abs(sigma_min(n) - narrowest) < 1e-12]
        # The second sample repeats the first only if that took exactly its share of the bytes.
        script = np.frombuffer(bytes.fromhex(entry["random_bytes"]) * 2, np.uint8)
        pair = _probe.Engine(backend, degree).sampler_z(mu, sigma, script[None])
        assert pair.tolist() == [[entry["z"]] * 2]


@pytest.mark.parametrize("degree", [512, 1024])
@pytest.mark.parametrize("low_memory", [False, True])
def test_first_draws_of_the_known_answers(vectors, backend, degree, low_memory):
    for entry in json.loads((vectors / f"kat-{degree}.json").read_text())["entries"]:
        encoded, message, seed, nonce = (
            bytes.fromhex(entry[name]) for name in ("sk", "message", "signing_seed", "nonce")
        )
        key = falcon.PrivateKey.from_bytes(encoded, backend=backend, low_memory=low_memory)
        signature, leaves = signing.trace(key, message, seed, nonce)
        assert signature.hex() == entry["signature"]
        _, plain = PlainSigner(encoded, backend).sign(message, seed, nonce)
        for i, draw in enumerate(entry["sampler_first8"]):
            centres, inverse_width, samples = leaves[i // 2]
            # Both lack the integer part of the target, which the plain signer keeps.
            whole = draw["z"] - samples[i % 2]
            assert abs(centres[i % 2] + whole - float.fromhex(draw["mu"])) < 2**-35
            assert plain["samples"][i // 2, i % 2] == draw["z"]
            assert plain["centres"][i // 2, i % 2] == float.fromhex(draw["mu"])
            assert abs(inverse_width - float.fromhex(draw["inv_sigma"])) < 2**-42


@pytest.mark.parametrize("logn", range(1, 11))
def test_engines_and_signers_agree_on_the_bits_of_every_centre_and_width(logn):
    encoded = falcon.PrivateKey.from_seed(bytes([logn]) * 32, 2**logn, insecure=True).to_bytes()
    keys = [
        falcon.PrivateKey.from_bytes(encoded, backend=name, low_memory=low, insecure=True)
        for name in falcon.backends()
        for low in (False, True)
    ]
    for seed in (bytes([i]) * 48 for i in range(8)):
        traces = [signing.trace(key, b"message", seed) for key in keys]
        assert len({(signature, leaves.tobytes()) for signature, leaves in traces}) == 1
        signature, leaves = traces[0]
        assert np.all(abs(leaves["centres"] - leaves["samples"]) <= 19)
        assert np.all((leaves["inverse_width"] > 0.54) & (leaves["inverse_width"] < 0.9))
        # A traced leaf takes a slower path through the signer, to the same end.
        assert {hazmat.sign_with_randomness(key, b"message", seed=seed) for key in keys} == {
            signature
        }


def ring_product(a, b):
    full = np.convolve(a, b)
    return full[: len(a)] - np.append(full[len(a) :], 0)


@pytest.mark.parametrize("degree", [2, 16, 512])
def test_basis_and_signature_vectors(degree):
    key = falcon.PrivateKey.from_seed(bytes(32), degree, insecure=True)
    f, g, F, G = signing.basis(key)
    assert (ring_product(f, G) - ring_product(g, F)).tolist() == [Q] + [0] * (degree - 1)

    public = key.public_key()
    signature, leaves = signing.trace(key, b"message", b"seed")
    vector = signing.signature_vector(public, signature, b"message")
    # An orthogonal change of coordinates keeps the norm.
    standardised = (leaves["centres"] - leaves["samples"]) * leaves["inverse_width"][:, None]
    sigma = 1.17 * Q**0.5 * sigma_min(degree)
    assert np.sum(vector**2) == pytest.approx(np.sum(standardised**2) * sigma**2, rel=1e-9)

    converted = falcon.convert_signature(signature, "ct")
    assert np.array_equal(signing.signature_vector(public, converted, b"message"), vector)
    with pytest.raises(falcon.InvalidSignature):
        signing.signature_vector(public, signature[:-1], b"message")
