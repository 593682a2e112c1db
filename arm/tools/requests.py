"""Requests to the test firmware and its answers, as tests/requests.h reads and writes them."""

from __future__ import annotations

import struct
from collections.abc import Sequence
from pathlib import Path

from . import qemu

END, KEYGEN_FROM_SEED, KEYGEN, SIGN_CHOSEN, SIGN, SIGN_BATCH, SIGN_STREAM, VERIFY, ECHO = range(9)
LOW_MEMORY, EXPAND_ON_BOARD, EXPANDED_IN_FLASH = range(3)
PAYLOAD_BYTES = 192 * 1024  # What the smallest machine holds.

Request = Sequence[int | bytes]
Answer = tuple[int, list[bytes]]  # A status, and the outputs.


def _field(value: int | bytes) -> bytes:
    if isinstance(value, int):
        return struct.pack("<Q", value)
    return _field(len(value)) + value + bytes(-len(value) % 8)


def encode(request: Request) -> bytes:
    return b"".join(map(_field, request))


def frame(request: Request) -> bytes:
    """Encode for the serial line, between the marks of RFC 1055."""
    escaped = encode(request).replace(b"\xdb", b"\xdb\xdd").replace(b"\xc0", b"\xdb\xdc")
    return b"\xc0" + escaped + b"\xc0"


def decode(line: str) -> Answer:
    status, *outputs = line.split()
    return int(status), [bytes.fromhex(output) for output in outputs]


def serve(image: Path, requests: Sequence[Request]) -> list[Answer]:
    """Have an image answer the requests in QEMU, from as many payloads as they fill."""
    payloads = [b""]
    for encoded in map(encode, requests):
        if len(payloads[-1]) + len(encoded) >= PAYLOAD_BYTES:
            payloads.append(b"")
        payloads[-1] += encoded
    answers: list[Answer] = []
    for payload in payloads:
        result = qemu.run(image, payload + encode([END]))
        if result.returncode:
            raise RuntimeError(f"{image.name} failed: {result.stdout[-100:]}")
        answers += map(decode, result.stdout.splitlines()[:-1])
    return answers
