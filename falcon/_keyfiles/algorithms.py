"""How a file names its algorithm: an OID for Falcon, a PEM label for the other schemes."""

from __future__ import annotations

import re

from .. import InvalidKey
from .._errors import clipped, quoted
from .._profiles import SCHEMES
from . import foreign

# The schemes without an OID. Their labels are these names in upper case, then the usual words.
LABELLED_SCHEMES = [name for name, scheme in SCHEMES.items() if not scheme.has_oid]

# The current OID first, then that of liboqs's falconpadded, then two older generations.
OIDS = {
    512: ("1.3.9999.3.11", "1.3.9999.3.16", "1.3.9999.3.6", "1.3.9999.3.1"),
    1024: ("1.3.9999.3.14", "1.3.9999.3.19", "1.3.9999.3.9", "1.3.9999.3.4"),
}

# oqs-provider's pairs of Falcon with ECDSA or RSA, in each generation.
_HYBRID_OIDS = {f"1.3.9999.3.{arc}" for arc in (2, 3, 5, 7, 8, 10, 12, 13, 15, 17, 18, 20)}

_OTHER_ALGORITHMS = {
    "1.2.840.113549.1.1.1": "an RSA",
    "1.2.840.113549.1.1.10": "an RSA-PSS",
    "1.2.840.10040.4.1": "a DSA",
    "1.2.840.10045.2.1": "an elliptic-curve",
    "1.3.101.110": "an X25519",
    "1.3.101.111": "an X448",
    "1.3.101.112": "an Ed25519",
    "1.3.101.113": "an Ed448",
    **{f"2.16.840.1.101.3.4.3.{arc}": "an ML-DSA" for arc in range(17, 20)},
    **{f"2.16.840.1.101.3.4.3.{arc}": "an SLH-DSA" for arc in range(20, 32)},
    **{f"2.16.840.1.101.3.4.4.{arc}": "an ML-KEM" for arc in range(1, 4)},
}

_STANDARD_LABELS = {
    *("PUBLIC KEY", "PRIVATE KEY", "ENCRYPTED PRIVATE KEY"),
    *("CERTIFICATE", "TRUSTED CERTIFICATE", "X509 CERTIFICATE"),
    *("CERTIFICATE REQUEST", "NEW CERTIFICATE REQUEST"),
}
_OTHER_CONTAINERS = {
    **dict.fromkeys(("CMS", "PKCS7", "PKCS #7 SIGNED DATA"), foreign.CMS),
    "PKCS12": foreign.PKCS12,
    "X509 CRL": foreign.REVOCATION_LIST,
    "OPENSSH PRIVATE KEY": "this is an OpenSSH private key, which this library does not read",
}
_CLASSICAL = re.compile(r"(?<![A-Z])(RSA|EC|ECDSA|ED25519|ED448|P-?(256|384|521))(?![A-Z])|^DSA ")


def degree_of(oid: str) -> int:
    for degree, oids in OIDS.items():
        if oid in oids:
            return degree
    if oid in _OTHER_ALGORITHMS:
        raise InvalidKey(f"this is {_OTHER_ALGORITHMS[oid]} key, not a Falcon key")
    if oid in _HYBRID_OIDS:
        raise InvalidKey(f"{foreign.HYBRID} (OID {oid})")
    raise InvalidKey(f"the key's algorithm has the unknown OID {clipped(oid)}")


def choose_oid(degree: int, wanted: str | None) -> str:
    if degree not in OIDS:
        raise ValueError(f"degree {degree} has no OID, so no PEM or DER form: use to_bytes()")
    if wanted is None:
        return OIDS[degree][0]
    if wanted not in OIDS[degree]:
        choices = ", ".join(OIDS[degree])
        raise ValueError(
            f"{quoted(wanted)} is not an OID of Falcon-{degree}: choose from {choices}"
        )
    return wanted


def make_label(scheme: str, *, private: bool, encrypted: bool = False) -> str:
    words = (
        "ENCRYPTED" if encrypted else "",
        scheme.upper() if scheme in LABELLED_SCHEMES else "",
        "PRIVATE KEY" if private else "PUBLIC KEY",
    )
    return " ".join(filter(None, words))


def scheme_of(label: str) -> str:
    """Raise InvalidKey, saying what the label does name, if it is not one for a key of ours."""
    if label in _STANDARD_LABELS:
        return "falcon"
    if label in _OTHER_CONTAINERS:
        raise InvalidKey(_OTHER_CONTAINERS[label])
    if _CLASSICAL.search(label):
        if "FALCON" in label:
            raise InvalidKey(foreign.HYBRID)
        raise InvalidKey(f"this is not a Falcon key: its PEM label is {label}")
    for scheme in LABELLED_SCHEMES:
        if scheme.upper() in label:
            return scheme
    if "FALCON" in label:
        return "falcon"
    raise InvalidKey(f"the PEM label {label} is not one that this library reads")


def degree_in(label: str) -> int | None:
    """The degree that a label such as FALCON512 PUBLIC KEY states."""
    match = re.search(r"FALCON\D*(512|1024)", label)
    return int(match[1]) if match else None
