"""Constants in the forms that the Cortex-M4 kernels take."""

from __future__ import annotations

from .c_text import array
from .modq import PSI, P, centred, roots
from .parameters import Q

WORD = 2**32


def plantard_form(value: int, prime: int) -> str:
    return f"0x{centred(-value * WORD, prime) * pow(prime, -1, WORD) % WORD:08X}"


def headers() -> dict[str, str]:
    tables = (
        array(
            f"Entry k is {PSI[prime]}^rev(k) mod {prime}, in the form of modq/ntt_m4.S.",
            f"uint32_t {name}_roots_m4[1024]",
            (plantard_form(root, prime) for root in roots(prime)),
        )
        for name, prime in (("ntt", Q), ("modp", P))
    )
    return {"ntt_roots_m4.h": "\n".join(tables)}
