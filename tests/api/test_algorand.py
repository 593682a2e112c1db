"""falcon.algorand, against Algorand's own signer and its vectors."""

import hashlib
import json

import pytest
from sample_keys import sample_key

import falcon
from falcon import algorand


@pytest.fixture(scope="module")
def peer():
    return pytest.importorskip("algorand_falcon.falcon1024")


@pytest.fixture(scope="module")
def known(vectors):
    return json.loads((vectors / "algorand.json").read_text())


def key_of(entry, **keywords):
    return falcon.PrivateKey.from_seed(bytes.fromhex(entry["key_seed"]), 1024, **keywords)


def is_valid(public_key, signature, message):
    try:
        return algorand.verify(public_key, signature, message) is None
    except falcon.InvalidSignature:
        return False


def test_signatures_are_the_official_signer_s(peer, thorough):
    for number in range(2000 if thorough else 20):
        seed, message = hashlib.sha256(b"%d" % (number // 10)).digest(), b"TX" * (7 * number % 300)
        if number % 10 == 0:
            theirs, raw = (
                peer.Signer.generate(seed),
                falcon.PrivateKey.from_seed(seed, 1024).to_bytes(),
            )
        signature = theirs.sign(message)
        for backend in falcon.backends():
            key = falcon.PrivateKey.from_bytes(raw, backend=backend)
            assert algorand.sign(key, message) == signature
            assert is_valid(key.public_key(), signature, message)


def test_verdicts_are_the_official_verifier_s(peer):
    key = sample_key(1024)
    theirs, good = peer.Verifier(key.public_key().to_bytes()), algorand.sign(key, b"m")
    ordinary = falcon.hazmat.sign_with_randomness(
        key, b"m", seed=b"", nonce=b"\x07\x0aFALCON_DET".ljust(40, b"\0")
    )
    accepted = [good, b"\xba\x07" + ordinary[41:]]
    refused = [
        *(good[:length] for length in (0, 1, 2, len(good) - 1)),
        *(good.ljust(length, b"\0") for length in (len(good) + 1, 1241, 1423, 1424, 5000)),
        *(bytes([header]) + good[1:] for header in range(256) if header != 0xBA),
        *(good[:-1] + bytes([last]) for last in range(256) if last != good[-1]),
        b"\xba\x01" + good[2:],
        b"\xda\x07" + falcon.convert_signature(ordinary, "ct")[41:],
        ordinary,
    ]
    for signature in accepted + refused:
        assert is_valid(key.public_key(), signature, b"m") == theirs.is_valid(b"m", signature)
    assert all(is_valid(key.public_key(), signature, b"m") for signature in accepted)
    assert not is_valid(key.public_key(), good, b"n")


def test_known_signatures_and_verdicts(known, backend):
    key = key_of(known["accounts"][1], backend=backend)
    for entry in known["signatures"]:
        assert algorand.sign(key, bytes.fromhex(entry["message"])).hex() == entry["signature"]
    for entry in known["verdicts"]:
        signature, message = bytes.fromhex(entry["signature"]), bytes.fromhex(entry["message"])
        assert is_valid(key.public_key(), signature, message) == entry["valid"], entry["case"]


def test_known_messages_on_which_rounding_matters(known):
    for entry in known["rounding"]:
        signature = algorand.sign(key_of(entry), bytes.fromhex(entry["message"]))
        assert hashlib.sha256(signature).hexdigest() == entry["signature_sha256"]


def test_known_accounts_and_transactions(known):
    algosdk = pytest.importorskip("algosdk")
    for entry in known["accounts"]:
        seed = algosdk.mnemonic.to_pq_seed(entry["mnemonic"], b"f1")
        public = falcon.PrivateKey.from_seed(seed, 1024).public_key()
        assert algosdk.encoding.address_from_pq_key(b"f1", public.to_bytes())[0] == entry["address"]
    key = key_of(known["accounts"][1])
    for entry in known["transactions"]:
        signature = algorand.sign(key, bytes.fromhex(entry["signed_bytes"]))
        assert signature in bytes.fromhex(entry["signed_transaction"])


def test_the_state_of_the_key_changes_nothing():
    expanded = sample_key(1024)
    expanded.sign(b"")
    keys = sample_key(1024), sample_key(1024, low_memory=True), expanded
    assert len({algorand.sign(key, b"m") for key in keys}) == 1
    expanded.close()
    with pytest.raises(falcon.FalconError, match="closed"):
        algorand.sign(expanded, b"m")


@pytest.mark.parametrize("wrap", [lambda data: data, lambda data: memoryview(data).toreadonly()])
def test_the_core_never_sees_a_message_that_can_change(monkeypatch, wrap):
    key, message, borrow = sample_key(1024), bytearray(b"before"), algorand.borrow
    expected = algorand.sign(key, b"before")

    def overwrite_then_borrow(secret):  # The last thing that happens before the call.
        message[:] = b"after!"
        return borrow(secret)

    monkeypatch.setattr(algorand, "borrow", overwrite_then_borrow)
    assert algorand.sign(key, wrap(message)) == expected and message == b"after!"


def test_wrong_arguments():
    for key in (sample_key(512), sample_key(1024, "falcon-buff")):
        with pytest.raises(falcon.InvalidKey, match="degree 1024 and the scheme 'falcon'"):
            algorand.sign(key, b"")
        with pytest.raises(falcon.InvalidKey, match="degree 1024 and the scheme 'falcon'"):
            algorand.verify(key.public_key(), b"", b"")
    key = sample_key(1024)
    for call, cause in [
        (lambda: algorand.sign(key.public_key(), b""), "must be a PrivateKey"),
        (lambda: algorand.verify(key, b"", b""), "must be a PublicKey"),
        (lambda: algorand.sign(key, "text"), "encode it"),
        (lambda: algorand.sign(key, 5), "not int"),
        (lambda: algorand.verify(key.public_key(), b"", "text"), "encode it"),
    ]:
        with pytest.raises(TypeError, match=cause):
            call()
