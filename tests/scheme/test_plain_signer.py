"""The plain signer has the reference's bits, and the fast signer its centres and widths."""

import functools
import hashlib
import json

import numpy as np
import pytest
from plain_signer import PlainSigner
from sample_keys import sample_key

import falcon
from falcon._research import signing


def trace_digest(leaves):
    """SHA-256 of the pairs (centre, inverse width) of all sampler calls."""
    calls = np.stack([leaves["centres"].ravel(), leaves["inverse_width"].repeat(2)], axis=1)
    return hashlib.sha256(calls.astype("<f8").tobytes()).hexdigest()


@functools.cache
def algorand_key(seed):
    return falcon.PrivateKey.from_seed(bytes.fromhex(seed), 1024).to_bytes()


def test_algorands_signatures_and_traces(vectors, backend):
    known = json.loads((vectors / "algorand.json").read_text())
    signer = PlainSigner(algorand_key(known["accounts"][1]["key_seed"]), backend)
    for entry in known["signatures"]:
        signature, leaves = signer.sign_as_algorand(bytes.fromhex(entry["message"]))
        assert signature.hex() == entry["signature"]
        assert trace_digest(leaves) == entry["trace_sha256"]

    assert len(known["rounding"]) == 80
    for entry in known["rounding"]:
        signer = PlainSigner(algorand_key(entry["key_seed"]), backend)
        signature, leaves = signer.sign_as_algorand(bytes.fromhex(entry["message"]))
        assert hashlib.sha256(signature).hexdigest() == entry["signature_sha256"]
        assert trace_digest(leaves) == entry["trace_sha256"]


def test_the_order_of_operations_never_changes(backend):
    """Holds the bits that the test above ties to the reference, where its vectors are absent."""
    _, leaves = PlainSigner(algorand_key("00" * 32), backend).sign_as_algorand(b"message")
    assert trace_digest(leaves) == (
        "765b1beda64292f5177baf08d6b856fd3779b6b1a39082cb165e0d103c331fb8"
    )


def test_a_damaged_key_never_signs_a_point_a_second_way(backend):
    signer = PlainSigner(algorand_key("00" * 32), backend)
    signer.memory[len(signer.memory) - 1] ^= 1  # a bit of G, which the seed does not cover
    with pytest.raises(falcon.FalconError):
        signer.sign_as_algorand(b"message")


@pytest.mark.parametrize("logn", range(1, 11))
def test_the_fast_signer_agrees_with_the_plain_one(logn, backend):
    encoded = sample_key(2**logn).to_bytes()
    fast = falcon.PrivateKey.from_bytes(encoded, backend=backend, insecure=True)
    plain = PlainSigner(encoded, backend)
    for number in range(10):
        inputs = b"message", bytes([number]) * 48, bytes([number]) * 40
        expected, theirs = plain.sign(*inputs)
        signature, ours = signing.trace(fast, *inputs)
        assert signature == expected
        # The fast signer leaves out the integer part of the target.
        offsets = [leaves["centres"] - leaves["samples"] for leaves in (ours, theirs)]
        assert np.abs(offsets[0] - offsets[1]).max() < 2**-35
        assert np.abs(ours["inverse_width"] - theirs["inverse_width"]).max() < 2**-42
