"""Whole operations on the emulated board: NIST's known answers, and exchanges with Python.

The server also fails if a call goes deeper than the stack that it wipes.
"""

import pytest

import falcon
from falcon._native import lib
from falcon._options import format_number
from falcon._profiles import SCHEMES
from tests.support.nist_answers import DIGESTS, digest, entries
from tools import requests as protocol
from tools.export_key import expanded_bytes
from tools.requests import (
    EXPAND_ON_BOARD,
    EXPANDED_IN_FLASH,
    KEYGEN,
    KEYGEN_FROM_SEED,
    LOW_MEMORY,
    SIGN,
    SIGN_BATCH,
    SIGN_CHOSEN,
    SIGN_STREAM,
    VERIFY,
)

# The first entry of each degree, and its first whose key depends on a candidate that the
# reference's solver gives up on.
SAMPLED_KEYS = {512: [0, 1, 2, 3, 50], 1024: [0, 1]}


def serve(build, requests):
    answers = protocol.serve(build / "tests/server.elf", requests)
    assert len(answers) == len(requests)
    return answers


def outputs_of(build, requests):
    statuses, outputs = zip(*serve(build, requests), strict=True)
    assert set(statuses) == {lib.FALCON_OK}
    return outputs


@pytest.mark.parametrize("degree", [512, 1024])
def test_known_keys(build, degree, thorough):
    known = [e for e in entries(degree) if thorough or e.number in SAMPLED_KEYS[degree]]
    logn = degree.bit_length() - 1
    made = outputs_of(build, [(KEYGEN_FROM_SEED, 0, logn, 0, e.key_seed) for e in known])
    assert list(made) == [[entry.private, entry.public] for entry in known]


@pytest.mark.parametrize(
    ("degree", "padded", "form"),
    [(512, False, LOW_MEMORY), (512, True, EXPAND_ON_BOARD), (1024, True, LOW_MEMORY)],
)
def test_known_signatures(build, degree, padded, form):
    """The board gives the public key and the signature of every entry, and verifies it."""
    known, format = entries(degree), format_number("padded" if padded else "compressed")
    requests = [
        (SIGN_CHOSEN, 0, form, format, e.private, e.signing_seed, e.nonce, e.message) for e in known
    ]
    signatures, publics = zip(*outputs_of(build, requests), strict=True)
    assert list(publics) == [entry.public for entry in known]
    assert digest(known, signatures, padded) == DIGESTS[degree, padded]
    checks = [
        (VERIFY, 0, format, entry.public, signature, entry.message)
        for entry, signature in zip(known, signatures, strict=True)
    ]
    assert serve(build, checks) == [(lib.FALCON_OK, [])] * len(known)


@pytest.mark.parametrize("form", [LOW_MEMORY, EXPANDED_IN_FLASH])
@pytest.mark.parametrize("degree", [512, 1024])
def test_the_wipe_covers_every_way_to_sign(build, degree, form):
    entry = entries(degree)[0]
    key = falcon.PrivateKey.from_bytes(entry.private)
    stored = entry.private if form == LOW_MEMORY else expanded_bytes(key)
    ways = [(SIGN_CHOSEN, entry.nonce), (SIGN_CHOSEN, b""), (SIGN, b""), (SIGN_STREAM, b"")]
    if degree == 512:  # A batch of degree 1024 may take more RAM than the server has.
        ways.append((SIGN_BATCH, b""))
    for format in ("padded", "ct"):
        fields = 0, form, format_number(format), stored, entry.signing_seed
        requests = [(command, *fields, nonce, entry.message) for command, nonce in ways]
        signatures = [signature for signature, _ in outputs_of(build, requests)]
        assert len(set(signatures[2:])) == 1
        for signature in signatures:
            key.public_key().verify(signature, entry.message, format=format)


@pytest.mark.parametrize(
    ("scheme", "degree"),
    [*((scheme, 512) for scheme in SCHEMES), ("fn-dsa-2026-07", 1024)]
    + [("falcon", 1 << logn) for logn in (1, 2, 3, 5, 8)],
)
def test_exchange_with_python(build, scheme, degree):
    number, logn, message = SCHEMES[scheme].number, degree.bit_length() - 1, bytes(range(201))
    [(private, public)] = outputs_of(build, [(KEYGEN, number, logn, logn % 2, b"seed" * 8)])
    key = falcon.PrivateKey.from_bytes(private, scheme=scheme, insecure=True)
    assert key.public_key().to_bytes() == public

    forms = [(LOW_MEMORY, private), (EXPANDED_IN_FLASH, expanded_bytes(key))]
    for format in ["compressed", "padded", "ct"] if scheme == "falcon" else ["padded"]:
        code = format_number(format)
        requests = [
            (SIGN, number, form, code, data, bytes(32), b"", message) for form, data in forms
        ]
        from_low_memory, from_flash = outputs_of(build, requests)
        assert from_low_memory == from_flash
        key.public_key().verify(from_flash[0], message, format=format)

        signature = key.sign(message, format=format)
        messages = [message, message[1:]] if degree >= 32 else [message]
        verdicts = serve(build, [(VERIFY, number, code, public, signature, m) for m in messages])
        expected = [lib.FALCON_OK, lib.FALCON_ERR_SIGNATURE][: len(messages)]
        assert [status for status, _ in verdicts] == expected
