"""sign_many and verify_many."""

import io
import itertools
import random
import sys
import time
import tracemalloc

import numpy as np
import pytest
from sample_keys import sample_key
from spec_model import BUFF, SCHEMES

import falcon
from falcon._batch import _SIGNING_GROUP
from falcon._buffers import PIECE

each_thread_count = pytest.mark.parametrize("threads", [1, 3, None])


@each_thread_count
@pytest.mark.parametrize("count", [0, 1, 3, 32, 33, _SIGNING_GROUP, _SIGNING_GROUP + 1, 500])
def test_signatures_come_in_order(threads, count):
    key, messages = sample_key(64), [b"%d" % i for i in range(count)]
    signatures = key.sign_many(iter(messages), threads=threads)
    assert type(signatures) is list and len(signatures) == count
    assert all(map(key.public_key().is_valid, signatures, messages))


@pytest.mark.parametrize("scheme", SCHEMES)
@pytest.mark.parametrize("low_memory", [False, True])
def test_equal_messages_get_their_own_nonces(backend, scheme, low_memory):
    key = sample_key(512, scheme, backend=backend, low_memory=low_memory)
    signatures = key.sign_many([b"same"] * 11)
    assert len({signature[1:41] for signature in signatures}) == 11
    assert all(key.public_key().is_valid(signature, b"same") for signature in signatures)


@pytest.fixture(scope="module")
def mixed_items():
    """Items of every key, engine and fault, and the verdict that each deserves."""
    rng = random.Random(0)
    kinds = [*itertools.product([512, 1024], SCHEMES), (64, "falcon"), (128, BUFF)]
    good = []
    for degree, scheme in kinds:
        for length in (0, 32, 95, 96, 300, 20_000):
            message = rng.randbytes(length)
            signature = sample_key(degree, scheme).sign(message)
            good += [
                (sample_key(degree, scheme, backend=name).public_key(), signature, message)
                for name in falcon.backends()
            ]
    items, expected = [], []
    for key, signature, message in rng.choices(good, k=1500):
        faults = [
            (key, signature, message + b"!"),
            (key, signature[:-1], message),
            (key, b"", message),
            (key, signature + bytes(30_000), message),
            (key, signature[:50] + bytes(len(signature) - 50), message),
        ]
        expected.append(rng.random() < 0.7)
        items.append((key, signature, message) if expected[-1] else rng.choice(faults))
    return items, expected


@each_thread_count
def test_a_bad_item_spoils_no_other(mixed_items, threads):
    items, expected = mixed_items
    verdicts = falcon.verify_many(iter(items), threads=threads)
    assert verdicts == expected
    assert {type(verdict) for verdict in verdicts} == {bool}


def test_each_place_of_a_bad_signature_among_one_keys(backend):
    key = sample_key(backend=backend)
    good, bad = [(key.public_key(), key.sign(b"m"), message) for message in (b"m", b"n")]
    for pattern in itertools.product([False, True], repeat=6):
        assert falcon.verify_many([good if valid else bad for valid in pattern]) == list(pattern)


@pytest.mark.parametrize("count", [0, 1])
def test_verdicts_have_no_truth_value(count):
    verdicts = falcon.verify_many([(sample_key().public_key(), b"forged", b"")] * count)
    with pytest.raises(TypeError, match=r"all\("):
        bool(verdicts)
    assert list(verdicts) == [False] * count


@each_thread_count
def test_messages_of_every_size_and_kind(threads):
    key = sample_key()
    messages = [bytes([i]) * size for i, size in enumerate([1, 20_000, 2, 3, PIECE + 1, 4, 70_000])]

    def reused_buffer():
        buffer = bytearray()
        for message in messages:
            buffer[:] = message
            yield buffer

    def files_closed_at_once():
        for message in messages:
            with io.BytesIO(message) as file:
                yield file

    for source in (lambda: messages, reused_buffer, files_closed_at_once):
        signatures = key.sign_many(source(), threads=threads)
        assert list(map(key.public_key().is_valid, signatures, messages)) == [True] * 7
        signatures[4] = signatures[5]
        items = zip(itertools.repeat(key.public_key()), signatures, source())
        assert falcon.verify_many(items, threads=threads) == [i != 4 for i in range(7)]


@each_thread_count
def test_a_wrong_type_names_its_index(threads):
    key = sample_key(64)
    public, before = key.public_key(), set(sys._current_frames())
    with pytest.raises(TypeError, match=r"item 100: .*encode"):
        key.sign_many([b""] * 100 + ["text"], threads=threads)
    good = public, key.sign(b""), b""
    for wrong, cause in [
        ((key, good[1], b""), "not PrivateKey"),
        ((public.to_bytes(), good[1], b""), "not bytes"),
        ((public, "text", b""), "signature"),
        ((public, good[1], 5), "message"),
        (good[:2], "public key, signature, message"),
        (None, "public key, signature, message"),
    ]:
        with pytest.raises(TypeError, match=f"item 600.*{cause}"):
            falcon.verify_many([good] * 600 + [wrong, good], threads=threads)
    for _ in range(3000):  # The batches' threads may take a moment to end.
        if set(sys._current_frames()) <= before:
            return
        time.sleep(0.01)
    pytest.fail("a batch left a thread behind")


def test_a_context_with_a_plain_key_names_its_index():
    items = [(sample_key(512, scheme).public_key(), b"", b"") for scheme in (BUFF, BUFF, "falcon")]
    with pytest.raises(ValueError, match=r"item 2: .*no context"):
        falcon.verify_many(items, context=b"context")


@pytest.mark.parametrize(
    "one", [b"", "text", bytearray(b"x"), io.BytesIO(b"two\nlines"), np.arange(5)], ids=type
)
def test_one_message_is_not_a_batch(one):
    with pytest.raises(TypeError, match=r"use sign\(\)"):
        sample_key().sign_many(one)


@pytest.mark.parametrize(
    ("threads", "error"), [(0, ValueError), (-1, ValueError), (2.0, TypeError), (True, TypeError)]
)
def test_bad_thread_counts(threads, error):
    for call in (sample_key().sign_many, falcon.verify_many):
        with pytest.raises(error, match="threads"):
            call([], threads=threads)


@pytest.mark.parametrize("threads", [1, 2])
def test_scratch_memory_is_bounded(threads):
    key, count, size = sample_key(2), 20_000, 1000
    items = ((key.public_key(), b"", bytes(size)) for _ in range(count))
    tracemalloc.start()
    try:
        assert len(falcon.verify_many(items, threads=threads)) == count
        assert tracemalloc.get_traced_memory()[1] < count * size / 4
    finally:
        tracemalloc.stop()
