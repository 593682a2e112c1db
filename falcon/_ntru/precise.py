"""Solves fG - gF = q for the pairs that exceed the precision of the core's solver.

That one reduces F and G at every level of the tower, by divisions that an ill-conditioned pair
spoils. This one carries F/f modulo 1 up the tower, which takes only products with integers, and
reduces once. It is far slower, and not constant-time.
"""

from __future__ import annotations

from .ring import (
    Polynomial,
    add,
    adjoint,
    at_minus_x,
    bits_of,
    constant,
    multiply,
    resultant,
    tower,
)

_GUARD_BITS = 64


def solve(f: Polynomial, g: Polynomial, q: int) -> list[Polynomial]:
    """Return the size-reduced F and G. The resultants must be coprime, and f not zero."""
    # F = u adj(g) makes q + gF = q + u Res(g) a multiple of f. So does F plus any multiple of f.
    modulus = resultant(f)
    u = -q * pow(resultant(g), -1, modulus) % modulus
    F_over_f = _scaled_adjugate(tower(multiply(f, g)), u, modulus, _GUARD_BITS, modulo_one=True)
    F = _rounded(multiply(f, F_over_f), _GUARD_BITS)
    G = _nearest_quotient(add(constant(q, len(f)), multiply(g, F)), f)

    def inner(a: Polynomial, b: Polynomial) -> Polynomial:
        return add(multiply(a, adjoint(f)), multiply(b, adjoint(g)))

    k = _nearest_quotient(inner(F, G), inner(f, g))
    return [add(F, multiply(k, f), -1), add(G, multiply(k, g), -1)]


def _scaled_adjugate(
    levels: list[Polynomial], numerator: int, denominator: int, bits: int, modulo_one: bool = False
) -> Polynomial:
    """Return the tower's adjugate times a fraction, in units of 2^-bits and within 2 of them."""
    a = levels[0]
    if len(a) == 1:
        return [(numerator << bits) // denominator]
    extra = bits_of(a) + 1
    lifted = [0] * len(a)
    lifted[::2] = _scaled_adjugate(levels[1:], numerator, denominator, bits + extra, modulo_one)
    mask = (1 << bits) - 1 if modulo_one else -1
    return [(value >> extra) & mask for value in multiply(lifted, at_minus_x(a))]


def _nearest_quotient(a: Polynomial, b: Polynomial) -> Polynomial:
    levels, bits = tower(b), bits_of(a) + _GUARD_BITS
    return _rounded(multiply(a, _scaled_adjugate(levels, 1, levels[-1][0], bits)), bits)


def _rounded(a: Polynomial, bits: int) -> Polynomial:
    return [(value + (1 << (bits - 1))) >> bits for value in a]
