"""Falcon's encodings and verification, written plainly from the specification, with no checks:
tests use it to build both good and bad inputs."""

import functools
import hashlib
import math

import numpy as np

Q = 12289
FN_DSA = "fn-dsa-2026-07"
BUFF = "falcon-buff"
SCHEMES = ("falcon", BUFF, FN_DSA)

# By logn.
NORM_BOUND = [
    0,
    101498,
    208714,
    428865,
    892039,
    1852696,
    3842630,
    7959734,
    16468416,
    34034726,
    70265242,
]
PADDED_SIZE = [0, 44, 47, 52, 63, 82, 122, 200, 356, 666, 1280]
FG_BITS = [0, 8, 8, 8, 8, 8, 7, 7, 6, 6, 5]
CT_BITS = [0, 10, 11, 11, 12, 12, 12, 12, 12, 12, 12]


def logn_of(poly):
    return len(poly).bit_length() - 1


def multiply(a, b):
    """The schoolbook product modulo x^n + 1, over the integers."""
    full = np.append(np.convolve(np.array(a, np.int64), np.array(b, np.int64)), 0)
    return full[: len(a)] - full[len(a) :]


def centred(a):
    return (np.asarray(a) + Q // 2) % Q - Q // 2


@functools.cache
def _powers(n):
    """Row i holds the powers of the i-th root of x^n + 1 modulo q, in FN-DSA's order."""
    psi = pow(7, 1024 // n, Q)
    table = np.array([pow(psi, k, Q) for k in range(2 * n)])
    odd = [2 * int(f"{i:0{n.bit_length() - 1}b}"[::-1], 2) + 1 for i in range(n)]
    exponents = np.outer(odd, np.arange(n))
    return table[exponents % (2 * n)], table[-exponents.T % (2 * n)]


def evaluate(a):
    return _powers(len(a))[0] @ np.asarray(a, np.int64) % Q


def divide(a, b):
    """a / b modulo q and x^n + 1. Raises ValueError if b has no inverse."""
    values = evaluate(a) * [pow(int(value), -1, Q) for value in evaluate(b)] % Q
    return _powers(len(a))[1] @ values * pow(len(a), -1, Q) % Q


def hash_to_point(data, n, byteorder=">"):
    words = np.frombuffer(hashlib.shake_256(data).digest(4 * n + 256), f"{byteorder}u2")
    return words[words < 5 * Q][:n].astype(np.int64) % Q


def field(value, width, low_first=False):
    bits = f"{int(value) % (1 << width):0{width}b}"
    return bits[::-1] if low_first else bits


def pack(bits, low_first=False):
    order = "little" if low_first else "big"
    return np.packbits(np.frombuffer(bits.encode(), np.uint8) & 1, bitorder=order).tobytes()


def unpack(data, low_first=False):
    return "".join(field(byte, 8, low_first) for byte in data)


def fields(values, width, low_first=False):
    return pack("".join(field(value, width, low_first) for value in values), low_first)


def read_fields(data, count, width, signed=False):
    bits = unpack(data)
    values = [int(bits[i * width : (i + 1) * width], 2) for i in range(count)]
    return [value - (value >> (width - 1) << width) * signed for value in values]


def public_key(h, scheme="falcon"):
    low_first = scheme == FN_DSA
    return bytes([logn_of(h)]) + fields(evaluate(h) if low_first else h, 14, low_first)


def private_key(f, g, big_f):
    width = FG_BITS[logn_of(f)]
    return bytes([0x50 + logn_of(f)]) + fields(f, width) + fields(g, width) + fields(big_f, 8)


def read_private_key(data):
    """(f, g, F)"""
    n, width = 1 << (data[0] & 15), FG_BITS[data[0] & 15]
    both = read_fields(data[1:], 2 * n, width, signed=True)
    return both[:n], both[n:], read_fields(data[-n:], n, 8, signed=True)


def compressed_bits(s2, low_first=False):
    return "".join(
        str(int(x < 0)) + field(abs(x), 7, low_first) + "0" * (abs(x) >> 7) + "1" for x in s2
    )


def read_compressed(signature, low_first=False):
    bits, at, s2 = unpack(signature[41:], low_first), 0, []
    for _ in range(1 << (signature[0] & 15)):
        low, end = bits[at + 1 : at + 8], bits.index("1", at + 8)
        magnitude = int(low[::-1] if low_first else low, 2) + 128 * (end - at - 8)
        s2.append(-magnitude if bits[at] == "1" else magnitude)
        at = end + 1
    return s2


def signature(nonce, s2, format, scheme="falcon"):
    logn, low_first = logn_of(s2), scheme == FN_DSA
    if format == "ct":
        return bytes([0x50 + logn]) + nonce + fields(s2, CT_BITS[logn])
    short = bytes([0x30 + logn]) + nonce + pack(compressed_bits(s2, low_first), low_first)
    return short.ljust(PADDED_SIZE[logn], b"\0") if format == "padded" else short


def bound_message(encoded_public_key, message, context=b""):
    """What the schemes that bind the key hash in place of a plain message."""
    key_hash = hashlib.shake_256(encoded_public_key).digest(64)
    return key_hash + bytes([0, len(context)]) + context + message


def with_squared_norm(total, n, limit=Q // 2):
    """A vector of exactly this squared norm, whose entries are at most `limit`."""
    vector = []
    while total:
        vector.append(min(limit, math.isqrt(total)) * (-1) ** len(vector))
        total -= vector[-1] ** 2
    assert len(vector) <= n
    return vector + [0] * (n - len(vector))
