"""Constants in the forms that the Cortex-M4 kernels take."""

from __future__ import annotations

from .c_text import array
from .modq import PSI, centred
from .parameters import Q

WORD = 2**32


def plantard_form(value: int) -> str:
    return f"0x{centred(-value * WORD) * pow(Q, -1, WORD) % WORD:08X}"


def headers() -> dict[str, str]:
    roots = array(
        "Entry k is 7^rev(k), where rev reverses ten bits, in the form of modq/ntt_m4.S.",
        "uint32_t ntt_roots_m4[1024]",
        (plantard_form(pow(PSI, int(f"{k:010b}"[::-1], 2), Q)) for k in range(1024)),
    )
    return {"ntt_roots_m4.h": roots}
