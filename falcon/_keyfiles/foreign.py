"""Naming what a file holds when it is not a key that can be read. No message shows its bytes."""

from __future__ import annotations

import re

from .. import sizes
from . import der
from .raw import SECURE_DEGREES, raw_length
from .stored import header

_EXPORT = "which this library does not read: export the key as PEM with the program that made it"
PKCS12 = f"this is a PKCS#12 store, {_EXPORT}"
CMS = "this is a CMS (PKCS#7) message or certificate bundle, which this library does not read"
REVOCATION_LIST = "this is a revocation list, which holds no key"
HYBRID = "this is a hybrid of Falcon and a classical key: its Falcon half is not used alone"
USE_PBES2 = "have the program that made it save it again as PKCS#8, with PBES2 and AES-256-CBC"
_SIGNATURE = "this looks like a signature, not a key"

# These containers are often BER, with lengths left open, so only their first bytes are matched.
_SEQUENCE = rb"\x30(?:[\x00-\x80]|\x81.|\x82..|\x83...|\x84....)"
_CONTENT_INFO = _SEQUENCE + rb"\x06.\x2a\x86\x48\x86\xf7\x0d\x01(?:\x07|\x09\x10\x01)"
_STARTS = {
    _CONTENT_INFO: CMS,
    _SEQUENCE + rb"\x02\x01\x03" + _CONTENT_INFO: PKCS12,
    rb"\xfe\xed\xfe\xed|\xce\xce\xce\xce": f"this is a Java key store, {_EXPORT}",
}
_SIGNATURE_HEADERS = b"\x39\x3a\xba\xda"  # the last two are Algorand's


def why_not_a_key(data: bytes, *, text: bool) -> str:
    if not data:
        return "no key found: the content is empty"
    if text:
        return "no key found: the text has no PEM block, and is not hex, base64, JSON or OpenSSH"
    for start, reason in _STARTS.items():
        if re.match(start, data, re.DOTALL):
            return reason
    declared = der.declared_length(data)
    if declared == len(data):
        return "no key found: this starts like DER, but is no key or certificate of a known form"
    if declared is not None:
        return _wrong_length("DER", len(data), declared)
    for degree in SECURE_DEGREES:
        size = sizes(degree)
        if data[:1] == header(degree, private=False):
            return _wrong_length("a raw public key", len(data), raw_length(degree, private=False))
        if data[:1] == header(degree, private=True):
            if len(data) in (size["signature_ct"], size["signature_padded"]):
                return _SIGNATURE
            return _wrong_length("a raw private key", len(data), raw_length(degree, private=True))
    if data[0] in _SIGNATURE_HEADERS:
        return _SIGNATURE
    return f"no key found: this is not PEM, DER or a raw Falcon key (its length is {len(data)})"


def _wrong_length(what: str, found: int, expected: int) -> str:
    fault = "be truncated" if found < expected else "have extra bytes at its end"
    return f"this starts like {what}, but has {found} bytes instead of {expected}: it may {fault}"
