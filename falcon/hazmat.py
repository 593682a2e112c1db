"""Signing with chosen randomness, to reproduce known answers. Never use it to sign for real.

Nothing here is hedged. Two different signatures of one nonce and message reveal the private key,
and so do signatures whose seed is known, or used for another message. Never repeat a call with
another release of this package either: it may round differently, and give a second signature.

Never imitate Algorand's deterministic signer with it. The two agree on nearly every message, but
round differently on roughly one in 10,000, and a single such pair of signatures can reveal the key.
Use `falcon.algorand`.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from ._buffers import byte_view
from ._errors import check
from ._native import BYTES, CHARS, ffi, lib, workspace
from ._options import format_number
from ._private_key import PrivateKey

if TYPE_CHECKING:
    from ._buffers import Buffer

__all__ = ["sign_with_randomness"]


def sign_with_randomness(
    key: PrivateKey,
    message: Buffer,
    *,
    seed: Buffer,
    nonce: Buffer | None = None,
    format: str | None = None,
) -> bytes:
    """Sign as Falcon's reference code does, with a sampler seeded from SHAKE256(seed).

    With a 40-byte `nonce` this is the convention of NIST's known answers. Without, the nonce is
    the first 40 bytes of that stream. The key's scheme must be "falcon".
    """
    if not isinstance(key, PrivateKey):
        raise TypeError(f"key must be a PrivateKey, not {type(key).__name__}")
    if key.scheme != "falcon":
        raise ValueError(
            f"chosen randomness is defined for the scheme 'falcon', not {key.scheme!r}"
        )
    number = format_number(format)
    data = ffi.from_buffer(BYTES, byte_view(message, "message"))
    seed_data = ffi.from_buffer(BYTES, byte_view(seed, "seed"))
    nonce_data = ffi.NULL if nonce is None else bytes(byte_view(nonce, "nonce"))
    if nonce is not None and len(nonce_data) != lib.FALCON_NONCE_BYTES:
        raise ValueError(f"a nonce has {lib.FALCON_NONCE_BYTES} bytes, not {len(nonce_data)}")
    out = ffi.new(CHARS, key._profile.longest_signature)
    length = ffi.new("size_t *", len(out))
    inputs = number, seed_data, len(seed_data), nonce_data, data, len(data)
    check(
        lib.falcon_hazmat_sign(key._signing_key(), *inputs, out, length, *workspace(key._work_size))
    )
    return bytes(ffi.unpack(out, length[0]))
