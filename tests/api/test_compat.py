"""The drop-in modules, against pqcrypto itself and the recorded verdicts of both originals."""

import importlib
import json
import pickle

import pytest
from sample_keys import sample_key

import falcon
from falcon.compat import oqs, pqcrypto

NAMES = {  # liboqs's and pqcrypto's
    "Falcon-512": "falcon_512",
    "Falcon-1024": "falcon_1024",
    "Falcon-padded-512": "falcon_padded_512",
    "Falcon-padded-1024": "falcon_padded_1024",
}


def outcome(function, *arguments):
    try:
        return function(*arguments)
    except Exception as error:
        return type(error).__name__


def edits_of(key):
    return {
        "key coefficient out of range": key[:1] + b"\xff\xff" + key[3:],
        "key header wrong": b"\x08" + key[1:],
        "key one byte short": key[:-1],
        "key one byte long": key + b"\0",
    }


@pytest.mark.parametrize("name", NAMES.values())
def test_beside_pqcrypto(name):
    theirs = pytest.importorskip(f"pqcrypto.sign.{name}")
    ours = importlib.import_module(f"falcon.compat.pqcrypto.{name}")
    for constant in ("ALGORITHM", "PUBLIC_KEY_SIZE", "SECRET_KEY_SIZE", "SIGNATURE_SIZE"):
        assert getattr(ours, constant) == getattr(theirs, constant)
    for maker, signer, message in [(ours, theirs, b""), (theirs, ours, b""), (ours, ours, b"m")]:
        public, secret = maker.generate_keypair()
        good = signer.sign(secret_key=secret, message=message)
        assert theirs.verify(public, message, good) is ours.verify(public, message, good) is True
    assert "padded" not in name or len(good) == ours.SIGNATURE_SIZE

    other = sample_key(1024 if "512" in name else 512)
    formats = [falcon.convert_signature(good, format) for format in ("compressed", "ct")]
    for arguments in [
        *((public, b"m", each) for each in (b"", good[:-1], good + b"\0", bytes(2000), *formats)),
        *((each, b"m", good) for each in (*edits_of(public).values(), b"", bytearray(public))),
        *((public, each, good) for each in (b"n", "m", bytearray(b"m"), None)),
        (public, b"m", good.hex()),
        (other.public_key().to_bytes(), b"m", other.sign(b"m")),
    ]:
        assert outcome(ours.verify, *arguments) == outcome(theirs.verify, *arguments)
    for arguments in [
        *((each, b"m") for each in (secret[:-1], bytes(len(secret)), public, bytearray(secret))),
        *((secret, each) for each in ("m", memoryview(b"m"))),
        (other.to_bytes(), b"m"),
    ]:
        assert outcome(ours.sign, *arguments) == outcome(theirs.sign, *arguments)


def test_recorded_verdicts(vectors):
    for group in json.loads((vectors / "drop-in.json").read_text())["groups"]:
        module, verifier = (
            getattr(pqcrypto, group["pqcrypto_module"]),
            oqs.Signature(group["liboqs_name"]),
        )
        public, cases = (
            bytes.fromhex(group["public_key"]),
            {case["case"]: case for case in group["cases"]},
        )
        for name, case in cases.items():
            case = cases["compressed"] | case
            key = edits_of(public).get(name, public)
            message, signature = bytes.fromhex(case["message"]), bytes.fromhex(case["signature"])
            assert outcome(module.verify, key, message, signature) == case["pqcrypto"], name
            assert outcome(verifier.verify, message, signature, key) == case["liboqs"], name
        assert verifier.verify(b"", module.sign(bytes.fromhex(group["secret_key"]), b""), public)


def test_functions_can_be_sent_to_another_process():
    module = pqcrypto.falcon_512
    generate, sign = pickle.loads(pickle.dumps((module.generate_keypair, module.sign)))
    public, secret = generate()
    assert module.verify(public, b"", sign(secret, b""))


@pytest.mark.parametrize("name", NAMES)
def test_oqs_signs_and_verifies(name):
    module = getattr(pqcrypto, NAMES[name])
    with oqs.Signature(name) as signer, oqs.Signature(name) as verifier:
        public, secret = signer.generate_keypair(), signer.export_secret_key()
        assigned = oqs.Signature(name)
        assigned.secret_key = secret
        for each in (signer, assigned, oqs.Signature(name, secret_key=secret)):
            for signature in (each.sign(b"m"), each.sign_with_ctx_str(b"m", b"")):
                assert module.verify(public, b"m", signature)
                assert verifier.verify(b"m", signature, public) is True
                assert verifier.verify_with_ctx_str(b"n", signature, b"", public) is False
        held = signer.secret_key
        assert held.raw == secret
    assert held.raw == bytes(len(secret))
    lengths = [
        signer.details[f"length_{item}"] for item in ("public_key", "secret_key", "signature")
    ]
    assert lengths == [len(public), len(secret), module.SIGNATURE_SIZE]
    assert lengths == [signer.length_public_key, signer.length_secret_key, signer.length_signature]
    assert signer.details["claimed_nist_level"] == (1 if "512" in name else 5)
    assert "padded" not in name or len(signature) == signer.length_signature
    with pytest.raises(AttributeError, match="secret_key"):
        signer.sign(b"m")


def test_oqs_refusals():
    assert oqs.get_enabled_sig_mechanisms() == oqs.get_supported_sig_mechanisms() == tuple(NAMES)
    for name in ("FALCON-512", "FN-DSA-512", "ML-DSA-44"):
        assert not oqs.is_sig_enabled(name)
        with pytest.raises(oqs.MechanismNotSupportedError, match=f"{name}.*Falcon-512"):
            oqs.Signature(name)
    small, large = sample_key(512), oqs.Signature("Falcon-1024")
    public, signer = small.public_key().to_bytes(), oqs.Signature("Falcon-512", small.to_bytes())
    assert large.verify(b"", small.sign(b""), public) is False
    assert [
        outcome(large.sign, b""),
        outcome(oqs.Signature("Falcon-1024", small.to_bytes()).sign, b""),
        outcome(oqs.Signature("Falcon-512", small.to_bytes()[:-1]).sign, b""),
        outcome(signer.sign_with_ctx_str, b"", b"context"),
        outcome(signer.verify_with_ctx_str, b"", small.sign(b""), b"context", public),
        outcome(oqs.Signature, "Falcon-512", small.to_bytes() + b"\0"),
        outcome(signer.sign, "text"),
    ] == ["AttributeError", *["RuntimeError"] * 4, "ValueError", "TypeError"]


def test_a_second_key_pair_leaves_the_first_secret_key_whole():
    signer = oqs.Signature("Falcon-512")
    public, held = signer.generate_keypair(), signer.secret_key
    signer.generate_keypair()
    assert signer.verify(b"m", oqs.Signature("Falcon-512", held).sign(b"m"), public)
