"""Polynomials modulo x^n + 1, in Python's integers.

The norm of a is a(x) a(-x), a polynomial in x^2 and so of half the degree. The tower of a is a and
its repeated norms, down to one integer: the resultant with x^n + 1. The adjugate of a is that
resultant over a, which is the product of the tower's levels at -x.
"""

from __future__ import annotations

Polynomial = list[int]


def constant(value: int, n: int) -> Polynomial:
    return [value] + [0] * (n - 1)


def add(a: Polynomial, b: Polynomial, times: int = 1) -> Polynomial:
    return [x + times * y for x, y in zip(a, b, strict=True)]


def at_minus_x(a: Polynomial) -> Polynomial:
    return [-value if i % 2 else value for i, value in enumerate(a)]


def adjoint(a: Polynomial) -> Polynomial:
    return [a[0]] + [-value for value in a[:0:-1]]


def bits_of(a: Polynomial) -> int:
    """The bits that a product with a can add to a coefficient."""
    return sum(map(abs, a)).bit_length()


def multiply(a: Polynomial, b: Polynomial) -> Polynomial:
    """Kronecker's substitution: one product of integers, whose digits are the coefficients."""
    n, width = len(a), (bits_of(a) + bits_of(b)) // 8 + 1
    half = 1 << (8 * width - 1)  # Added to a digit, it makes it positive.
    halves = int.from_bytes(half.to_bytes(width, "little") * n, "little")

    def packed(p: Polynomial) -> int:
        digits = b"".join((value + half).to_bytes(width, "little") for value in p)
        return int.from_bytes(digits, "little") - halves

    product, size = packed(a) * packed(b) + halves, 8 * width * n
    digits = ((product & ((1 << size) - 1)) - (product >> size)).to_bytes(width * n, "little")
    return [int.from_bytes(digits[i * width : (i + 1) * width], "little") - half for i in range(n)]


def tower(a: Polynomial) -> list[Polynomial]:
    return [a] if len(a) == 1 else [a, *tower(multiply(a, at_minus_x(a))[::2])]


def resultant(a: Polynomial) -> int:
    return tower(a)[-1][0]
