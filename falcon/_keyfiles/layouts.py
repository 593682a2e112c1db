"""How other software arranges a Falcon key inside PKCS#8 and SubjectPublicKeyInfo."""

from __future__ import annotations

from .. import InvalidKey, PrivateKey
from .._profiles import unknown_name
from . import der
from .algorithms import degree_of
from .foreign import REVOCATION_LIST
from .raw import raw_length, require_degree
from .stored import CERTIFICATE, REQUEST, StoredKey, header
from .structures import (
    Algorithm,
    BouncyCastlePrivateKey,
    BouncyCastlePublicKey,
    PrivateKeyInfo,
    Signed,
    SubjectPublicKeyInfo,
)

LAYOUTS = ("oqs", "bouncycastle")


def read_public(info: SubjectPublicKeyInfo, container: str = "SubjectPublicKeyInfo") -> StoredKey:
    oid, degree = _algorithm(info.algorithm)
    if not info.whole_bytes:
        raise InvalidKey("the public key is damaged: it does not end on a byte")
    encoded, layout = info.public_key, None
    if wrapped := BouncyCastlePublicKey.from_der(encoded):
        encoded, layout = header(degree, private=False) + wrapped.h, "bouncycastle 1.72"
    require_degree(encoded, degree, f"the OID {oid}", private=False)
    return StoredKey(False, encoded, container, "falcon", oid, layout)


def read_subject_key(signed: Signed) -> StoredKey:
    """Nothing else is looked at: no signature, date or extension."""
    if signed.is_revocation_list:
        raise InvalidKey(REVOCATION_LIST)
    for field in signed.fields[signed.key_index :][:1]:
        if info := SubjectPublicKeyInfo.from_der(field):
            return read_public(info, REQUEST if signed.is_request else CERTIFICATE)
    raise InvalidKey("no key found: this is signed like a certificate, but has no readable key")


def read_private(info: PrivateKeyInfo) -> StoredKey:
    oid, degree = _algorithm(info.algorithm)
    if info.version not in (0, 1):
        raise InvalidKey("the private key has an unknown PKCS#8 version")
    encoded, public, layout = _unpack_private(info.private_key, degree)
    require_degree(encoded, degree, f"the OID {oid}", private=True)
    copies = [public] if public else []
    if (copy := info.public_key) is not None:
        headerless = len(copy) + 1 == raw_length(degree, private=False)
        copies.append(header(degree, private=False) + copy if headerless else copy)
    return StoredKey(True, encoded, "PKCS#8", "falcon", oid, layout, public_copies=tuple(copies))


def pack_private(key: PrivateKey, layout: str) -> bytes:
    """The content of PKCS#8's privateKey field."""
    private, public = key.to_bytes(), key.public_key().to_bytes()
    if layout == "oqs":
        return der.octet_string(private + public)
    if layout != "bouncycastle":
        raise unknown_name("layout", layout, LAYOUTS)
    f_and_g, big_f = private[1 : -key.degree], private[-key.degree :]
    half = len(f_and_g) // 2
    polynomials = [f_and_g[:half], f_and_g[half:], big_f]
    return BouncyCastlePrivateKey(polynomials, BouncyCastlePublicKey(public[1:])).to_der()


def _unpack_private(content: bytes, degree: int) -> tuple[bytes, bytes, str]:
    """The private key, the public key or b"", and the layout's name."""
    if parts := BouncyCastlePrivateKey.from_der(content):
        private = header(degree, private=True) + b"".join(parts.polynomials)
        if parts.public_key is None:
            return private, b"", "bouncycastle 1.72"
        return private, header(degree, private=False) + parts.public_key.h, "bouncycastle"
    inner = der.octets_of(content)
    if inner is None:
        return content, b"", "bare"
    if (der.declared_length(inner) or 0) > len(inner):
        raise InvalidKey(
            "the private key is not valid DER: its inner SEQUENCE is truncated, "
            "as oqs-provider wrote it in draft-uni-qsckeys mode"
        )
    length = raw_length(degree, private=True)
    return inner[:length], inner[length:], "oqs" if inner[length:] else "oqs without public key"


def _algorithm(algorithm: Algorithm) -> tuple[str, int]:
    degree = degree_of(algorithm.oid)
    if algorithm.has_parameters:
        raise InvalidKey(
            f"the key has algorithm parameters, but its OID {algorithm.oid} takes none"
        )
    return algorithm.oid, degree
