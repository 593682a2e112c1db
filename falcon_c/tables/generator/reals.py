"""Binary64 constants: the FFT's roots and those of signing."""

from __future__ import annotations

import math
import struct

import mpmath as mp

from .c_text import array
from .parameters import LOGNS, Q, sigma

SLOTS = 512


def literal(value: mp.mpf | float) -> str:
    """The nearest double, as an initialiser for either number type."""
    nearest = float(value)
    (bits,) = struct.unpack("<Q", struct.pack("<d", nearest))
    return f"REAL_LITERAL({nearest.hex()}, 0x{bits:016X})"


def constant(comment: str, name: str, value: mp.mpf | float) -> str:
    return f"/* {comment} */\nstatic const real {name} = {literal(value)};\n"


def roots() -> str:
    halves = (1 << level for level in range(SLOTS.bit_length() - 1))
    turns = [mp.mpf(0)] + [mp.mpf(4 * k + 1) / (4 * half) for half in halves for k in range(half)]
    return '#include "base/real_type.h"\n\n' + array(
        "Entry half + k is exp(i pi (4k + 1) / (4 half)), for k < half.",
        f"cplx fft_roots[{SLOTS}]",
        (f"{{{literal(mp.cospi(turn))}, {literal(mp.sinpi(turn))}}}" for turn in turns),
    )


def signing_constants() -> str:
    inverse_sigmas = [0.0] + [math.nextafter(float(1 / sigma(logn)), 1) for logn in LOGNS]
    parts = [
        '#include "base/real_type.h"\n',
        constant("1 / q.", "inverse_q", mp.mpf(1) / Q),
        constant("1.17^2 q / q^2.", "max_mean_inverse_power", mp.mpf("1.17") ** 2 / Q),
        array(
            "By logn, 1 / sigma: one unit above the nearest double, as in the reference code.",
            "real inverse_sigma_by_logn[11]",
            map(literal, inverse_sigmas),
        ),
        array(
            "By logn, q / sigma.",
            "real q_over_sigma_by_logn[11]",
            map(literal, [0.0, *(Q / sigma(logn) for logn in LOGNS)]),
        ),
    ]
    return "\n".join(parts)


def headers() -> dict[str, str]:
    order = (int(f"{index:09b}"[::-1], 2) for index in range(SLOTS))
    return {
        "fft_roots.h": roots(),
        "fft_order.h": array("Nine bits, reversed.", f"uint16_t fft_bit_reversal[{SLOTS}]", order),
        "signing_constants.h": signing_constants(),
    }
