"""From a key to PEM or DER."""

from __future__ import annotations

from .. import InvalidKey, PrivateKey, PublicKey
from . import armor
from .algorithms import LABELLED_SCHEMES, OIDS, choose_oid, make_label
from .encryption import encrypt, password_bytes
from .layouts import pack_private
from .structures import Algorithm, PrivateKeyInfo, SubjectPublicKeyInfo


def private_to_der(
    key: PrivateKey,
    *,
    password: bytes | str | None = None,
    layout: str = "oqs",
    oid: str | None = None,
) -> bytes:
    _require_oid(key.scheme)
    info = PrivateKeyInfo(Algorithm(choose_oid(key.degree, oid)), pack_private(key, layout))
    return _protect(info.to_der(), password)


def private_to_pem(
    key: PrivateKey,
    *,
    password: bytes | str | None = None,
    layout: str = "oqs",
    oid: str | None = None,
) -> bytes:
    if key.scheme in LABELLED_SCHEMES:
        _refuse_options(key.scheme, oid, layout)
        data = _protect(key.to_bytes(), password)
    else:
        data = private_to_der(key, password=password, layout=layout, oid=oid)
    return armor.to_pem(make_label(key.scheme, private=True, encrypted=password is not None), data)


def public_to_der(key: PublicKey, *, oid: str | None = None) -> bytes:
    _require_oid(key.scheme)
    return SubjectPublicKeyInfo(Algorithm(choose_oid(key.degree, oid)), key.to_bytes()).to_der()


def public_to_pem(key: PublicKey, *, oid: str | None = None) -> bytes:
    if key.scheme in LABELLED_SCHEMES:
        _refuse_options(key.scheme, oid)
        data = key.to_bytes()
    else:
        data = public_to_der(key, oid=oid)
    return armor.to_pem(make_label(key.scheme, private=False), data)


def require_standard(
    key: object, argument: str, where: str, *kinds: type[PrivateKey | PublicKey]
) -> None:
    """Refuse a key that a protocol has no name for, and so would take for another."""
    if not isinstance(key, kinds):
        expected = " or ".join(kind.__name__ for kind in kinds)
        raise TypeError(f"{argument} must be a Falcon {expected}, not {type(key).__name__}")
    if key.scheme != "falcon":
        raise InvalidKey(f"{where} takes keys of the scheme falcon, not {key.scheme}")
    if key.degree not in OIDS:
        raise InvalidKey(f"{where} takes keys of degree 512 or 1024, not {key.degree}")


def _protect(data: bytes, password: bytes | str | None) -> bytes:
    secret = password_bytes(password)
    return data if secret is None else encrypt(data, secret)


def _require_oid(scheme: str) -> None:
    if scheme in LABELLED_SCHEMES:
        raise ValueError(
            f"{scheme} has no OID, so DER could not name the scheme and the key would pass "
            "for plain Falcon: write PEM, whose label names it"
        )


def _refuse_options(scheme: str, oid: str | None, layout: str = "oqs") -> None:
    if oid is not None or layout != "oqs":
        raise ValueError(f"{scheme} key files have no OID and only one layout")
