"""Strict DER at a bounded cost, on top of pyasn1.

pyasn1's decoder takes some BER too, so a value counts only if it encodes back to the same bytes.
Its errors may quote the input, so none is passed on.
"""

from __future__ import annotations

from typing import Any, TypeAlias

from pyasn1.codec.der import decoder, encoder
from pyasn1.error import PyAsn1Error
from pyasn1.type import tag, univ

Asn1: TypeAlias = Any  # a pyasn1 type or value: the library has no annotations

SEQUENCE, INTEGER, BIT_STRING, OCTET_STRING = 0x30, 0x02, 0x03, 0x04
NULL = b"\x05\x00"

# pyasn1 spends microseconds on each element, and some releases take quadratic time over one.
_MAX_DECODED_BYTES = 1 << 14  # four times the largest Falcon key
_MAX_FIELDS = 16  # a certificate has up to ten
_LONG_TAG = 0x1F
_FAILURES = (PyAsn1Error, ValueError, OverflowError, RecursionError)


def encode(value: Asn1) -> bytes:
    return bytes(encoder.encode(value))


def decode(kind: Asn1, data: bytes) -> Asn1 | None:
    """None unless *data* is exactly one value of that type."""
    return _decode(kind, data) if len(data) <= _MAX_DECODED_BYTES else None


def split(data: bytes) -> list[bytes]:
    """The fields of a SEQUENCE of any size, each still encoded. Empty if it is anything else."""
    rest = _content(data) if data and data[0] == SEQUENCE else None
    fields: list[bytes] = []
    while rest:
        if len(fields) == _MAX_FIELDS or rest[0] & _LONG_TAG == _LONG_TAG:
            return []
        try:
            field, rest = decoder.decode(rest, asn1Spec=univ.Any())
        except _FAILURES:
            return []
        fields.append(field.asOctets())
    return fields if all(_content(field) is not None for field in fields) else []


def join(*fields: bytes) -> bytes:
    """The SEQUENCE of these encoded fields."""
    return encode(_opaque(SEQUENCE).clone(b"".join(fields)))


def tags(fields: list[bytes]) -> list[int]:
    return [field[0] for field in fields]


def octet_string(data: bytes) -> bytes:
    return encode(univ.OctetString(data))


def octets_of(data: bytes) -> bytes | None:
    return _content(data) if data and data[0] == OCTET_STRING else None


def bit_string(data: bytes) -> bytes:
    return encode(univ.BitString.fromOctetString(data))


def bits_of(data: bytes) -> bytes | None:
    """None unless *data* is a BIT STRING of whole bytes."""
    value = decode(univ.BitString(), data)
    return None if value is None or len(value) % 8 else bytes(value.asOctets())


def declared_length(data: bytes) -> int | None:
    """The size that a SEQUENCE of 256 to 65535 bytes gives itself, even if it is cut short."""
    if len(data) < 4 or not data.startswith(b"\x30\x82"):
        return None
    return 4 + int.from_bytes(data[2:4], "big")


def _decode(kind: Asn1, data: bytes) -> Asn1 | None:
    try:
        value, _ = decoder.decode(data, asn1Spec=kind)
        return value if encode(value) == data else None
    except _FAILURES:
        return None


def _opaque(tag_byte: int) -> Asn1:
    """The type of anything under this tag, with its content left unread."""
    return univ.Any(tagSet=tag.initTagSet(tag.Tag(tag_byte & 0xC0, tag_byte & 0x20, tag_byte & 31)))


def _content(data: bytes) -> bytes | None:
    value = _decode(_opaque(data[0]), data)
    return None if value is None else bytes(value.asOctets())
