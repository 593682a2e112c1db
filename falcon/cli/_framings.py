"""The ways in which other software frames a Falcon signature, and how to undo each.

A standard signature is a header byte, a nonce of 40 bytes and the encoded polynomial, its body.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass

from .. import FalconError, _text, convert_signature, detach, sizes
from ..algorand import _NONCE_TAIL

# A header byte is one of these, plus log2(degree).
COMPRESSED, CT, NIST = 0x30, 0x50, 0x20
BODY_START = 41

_ALGORAND = 0x80  # added to the header byte
_OPENSSL_LINE = re.compile(r"\)= ((?:[0-9a-fA-F]{2})+)\s*\Z")


@dataclass(frozen=True)
class Framing:
    # What is not standard. It may name {first}, the file's first byte, {header}, the right one,
    # {length}, that of the file, and {standard_length} and {padded_length}.
    description: str
    # From the file's bytes and a degree to the signature that they would stand for. The result
    # counts only if it is well-formed.
    undo: Callable[[bytes, int], bytes | None]
    starts_as_standard: bool = False


def header(kind: int, degree: int) -> bytes:
    return bytes([kind + degree.bit_length() - 1])


def decodes(signature: bytes) -> bool:
    try:
        convert_signature(signature, "ct")
    except FalconError:
        return False
    return True


def _second_header(data: bytes, degree: int) -> bytes | None:
    start, body = data[:BODY_START], data[BODY_START:]
    return start + body[1:] if body.startswith(header(NIST, degree)) else None


def _other_header(kind: int) -> Callable[[bytes, int], bytes | None]:
    def undo(data: bytes, degree: int) -> bytes | None:
        found = data.startswith(header(kind, degree))
        return header(COMPRESSED, degree) + data[1:] if found else None

    return undo


def _algorand(data: bytes, degree: int) -> bytes | None:
    for kind in (COMPRESSED, CT):
        if degree == 1024 and data.startswith(header(_ALGORAND + kind, degree)):
            return header(kind, degree) + data[1:2] + _NONCE_TAIL + data[2:]
    return None


def _nist(*, with_message: bool) -> Callable[[bytes, int], bytes | None]:
    def undo(data: bytes, _degree: int) -> bytes | None:
        try:
            signature, message = detach(data)
        except FalconError:
            return None
        return signature if bool(message) == with_message else None

    return undo


def _length_prefix(data: bytes, _degree: int) -> bytes | None:
    end = 2 + int.from_bytes(data[:2], "little")
    return data[2:end] if end <= len(data) and not any(data[end:]) else None


def _openssl_hex(data: bytes, _degree: int) -> bytes | None:
    lines = _text.decode(data).strip().splitlines()
    match = _OPENSSL_LINE.search(lines[0]) if len(lines) == 1 else None
    return bytes.fromhex(match[1]) if match else None


def _trailing_bytes(data: bytes, degree: int) -> bytes | None:
    longest = min(len(data) - 1, sizes(degree)["signature_compressed"])
    return next(filter(decodes, (data[:end] for end in range(BODY_START, longest + 1))), None)


# By the names that `convert --from` takes. The code of a body resynchronises, so one that is read
# from the wrong place often decodes too. The first entry that fits is therefore taken, and those
# with the least to recognise them by come last.
FRAMINGS = {
    "openssl-hex": Framing("it is a line of `openssl dgst -hex`", _openssl_hex),
    "nist-signed-message": Framing(
        "it is a NIST signed message, with the message inside", _nist(with_message=True)
    ),
    "nist-frame": Framing(
        "it has the frame of a NIST signed message but no message, as npm's falcon-sign writes it",
        _nist(with_message=False),
    ),
    "length-prefixed": Framing(
        "it starts with its length in two bytes, as npm's falcon-crypto writes it", _length_prefix
    ),
    "algorand": Framing("it is in Algorand's form, with one byte in place of the nonce", _algorand),
    "falcon-rust": Framing(
        "its header byte is {first}, as falcon-rust writes it, and should be {header}",
        _other_header(CT),
    ),
    "nist-header": Framing(
        "its header byte is {first}, and should be {header}", _other_header(NIST)
    ),
    "bouncycastle-1.72": Framing(
        "a second header byte follows the nonce, as Bouncy Castle 1.72 wrote it",
        _second_header,
        starts_as_standard=True,
    ),
    "zero-padded": Framing(
        "it is padded with zeros from {standard_length} to {length} bytes, "
        "but padding may only lead to exactly {padded_length}",
        lambda data, _degree: data.rstrip(b"\0") if data.endswith(b"\0") else None,
        starts_as_standard=True,
    ),
    "trailing-bytes": Framing(
        "it ends after {standard_length} of its {length} bytes, and the rest is not zero",
        _trailing_bytes,
        starts_as_standard=True,
    ),
    "no-header": Framing(
        "its header byte, {header}, is missing",
        lambda data, degree: header(COMPRESSED, degree) + data,
    ),
}
