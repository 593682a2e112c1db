"""NIST's known-answer files, rebuilt from their generator and compared by digest."""

import pytest
from nist_answers import DIGESTS, digest, entries
from plain_signer import PlainSigner

import falcon
from falcon.hazmat import sign_with_randomness


@pytest.mark.parametrize("low_memory", [False, True], ids=["expanded", "low-memory"])
@pytest.mark.parametrize(("degree", "padded"), DIGESTS)
def test_all_entries(backend, degree, padded, low_memory):
    known, signatures = entries(degree, backend), []
    for entry in known:
        key = falcon.PrivateKey.from_bytes(entry.private, backend=backend, low_memory=low_memory)
        format = "padded" if padded else "compressed"
        signature = sign_with_randomness(
            key, entry.message, seed=entry.signing_seed, nonce=entry.nonce, format=format
        )
        signed = falcon.attach(signature, entry.message, padded=padded)
        assert falcon.detach(signed) == (signature, entry.message)
        assert key.public_key().to_bytes() == entry.public
        key.public_key().verify(signature, entry.message)
        signatures.append(signature)
    assert digest(known, signatures, padded) == DIGESTS[degree, padded]


@pytest.mark.parametrize(("degree", "padded"), DIGESTS)
def test_all_entries_by_the_plain_signer(backend, degree, padded):
    known, signatures = entries(degree, backend), []
    for entry in known:
        signer = PlainSigner(entry.private, backend)
        signatures.append(signer.sign(entry.message, entry.signing_seed, entry.nonce, padded)[0])
    assert digest(known, signatures, padded) == DIGESTS[degree, padded]
