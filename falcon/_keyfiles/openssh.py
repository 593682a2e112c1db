"""The public keys of OQS-OpenSSH: the key's type and then the raw key, each after its length."""

from __future__ import annotations

import re

from .. import InvalidKey
from .foreign import HYBRID
from .raw import require_degree
from .stored import StoredKey

_FALCON = re.compile(rb"ssh-falcon(?:padded)?(512|1024)")


def read(data: bytes) -> StoredKey:
    name, rest = _string(data)
    match = _FALCON.fullmatch(name)
    if match is None:
        if re.fullmatch(rb"ssh-(rsa|ecdsa)[\w-]*-falcon\w*", name):
            raise InvalidKey(HYBRID)
        raise InvalidKey("this is an SSH key, and its type is not ssh-falcon512 or ssh-falcon1024")
    encoded, rest = _string(rest)
    if rest:
        raise InvalidKey("the SSH key has extra bytes at its end")
    require_degree(encoded, int(match[1]), f"the SSH key type {name.decode()}", private=False)
    return StoredKey(False, encoded, "OpenSSH", "falcon")


def _string(data: bytes) -> tuple[bytes, bytes]:
    end = 4 + int.from_bytes(data[:4], "big")
    if end > len(data):
        raise InvalidKey("the SSH key is truncated or damaged")
    return data[4:end], data[end:]
