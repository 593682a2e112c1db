"""Whole operations on the emulated board: NIST's known answers, and exchanges with Python."""

import functools
import hashlib
import struct

import pytest

import falcon
from falcon._native import lib
from falcon._options import format_number
from falcon._profiles import SCHEMES
from tests.scheme.test_known_answers import DIGESTS, NistGenerator, written
from tools import qemu
from tools.export_key import expanded_bytes

# As in server.c.
END, KEYGEN_FROM_SEED, KEYGEN, SIGN_CHOSEN, SIGN, VERIFY = range(6)
LOW_MEMORY, EXPAND_ON_BOARD, EXPANDED_IN_FLASH = range(3)
PAYLOAD_BYTES = 512 * 1024

# The first entry of each degree, and its first whose key depends on a candidate that the
# reference's solver gives up on.
SAMPLED_KEYS = {512: [0, 1, 2, 3, 50], 1024: [0, 1]}


def encode(field):
    if isinstance(field, int):
        return struct.pack("<Q", field)
    return encode(len(field)) + field + bytes(-len(field) % 8)


def serve(build, requests):
    """Return (status, outputs) for each request."""
    payloads = [b""]
    for request in requests:
        encoded = b"".join(map(encode, request))
        if len(payloads[-1]) + len(encoded) >= PAYLOAD_BYTES:
            payloads.append(b"")
        payloads[-1] += encoded
    answers = []
    for payload in payloads:
        *lines, end = qemu.run(
            build / "tests/server.elf", payload + encode(END)
        ).stdout.splitlines()
        assert end == "exit 0"
        for status, *outputs in map(str.split, lines):
            answers.append((int(status), [bytes.fromhex(output) for output in outputs]))
    assert len(answers) == len(requests)
    return answers


def outputs_of(build, requests):
    statuses, outputs = zip(*serve(build, requests), strict=True)
    assert set(statuses) == {lib.FALCON_OK}
    return outputs


@functools.cache
def known_inputs(degree):
    outer, entries = NistGenerator(bytes(range(48))), []
    for count in range(100):
        entry = {"count": count, "seed": outer.take(48), "msg": outer.take(33 * (count + 1))}
        inner = NistGenerator(entry["seed"])
        entry |= {"key_seed": inner.take(48), "nonce": inner.take(40), "sign_seed": inner.take(48)}
        key = falcon.PrivateKey.from_seed(entry["key_seed"], degree)
        entries.append(entry | {"sk": key.to_bytes(), "pk": key.public_key().to_bytes()})
    return entries


@pytest.mark.parametrize("degree", [512, 1024])
def test_known_keys(build, degree, thorough):
    entries = known_inputs(degree)
    if not thorough:
        entries = [entries[count] for count in SAMPLED_KEYS[degree]]
    logn = degree.bit_length() - 1
    made = outputs_of(build, [(KEYGEN_FROM_SEED, 0, logn, 0, e["key_seed"]) for e in entries])
    assert list(made) == [[entry["sk"], entry["pk"]] for entry in entries]


@pytest.mark.parametrize(
    ("degree", "padded", "form"),
    [(512, False, LOW_MEMORY), (512, True, EXPAND_ON_BOARD), (1024, True, LOW_MEMORY)],
)
def test_known_signatures(build, degree, padded, form):
    """The board gives the public key and the signature of every entry, and verifies it."""
    entries, format = known_inputs(degree), format_number("padded" if padded else "compressed")
    requests = [
        (SIGN_CHOSEN, 0, form, format, e["sk"], e["sign_seed"], e["nonce"], e["msg"])
        for e in entries
    ]
    texts, checks = [], []
    for entry, (signature, public) in zip(entries, outputs_of(build, requests), strict=True):
        signed = falcon.attach(signature, entry["msg"], padded=padded)
        fields = entry | {
            "mlen": len(entry["msg"]),
            "pk": public,
            "smlen": len(signed),
            "sm": signed,
        }
        names = "count", "seed", "mlen", "msg", "pk", "sk", "smlen", "sm"
        texts.append("".join(f"{name} = {written(fields[name])}\n" for name in names))
        checks.append((VERIFY, 0, format, public, signature, entry["msg"]))
    assert hashlib.sha256("\n".join(texts).encode()).hexdigest() == DIGESTS[degree, padded]
    assert serve(build, checks) == [(lib.FALCON_OK, [])] * len(entries)


@pytest.mark.parametrize(
    ("scheme", "degree"),
    [*((scheme, 512) for scheme in SCHEMES), ("fn-dsa-2026-07", 1024)]
    + [("falcon", 1 << logn) for logn in (1, 2, 3, 5, 8)],
)
def test_exchange_with_python(build, scheme, degree):
    number, logn, message = SCHEMES[scheme].number, degree.bit_length() - 1, bytes(range(201))
    [(private, public)] = outputs_of(build, [(KEYGEN, number, logn, logn % 2, b"seed" * 8)])
    key = falcon.PrivateKey.from_bytes(private, scheme=scheme, insecure=True)
    assert key.public_key().to_bytes() == public

    forms = [(LOW_MEMORY, private), (EXPANDED_IN_FLASH, expanded_bytes(key))]
    for format in ["compressed", "padded", "ct"] if scheme == "falcon" else ["padded"]:
        code = format_number(format)
        requests = [
            (SIGN, number, form, code, data, bytes(32), b"", message) for form, data in forms
        ]
        from_low_memory, from_flash = outputs_of(build, requests)
        assert from_low_memory == from_flash
        key.public_key().verify(from_flash[0], message, format=format)

        signature = key.sign(message, format=format)
        messages = [message, message[1:]] if degree >= 32 else [message]
        verdicts = serve(build, [(VERIFY, number, code, public, signature, m) for m in messages])
        expected = [lib.FALCON_OK, lib.FALCON_ERR_SIGNATURE][: len(messages)]
        assert [status for status, _ in verdicts] == expected
