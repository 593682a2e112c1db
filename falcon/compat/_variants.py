"""The four variants of Falcon that PQClean defines, on raw keys."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .. import InvalidKey, PrivateKey, PublicKey, sizes

if TYPE_CHECKING:
    from .._buffers import Buffer


class Variant:
    def __init__(self, degree: int, format: str) -> None:
        size = sizes(degree)
        self.degree, self.format = degree, format
        self.public_size, self.secret_size = size["public_key"], size["private_key"]
        self.signature_size = size[f"signature_{format}"]

    def generate_keypair(self) -> tuple[bytes, bytes]:
        """Return a new public key and its secret key."""
        with PrivateKey.generate(self.degree) as key:
            return key.public_key().to_bytes(), key.to_bytes()

    def sign(self, secret_key: Buffer, message: Buffer) -> bytes:
        try:
            with PrivateKey.from_bytes(secret_key, low_memory=True) as key:
                self._check_degree(key)
                return key.sign(message, format=self.format)
        except InvalidKey as error:
            raise RuntimeError(f"cannot sign with this secret key: {error}") from error

    def verify(self, public_key: Buffer, message: Buffer, signature: Buffer) -> bool:
        try:
            key = PublicKey.from_bytes(public_key)
            self._check_degree(key)
        except InvalidKey:
            return False
        return key.is_valid(signature, message)

    def _check_degree(self, key: PrivateKey | PublicKey) -> None:
        if key.degree != self.degree:
            raise InvalidKey(f"its degree is {key.degree}, not {self.degree}")
