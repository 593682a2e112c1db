"""The constants of the Gaussian sampler that signs."""

from __future__ import annotations

import struct

import mpmath as mp

from .c_text import array
from .parameters import LOGNS, sigma_min
from .reals import constant, literal

SIGMA_MAX = mp.mpf("1.8205")
HALF_INVERSE_VARIANCE = 1 / (2 * SIGMA_MAX**2)

# The minimax fit of Zhao, Steinfeld and Sakzad (FACCT, 2018). It has no closed form.
EXP_COEFFICIENTS = """
    8000000000000000 7FFFFFFFFFFF4800 400000000002B400 155555555581FF00 0555555555070F00
    011111110E066FD0 002D82D8305B0FEA 000680681CF796E3 0000D00CF58F6F84 0000171D939DE045
    0000024FDCBF140A 00000036548CFC06 00000004741183A3"""


def base_tails() -> list[int]:
    """2^72 Pr[y > k] for k < 18. Each mass is rounded down before summing."""
    weights = [mp.exp(-k * k * HALF_INVERSE_VARIANCE) for k in range(19)]
    masses = [int(2**72 * weight / sum(weights)) for weight in weights]
    return [sum(masses[k + 1 :]) for k in range(18)]


def base_table() -> str:
    tails = [*base_tails(), 0, 0]
    return "\n".join(
        array(
            f"Bits {24 * i} to {24 * i + 23} of 2^72 Pr[y > k]. Two zeros fill the last vector.",
            f"int32_t base_tail_{name}[20]",
            (tail >> (24 * i) & 0xFFFFFF for tail in tails),
        )
        for i, name in enumerate(("low", "middle", "high"))
    )


def base_table_avx2() -> str:
    tails = base_tails()
    tops = [(tail.bit_length() - 1) // 16 for tail in tails]
    limbs = [[tail >> (16 * i) & 0xFFFF for i in range(5)] for tail in tails]
    # What sampler/base_avx2.h relies on.
    assert all(tails[k] >> 16 * tops[k] > tails[k + 1] >> 16 * tops[k] for k in range(17))
    assert not any(tops[16:]) and not any(0xFFFF in entry for entry in limbs)
    biased = [struct.pack("<5h", *(limb - 2**15 for limb in entry)) for entry in limbs]
    parts = [
        array(
            "For each k, which 16-bit limb of 2^72 Pr[y > k] is the highest that is not zero.",
            "uint8_t base_tail_top_limb[18]",
            tops,
        ),
        array(
            "For each k, that limb less 2^15, in sixteen lanes.",
            "_Alignas(32) int16_t base_tail_tops[18 * 16]",
            (entry[top] - 2**15 for entry, top in zip(limbs, tops, strict=True) for _ in range(16)),
        ),
        array(
            "For each byte of the five limbs less 2^15, from the lowest: entries 0 to 15, twice.",
            "_Alignas(32) uint8_t base_tail_planes[10 * 32]",
            (entry[byte] for byte in range(10) for entry in biased[:16] * 2),
        ),
    ]
    return "\n".join(parts)


def threshold_constants() -> str:
    parts = [
        '#include "base/real_type.h"\n',
        constant("ln 2.", "ln_2", mp.log(2)),
        constant("1 / ln 2.", "inverse_ln_2", 1 / mp.log(2)),
        constant("1 / (2 sigma_max^2).", "base_half_inverse_variance", HALF_INVERSE_VARIANCE),
        array(
            "By logn, the narrowest width of a leaf.",
            "real sigma_min_by_logn[11]",
            map(literal, [0.0, *map(sigma_min, LOGNS)]),
        ),
        array(
            "2^63 exp(-x) is close to the sum of entry k times (-x)^k, on [0, ln 2].",
            "uint64_t exp_coefficients[13]",
            (f"0x{digits}" for digits in EXP_COEFFICIENTS.split()),
        ),
    ]
    return "\n".join(parts)


def screen_constants() -> str:
    power, power_error = mp.chebyfit(lambda x: 2**-x, [0, 1], 4, error=True)
    # ln(1 + x) = x P(x) is exact at 0, which keeps the logarithm rising across powers of two.
    log, log_error = mp.chebyfit(lambda x: mp.log1p(x) / x, [2**-64, 1], 4, error=True)
    assert power_error < 2**-14 and log_error < 2**-11
    parts = [
        "/* 2^24 / (2 sigma_max^2 ln 2). */\n"
        f"#define SCREEN_BASE_SLOPE {int(mp.nint(2**24 * HALF_INVERSE_VARIANCE / mp.log(2)))}\n",
        f"/* 2^31 / ln 2. */\n#define SCREEN_LOG2_E {int(mp.nint(2**31 / mp.log(2)))}U\n",
        array(
            "The sum of entry k times (-x)^k is 2^(16 - x) to within 4, on [0, 1].",
            "uint32_t screen_power_coefficients[4]",
            (int(mp.nint(abs(c) * 2**16)) for c in reversed(power)),
        ),
        array(
            "The sum of entry k times x^(k + 1) is ln(1 + x) to within 2^-11, on [0, 1].",
            "float screen_log_coefficients[4]",
            (f"{float(c):.8e}F" for c in reversed(log)),
        ),
    ]
    return "\n".join(parts)


def headers() -> dict[str, str]:
    return {
        "base_sampler.h": base_table(),
        "base_sampler_avx2.h": base_table_avx2(),
        "threshold_constants.h": threshold_constants(),
        "screen_constants.h": screen_constants(),
    }
