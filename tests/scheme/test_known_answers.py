"""NIST's known-answer files, rebuilt from their generator and compared by digest."""

import functools
import hashlib

import pytest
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

    def __init__(self, seed):
        self.state = bytes(48)
        self.state = bytes(a ^ b for a, b in zip(self.stream(48), seed, strict=True))

    def stream(self, length):
        counter = (int.from_bytes(self.state[32:], "big") + 1) % 2**128
        cipher = Cipher(algorithms.AES(self.state[:32]), modes.CTR(counter.to_bytes(16, "big")))
        return cipher.encryptor().update(bytes(length))

    def take(self, length):
        stream = self.stream(-(-length // 16) * 16 + 48)
        self.state = stream[-48:]
        return stream[:length]


@functools.cache
def entries(degree, backend):
    """(seed, message, private key, nonce, signing seed) of each entry."""
    outer, made = NistGenerator(bytes(range(48))), []
    for count in range(100):
        seed, message = outer.take(48), outer.take(33 * (count + 1))
        inner = NistGenerator(seed)
        key = falcon.PrivateKey.from_seed(inner.take(48), degree, backend=backend)
        made.append((seed, message, key.to_bytes(), inner.take(40), inner.take(48)))
    return made


@pytest.mark.parametrize("low_memory", [False, True], ids=["expanded", "low-memory"])
@pytest.mark.parametrize(("degree", "padded"), DIGESTS)
def test_all_entries(backend, degree, padded, low_memory):
    texts = []
    for count, (seed, message, private, nonce, signing_seed) in enumerate(entries(degree, backend)):
        key = falcon.PrivateKey.from_bytes(private, backend=backend, low_memory=low_memory)
        format = "padded" if padded else "compressed"
        signature = sign_with_randomness(
            key, message, seed=signing_seed, nonce=nonce, format=format
        )
        signed = falcon.attach(signature, message, padded=padded)
        assert falcon.detach(signed) == (signature, message)
        key.public_key().verify(signature, message)
        entry = {
            "count": count,
            "seed": seed,
            "mlen": len(message),
            "msg": message,
            "pk": key.public_key().to_bytes(),
            "sk": private,
            "smlen": len(signed),
            "sm": signed,
        }
        texts.append("".join(f"{name} = {written(value)}\n" for name, value in entry.items()))
    assert hashlib.sha256("\n".join(texts).encode()).hexdigest() == DIGESTS[degree, padded]


def written(value):
    return value.hex().upper() if isinstance(value, bytes) else value
