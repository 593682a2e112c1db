"""Algorand's deterministic Falcon-1024 signatures (Lazar and Peikert, 2021).

The message alone fixes the hashed point, and two different signatures of one point reveal the key.
So `sign` is the core's plain signer, which rounds every operation as Algorand's own signer does.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from ._buffers import byte_view, signature_bytes
from ._errors import InvalidKey, InvalidSignature, check
from ._native import CHARS, ffi, lib, workspace
from ._private_key import PrivateKey
from ._public_key import PublicKey
from ._secrets import borrow

if TYPE_CHECKING:
    from ._buffers import Buffer

__all__ = ["sign", "verify"]

_LOGN = 10
_HEADER, _FALCON_HEADER = b"\xba", b"\x3a"
# The nonce is the signature's second byte, its salt version, and then this.
_NONCE_TAIL = (bytes([_LOGN]) + b"FALCON_DET").ljust(lib.FALCON_NONCE_BYTES - 1, b"\0")
_WORK = lib.falcon_plain_workspace(_LOGN)


def sign(key: PrivateKey, message: Buffer) -> bytes:
    """Return the signature that Algorand's own signer gives, byte for byte."""
    _check_key(key, PrivateKey)
    # The core hashes the message twice. If another thread or process changed it in between, one
    # point would be signed with the randomness of another.
    frozen = message if type(message) is bytes else bytes(byte_view(message, "message"))
    out = ffi.new(CHARS, lib.FALCON_ALGORAND_BUFFER_BYTES)
    length, no_trace = ffi.new("size_t *", len(out)), ffi.NULL
    arguments = frozen, len(frozen), out, length, no_trace, *workspace(_WORK)
    check(lib.falcon_algorand_sign(borrow(key._loaded), *arguments))
    return bytes(ffi.unpack(out, length[0]))


def verify(public_key: PublicKey, signature: Buffer, message: Buffer) -> None:
    """Raise InvalidSignature unless this is a compressed Algorand signature of the message.

    Any salt version is accepted. Padding, the CT form and ordinary Falcon signatures are not.
    """
    _check_key(public_key, PublicKey)
    encoded, data = signature_bytes(signature), byte_view(message, "message")
    if len(encoded) < 2 or encoded[:1] != _HEADER:
        raise InvalidSignature("this is not a compressed Algorand signature")
    ordinary = _FALCON_HEADER + encoded[1:2] + _NONCE_TAIL + encoded[2:]
    public_key.verify(ordinary, data, format="compressed")


def _check_key(key: object, kind: type[PrivateKey | PublicKey]) -> None:
    if not isinstance(key, kind):
        raise TypeError(f"the key must be a {kind.__name__}, not {type(key).__name__}")
    if (key.scheme, key.degree) != ("falcon", 1 << _LOGN):
        raise InvalidKey(
            "Algorand needs a key of degree 1024 and the scheme 'falcon', "
            f"not {key.degree} and {key.scheme!r}"
        )
