"""Password protection by PBES2 (RFC 8018), as `openssl pkcs8` reads and writes it."""

from __future__ import annotations

import contextlib
import os

from cryptography.hazmat.decrepit.ciphers.algorithms import TripleDES
from cryptography.hazmat.primitives import hashes, padding
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from cryptography.hazmat.primitives.kdf.pbkdf2 import PBKDF2HMAC
from cryptography.hazmat.primitives.kdf.scrypt import Scrypt

from .. import InvalidKey
from .. import PasswordNeeded as PasswordNeeded
from .. import WrongPassword as WrongPassword
from . import structures
from .structures import (
    AlgorithmIdentifier,
    EncryptedPrivateKeyInfo,
    Pbes2Parameters,
    Pbkdf2Parameters,
    ScryptParameters,
    identifier,
    oid_of,
    parameters_of,
)

_ITERATIONS = 600_000  # OWASP's advice for PBKDF2-HMAC-SHA256

# A file chooses its own cost. These limits keep the worst one to seconds.
_MAX_ITERATIONS = 10_000_000
_MAX_SCRYPT_BYTES = 1 << 30  # of memory filled, over all lanes
_MAX_SCRYPT_SALT_BYTES = 1024  # hashed again for each 32 bytes of a lane

_PBES2 = "1.2.840.113549.1.5.13"
_PBKDF2 = "1.2.840.113549.1.5.12"
_SCRYPT = "1.3.6.1.4.1.11591.4.11"
_HMAC_SHA1 = "1.2.840.113549.2.7"
_HMAC_SHA256 = "1.2.840.113549.2.9"
_AES_256_CBC = "2.16.840.1.101.3.4.1.42"

_HASHES: dict[str, hashes.HashAlgorithm] = {
    _HMAC_SHA1: hashes.SHA1(),
    "1.2.840.113549.2.8": hashes.SHA224(),
    _HMAC_SHA256: hashes.SHA256(),
    "1.2.840.113549.2.10": hashes.SHA384(),
    "1.2.840.113549.2.11": hashes.SHA512(),
    "1.2.840.113549.2.12": hashes.SHA512_224(),
    "1.2.840.113549.2.13": hashes.SHA512_256(),
}
# Each is in CBC mode, with a key of this many bytes.
_CIPHERS: dict[str, tuple[type[algorithms.AES | TripleDES], int]] = {
    "2.16.840.1.101.3.4.1.2": (algorithms.AES, 16),
    "2.16.840.1.101.3.4.1.22": (algorithms.AES, 24),
    _AES_256_CBC: (algorithms.AES, 32),
    "1.2.840.113549.3.7": (TripleDES, 24),
}


def password_bytes(password: bytes | str | None) -> bytes | None:
    if isinstance(password, str):
        # Bytes of the environment that are not UTF-8 go through unchanged.
        with contextlib.suppress(UnicodeEncodeError):  # which holds the whole password
            return password.encode("utf-8", "surrogateescape")
        raise ValueError("the password is not valid Unicode: it has a lone surrogate")
    if isinstance(password, bytes | bytearray | memoryview):
        return bytes(password)
    if password is not None:
        raise TypeError(f"password must be str, bytes or None, not {type(password).__name__}")
    return None


def encrypt(plaintext: bytes, password: bytes) -> bytes:
    """An EncryptedPrivateKeyInfo, in DER."""
    if not password:
        raise ValueError("the password is empty: pass None to leave the key unencrypted")
    derivation = Pbkdf2Parameters(
        salt=os.urandom(16),
        iterations=_ITERATIONS,
        prf=identifier(_HMAC_SHA256, structures.NULL),
    )
    parameters = Pbes2Parameters(
        derivation=identifier(_PBKDF2, derivation),
        cipher=identifier(_AES_256_CBC, os.urandom(16)),
    )
    cipher, filling = _cipher(parameters, password)
    padder, encryptor = filling.padder(), cipher.encryptor()
    padded = padder.update(plaintext) + padder.finalize()
    return structures.encode(
        EncryptedPrivateKeyInfo(
            algorithm=identifier(_PBES2, parameters),
            ciphertext=encryptor.update(padded) + encryptor.finalize(),
        )
    )


def decrypt(info: EncryptedPrivateKeyInfo, password: bytes | None) -> bytes:
    """A wrong password may also give noise, which the caller must recognise."""
    if oid_of(info.algorithm) != _PBES2:
        raise _unsupported("an encryption scheme", oid_of(info.algorithm))
    cipher, filling = _cipher(parameters_of(info.algorithm, Pbes2Parameters), password)
    unpadder, decryptor = filling.unpadder(), cipher.decryptor()
    try:
        padded = decryptor.update(info.ciphertext) + decryptor.finalize()
        return unpadder.update(padded) + unpadder.finalize()
    except ValueError:
        raise WrongPassword from None


def _cipher(
    parameters: Pbes2Parameters, password: bytes | None
) -> tuple[Cipher[modes.CBC], padding.PKCS7]:
    """Checks all parameters before it asks for the password or spends time on it."""
    if oid_of(parameters.cipher) not in _CIPHERS:
        raise _unsupported("a cipher", oid_of(parameters.cipher))
    algorithm, key_length = _CIPHERS[oid_of(parameters.cipher)]
    iv = parameters_of(parameters.cipher, bytes)
    if 8 * len(iv) != algorithm.block_size:
        raise InvalidKey("the encrypted key is damaged: its IV has the wrong length")
    derivation = _derivation(parameters.derivation, key_length)
    if password is None:
        raise PasswordNeeded
    cipher = Cipher(algorithm(derivation.derive(password)), modes.CBC(iv))
    return cipher, padding.PKCS7(algorithm.block_size)


def _derivation(algorithm: AlgorithmIdentifier, key_length: int) -> PBKDF2HMAC | Scrypt:
    if oid_of(algorithm) == _PBKDF2:
        return _pbkdf2(parameters_of(algorithm, Pbkdf2Parameters), key_length)
    if oid_of(algorithm) == _SCRYPT:
        return _scrypt(parameters_of(algorithm, ScryptParameters), key_length)
    raise _unsupported("a key derivation", oid_of(algorithm))


def _pbkdf2(parameters: Pbkdf2Parameters, key_length: int) -> PBKDF2HMAC:
    if not 1 <= parameters.iterations <= _MAX_ITERATIONS:
        raise InvalidKey(f"the key's iteration count is not between 1 and {_MAX_ITERATIONS:,}")
    prf = _HMAC_SHA1 if parameters.prf is None else oid_of(parameters.prf)
    if prf not in _HASHES:
        raise _unsupported("a hash function", prf)
    return PBKDF2HMAC(_HASHES[prf], key_length, parameters.salt, parameters.iterations)


def _scrypt(parameters: ScryptParameters, key_length: int) -> Scrypt:
    n, r, p = parameters.cost, parameters.block_size, parameters.parallelism
    if n < 2 or n & (n - 1) or r < 1 or p < 1 or n.bit_length() > 16 * r:
        raise InvalidKey("the encrypted key is damaged: its scrypt parameters are out of range")
    # A tiny n would leave room for an r * p whose own set-up takes minutes.
    if 128 * max(n, 1024) * r * p > _MAX_SCRYPT_BYTES:
        raise InvalidKey("the key's scrypt cost is over the limit of 1 GiB")
    if len(parameters.salt) > _MAX_SCRYPT_SALT_BYTES:
        raise InvalidKey(f"the key's scrypt salt is over {_MAX_SCRYPT_SALT_BYTES:,} bytes")
    return Scrypt(parameters.salt, key_length, n, r, p)


def _unsupported(what: str, oid: str) -> InvalidKey:
    return InvalidKey(
        f"the key is protected by {what} that is not supported (OID {oid}): "
        "encrypt it again with `openssl pkcs8 -topk8 -v2 aes-256-cbc`"
    )
