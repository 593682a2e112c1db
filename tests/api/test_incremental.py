"""Signers and verifiers serve one message, in one thread of one process."""

import copy
import gc
import os
import pickle
import threading

import pytest
from sample_keys import sample_key
from spec_model import SCHEMES

import falcon


@pytest.fixture(params=["signer", "verifier"])
def stream(request):
    key = sample_key()
    return key.signer() if request.param == "signer" else key.public_key().verifier(key.sign(b"ab"))


def finishes_on_ab(stream):
    signature = stream.finalize()
    return signature is None or sample_key().public_key().is_valid(signature, b"ab")


@pytest.mark.parametrize("scheme", SCHEMES)
def test_any_split_of_the_message(backend, scheme):
    key, message = sample_key(512, scheme, backend=backend), bytes(range(256)) + bytes(50)
    for cut in (0, 1, 29, 30, 31, 95, 96, 97, 136, 232, len(message)):
        signer = key.signer()
        signer.update(message[:cut])
        signer.update(bytearray(message[cut:]))
        signature = signer.finalize()
        assert key.public_key().is_valid(signature, message)
        verifier = key.public_key().verifier(signature)
        verifier.update(message[:cut])
        verifier.update(memoryview(message)[cut:])
        verifier.finalize()


def test_a_stream_outlives_what_it_was_made_from():
    signer = sample_key().signer()
    signature = bytearray(sample_key().sign(b""))
    verifier = sample_key().public_key().verifier(signature)
    signature[:] = bytes(len(signature))
    gc.collect()
    others = [sample_key(1024).sign(b"") for _ in range(4)]  # Reuses whatever was freed.
    assert sample_key().public_key().is_valid(signer.finalize(), b"") and others
    verifier.finalize()


def test_nothing_follows_finalize(stream):
    stream.update(b"ab")
    assert finishes_on_ab(stream)
    for call in (stream.finalize, lambda: stream.update(b"")):
        with pytest.raises(falcon.FalconError, match="already finalized"):
            call()


def test_a_refused_signature_is_not_accepted_on_a_second_try():
    verifier = sample_key().public_key().verifier(b"not a signature")
    verifier.update(b"message")
    with pytest.raises(falcon.InvalidSignature):
        verifier.finalize()
    with pytest.raises(falcon.FalconError, match="already finalized"):
        verifier.finalize()


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, pickle.dumps])
def test_no_copies(stream, duplicate):
    with pytest.raises(TypeError, match="cannot be copied"):
        duplicate(stream)


def test_a_chunk_of_the_wrong_type_changes_nothing(stream):
    with pytest.raises(TypeError):
        stream.update("a")
    stream.update(b"ab")
    assert finishes_on_ab(stream)


def test_a_failed_read_ends_the_stream(stream):
    class Failing:
        def read(self, size):
            raise OSError("the disk is gone")

    with pytest.raises(OSError):
        stream.update(Failing())
    with pytest.raises(falcon.FalconError, match="lost part of its message"):
        stream.finalize()


def test_no_concurrent_use(stream):
    reading, tried = threading.Event(), threading.Event()

    class Stalling:
        def read(self, size):
            reading.set()
            tried.wait()
            return b""

    thread = threading.Thread(target=stream.update, args=[Stalling()])
    thread.start()
    reading.wait()
    try:
        for call in (stream.finalize, lambda: stream.update(b"x")):
            with pytest.raises(falcon.FalconError, match="another thread"):
                call()
    finally:
        tried.set()
        thread.join()
    stream.update(b"ab")
    assert finishes_on_ab(stream)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_no_use_after_a_fork(stream):
    stream.update(b"ab")
    child = os.fork()
    if child == 0:
        try:
            stream.finalize()
        except falcon.FalconError as error:
            os._exit(0 if "fork" in str(error) else 1)
        finally:
            os._exit(2)
    assert os.waitpid(child, 0)[1] == 0
    assert finishes_on_ab(stream)
