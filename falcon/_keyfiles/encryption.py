"""Password protection by PBES2 (RFC 8018), as `openssl pkcs8` reads and writes it."""

from __future__ import annotations

import contextlib
import os
from fractions import Fraction

from cryptography.hazmat.decrepit.ciphers.algorithms import TripleDES
from cryptography.hazmat.primitives import hashes, padding
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from cryptography.hazmat.primitives.kdf.pbkdf2 import PBKDF2HMAC
from cryptography.hazmat.primitives.kdf.scrypt import Scrypt

from .. import InvalidKey, PasswordNeeded, WrongPassword
from .._errors import clipped
from . import der
from .foreign import USE_PBES2
from .structures import (
    Algorithm,
    EncryptedPrivateKeyInfo,
    Pbes2Parameters,
    Pbkdf2Parameters,
    ScryptParameters,
)

_ITERATIONS = 600_000  # OWASP's advice for PBKDF2-HMAC-SHA256

# A file chooses its own cost. These limits, on all its keys together, keep that to seconds.
_MAX_ITERATIONS = 10_000_000
_MAX_SCRYPT_BYTES = 1 << 30  # of memory filled, over all lanes
_MAX_SCRYPT_SALT_BYTES = 1024  # hashed again for each 32 bytes of a lane

_PBES2 = "1.2.840.113549.1.5.13"
_LEGACY_ARCS = ("1.2.840.113549.1.5.", "1.2.840.113549.1.12.1.")  # of PBES1 and PKCS#12
_PBKDF2 = "1.2.840.113549.1.5.12"
_SCRYPT = "1.3.6.1.4.1.11591.4.11"
_HMAC_SHA256 = "1.2.840.113549.2.9"
_AES_256_CBC = "2.16.840.1.101.3.4.1.42"

_HASHES: dict[str, hashes.HashAlgorithm] = {
    "1.2.840.113549.2.7": hashes.SHA1(),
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
    derivation = Pbkdf2Parameters(os.urandom(16), _ITERATIONS, Algorithm(_HMAC_SHA256, der.NULL))
    parameters = Pbes2Parameters(
        derivation=Algorithm(_PBKDF2, derivation.to_der()),
        cipher=Algorithm(_AES_256_CBC, der.octet_string(os.urandom(16))),
    )
    cipher, filling = _cipher(parameters, password)
    padder, encryptor = filling.padder(), cipher.encryptor()
    padded = padder.update(plaintext) + padder.finalize()
    ciphertext = encryptor.update(padded) + encryptor.finalize()
    return EncryptedPrivateKeyInfo(Algorithm(_PBES2, parameters.to_der()), ciphertext).to_der()


def decrypt(info: EncryptedPrivateKeyInfo, password: bytes | None) -> bytes:
    """A wrong password may also give noise, which the caller must recognise."""
    cipher, filling = _cipher(_pbes2(info), password)
    unpadder, decryptor = filling.unpadder(), cipher.decryptor()
    try:
        padded = decryptor.update(info.ciphertext) + decryptor.finalize()
        return unpadder.update(padded) + unpadder.finalize()
    except ValueError:
        raise WrongPassword from None


def cost(info: EncryptedPrivateKeyInfo) -> Fraction:
    """The share of a file's limit that trying a password on this key takes."""
    return _cost(_derivation(_pbes2(info).derivation))


def _pbes2(info: EncryptedPrivateKeyInfo) -> Pbes2Parameters:
    oid = info.algorithm.oid
    if oid == _PBES2:
        return Pbes2Parameters.of(info.algorithm)
    legacy = oid.startswith(_LEGACY_ARCS)
    raise _unsupported("a legacy PKCS#5 or PKCS#12 scheme" if legacy else "a scheme", oid)


def _cipher(
    parameters: Pbes2Parameters, password: bytes | None
) -> tuple[Cipher[modes.CBC], padding.PKCS7]:
    """Checks all parameters before it asks for the password or spends time on it."""
    if parameters.cipher.oid not in _CIPHERS:
        raise _unsupported("a cipher", parameters.cipher.oid)
    algorithm, key_length = _CIPHERS[parameters.cipher.oid]
    iv = der.octets_of(parameters.cipher.parameters)
    if iv is None or 8 * len(iv) != algorithm.block_size:
        raise InvalidKey("the encrypted key is damaged: its IV has the wrong length")
    derivation = _derivation(parameters.derivation)
    if password is None:
        raise PasswordNeeded
    cipher = Cipher(algorithm(_derive(derivation, password, key_length)), modes.CBC(iv))
    return cipher, padding.PKCS7(algorithm.block_size)


def _derivation(algorithm: Algorithm) -> Pbkdf2Parameters | ScryptParameters:
    if algorithm.oid == _PBKDF2:
        return _check_pbkdf2(Pbkdf2Parameters.of(algorithm))
    if algorithm.oid == _SCRYPT:
        return _check_scrypt(ScryptParameters.of(algorithm))
    raise _unsupported("a key derivation", algorithm.oid)


def _check_pbkdf2(parameters: Pbkdf2Parameters) -> Pbkdf2Parameters:
    if _cost(parameters) > 1:
        raise InvalidKey(f"the key's iteration count is over the limit of {_MAX_ITERATIONS:,}")
    if parameters.prf.oid not in _HASHES:
        raise _unsupported("a hash function", parameters.prf.oid)
    return parameters


def _check_scrypt(parameters: ScryptParameters) -> ScryptParameters:
    n = parameters.n
    if n < 2 or n & (n - 1) or n.bit_length() > 16 * parameters.r:
        raise InvalidKey("the encrypted key is damaged: its scrypt parameters are out of range")
    if _cost(parameters) > 1:
        raise InvalidKey("the key's scrypt cost is over the limit of 1 GiB")
    if len(parameters.salt) > _MAX_SCRYPT_SALT_BYTES:
        raise InvalidKey(f"the key's scrypt salt is over {_MAX_SCRYPT_SALT_BYTES:,} bytes")
    return parameters


def _cost(given: Pbkdf2Parameters | ScryptParameters) -> Fraction:
    if isinstance(given, Pbkdf2Parameters):
        return Fraction(given.iterations, _MAX_ITERATIONS)
    # A tiny n would leave room for an r * p whose own set-up takes minutes.
    return Fraction(128 * max(given.n, 1024) * given.r * given.p, _MAX_SCRYPT_BYTES)


def _derive(given: Pbkdf2Parameters | ScryptParameters, password: bytes, length: int) -> bytes:
    if isinstance(given, Pbkdf2Parameters):
        function = _HASHES[given.prf.oid]
        return PBKDF2HMAC(function, length, given.salt, given.iterations).derive(password)
    return Scrypt(given.salt, length, given.n, given.r, given.p).derive(password)


def _unsupported(what: str, oid: str) -> InvalidKey:
    return InvalidKey(
        f"the key is encrypted with {what} that is not supported (OID {clipped(oid)}): {USE_PBES2}"
    )
