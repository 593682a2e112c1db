"""Keys with nothing around them."""

from __future__ import annotations

from .. import InvalidKey, PrivateKey, PublicKey, sizes
from .._profiles import LOGNS, SCHEMES
from .stored import StoredKey, header

SECURE_DEGREES = (512, 1024)


def raw_length(degree: int, scheme: str = "falcon", *, private: bool) -> int:
    return sizes(degree, scheme=scheme)["private_key" if private else "public_key"]


def parse_raw(data: bytes) -> StoredKey | None:
    """A key whose header byte and length agree, under any scheme."""
    for private in (False, True):
        for degree in LOGNS:
            if data[:1] == header(degree, private=private):
                schemes = SCHEMES if degree in SECURE_DEGREES else ["falcon"]
                if any(len(data) == raw_length(degree, s, private=private) for s in schemes):
                    return StoredKey(private, data, "raw")
    return None


def parse_headerless(data: bytes) -> StoredKey | None:
    """Bouncy Castle's raw keys. Their length proves too little, so they must load to count."""
    for private, kind in ((False, PublicKey), (True, PrivateKey)):
        for degree in SECURE_DEGREES:
            if len(data) + 1 == raw_length(degree, private=private):
                encoded = header(degree, private=private) + data
                try:
                    kind.from_bytes(encoded)
                except InvalidKey:
                    return None
                return StoredKey(private, encoded, "raw", layout="no header byte")
    return None


def require_degree(encoded: bytes, degree: int, source: str, *, private: bool) -> None:
    """Refuse a raw key that is not of the degree which *source*, such as an OID, gives it."""
    expected = raw_length(degree, private=private)
    if len(encoded) == expected and encoded[:1] == header(degree, private=private):
        return
    for other in set(SECURE_DEGREES) - {degree}:
        same_length = len(encoded) == raw_length(other, private=private)
        if same_length or encoded[:1] == header(other, private=private):
            raise InvalidKey(f"{source} is for Falcon-{degree}, but the key is Falcon-{other}")
    raise InvalidKey(
        f"the {'private' if private else 'public'} key is truncated or of an unknown layout: "
        f"{source} calls for a header byte and {expected - 1} more bytes"
    )
