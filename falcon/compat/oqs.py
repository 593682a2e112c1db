"""Stands in for liboqs-python's `oqs`, as far as Falcon goes."""

from __future__ import annotations

import ctypes
from typing import TYPE_CHECKING

from .. import __version__
from .._buffers import byte_view
from .._errors import quoted
from ._variants import Variant

if TYPE_CHECKING:
    from typing_extensions import Buffer, Self

__all__ = [
    "MechanismNotEnabledError",
    "MechanismNotSupportedError",
    "Signature",
    "get_enabled_sig_mechanisms",
    "get_supported_sig_mechanisms",
    "is_sig_enabled",
]

_VARIANTS = {
    "Falcon-512": Variant(512, "compressed"),
    "Falcon-1024": Variant(1024, "compressed"),
    "Falcon-padded-512": Variant(512, "padded"),
    "Falcon-padded-1024": Variant(1024, "padded"),
}


class MechanismNotSupportedError(Exception):
    """The name is not that of one of Falcon's four variants."""

    def __init__(self, alg_name: str) -> None:
        self.alg_name = alg_name
        self.message = f"{quoted(alg_name)} is not supported: choose from {', '.join(_VARIANTS)}"

    def __str__(self) -> str:
        return self.message


class MechanismNotEnabledError(MechanismNotSupportedError):
    """Never raised, since every variant is enabled. Programs may name it in `except`."""


def get_enabled_sig_mechanisms() -> tuple[str, ...]:
    return tuple(_VARIANTS)


get_supported_sig_mechanisms = get_enabled_sig_mechanisms


def is_sig_enabled(alg_name: str) -> bool:
    return alg_name in _VARIANTS


class Signature:
    """Signs and verifies in one variant, and holds at most one secret key."""

    secret_key: Buffer  # Absent while there is no key. Callers may assign it.

    def __init__(self, alg_name: str, secret_key: Buffer | None = None) -> None:
        if alg_name not in _VARIANTS:
            raise MechanismNotSupportedError(alg_name)
        self._variant = variant = _VARIANTS[alg_name]
        self._own_copy = ctypes.create_string_buffer(0)
        self.alg_name, self.method_name = alg_name, alg_name.encode()
        self.claimed_nist_level = 1 if variant.degree == 512 else 5
        self.length_public_key, self.length_secret_key = variant.public_size, variant.secret_size
        self.length_signature, self.sig_with_ctx_support = variant.signature_size, False
        lacking = "is_suf_cma", "is_extmu", "supports_context_signing", "sig_with_ctx_support"
        self.details: dict[str, str | int] = {
            "name": alg_name,
            "version": f"falcon-sign {__version__}",
            "claimed_nist_level": self.claimed_nist_level,
            "is_euf_cma": True,
            **dict.fromkeys(lacking, False),
            "length_public_key": self.length_public_key,
            "length_secret_key": self.length_secret_key,
            "length_signature": self.length_signature,
        }
        if secret_key:
            self._keep(_at_most(self.length_secret_key, secret_key, "secret_key"))

    def generate_keypair(self) -> bytes:
        """Keep a new secret key, and return its public key."""
        public_key, secret_key = self._variant.generate_keypair()
        self._keep(memoryview(secret_key))
        return public_key

    def export_secret_key(self) -> bytes:
        return bytes(self.secret_key)

    def sign(self, message: Buffer) -> bytes:
        """Return a detached signature. A malformed key raises RuntimeError."""
        return self._variant.sign(self.secret_key, byte_view(message, "message"))

    def verify(self, message: Buffer, signature: Buffer, public_key: Buffer) -> bool:
        """Return whether the signature is valid. Under a malformed key, none is."""
        key = _at_most(self.length_public_key, public_key, "public_key")
        return self._variant.verify(key, byte_view(message, "message"), signature)

    def sign_with_ctx_str(self, message: Buffer, context: Buffer) -> bytes:
        _refuse_context(context)
        return self.sign(message)

    def verify_with_ctx_str(
        self, message: Buffer, signature: Buffer, context: Buffer, public_key: Buffer
    ) -> bool:
        _refuse_context(context)
        return self.verify(message, signature, public_key)

    def free(self) -> None:
        """Forget the secret key, and wipe this object's copy of it."""
        ctypes.memset(self._own_copy, 0, len(self._own_copy))
        vars(self).pop("secret_key", None)

    def _keep(self, secret_key: memoryview) -> None:
        """An earlier key is not wiped: the caller may have kept `secret_key` as its only copy."""
        array = ctypes.c_char * len(secret_key)
        self.secret_key = self._own_copy = array.from_buffer_copy(secret_key)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.free()

    def __repr__(self) -> str:
        return f"Signature mechanism: {self.alg_name}"


def _at_most(length: int, key: Buffer, name: str) -> memoryview:
    view = byte_view(key, name)
    if len(view) > length:
        raise ValueError(f"{name} must have {length} bytes, not {len(view)}")
    return view


def _refuse_context(context: Buffer) -> None:
    if context:
        raise RuntimeError("Falcon takes no context")
