"""JSON Web Keys for Falcon, and Falcon as an algorithm of PyJWT.

The keys are of the type AKP, as in draft-ietf-cose-falcon. That draft's names, FN-DSA-512 and
FN-DSA-1024, are meant for FIPS 206, so they are written only on request. Under every name, the
scheme is "falcon".
"""

from __future__ import annotations

import hashlib
import json
from collections.abc import Mapping

from . import PrivateKey, PublicKey
from ._keyfiles import jwk as _jwk
from ._keyfiles.loading import build
from ._keyfiles.writing import require_standard

__all__ = ["from_jwk", "register", "thumbprint", "to_jwk"]


def register(*, draft_names: bool = False) -> None:
    """Teach `jwt.encode` and `jwt.decode` Falcon-512 and Falcon-1024. It may be called again.

    `draft_names` adds FN-DSA-512 and FN-DSA-1024.
    """
    try:
        from ._pyjwt import add_algorithm
    except ModuleNotFoundError as error:
        if error.name != "jwt":
            raise
        raise ModuleNotFoundError(
            "tokens need PyJWT: pip install 'falcon-sign[jwt]'", name="jwt"
        ) from None
    for degree, name in _jwk.NAMES.items():
        add_algorithm(name, degree)
        if draft_names:
            add_algorithm(_jwk.DRAFT_NAMES[degree], degree)


def to_jwk(key: PrivateKey | PublicKey, *, draft_names: bool = False) -> dict[str, str]:
    """The JWK of a private key holds that key in the clear: publish that of its public key."""
    require_standard(key, "key", "a JWK", PrivateKey, PublicKey)
    return _jwk.write(key, (_jwk.DRAFT_NAMES if draft_names else _jwk.NAMES)[key.degree])


def from_jwk(jwk: Mapping[str, object]) -> PrivateKey | PublicKey:
    """A private key if the JWK has "priv", and otherwise a public key. Raises InvalidKey."""
    if not isinstance(jwk, Mapping):
        raise TypeError(f"jwk must be a dictionary, not {type(jwk).__name__}")
    return build(_jwk.read(jwk))


def thumbprint(jwk: Mapping[str, object]) -> str:
    """The SHA-256 thumbprint of RFC 7638, in base64url. A key pair's two JWKs have the same."""
    from_jwk(jwk)
    members = {name: jwk[name] for name in ("alg", "kty", "pub")}
    text = json.dumps(members, separators=(",", ":"))
    return _jwk.base64url(hashlib.sha256(text.encode()).digest())
