"""A file that is not the key asked for gets an error that names the cause and shows no secret."""

import base64
import contextlib

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec, ed25519
from hypothesis import given, settings
from hypothesis import strategies as st

import falcon
from falcon import load_private_key, load_public_key

from .by_hand import OIDS, certificate, integer, octets, pem, pkcs8, private_layouts, spki
from .refusal import refused

OID = OIDS[512][0]


def test_public_for_private(key):
    public = key.public_key()
    for source in (public.to_pem(), public.to_der(), public.to_bytes(), public.to_bytes()[1:]):
        refused(load_private_key, source, "this is a public key, where a private key")
    refused(load_private_key, certificate(public.to_der()), "this is a certificate")


def test_private_for_public(key, cheap_passwords):
    for source in (key.to_pem(), key.to_der(), key.to_bytes().hex(), key.to_pem(password="x")):
        refused(load_public_key, source, "this is a private key, where a public key")


@pytest.mark.parametrize("format", ["compressed", "padded", "ct"])
def test_signature_for_key(keys, format):
    for key in keys.values():
        refused(load_public_key, key.sign(b"", format=format), "looks like a signature")


@pytest.mark.parametrize(
    ("oid", "name"),
    [
        ("1.2.840.113549.1.1.1", "RSA"),
        ("2.16.840.1.101.3.4.3.18", "ML-DSA"),
        ("1.3.9999.3.12", "hybrid of Falcon"),
        ("1.3.6.1.4.1.99999.1", "^the key's algorithm has the unknown OID 1.3.6.1.4.1.99999.1$"),
    ],
)
def test_other_algorithms(oid, name):
    refused(load_private_key, pkcs8(oid, bytes(300)), name)
    refused(load_public_key, spki(oid, bytes(300)), name)
    refused(load_public_key, certificate(spki(oid, bytes(300))), name)


def test_keys_of_other_tools():
    curve, edwards = ec.generate_private_key(ec.SECP256R1()), ed25519.Ed25519PrivateKey.generate()
    as_pem, formats = serialization.Encoding.PEM, serialization.PrivateFormat
    plain, locked = serialization.NoEncryption(), serialization.BestAvailableEncryption(b"x")
    for other, format, protection, cause in [
        (curve, formats.PKCS8, plain, "elliptic-curve"),
        (curve, formats.PKCS8, locked, "elliptic-curve"),
        (curve, formats.TraditionalOpenSSL, locked, "EC PRIVATE KEY"),
        (edwards, formats.PKCS8, plain, "Ed25519"),
        (edwards, formats.OpenSSH, plain, "an OpenSSH private key"),
    ]:
        source = other.private_bytes(as_pem, format, protection)
        refused(load_private_key, source, cause, password="x")
    ssh = serialization.Encoding.OpenSSH, serialization.PublicFormat.OpenSSH
    refused(load_public_key, edwards.public_key().public_bytes(*ssh) + b" alice", "SSH key")


def test_truncation_anywhere(key):
    public = key.public_key()
    for load, whole in [
        *(
            (load_private_key, form)
            for form in (key.to_pem().strip(), key.to_der(), key.to_bytes())
        ),
        (load_private_key, key.to_bytes().hex().encode()),
        (load_private_key, base64.b64encode(key.to_bytes())),
        (load_public_key, public.to_der()),
        (load_public_key, public.to_bytes()),
    ]:
        for length in (*range(117, len(whole), 97), *range(len(whole) - 4, len(whole))):
            refused(load, whole[:length], "truncated")


def test_damaged_pem(key):
    lines = key.to_pem().splitlines(keepends=True)
    refused(load_private_key, b"".join(lines[:5] + lines[6:]), "truncated")
    refused(load_private_key, b"".join(lines[1:]), "no intact BEGIN")
    refused(load_private_key, b"".join([*lines[:5], b"*", *lines[5:]]), "not base64")


def test_a_damaged_block_does_not_pass_the_turn_to_the_next(key):
    first, second = key.public_key(), falcon.PrivateKey.generate().public_key()
    refused(load_public_key, first.to_pem()[1:] + second.to_pem(), "no intact BEGIN PUBLIC KEY")
    chain = "".join(pem("CERTIFICATE", certificate(k.to_der())) for k in (first, second))
    assert load_public_key(chain) == first
    refused(load_public_key, chain[1:], "no intact BEGIN CERTIFICATE")


def test_extra_bytes(key):
    refused(load_private_key, key.to_der() + b"\n", "extra bytes")
    refused(load_private_key, key.to_bytes() + b"\n", "1282 bytes instead of 1281")


def test_embedded_public_key_must_match(key):
    stranger = falcon.PrivateKey.generate().public_key().to_bytes()
    layouts = private_layouts(key, OID, stranger)
    for name in ("oqs", "bouncycastle", "bouncycastle 1.72"):
        refused(load_private_key, layouts[name], "does not belong")
    refused(load_private_key, pkcs8(OID, octets(key.to_bytes() + b"\0")), "does not belong")


@pytest.mark.parametrize(("degree", "other"), [(512, 1024), (1024, 512)])
def test_oid_must_match(keys, degree, other):
    cause = f"is for Falcon-{other}, but the key is Falcon-{degree}"
    for der in private_layouts(keys[degree], OIDS[other][0]).values():
        refused(load_private_key, der, cause)
    refused(load_public_key, spki(OIDS[other][0], keys[degree].public_key().to_bytes()), cause)


def test_unknown_parameters_and_version(key):
    refused(load_public_key, spki(OID, key.public_key().to_bytes(), integer(1)), "parameters")
    refused(load_private_key, pkcs8(OID, octets(key.to_bytes()), version=2), "version")


def test_two_keys_in_one_file(keys):
    refused(load_private_key, b"".join(key.to_pem() for key in keys.values()), "2 private keys")
    both = b"".join(key.public_key().to_pem() for key in keys.values())
    refused(load_public_key, both, "2 public keys")


def test_size_limit(key, tmp_path):
    largest = key.to_pem().ljust(1 << 20)
    assert load_private_key(largest).to_bytes() == key.to_bytes()
    (tmp_path / "large").write_bytes(largest + b" ")
    for source in (largest + b" ", largest.decode() + " ", tmp_path / "large"):
        refused(load_private_key, source, "1 MiB")


def test_limit_on_blocks():
    refused(load_public_key, pem("PUBLIC KEY", b"x") * 10_001, "the limit is 10,000")


def test_no_key_at_all():
    refused(load_public_key, b"", "empty")
    refused(load_public_key, b" \r\n", "empty")
    refused(load_public_key, b"<html>Not found</html>", "no PEM block")
    refused(load_public_key, "keys/alice.pub", "pass a pathlib.Path")
    with pytest.raises(TypeError, match="not int"):
        load_public_key(5)


@settings(max_examples=300)
@given(form=st.integers(0, 6), position=st.integers(0, 40), patch=st.binary(min_size=1, max_size=3))
def test_damaged_structure_raises_nothing_else(keys, form, position, patch):
    key = keys[512]
    public = key.public_key().to_der()
    der = [*private_layouts(key, OID).values(), public, certificate(public)][form]
    damaged = der[:position] + patch + der[position + len(patch) :]
    with contextlib.suppress(falcon.InvalidKey):
        load_public_key(damaged)
    with contextlib.suppress(falcon.InvalidKey):
        assert load_private_key(damaged).to_bytes() == key.to_bytes()
