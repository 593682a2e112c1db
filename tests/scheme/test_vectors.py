"""Outputs of the reference implementations, from the external vectors."""

import json

import pytest
from spec_model import BUFF, FN_DSA, SCHEMES

import falcon
from falcon.hazmat import sign_with_randomness

FORMATS = ("compressed", "padded", "ct")
unhex = bytes.fromhex


def load(vectors, name):
    return json.loads((vectors / f"{name}.json").read_text())


def both_signers(entry, seed, logn, backend):
    """Derive an entry's key, check its bytes, and return it for each signer."""
    keywords = {"backend": backend, "insecure": True}
    key = falcon.PrivateKey.from_seed(unhex(seed), 1 << logn, **keywords)
    assert key.to_bytes().hex() == entry["sk"]
    assert key.public_key().to_bytes().hex() == entry["pk"]
    return key, falcon.PrivateKey.from_bytes(key.to_bytes(), low_memory=True, **keywords)


def check_formats(key, case):
    message, seed = unhex(case["message"]), unhex(case["signing_seed"])
    for format in FORMATS:
        assert sign_with_randomness(key, message, seed=seed, format=format).hex() == case[format]
        key.public_key().verify(unhex(case[format]), message, format=format)
        for other in FORMATS:
            if case["attempts"][other] == case["attempts"][format]:
                assert falcon.convert_signature(unhex(case[format]), other).hex() == case[other]


@pytest.mark.parametrize("degree", [512, 1024])
def test_first_nist_entries(vectors, backend, degree):
    file = load(vectors, f"kat-{degree}")
    assert len(file["entries"]) == 10
    for entry in file["entries"]:
        randomness = {"seed": unhex(entry["signing_seed"]), "nonce": unhex(entry["nonce"])}
        for key in both_signers(entry, entry["keygen_seed"], file["logn"], backend):
            signature = sign_with_randomness(key, unhex(entry["message"]), **randomness)
            assert signature.hex() == entry["signature"]


def test_formats(vectors, backend):
    entries = load(vectors, "formats")["keys"]
    assert {entry["logn"] for entry in entries} == {9, 10}
    for entry in entries:
        for key in both_signers(entry, entry["seed"], entry["logn"], backend):
            for case in entry["cases"]:
                check_formats(key, case)


def test_small_degrees(vectors, backend):
    entries = load(vectors, "small-degrees")["entries"]
    assert {entry["logn"] for entry in entries} == set(range(1, 9))
    for entry in entries:
        for key in both_signers(entry, entry["seed"], entry["logn"], backend):
            check_formats(key, entry)


@pytest.mark.parametrize(("name", "scheme"), [("buff", BUFF), ("fndsa-2026-07", FN_DSA)])
def test_schemes_that_bind_the_key(vectors, backend, name, scheme):
    entries = load(vectors, name)
    assert len(entries) == 16
    keywords = {"scheme": scheme, "backend": backend}
    strangers = {n: falcon.PrivateKey.generate(n, **keywords).public_key() for n in (512, 1024)}
    for entry in entries:
        public = falcon.PublicKey.from_bytes(unhex(entry["pk"]), **keywords)
        assert falcon.PrivateKey.from_bytes(unhex(entry["sk"]), **keywords).public_key() == public
        signed = unhex(entry["signature"]), unhex(entry["message"])
        context, prehash = unhex(entry["context"]), entry["prehash"]
        public.verify(*signed, context=context, prehash=prehash)
        assert not public.is_valid(*signed, context=b"another", prehash=prehash)
        assert not public.is_valid(*signed, context=context, prehash=None if prehash else "sha256")
        assert not strangers[entry["degree"]].is_valid(*signed, context=context, prehash=prehash)
        for other in set(SCHEMES) - {scheme}:
            options = {} if other == "falcon" else {"context": context, "prehash": prehash}
            with pytest.raises((falcon.InvalidKey, falcon.InvalidSignature)):
                falcon.PublicKey.from_bytes(public.to_bytes(), scheme=other).verify(
                    *signed, **options
                )
