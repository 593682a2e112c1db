"""Roots of unity modulo q and p, and the constants of 16-bit Montgomery arithmetic."""

from __future__ import annotations

from .c_text import array
from .parameters import Q

RADIX = 2**16
P = 18433
# Roots of x^1024 + 1. FN-DSA's public keys fix the one mod q; the other is the least.
PSI = {Q: 7, P: next(x for x in range(P) if pow(x, 1024, P) == P - 1)}


def centred(value: int, prime: int) -> int:
    return (value + prime // 2) % prime - prime // 2


def roots(prime: int) -> list[int]:
    return [pow(PSI[prime], int(f"{k:010b}"[::-1], 2), prime) for k in range(1024)]


def for_prime(prime: int, letter: str, table: str, *more: tuple[str, int, str]) -> str:
    constants = [
        ("PRIME", prime, letter),
        ("INVERSE", pow(prime, -1, RADIX) - RADIX, f"1/{letter} mod 2^16"),
        ("RADIX_SQUARED", centred(RADIX**2, prime), f"2^32 mod {letter}"),
        ("RECIPROCAL", round(2**28 / prime), f"2^28/{letter}, rounded"),
        *more,
    ]
    defines = "".join(
        f"#define MOD{letter.upper()}_{name} ({value}) /* {what} */\n"
        for name, value, what in constants
    )
    values = array(
        f"Entry k is {PSI[prime]}^rev(k) * 2^16 mod {letter}, centred; rev reverses ten bits.",
        f"int16_t {table}[1024]",
        (centred(root * RADIX, prime) for root in roots(prime)),
    )
    return f"{defines}\n{values}"


def headers() -> dict[str, str]:
    mod_q = for_prime(Q, "q", "ntt_roots", ("RADIX", centred(RADIX, Q), "2^16 mod q"))
    over_q = ("OVER_Q", pow(Q, -1, P), "1/q mod p")
    radix_over_q = ("RADIX_OVER_Q", centred(RADIX * pow(Q, -1, P), P), "2^16/q mod p")
    return {"modq.h": mod_q + "\n" + for_prime(P, "p", "modp_roots", over_q, radix_over_q)}
