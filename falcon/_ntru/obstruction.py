"""Decides whether fG - gF = q has a solution: whether q is in the ideal of f and g.

Resultants with a common prime p decide nothing, since f and g may vanish at different roots modulo
p. So take h = f + kg. If p is not in the denominator of g/h, then h alone generates the ideal at p,
and q is in it unless p is in the denominator of q/h. Each prime ideal over p spoils at most one k
modulo p, and at most (p + 1)/2 of them exist, so a few values of k settle every p.
"""

from __future__ import annotations

from itertools import count
from math import gcd

from .ring import Polynomial, add, at_minus_x, constant, multiply, resultant, tower


def is_unsolvable(f: Polynomial, g: Polynomial, q: int) -> bool:
    # Every resultant is in the ideal, and is far cheaper than a denominator.
    unsettled = gcd(resultant(g), *(resultant(add(f, g, k)) for k in range(8)))
    if unsettled == 0:
        return True
    towers = (tower(add(f, g, k)) for k in count())
    while q % unsettled:
        levels = next(towers)
        if whole := levels[-1][0]:
            modulus = whole // _without_primes_of(whole, unsettled)  # No other prime matters.
            spoilt = modulus // _content(g, levels, modulus)
            rest = _without_primes_of(modulus, spoilt)
            if _content(constant(q, len(f)), levels, rest) != rest:
                return True
            unsettled //= _without_primes_of(unsettled, spoilt)
    return False


def _content(a: Polynomial, levels: list[Polynomial], divisor: int) -> int:
    """Return the gcd of `divisor` and the coefficients of a times the tower's adjugate."""
    if len(a) == 1 or divisor == 1:
        return gcd(divisor, *a)
    product = multiply(a, at_minus_x(levels[0]))
    return _content(product[1::2], levels[1:], _content(product[::2], levels[1:], divisor))


def _without_primes_of(number: int, other: int) -> int:
    while (other := gcd(number, other * other)) > 1:
        number //= other
    return number
