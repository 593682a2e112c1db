"""Exact arithmetic modulo x^n + 1 in Python integers, to check NTRU keys with."""

from fractions import Fraction

import numpy as np


def multiply(a, b):
    """Multiply by evaluating at a large power of two."""
    n = len(a)
    width = (n * (max(map(abs, a)) + 1) * (max(map(abs, b)) + 1)).bit_length() // 8 + 1
    half = 1 << (8 * width - 1)

    def pack(values):
        return int.from_bytes(b"".join(v.to_bytes(width, "little") for v in values), "little")

    x, y = (pack(v + half for v in p) - pack([half] * n) for p in (a, b))
    data = (x * y + pack([half] * 2 * n)).to_bytes(2 * n * width, "little")
    digits = [int.from_bytes(data[i : i + width], "little") for i in range(0, len(data), width)]
    return [low - high for low, high in zip(digits[:n], digits[n:], strict=True)]


def combine(x, a, y, b):
    return [x * u + y * v for u, v in zip(a, b, strict=True)]


def constant(value, n):
    return [value] + [0] * (n - 1)


def adjoint(a):
    return [a[0]] + [-value for value in a[:0:-1]]


def rotations(a):
    """The matrix with rows x^i * a. Its transpose is that of the adjoint."""
    doubled = np.concatenate([a, np.negative(a)])
    return np.array([np.roll(doubled, i)[: len(a)] for i in range(len(a))])


def opposite(a):
    return [-value if i % 2 else value for i, value in enumerate(a)]


def sqnorm(a):
    return sum(value * value for value in a)


def determinant(f, g, F, G):
    return combine(1, multiply(f, G), -1, multiply(g, F))


def inner(a, b, weight=1):
    return combine(weight, multiply(a[0], adjoint(b[0])), 1, multiply(a[1], adjoint(b[1])))


def tower(a):
    levels = [a]
    while len(a) > 1:
        levels.append(a := multiply(a, opposite(a))[::2])
    return levels


def resultant(a):
    return tower(a)[-1][0]


def quotient(a, d):
    """Return the coefficients of a / d, within 2^-60. Floats only suggest the inverse of d, whose
    residual is then bounded exactly."""
    n, one = len(d), 1 << 50
    twist = np.exp(1j * np.pi * np.arange(n) / n)
    guess = (np.fft.ifft(1 / np.fft.fft(np.array(d, float) * twist)) / twist).real
    inverse = [round(value * one) for value in guess]
    for _ in range(2):  # Newton's steps
        inverse = multiply(inverse, combine(1, constant(2 * one, n), -1, multiply(inverse, d)))
        one *= one
    residual = sum(map(abs, combine(1, constant(one, n), -1, multiply(inverse, d))))
    result = multiply(a, inverse)
    assert 2 * residual < one and 2 * residual * max(map(abs, result)) << 60 < one * one
    return [Fraction(value, one) for value in result]


def rounds_to(values, integers):
    limit = Fraction(1, 2) - Fraction(1, 1 << 60)
    return all(abs(value - k) < limit for value, k in zip(values, integers, strict=True))


def is_reduced(f, g, F, G):
    return rounds_to(quotient(inner((F, G), (f, g)), inner((f, g), (f, g))), [0] * len(f))
