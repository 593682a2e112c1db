"""From one block of a file to the key that it stores."""

from __future__ import annotations

import json
from dataclasses import replace

from .. import InvalidKey, WrongPassword
from . import der, jwk, layouts, openssh
from .algorithms import LABELLED_SCHEMES, degree_in, scheme_of
from .armor import ArmorError, Block
from .encryption import decrypt
from .foreign import USE_PBES2, why_not_a_key
from .raw import parse_headerless, parse_raw, require_degree
from .stored import StoredKey
from .structures import EncryptedPrivateKeyInfo, PrivateKeyInfo, Signed, SubjectPublicKeyInfo


def parse(block: Block, password: bytes | None = None) -> StoredKey:
    if block.encoding == "OpenSSH":
        return openssh.read(_decode(block))
    if block.encoding == "JSON":
        return _parse_json(block)
    if block.encoding == "PEM":
        return _parse_pem(block, password)
    return _parse_bytes(_decode(block), password, text=block.encoding == "text")


def _decode(block: Block) -> bytes:
    try:
        return block.decode()
    except ArmorError as error:
        raise InvalidKey(str(error)) from None


def _parse_json(block: Block) -> StoredKey:
    if not block.label:
        raise InvalidKey(
            "this is JSON, but not a JSON Web Key: if a field holds the key, pass its value alone"
        )
    return jwk.read(json.loads(_decode(block)))


def _parse_pem(block: Block, password: bytes | None) -> StoredKey:
    """The label decides the scheme; the content decides everything else."""
    scheme = scheme_of(block.label)
    if isinstance(block.body, str) and block.body.startswith("Proc-Type:4,ENCRYPTED"):
        raise InvalidKey(
            f"the key has legacy PEM encryption (DEK-Info), which is not supported: {USE_PBES2}"
        )
    data = _decode(block)
    if block.label == "TRUSTED CERTIFICATE":
        data = data[: der.declared_length(data)]  # OpenSSL appends its trust settings
    stored = _parse_bytes(data, password)
    if scheme in LABELLED_SCHEMES:
        if stored.oid:
            raise InvalidKey(f"the PEM label says {scheme}, but the OID {stored.oid} says falcon")
        return replace(stored, scheme=scheme, container="labelled")
    if degree := degree_in(block.label):
        require_degree(stored.encoded, degree, "the PEM label", private=stored.private)
    if "FALCON" in block.label and not stored.oid:
        return replace(stored, scheme=scheme, container="labelled")
    return stored


def _parse_bytes(data: bytes, password: bytes | None, *, text: bool = False) -> StoredKey:
    if encrypted := EncryptedPrivateKeyInfo.from_der(data):
        plaintext = decrypt(encrypted, password)
        stored = _parse_der(plaintext) or parse_raw(plaintext)
        if stored is None or not stored.private:
            raise WrongPassword
        return replace(stored, encrypted=True)
    if stored := _parse_der(data) or parse_raw(data) or parse_headerless(data):
        return stored
    raise InvalidKey(why_not_a_key(data, text=text))


def _parse_der(data: bytes) -> StoredKey | None:
    if public := SubjectPublicKeyInfo.from_der(data):
        return layouts.read_public(public)
    if private := PrivateKeyInfo.from_der(data):
        return layouts.read_private(private)
    if signed := Signed.from_der(data):
        return layouts.read_subject_key(signed)
    return None
