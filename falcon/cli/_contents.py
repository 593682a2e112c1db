"""Telling keys from signatures, for the commands that take either."""

from __future__ import annotations

from dataclasses import dataclass

from .. import InvalidKey, PasswordNeeded
from .._keyfiles.armor import ArmorError, Block
from .._keyfiles.parsing import parse
from .._keyfiles.stored import StoredKey
from ._signatures import Form, examine, repair


@dataclass(frozen=True)
class Signature:
    data: bytes
    form: Form


@dataclass(frozen=True)
class LockedKey:
    """An encrypted private key, with no password at hand."""

    private = True


def identify(block: Block, password: bytes | None = None) -> StoredKey | LockedKey | Signature:
    """Raise InvalidKey, with the likely cause, if the block is none of these."""
    try:
        return parse(block, password)
    except PasswordNeeded:
        return LockedKey()
    except InvalidKey:
        if signature := _as_signature(block):
            return signature
        raise


def _as_signature(block: Block) -> Signature | None:
    if block.encoding not in ("binary", "hex", "base64", "text"):
        return None
    try:
        data = block.decode()
    except ArmorError:
        return None
    if block.encoding == "text" and not repair(data):
        return None  # any text that starts with 9 would pass for a damaged signature
    form = examine(data)
    return Signature(data, form) if form else None
