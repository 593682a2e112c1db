"""The inputs of NIST's known-answer files, rebuilt from their generator, and the files' digests."""

from __future__ import annotations

import functools
import hashlib
from collections.abc import Sequence
from typing import NamedTuple

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

import falcon
from falcon.hazmat import sign_with_randomness

# SHA-256 of all 100 entries, as liboqs publishes it, by (degree, padded).
DIGESTS = {
    (512, False): "f4f23c1153682007d5dec02c35e47061c17900fcf0adb3fd0437f1988fa13655",
    (1024, False): "46f9682ebf6fd31bae60c3191ed1a6c56aa09fb4945a266f86732a90c6c4db67",
    (512, True): "362ecc0537ca1fe25143fb7ccb04de8ee7703469d13ebcf311ab124a5c374a65",
    (1024, True): "907a4931ddc2ce8360478a45f1bffededd6a04015b00233ecd851a62ecba06c1",
}


class NistGenerator:
    """AES-256 CTR_DRBG without a derivation function."""

    def __init__(self, seed: bytes) -> None:
        self.state = bytes(48)
        self.state = bytes(a ^ b for a, b in zip(self.stream(48), seed, strict=True))

    def stream(self, length: int) -> bytes:
        counter = (int.from_bytes(self.state[32:], "big") + 1) % 2**128
        cipher = Cipher(algorithms.AES(self.state[:32]), modes.CTR(counter.to_bytes(16, "big")))
        return cipher.encryptor().update(bytes(length))

    def take(self, length: int) -> bytes:
        stream = self.stream(-(-length // 16) * 16 + 48)
        self.state = stream[-48:]
        return stream[:length]


class Entry(NamedTuple):
    number: int
    seed: bytes
    message: bytes
    key_seed: bytes
    nonce: bytes
    signing_seed: bytes
    private: bytes
    public: bytes

    def signature(self) -> bytes:
        key = falcon.PrivateKey.from_bytes(self.private)
        return sign_with_randomness(key, self.message, seed=self.signing_seed, nonce=self.nonce)


@functools.cache
def entries(degree: int, backend: str | None = None) -> list[Entry]:
    outer, made = NistGenerator(bytes(range(48))), []
    for number in range(100):
        seed, message = outer.take(48), outer.take(33 * (number + 1))
        key_seed, nonce, signing_seed = map(NistGenerator(seed).take, (48, 40, 48))
        key = falcon.PrivateKey.from_seed(key_seed, degree, backend=backend)
        pair = key.to_bytes(), key.public_key().to_bytes()
        made.append(Entry(number, seed, message, key_seed, nonce, signing_seed, *pair))
    return made


def digest(known: Sequence[Entry], signatures: Sequence[bytes], padded: bool = False) -> str:
    """Return the SHA-256 of the file that holds these entries and signatures."""
    texts = []
    for entry, signature in zip(known, signatures, strict=True):
        signed = falcon.attach(signature, entry.message, padded=padded)
        fields = {
            "count": entry.number,
            "seed": entry.seed,
            "mlen": len(entry.message),
            "msg": entry.message,
            "pk": entry.public,
            "sk": entry.private,
            "smlen": len(signed),
            "sm": signed,
        }
        texts.append("".join(f"{name} = {_written(value)}\n" for name, value in fields.items()))
    return hashlib.sha256("\n".join(texts).encode()).hexdigest()


def _written(value: object) -> object:
    return value.hex().upper() if isinstance(value, bytes) else value
