"""Falcon behind PyJWT's interface for algorithms. Only `jose.register` imports this."""

from __future__ import annotations

import json
import threading
from typing import Any

import jwt
from jwt.algorithms import Algorithm

from . import PrivateKey, PublicKey
from ._keyfiles import jwk as _jwk
from ._keyfiles.loading import load_either
from ._keyfiles.writing import require_standard

_registering = threading.Lock()


class Falcon(Algorithm):
    """One degree under one name. PyJWT does not compare a key with the name, so this does."""

    def __init__(self, name: str, degree: int) -> None:
        self.name, self.degree = name, degree

    def prepare_key(self, key: Any) -> PrivateKey | PublicKey:
        """Takes a key object, or what the loaders take without a password."""
        try:
            ready = key if isinstance(key, PrivateKey | PublicKey) else load_either(key)
            require_standard(ready, "key", "a token", PrivateKey, PublicKey)
        except (TypeError, ValueError) as error:
            raise jwt.InvalidKeyError(str(error)) from None
        if ready.degree != self.degree:
            raise jwt.InvalidKeyError(f"{self.name} does not take a key of degree {ready.degree}")
        return ready

    def sign(self, msg: bytes, key: PrivateKey | PublicKey) -> bytes:
        if not isinstance(key, PrivateKey):
            raise jwt.InvalidKeyError("this is a public key, and signing needs the private key")
        return key.sign(msg)

    def verify(self, msg: bytes, key: PrivateKey | PublicKey, sig: bytes) -> bool:
        return (key.public_key() if isinstance(key, PrivateKey) else key).is_valid(sig, msg)

    # PyJWT declares these two static, but they depend on the name.
    def to_jwk(self, key_obj: Any, as_dict: bool = False) -> Any:  # type: ignore[override]
        jwk = _jwk.write(self.prepare_key(key_obj), self.name)
        return jwk if as_dict else json.dumps(jwk)

    def from_jwk(self, jwk: Any) -> PrivateKey | PublicKey:  # type: ignore[override]
        return self.prepare_key(jwk)


def add_algorithm(name: str, degree: int) -> None:
    """PyJWT raises ValueError if another package has taken the name."""
    with _registering:
        try:
            if isinstance(jwt.get_algorithm_by_name(name), Falcon):
                return
        except NotImplementedError:
            pass
        jwt.register_algorithm(name, Falcon(name, degree))
