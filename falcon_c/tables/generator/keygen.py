"""Key generation: the distributions of f and g, the solver's roots, and its bounds."""

from __future__ import annotations

import json
import math
from itertools import accumulate
from pathlib import Path

import mpmath as mp

from .c_text import array
from .parameters import LOGNS, Q

PRIMES = (2147473409, 2147389441)
FALCON_RANGES = {256: 24, 512: 17, 1024: 12}
BAT_SETS = {256: (128, 1, 2), 512: (257, 1, 2), 1024: (769, 5, 3)}  # q, gamma^2, range
HAWK_RANGES = {256: 2, 512: 4, 1024: 8}
INVERSE_MEAN_SCALE = 50

# Written by benchmarks/keygen_bounds.py. A bound lies this far from the mean, in standard
# deviations and then in bits: sizes near the top of the tower have a tail heavier than normal.
MEASURED_SIZES = Path(__file__).with_name("tower_sizes.json")
DEVIATIONS, SPARE_BITS = 8, 2


def gaussian_weights(variance: mp.mpf, values: range) -> list[mp.mpf]:
    return [mp.exp(-mp.mpf(k * k) / (2 * variance)) for k in values]


def gaussian_thresholds(variance: mp.mpf, bound: int) -> list[int]:
    """Return 65535 times the distribution function, from -bound to bound - 1."""
    far = 200
    sums = list(accumulate(gaussian_weights(variance, range(-far, far + 1))))
    return [int(mp.nint(65535 * sums[far + k] / sums[-1])) for k in range(-bound, bound)]


def binomial_thresholds(bound: int) -> list[int]:
    """Return thresholds that give the centred binomial distribution exactly."""
    counts = accumulate(math.comb(2 * bound, k) for k in range(2 * bound))
    return [(count << (16 - 2 * bound)) - 1 for count in counts]


def falcon_variance(n: int) -> mp.mpf:
    return mp.mpf("1.17") ** 2 * Q / (2 * n)


def bat_variance(n: int, q: int, weight: int) -> mp.mpf:
    correction = mp.log(weight) / (weight - 1) if weight > 1 else 1
    return mp.mpf(q) / n * mp.sqrt(mp.mpf(weight) / (weight + 1) * correction)


def distribution_table(family: str, n: int, thresholds: list[int]) -> str:
    return f"#define {family.upper()}_RANGE_{n} {len(thresholds) // 2}\n" + array(
        "The distribution function of a coefficient, on 16 bits.",
        f"uint16_t {family}_thresholds_{n}[{len(thresholds)}]",
        thresholds,
    )


def key_thresholds() -> str:
    weights = gaussian_weights(falcon_variance(1024), range(1, 100))
    total = sum(weights)
    shares = [1 / (1 + 2 * total), *(sum(weights[k:]) / total for k in range(1, 26))]
    reference = array(
        "The reference's table, on 63 bits: P(0), then P(magnitude > k | not 0) from k = 1.",
        "uint64_t reference_thresholds[REFERENCE_THRESHOLDS]",
        (f"{int(mp.nint(share * 2**63))}U" for share in shares),
    )
    tables = [
        distribution_table("falcon", n, gaussian_thresholds(falcon_variance(n), bound))
        for n, bound in FALCON_RANGES.items()
    ]
    tables += [
        distribution_table("bat", n, gaussian_thresholds(bat_variance(n, q, weight), bound))
        for n, (q, weight, bound) in BAT_SETS.items()
    ]
    tables += [
        distribution_table("hawk", n, binomial_thresholds(bound))
        for n, bound in HAWK_RANGES.items()
    ]
    return "\n".join([f"#define REFERENCE_THRESHOLDS {len(shares)}\n{reference}", *tables])


def centred(value: int, p: int) -> int:
    return (value + p // 2) % p - p // 2


def ntt31() -> str:
    parts = []
    for index, p in enumerate(PRIMES):
        non_square = next(x for x in range(2, p) if pow(x, p // 2, p) != 1)
        root = pow(non_square, (p - 1) // 2048, p)
        powers = (pow(root, int(f"{k:010b}"[::-1], 2), p) for k in range(1024))
        parts += [
            f"#define NTT31_P{index} {p}\n#define NTT31_P{index}_INVERSE {pow(p, -1, 2**32)}U\n",
            array(
                "Powers of a root of x^1024 + 1 in bit-reversed order, times 2^32.",
                f"int32_t ntt31_roots{index}[1024]",
                (centred(power << 32, p) for power in powers),
            ),
            array(
                "By logn, 2^64 / n.",
                f"int32_t ntt31_scales{index}[11]",
                (centred(1 << (64 - logn), p) for logn in range(11)),
            ),
        ]
    join = centred(pow(PRIMES[0], -1, PRIMES[1]) << 32, PRIMES[1])
    return "\n".join([*parts, f"/* 2^32 / P0 mod P1. */\n#define NTT31_JOIN ({join})"])


def fixed_roots() -> str:
    turns = [mp.mpf(0), mp.mpf(1) / 4]  # of pi; roots 2k and 2k + 1 square to +- root k
    for k in range(2, 512):
        turns.append((turns[k // 2] + k % 2) / 2)
    parts = [0, 0] + [
        int(mp.nint(part(turn) * 2**63)) for turn in turns[1:] for part in (mp.cospi, mp.sinpi)
    ]
    return array(
        "The real and imaginary parts of the FFT's roots, times 2^63, from root 1.",
        "uint64_t fixed_roots[1024]",
        (f"0x{part % 2**64:016X}" for part in parts),
    )


def family_bounds(family: str, measured: dict[str, list[list[float]]]) -> list[str]:
    most, least = ["{0}"], [0]
    for logn in LOGNS:
        sizes = measured.get(str(1 << logn), [[0, 0]])
        bits = [math.ceil(mean + DEVIATIONS * spread + SPARE_BITS) for mean, spread in sizes]
        bits[1:2] = [min(size, 15) for size in bits[1:2]]  # a coefficient there is at most ||f||^2
        most.append("{" + (", ".join(map(str, bits)) if len(bits) > 1 else "0") + "}")
        mean, spread = sizes[-1]
        least.append(max(0, math.floor(mean - DEVIATIONS * spread - SPARE_BITS)) * (logn > 5))
    return [
        array(
            "By logn and depth, the most bits in a coefficient of f or g.",
            f"uint16_t {family}_tower_bits[11][11]",
            most,
        ),
        array(
            "By logn, the fewest bits in a resultant. Low degrees are too skewed to assume any.",
            f"uint16_t {family}_least_resultant_bits[11]",
            least,
        ),
    ]


def ntru_bounds() -> str:
    parts = [
        f"/* The bound on the mean of 1 / (|f|^2 + |g|^2), times 2^{INVERSE_MEAN_SCALE}: "
        f"({margin} * 1.17)^2 / q. */\n#define FALCON_{name} "
        f"{int((mp.mpf(margin) * mp.mpf('1.17')) ** 2 / Q * 2**INVERSE_MEAN_SCALE)}U\n"
        for name, margin in (("INVERSE_MEAN", "0.9999"), ("TIGHT_INVERSE_MEAN", "0.999"))
    ]
    for family, measured in json.loads(MEASURED_SIZES.read_text()).items():
        parts += family_bounds(family, measured)
    return "\n".join(parts)


def headers() -> dict[str, str]:
    return {
        "key_thresholds.h": key_thresholds(),
        "ntt31.h": ntt31(),
        "fixed_roots.h": fixed_roots(),
        "ntru_bounds.h": ntru_bounds(),
    }
