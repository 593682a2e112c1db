"""JSON Web Keys of the type AKP. No error shows a member that may be secret."""

from __future__ import annotations

import base64
import contextlib
from collections.abc import Mapping

from .. import InvalidKey, PrivateKey, PublicKey
from .raw import SECURE_DEGREES, require_degree
from .stored import StoredKey

NAMES = {degree: f"Falcon-{degree}" for degree in SECURE_DEGREES}
DRAFT_NAMES = {degree: f"FN-DSA-{degree}" for degree in SECURE_DEGREES}

_DEGREES = {name.lower(): n for names in (NAMES, DRAFT_NAMES) for n, name in names.items()}
_OTHER_TYPES = {"RSA": "an RSA", "EC": "an elliptic-curve", "OKP": "an OKP", "oct": "a symmetric"}


def read(jwk: Mapping[str, object]) -> StoredKey:
    kind, name = jwk.get("kty"), jwk.get("alg")
    if isinstance(kind, str) and kind in _OTHER_TYPES:
        raise InvalidKey(f"this JWK is {_OTHER_TYPES[kind]} key, not a Falcon key")
    if kind != "AKP":
        raise InvalidKey('the "kty" of this JWK is not "AKP", the only type that can be read')
    degree = _DEGREES.get(name.lower()) if isinstance(name, str) else None
    if degree is None:
        choices = ", ".join([*NAMES.values(), *DRAFT_NAMES.values()])
        raise InvalidKey(f'the "alg" of this JWK is not one of {choices}')
    public = _member(jwk, "pub")
    require_degree(public, degree, f'the JWK\'s "alg" {name}', private=False)
    if "priv" not in jwk:
        return StoredKey(False, public, "JWK", "falcon")
    private = _member(jwk, "priv")
    require_degree(private, degree, f'the JWK\'s "alg" {name}', private=True)
    return StoredKey(True, private, "JWK", "falcon", public_copies=(public,))


def write(key: PrivateKey | PublicKey, name: str) -> dict[str, str]:
    if isinstance(key, PrivateKey):
        return {**write(key.public_key(), name), "priv": base64url(key.to_bytes())}
    return {"kty": "AKP", "alg": name, "pub": base64url(key.to_bytes())}


def base64url(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).rstrip(b"=").decode()


def _member(jwk: Mapping[str, object], name: str) -> bytes:
    """Only one spelling is taken, since a thumbprint hashes the text."""
    text = jwk.get(name)
    if not isinstance(text, str):
        raise InvalidKey(f'this JWK has no string "{name}"')
    with contextlib.suppress(ValueError):
        data = base64.urlsafe_b64decode(text + "==")
        if base64url(data) == text:
            return data
    raise InvalidKey(f'the "{name}" of this JWK is not base64url without padding')
