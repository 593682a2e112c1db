"""What may stand for a message: buffers of any kind and size, and binary files."""

import array
import ctypes
import io
import mmap
import os
import sys
import tempfile
import tracemalloc
from pathlib import Path

import numpy as np
import pytest
from sample_keys import sample_key
from spec_model import SCHEMES

from falcon._buffers import PIECE

DATA = bytes(range(256)) * 4


class Trickle(io.RawIOBase):
    """Returns fewer bytes than asked for, as a pipe may."""

    def __init__(self, data):
        self.source = io.BytesIO(data)

    def readinto(self, buffer):
        return self.source.readinto(memoryview(buffer)[:7])


def mapped(data):
    memory = mmap.mmap(-1, len(data))
    memory.write(data)  # Its position is now at the end, but it is read as a buffer.
    return memory


@pytest.mark.parametrize(
    "kind",
    [
        bytearray,
        memoryview,
        lambda data: array.array("I", data),
        lambda data: np.frombuffer(data, ">u2").reshape(16, -1),
        type("Subclass", (bytes,), {}),
        mapped,
        io.BytesIO,
        Trickle,
    ],
)
def test_each_kind_is_read_as_its_bytes(kind):
    key = sample_key()
    key.public_key().verify(key.sign(kind(DATA)), DATA)
    key.public_key().verify(bytearray(key.sign(DATA)), kind(DATA))
    assert not key.public_key().is_valid(key.sign(DATA[:-1]), kind(DATA))


def test_empty_messages():
    key = sample_key()
    for empty in (bytearray(), np.zeros((0, 3)), io.BytesIO()):
        assert key.public_key().is_valid(key.sign(empty), b"")


def test_a_file_is_read_from_its_position_and_left_open():
    key, file = sample_key(), io.BytesIO(DATA)
    file.seek(100)
    key.public_key().verify(key.sign(file), DATA[100:])
    assert file.tell() == len(DATA)


@pytest.mark.parametrize("scheme", SCHEMES)
@pytest.mark.parametrize("length", [PIECE, PIECE + 1, 2 * PIECE])
def test_lengths_around_the_switch_to_streaming(scheme, length):
    key, message = sample_key(512, scheme), bytes(length - 1) + b"\1"
    signature = key.sign(message)
    key.public_key().verify(signature, io.BytesIO(message))
    key.public_key().verify(key.sign(io.BytesIO(message)), message)
    assert not key.public_key().is_valid(signature, bytes(length))


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        ("text", "not str: encode it"),
        (None, "not NoneType"),
        (5, "not int"),
        ([1, 2], "not list"),
        (Path("file"), "open it with mode 'rb'"),
        (memoryview(DATA)[::2], "must be a contiguous buffer"),
        (np.zeros((3, 3), order="F"), "must be a contiguous buffer"),
        (np.array([b"pay 1"], dtype=object), "holds objects or pointers"),
        (np.zeros(2, [("amount", "i4"), ("payee", "O")]), "holds objects or pointers"),
        (ctypes.c_char_p(b"pay 1"), "holds objects or pointers"),
        (io.StringIO(""), "text file"),
        (io.TextIOWrapper(io.BytesIO(b"\xff"), "utf-8"), "text file"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_what_is_no_message(message, cause):
    key = sample_key()
    for call in (key.sign, key.signer().update, lambda m: key.public_key().is_valid(b"", m)):
        with pytest.raises(TypeError, match=cause):
            call(message)


def test_an_array_of_records_is_signed_as_its_bytes():
    key, records = sample_key(), np.ones(3, [("OP", "c16"), ("z", "S4")])
    key.public_key().verify(key.sign(records), records.tobytes())


@pytest.mark.parametrize("signature", ["text", None, 666, [0x39], io.BytesIO()], ids=type)
def test_what_is_no_signature(signature):
    with pytest.raises(TypeError, match="signature must be bytes-like"):
        sample_key().public_key().is_valid(signature, b"")


@pytest.mark.skipif(sys.platform == "win32", reason="needs a non-blocking pipe")
@pytest.mark.parametrize("buffering", [0, -1])
def test_a_dry_non_blocking_file_is_not_taken_for_a_whole_one(buffering):
    source, sink = os.pipe()
    os.set_blocking(source, False)
    with open(source, "rb", buffering) as reader, open(sink, "wb", 0) as writer:
        writer.write(b"the first half")
        with pytest.raises(BlockingIOError, match="non-blocking"):
            sample_key().sign(reader)


def test_large_messages_take_constant_memory():
    key, message = sample_key(), bytearray(16 * PIECE)
    with tempfile.TemporaryFile() as file:
        file.write(message)
        file.seek(0)
        tracemalloc.start()
        try:
            key.public_key().verify(key.sign(message), file)
            peak = tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()
    assert peak < 4 * PIECE
    message.clear()  # Raises if a view of it is still held.


@pytest.mark.skipif(sys.maxsize < 2**32, reason="needs a 64-bit address space")
def test_past_4_gib(thorough):
    if not thorough:
        pytest.skip("hashes 8 GiB: needs --thorough")
    key, length = sample_key(), 2**32 + 5
    signature = key.sign(bytes(length))
    with tempfile.TemporaryFile() as file:
        file.truncate(length)
        key.public_key().verify(signature, file)
    assert not key.public_key().is_valid(signature, bytes(5))
