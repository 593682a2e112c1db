"""A key as some file holds it: found and unwrapped, but not yet checked."""

from __future__ import annotations

from dataclasses import dataclass, field

_PRIVATE_HEADER = 0x50
_PUBLIC_HEADER = 0x00
CERTIFICATE = "X.509 certificate"
REQUEST = "certificate request"


@dataclass(frozen=True)
class StoredKey:
    private: bool
    encoded: bytes = field(repr=False)  # what from_bytes takes
    container: str
    scheme: str | None = None  # None if the file does not say
    oid: str | None = None
    layout: str | None = None
    encrypted: bool = False
    # The file's copies of the public key, which must be that of the private key.
    public_copies: tuple[bytes, ...] = field(default=(), repr=False)

    @property
    def certificate(self) -> str | None:
        """The word for the certificate or request that holds the key. Neither is validated."""
        return {CERTIFICATE: "certificate", REQUEST: REQUEST}.get(self.container)


def header(degree: int, *, private: bool) -> bytes:
    return bytes([(_PRIVATE_HEADER if private else _PUBLIC_HEADER) + degree.bit_length() - 1])
