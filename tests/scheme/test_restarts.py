"""Each reason for which the signer discards an attempt, and what then becomes of the nonce."""

import hashlib
from collections import Counter

import pytest
import spec_model as model
from sample_keys import sample_key, sign_many_with_entropy, sign_with_entropy
from spec_model import BUFF, FN_DSA

import falcon
from falcon.hazmat import sign_with_randomness

ENTROPY, NONCE = bytes(32), bytes(range(40))

each_signer = pytest.mark.parametrize("low_memory", [False, True], ids=["expanded", "low-memory"])


def nonce_of(signature):
    return signature[1:41]


def numbered(count):
    return [b"%d" % i for i in range(count)]


@each_signer
def test_a_long_vector_restarts_with_the_same_nonce(backend, low_memory):
    # At degree 2, three attempts in ten exceed the bound.
    key = sample_key(2, backend=backend, low_memory=low_memory)
    h = model.read_fields(key.public_key().to_bytes()[1:], 2, 14)
    for message in numbered(200):
        signature = sign_with_randomness(key, message, seed=message, nonce=NONCE)
        assert nonce_of(signature) == NONCE
        s2 = model.read_compressed(signature)
        s1 = model.centred(model.hash_to_point(NONCE + message, 2) - model.multiply(s2, h))
        assert sum(x * x for x in [*s1, *s2]) <= model.NORM_BOUND[1]


@pytest.fixture(scope="module")
def overflowing_seed():
    """A seed whose first attempt is longer than the padded size, as one in a thousand is."""
    key = sample_key(1024)
    return next(
        seed
        for seed in numbered(20_000)
        if len(sign_with_randomness(key, b"", seed=seed)) > model.PADDED_SIZE[10]
    )


@each_signer
def test_a_long_encoding_restarts_with_the_same_nonce(backend, low_memory, overflowing_seed):
    key = sample_key(1024, backend=backend, low_memory=low_memory)
    first = sign_with_randomness(key, b"", seed=overflowing_seed)
    padded = sign_with_randomness(key, b"", seed=overflowing_seed, format="padded")
    assert len(first) > len(padded) == model.PADDED_SIZE[10]
    assert nonce_of(first) == nonce_of(padded)
    key.public_key().verify(first, b"")
    key.public_key().verify(padded, b"", format="padded")
    for too_long in (
        lambda: falcon.convert_signature(first, "padded"),
        lambda: falcon.attach(first, b"", padded=True),
    ):
        with pytest.raises(ValueError, match="does not fit"):
            too_long()


# Under one entropy, every message's first attempt has the same nonce: another shows a restart.


@each_signer
def test_buff_takes_a_new_nonce_unless_streamed(backend, low_memory):
    key, messages = sample_key(2, BUFF, backend=backend, low_memory=low_memory), numbered(200)
    whole = [sign_with_entropy(key, ENTROPY, message) for message in messages]
    streamed = [sign_with_entropy(key, ENTROPY, message, streamed=True) for message in messages]
    (first_nonce,) = set(map(nonce_of, streamed))
    assert 20 < sum(nonce_of(signature) != first_nonce for signature in whole) < 120
    for signatures in (whole, streamed):
        assert all(map(key.public_key().is_valid, signatures, messages))


@pytest.fixture(scope="module")
def restarting_messages():
    """Messages whose first FN-DSA attempt fails. At degree 512 that is one in 2450, nearly always
    for a coefficient above 840."""
    key, found = sample_key(512, FN_DSA), []
    first = Counter(nonce_of(sign_with_entropy(key, ENTROPY, m)) for m in numbered(5)).most_common(
        1
    )[0][0]
    for message in numbered(100_000):
        if nonce_of(sign_with_entropy(key, ENTROPY, message)) != first:
            found.append(message)
            if len(found) == 3:
                return first, found
    raise AssertionError("the signer never changed its nonce")


@each_signer
def test_fn_dsa_takes_a_new_nonce_for_a_large_coefficient(backend, low_memory, restarting_messages):
    key = sample_key(512, FN_DSA, backend=backend, low_memory=low_memory)
    first_nonce, messages = restarting_messages
    signatures = [sign_with_entropy(key, ENTROPY, message) for message in messages]
    assert first_nonce not in map(nonce_of, signatures)
    assert all(map(key.public_key().is_valid, signatures, messages))
    assert [sign_with_entropy(key, ENTROPY, m, streamed=True) for m in messages] == signatures
    assert sign_many_with_entropy(key, [ENTROPY] * 9, messages * 3) == signatures * 3


@pytest.mark.parametrize("scheme", model.SCHEMES)
def test_a_stuck_generator_never_signs_one_point_two_ways(scheme):
    formats = ["padded"] if scheme != "falcon" else ["compressed", "padded", "ct"]
    by_nonce = {}
    for format in formats:
        for backend in falcon.backends():
            for low_memory in (False, True):
                key = sample_key(512, scheme, backend=backend, low_memory=low_memory)
                for streamed in (False, True):
                    signature = sign_with_entropy(
                        key, ENTROPY, b"message", format, streamed=streamed
                    )
                    assert by_nonce.setdefault(nonce_of(signature), signature) == signature
    assert len(by_nonce) >= len(formats)


@each_signer
@pytest.mark.parametrize(
    ("degree", "scheme", "format"),
    [
        (512, "falcon", "compressed"),
        (1024, "falcon", "padded"),
        (512, "falcon", "ct"),
        (512, BUFF, None),
        (1024, FN_DSA, None),
        (2, "falcon", "padded"),
        (4, BUFF, None),
        (16, "falcon", "compressed"),
    ],
)
def test_a_batch_gives_the_bytes_of_single_signatures(
    backend, low_memory, degree, scheme, format, thorough
):
    key = sample_key(degree, scheme, backend=backend, low_memory=low_memory)
    context = b"" if scheme == "falcon" else b"context"
    sizes = [1, 2, 3, 5, 9, 17] + ([32] * (8 if backend == "emulated" else 400) if thorough else [])
    for batch, size in enumerate(sizes):
        entropies = [hashlib.sha256(b"%d %d" % (batch, i)).digest() for i in range(size)]
        messages = [entropy * (entropy[0] % 12) for entropy in entropies]
        singles = [
            sign_with_entropy(key, *pair, format, context)
            for pair in zip(entropies, messages, strict=True)
        ]
        assert sign_many_with_entropy(key, entropies, messages, format, context) == singles
