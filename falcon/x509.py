"""Certificates, requests and revocation lists signed with Falcon, through `cryptography`.

Its builders refuse Falcon keys. So a builder is finished with a throwaway Ed25519 key, and the
result gets Falcon's algorithm, key and signature in place of that key's.
"""

from __future__ import annotations

from dataclasses import replace
from typing import TypeAlias, overload

from cryptography import x509
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding

from . import InvalidKey, InvalidSignature, PrivateKey, PublicKey
from ._keyfiles import der
from ._keyfiles.algorithms import OIDS
from ._keyfiles.layouts import read_subject_key
from ._keyfiles.loading import build_public
from ._keyfiles.structures import Algorithm, Signed
from ._keyfiles.writing import require_standard

__all__ = ["sign", "verify"]

_Certificate: TypeAlias = x509.Certificate
_Request: TypeAlias = x509.CertificateSigningRequest
_List: TypeAlias = x509.CertificateRevocationList


@overload
def sign(
    builder: x509.CertificateBuilder, key: PrivateKey, *, public_key: PublicKey | None = None
) -> _Certificate: ...
@overload
def sign(builder: x509.CertificateSigningRequestBuilder, key: PrivateKey) -> _Request: ...
@overload
def sign(builder: x509.CertificateRevocationListBuilder, key: PrivateKey) -> _List: ...
def sign(
    builder: object, key: PrivateKey, *, public_key: PublicKey | None = None
) -> _Certificate | _Request | _List:
    """Finish a builder of a certificate, a request or a revocation list, and sign with *key*.

    *public_key* is a certificate's Falcon subject key. Leave it out if the builder has a key of
    another kind, or if the certificate is self-signed.
    """
    require_standard(key, "key", "X.509", PrivateKey)
    if isinstance(builder, x509.CertificateBuilder):
        return _sign_certificate(builder, key, public_key)
    throwaway = Ed25519PrivateKey.generate()
    if isinstance(builder, x509.CertificateSigningRequestBuilder):
        if public_key not in (None, key.public_key()):
            raise ValueError("a request holds the public key of the key that signs it")
        draft = builder.sign(throwaway, None)
        return x509.load_der_x509_csr(_sign_again(draft, key, key.public_key()))
    if isinstance(builder, x509.CertificateRevocationListBuilder):
        if public_key is not None:
            raise ValueError("a revocation list holds no public key")
        return x509.load_der_x509_crl(_sign_again(builder.sign(throwaway, None), key, None))
    raise TypeError(f"builder must be one of cryptography.x509's, not {type(builder).__name__}")


def verify(signed: _Certificate | _Request | _List, issuer: _Certificate | None = None) -> None:
    """Raise InvalidSignature unless *signed* names *issuer* and bears its Falcon signature.

    A request or a self-signed certificate takes no issuer. This is not path validation: dates,
    extensions, revocation and the issuer's right to sign are not looked at.
    """
    signer = _signer(signed, issuer)
    parts = _parts(signed)
    algorithm = Algorithm.from_der(parts.algorithm)
    if algorithm is None or not any(algorithm.oid in oids for oids in OIDS.values()):
        raise InvalidSignature("the signature's algorithm is not one of Falcon's OIDs")
    if algorithm.has_parameters:
        raise InvalidSignature("the signature's algorithm has parameters, but Falcon takes none")
    if not isinstance(signed, _Request):
        if parts.fields[parts.algorithm_index] != parts.algorithm:
            raise InvalidSignature("the algorithm beside the signature is not the signed one")
        if signed.issuer != signer.subject:
            expected = "its own subject" if issuer is None else "the subject of the given issuer"
            raise InvalidSignature(f"the issuer that it names is not {expected}")
    try:
        key = build_public(read_subject_key(_parts(signer)), None)
    except InvalidKey as error:
        raise InvalidSignature(f"the signer's key cannot be used: {error}") from None
    if algorithm.oid not in OIDS[key.degree]:
        raise InvalidSignature(f"the algorithm does not fit the signer's Falcon-{key.degree} key")
    signature = der.bits_of(parts.signature)
    if signature is None:
        raise InvalidSignature("the signature is too long, or does not end on a byte")
    key.verify(signature, parts.body())


def _sign_certificate(
    builder: x509.CertificateBuilder, key: PrivateKey, subject_key: PublicKey | None
) -> _Certificate:
    if subject_key is not None:
        require_standard(subject_key, "public_key", "X.509", PublicKey)
    throwaway, has_key = Ed25519PrivateKey.generate(), False
    try:
        builder = builder.public_key(throwaway.public_key())
    except ValueError:  # A builder takes a key only once.
        has_key = True
    draft = builder.sign(throwaway, None)
    if has_key and subject_key is not None:
        raise ValueError("the builder has a public key already: leave out one of the two")
    if not has_key and subject_key is None:
        if draft.subject != draft.issuer:
            raise ValueError("the certificate is not self-signed, so it needs public_key=")
        subject_key = key.public_key()
    return x509.load_der_x509_certificate(_sign_again(draft, key, subject_key))


def _sign_again(
    draft: _Certificate | _Request | _List, key: PrivateKey, subject_key: PublicKey | None
) -> bytes:
    parts = replace(_parts(draft), algorithm=Algorithm(OIDS[key.degree][0]).to_der())
    if not parts.is_request:
        parts.fields[parts.algorithm_index] = parts.algorithm
    if subject_key is not None:
        parts.fields[parts.key_index] = subject_key.to_der()
    signature = key.sign(parts.body(), format="compressed")  # Bouncy Castle refuses padding.
    return replace(parts, signature=der.bit_string(signature)).to_der()


def _signer(signed: object, issuer: object) -> _Certificate | _Request:
    if not isinstance(signed, _Certificate | _Request | _List):
        raise TypeError(f"signed must be loaded by cryptography.x509, not {type(signed).__name__}")
    if issuer is None:
        if isinstance(signed, _List):
            raise ValueError("a revocation list needs the certificate of its issuer")
        return signed
    if not isinstance(issuer, _Certificate):
        raise TypeError(f"issuer must be an x509.Certificate, not {type(issuer).__name__}")
    if isinstance(signed, _Request):
        raise ValueError("a request is signed by its own key, so it takes no issuer")
    return issuer


def _parts(signed: _Certificate | _Request | _List) -> Signed:
    parts = Signed.from_der(signed.public_bytes(Encoding.DER))
    if parts is None or not parts.fields:
        raise InvalidSignature("the signed object is not valid DER")
    return parts
