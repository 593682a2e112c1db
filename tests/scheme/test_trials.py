"""The trials that `sign` reads, against a model of sampler/trials.h on another ChaCha20."""

import random

import numpy as np
import pytest
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms

from falcon.stats._probe import Engine, leaves_of


def block(seed, number):
    counter = (int.from_bytes(seed[48:], "little") + number) % 2**64
    last_words = (int.from_bytes(seed[40:48], "little") ^ counter).to_bytes(8, "little")
    cipher = Cipher(algorithms.ChaCha20(seed[:32], seed[32:40] + last_words), None)
    return cipher.encryptor().update(bytes(64))


def modelled_trial(seed, number):
    first, second = (
        np.frombuffer(block(seed, number // 8), "<u4").reshape(8, 2)[number % 8].tolist()
    )
    rest = block(seed, 2**63 + number)
    value = first >> 1 << 41 | int.from_bytes(rest[:9], "little") % 2**41
    sign = rest[9] & 0xFE | first & 1
    return value.to_bytes(9, "little") + bytes([sign]) + second.to_bytes(4, "big") + rest[14:18]


@pytest.mark.parametrize("counter", [0, 2**32 - 3, 2**63 - 50, 2**64 - 5])
def test_each_bit_of_a_trial_is_its_own_bit_of_chacha20(backend, counter):
    seed = random.Random(counter).randbytes(48) + counter.to_bytes(8, "little")
    engine = Engine(backend, 512)
    trials = engine.trials(seed, 600)
    assert [row.tobytes() for row in trials] == [modelled_trial(seed, t) for t in range(600)]

    # Those are the trials that it draws from.
    samples, consumed = engine.script(0.3, 1.5, trials, 140)
    assert consumed[-1] <= len(trials)
    assert np.array_equal(engine.sample(seed, leaves_of(0.3, 1.5), 140), samples.ravel())
