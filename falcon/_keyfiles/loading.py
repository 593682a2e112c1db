"""From a path or a file's content to a checked key."""

from __future__ import annotations

import contextlib
import os
import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import TypeAlias, TypeVar

from .. import InvalidKey, PasswordNeeded, PrivateKey, PublicKey
from .._profiles import SCHEMES, unknown_name
from . import armor
from .armor import MAX_FILE_BYTES, ArmorError, Block
from .encryption import cost, password_bytes
from .parsing import parse
from .raw import parse_raw
from .stored import StoredKey
from .structures import EncryptedPrivateKeyInfo

Source: TypeAlias = bytes | bytearray | memoryview | str | os.PathLike[str] | Mapping[str, object]
_Key = TypeVar("_Key", PrivateKey, PublicKey)

_LONGEST_LIKELY_PATH = 260  # far shorter than any secure key
_MAX_BLOCKS = 10_000  # ten times as many as there is room for with real keys
_TOY_KEY_BYTES = 64  # up to degree 16
_PRIVATE_FOR_PUBLIC = (
    "this is a private key, where a public key is needed: "
    "`falcon pubkey` or PrivateKey.public_key() gives its public key"
)


def load_private_key(
    source: Source,
    password: bytes | str | None = None,
    *,
    scheme: str | None = None,
    backend: str | None = None,
    insecure: bool = False,
    low_memory: bool = False,
) -> PrivateKey:
    stored = find_private(read_blocks(source, insecure=insecure), password_bytes(password))
    return build_private(stored, scheme, backend=backend, insecure=insecure, low_memory=low_memory)


def load_public_key(
    source: Source,
    *,
    scheme: str | None = None,
    backend: str | None = None,
    insecure: bool = False,
) -> PublicKey:
    stored = find_public(read_blocks(source, insecure=insecure))
    return build_public(stored, scheme, backend=backend, insecure=insecure)


def load_either(source: Source) -> PrivateKey | PublicKey:
    """The private key if there is one, and otherwise the public key."""
    blocks = read_blocks(source)
    return build(parse(_only(private_blocks(blocks) or _public_blocks(blocks), "different")))


def read_blocks(source: Source, *, insecure: bool = False) -> list[Block]:
    if isinstance(source, Mapping):
        return armor.jwk_blocks(source)
    if isinstance(source, os.PathLike):
        with open(source, "rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    elif isinstance(source, str):
        if not insecure and 0 < len(source) <= _LONGEST_LIKELY_PATH and "-----" not in source:
            raise InvalidKey(
                "this str is too short to be a key: to read a file, pass a pathlib.Path"
            )
        content = source[: MAX_FILE_BYTES + 1].encode(errors="replace")
    elif isinstance(source, bytes | bytearray | memoryview):
        content = bytes(source[: MAX_FILE_BYTES + 1])
    else:
        raise TypeError(f"source must be bytes, str, a Path or a JWK, not {type(source).__name__}")
    if len(content) > MAX_FILE_BYTES:
        raise InvalidKey("this is too large to be a key file: the limit is 1 MiB")
    if len(content) < _TOY_KEY_BYTES and parse_raw(content):
        return [Block("binary", content)]  # So few bytes may all be letters by chance.
    try:
        blocks = armor.split(content)
    except ArmorError as error:
        raise InvalidKey(str(error)) from None
    if len(blocks) > _MAX_BLOCKS:
        raise InvalidKey(f"the file holds {len(blocks):,} items: the limit is {_MAX_BLOCKS:,}")
    return blocks


def check_cost(blocks: list[Block]) -> None:
    """Call this before trying a password on every block: the limits hold for their sum."""
    total = Fraction()
    for block in blocks:
        with contextlib.suppress(ArmorError, InvalidKey):  # Such a block is refused at no cost.
            if encrypted := EncryptedPrivateKeyInfo.from_der(block.decode()):
                total += cost(encrypted)
        if total > 1:
            raise InvalidKey(
                "the encrypted keys of this file are together over the limit on the cost of a "
                "password: split the file"
            )


def private_blocks(blocks: list[Block]) -> list[Block]:
    return [b for b in blocks if re.search(r"(PRIVATE|FALCON.* SECRET) KEY$", b.label)]


def find_private(blocks: list[Block], password: bytes | None) -> StoredKey:
    stored = parse(_only(private_blocks(blocks) or blocks[:1], "private"), password)
    if not stored.private:
        what = stored.certificate or "public key"
        raise InvalidKey(f"this is a {what}, where a private key is needed")
    return stored


def find_public(blocks: list[Block]) -> StoredKey:
    return _parse_public(_only(_public_blocks(blocks), "public"))


def find_all_public(blocks: list[Block]) -> list[StoredKey]:
    """Every public key, in order. One that cannot be read is an error, and is not skipped."""
    candidates = _public_blocks(blocks)
    keys = []
    for number, block in enumerate(candidates, 1):
        try:
            if block.commented and len(candidates) > 1:
                raise InvalidKey("it is commented out: delete it, or the # before it")
            keys.append(_parse_public(block))
        except InvalidKey as error:
            if len(candidates) == 1:
                raise
            raise InvalidKey(f"public key {number} of {len(candidates)}: {error}") from None
    return keys


def build(stored: StoredKey) -> PrivateKey | PublicKey:
    return build_private(stored, None) if stored.private else build_public(stored, None)


def build_private(
    stored: StoredKey,
    scheme: str | None,
    *,
    backend: str | None = None,
    insecure: bool = False,
    low_memory: bool = False,
) -> PrivateKey:
    def load(name: str) -> PrivateKey:
        return PrivateKey.from_bytes(
            stored.encoded, scheme=name, backend=backend, insecure=insecure, low_memory=low_memory
        )

    key = _load_under_scheme(stored, scheme, load)
    if any(copy != key.public_key().to_bytes() for copy in stored.public_copies):
        raise InvalidKey("the public key stored in this file does not belong to its private key")
    return key


def build_public(
    stored: StoredKey, scheme: str | None, *, backend: str | None = None, insecure: bool = False
) -> PublicKey:
    def load(name: str) -> PublicKey:
        return PublicKey.from_bytes(stored.encoded, scheme=name, backend=backend, insecure=insecure)

    return _load_under_scheme(stored, scheme, load)


def fitting_schemes(stored: StoredKey) -> list[str]:
    """The schemes under which these bytes are a key. Good for hints, never for a choice."""
    kind = PrivateKey if stored.private else PublicKey
    fitting = []
    for scheme in SCHEMES:
        try:
            kind.from_bytes(stored.encoded, scheme=scheme, insecure=True)
        except ValueError:
            continue
        fitting.append(scheme)
    return fitting


def _load_under_scheme(stored: StoredKey, wanted: str | None, load: Callable[[str], _Key]) -> _Key:
    if wanted is not None and wanted not in SCHEMES:
        raise unknown_name("scheme", wanted, SCHEMES)
    if wanted and stored.scheme and wanted != stored.scheme:
        raise InvalidKey(f"the file says that its key is for {stored.scheme}, not for {wanted}")
    scheme = stored.scheme or wanted or "falcon"
    try:
        return load(scheme)
    except InvalidKey:
        fitting = fitting_schemes(stored)
        if not fitting or scheme in fitting:
            raise
    advice = "the file names the wrong scheme" if stored.scheme else "name the scheme"
    raise InvalidKey(f"this is not a {scheme} key, but it fits {' or '.join(fitting)}: {advice}")


def _public_blocks(blocks: list[Block]) -> list[Block]:
    """The public keys or else the first certificate: the rest of a chain are its issuers."""
    candidates = [block for block in blocks if block.label.endswith("PUBLIC KEY")]
    certificates = [block for block in blocks if block.label.endswith("CERTIFICATE")]
    requests = [block for block in blocks if block.label.endswith("CERTIFICATE REQUEST")]
    return candidates or certificates[:1] or requests or blocks[:1]


def _parse_public(block: Block) -> StoredKey:
    try:
        stored = parse(block)
    except PasswordNeeded:
        raise InvalidKey(_PRIVATE_FOR_PUBLIC) from None
    if stored.private:
        raise InvalidKey(_PRIVATE_FOR_PUBLIC)
    return stored


def _only(blocks: list[Block], kind: str) -> Block:
    if damaged := [block for block in blocks if block.body is None]:
        return damaged[0]  # It raises when it is read.
    if len(set(blocks)) > 1:
        raise InvalidKey(f"the file holds {len(set(blocks))} {kind} keys: keep one to a file")
    return blocks[0]
