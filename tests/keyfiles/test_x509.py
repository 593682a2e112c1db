"""Certificates, requests and revocation lists. tests/interop checks them with Bouncy Castle."""

import datetime
import json

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding
from sample_keys import sample_key

import falcon
from falcon.x509 import sign, verify

from .by_hand import NULL, OIDS, algorithm, integer, sequence, tlv

START, END = datetime.datetime(2020, 1, 1), datetime.datetime(2021, 1, 1)
PLAIN = algorithm(OIDS[512][0])


def name(text):
    return x509.Name.from_rfc4514_string(f"CN={text}")


def certificate(subject="root", issuer="root"):
    builder = x509.CertificateBuilder().subject_name(name(subject)).issuer_name(name(issuer))
    return builder.serial_number(7).not_valid_before(START).not_valid_after(END)


def request():
    return x509.CertificateSigningRequestBuilder().subject_name(name("leaf"))


def revocation_list(serials=()):
    entry = x509.RevokedCertificateBuilder().revocation_date(START)
    entries = [entry.serial_number(serial).build() for serial in serials]
    return x509.CertificateRevocationListBuilder(name("root"), START, END, [], entries)


def key_of(signed):
    return falcon.load_public_key(signed.public_bytes(Encoding.PEM))


@pytest.mark.parametrize(("upper", "lower"), [(512, 1024), (1024, 512)])
def test_a_small_authority(keys, upper, lower):
    authority, subject = keys[upper], keys[lower]
    names = x509.SubjectAlternativeName([x509.DNSName("leaf.example")])
    root = sign(certificate(), authority)
    asked = sign(request().add_extension(names, False), subject)
    builder = certificate("leaf").add_extension(names, False)
    leaf = sign(builder, authority, public_key=key_of(asked))
    revoked = sign(revocation_list(range(1, 2000)), authority)

    for signed, issuer in (
        (root, None),
        (root, root),
        (asked, None),
        (leaf, root),
        (revoked, root),
    ):
        assert verify(signed, issuer) is None
    for signed, body, key in [
        (root, root.tbs_certificate_bytes, authority),
        (leaf, leaf.tbs_certificate_bytes, authority),
        (asked, asked.tbs_certrequest_bytes, subject),
        (revoked, revoked.tbs_certlist_bytes, authority),
    ]:
        key.public_key().verify(signed.signature, body, format="compressed")
        assert signed.signature_algorithm_oid.dotted_string == OIDS[key.degree][0]
        assert algorithm("1.3.101.112") not in body
    assert (key_of(root), key_of(leaf)) == (authority.public_key(), subject.public_key())
    assert leaf.extensions[0].value == asked.extensions[0].value == names
    assert len(revoked) == 1999


def test_a_classical_leaf(key):
    curve = ec.generate_private_key(ec.SECP256R1())
    root = sign(certificate(), key)
    builder = certificate("leaf").public_key(curve.public_key())
    leaf = sign(builder, key)
    verify(leaf, root)
    assert leaf.public_key() == curve.public_key()
    with pytest.raises(ValueError, match="has a public key already"):
        sign(builder, key, public_key=key.public_key())
    classical = certificate().public_key(curve.public_key()).sign(curve, hashes.SHA256())
    with pytest.raises(falcon.InvalidSignature, match="not one of Falcon's"):
        verify(classical)
    with pytest.raises(falcon.InvalidSignature, match="elliptic-curve key"):
        verify(leaf, classical)


def test_the_wrong_issuer(key):
    leaf = sign(certificate("leaf"), key, public_key=key.public_key())
    renamed, impostor = sign(certificate("x", "x"), key), sign(certificate(), sample_key())
    for signed in (leaf, sign(revocation_list(), key)):
        with pytest.raises(falcon.InvalidSignature, match="not the subject of the given issuer"):
            verify(signed, renamed)
        with pytest.raises(falcon.InvalidSignature, match="does not match"):
            verify(signed, impostor)
    with pytest.raises(falcon.InvalidSignature, match="not its own subject"):
        verify(leaf)


def by_hand(key, inner, outer, *, unused=0, format=None):
    """A self-signed certificate of version 1, whose raw signature is always valid."""
    own, validity = name("root").public_bytes(), sequence(*2 * [tlv(0x17, b"200101000000Z")])
    body = sequence(integer(7), inner, own, validity, own, key.public_key().to_der())
    while (signature := key.sign(body, format=format))[-1] & unused:
        pass
    bits = tlv(0x03, bytes([unused]), signature)
    return x509.load_der_x509_certificate(sequence(body, outer, bits))


def test_forms_that_peers_write(key):
    for named in (*map(algorithm, OIDS[512]), algorithm(OIDS[512][0], NULL)):
        verify(by_hand(key, named, named))
    verify(by_hand(key, PLAIN, PLAIN, format="padded"))
    body = sequence(PLAIN, name("root").public_bytes(), tlv(0x17, b"200101000000Z"))
    without_version = sequence(body, PLAIN, tlv(0x03, b"\0", key.sign(body)))
    verify(x509.load_der_x509_crl(without_version), sign(certificate(), key))


@pytest.mark.parametrize(
    ("inner", "outer", "keywords", "cause"),
    [
        (PLAIN, algorithm(OIDS[512][3]), {}, "not the signed one"),
        (PLAIN, algorithm(OIDS[512][0], NULL), {}, "not the signed one"),
        (*2 * [algorithm(OIDS[512][0], integer(1))], {}, "has parameters"),
        (*2 * [algorithm(OIDS[1024][0])], {}, "does not fit"),
        (PLAIN, PLAIN, {"unused": 1}, "end on a byte"),
        (PLAIN, PLAIN, {"format": "ct"}, "signature"),
    ],
    ids=["OID", "NULL", "parameters", "degree", "unused bit", "ct"],
)
def test_a_valid_raw_signature_is_not_enough(key, inner, outer, keywords, cause):
    signed = by_hand(key, inner, outer, **keywords)
    with pytest.raises(falcon.InvalidSignature, match=cause):
        verify(signed)


def test_a_changed_request(key):
    changed = sign(request(), key).public_bytes(Encoding.DER).replace(b"leaf", b"root")
    with pytest.raises(falcon.InvalidSignature, match="does not match"):
        verify(x509.load_der_x509_csr(changed))


def test_wrong_arguments(key):
    root, buff, toy = sign(certificate(), key), sample_key(scheme="falcon-buff"), sample_key(64)
    for call, error, cause in [
        (lambda: sign(certificate("leaf"), key), ValueError, "needs public_key="),
        (lambda: sign(certificate(), key, public_key=key), TypeError, "PublicKey, not PrivateKey"),
        (lambda: sign(certificate(), key.public_key()), TypeError, "PrivateKey, not PublicKey"),
        (lambda: sign(certificate(), buff), falcon.InvalidKey, "not falcon-buff"),
        (lambda: sign(certificate(), key, public_key=buff.public_key()), ValueError, "falcon-buff"),
        (lambda: sign(request(), toy), falcon.InvalidKey, "not 64"),
        (lambda: sign(request(), key, public_key=toy.public_key()), ValueError, "key that signs"),
        (lambda: sign(revocation_list(), key, public_key=toy), ValueError, "holds no public key"),
        (lambda: sign(root, key), TypeError, "builder must be"),
        (lambda: verify(b"PEM"), TypeError, "not bytes"),
        (lambda: verify(root, key.public_key()), TypeError, "not PublicKey"),
        (lambda: verify(sign(request(), key), root), ValueError, "takes no issuer"),
        (lambda: verify(sign(revocation_list(), key)), ValueError, "needs the certificate"),
    ]:
        with pytest.raises(error, match=cause):
            call()


def test_objects_of_bouncy_castle_and_oqs_provider(vectors):
    data = json.loads((vectors / "x509.json").read_text())
    roots = [x509.load_pem_x509_certificate(each["root"].encode()) for each in data["sets"]]
    for root, each in zip(roots, data["sets"], strict=True):
        verify(root)
        verify(x509.load_pem_x509_certificate(each["leaf"].encode()), root)
        verify(x509.load_pem_x509_csr(each["request"].encode()))
        verify(x509.load_pem_x509_crl(each["crl"].encode()), root)
    assert data["must_reject"]
    for case in data["must_reject"]:
        signed = x509.load_pem_x509_certificate(case["certificate"].encode())
        with pytest.raises(falcon.InvalidSignature):
            verify(signed, roots[2])
