"""The functions of one of pqcrypto's modules, with its checks of types and lengths."""

from .._variants import Variant


class Functions:
    def __init__(self, degree: int, format: str) -> None:
        self._variant = variant = Variant(degree, format)
        self.generate_keypair = variant.generate_keypair
        self.sizes = variant.public_size, variant.secret_size, variant.signature_size

    def sign(self, secret_key: bytes, message: bytes) -> bytes:
        """Return a detached signature. A malformed key raises RuntimeError."""
        _check_types(secret_key=secret_key, message=message)
        _check_length("secret_key", secret_key, self._variant.secret_size)
        return self._variant.sign(secret_key, message)

    def verify(self, public_key: bytes, message: bytes, signature: bytes) -> bool:
        """Return whether the signature is valid. Under a malformed key, none is."""
        _check_types(public_key=public_key, message=message, signature=signature)
        _check_length("public_key", public_key, self._variant.public_size)
        if len(signature) > (most := self._variant.signature_size):
            raise ValueError(f"signature must have at most {most} bytes, not {len(signature)}")
        return self._variant.verify(public_key, message, signature)


def _check_types(**arguments: object) -> None:
    for name, value in arguments.items():
        if not isinstance(value, bytes):
            raise TypeError(f"{name} must be bytes, not {type(value).__name__}")


def _check_length(name: str, key: bytes, length: int) -> None:
    if len(key) != length:
        raise ValueError(f"{name} must have {length} bytes, not {len(key)}")
