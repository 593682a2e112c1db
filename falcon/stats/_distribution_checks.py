"""Exact checks of the probabilities: ApproxExp, the thresholds, and the distribution that results.
docs/sampler-validation.md derives the bounds."""

from __future__ import annotations

import itertools
import math
from dataclasses import dataclass
from functools import cache

import numpy as np

from .._research.parameters import (
    BASE_BITS,
    BASE_MAX,
    EXACT_SIGMA_MAX,
    SIGMA_MAX,
    SIGNATURES,
    Real,
    base_of,
    base_weights,
    exact_sigma_min,
    mp,
    sigma_min,
)
from ._base_checks import measured_base_table, proposals_by_sign_byte
from ._checks import Check, power_of_two
from ._probe import PROPOSALS, Engine

EXP_BOUND = mp.ldexp(1, -47)
_ROUNDING = mp.ldexp(1, -53)

_FRACTIONS = (*(k / 10 for k in range(11)), 2**-60, 2**-17, 1 / 3, 1 - 2**-17, 1 - 2**-53)
_WIDTHS = 9

# Rarer outputs are cut from both distributions before their divergence is taken. Beyond the cut, a
# threshold of one unit can stand for a far smaller one, and swamp a divergence of high order.
_TAIL_CUT = mp.ldexp(1, -110)
_REACH = range(-24, 26)  # holds every output above the cut
_RARITIES = (16, 32, 48, 64)


def check_exponential(engine: Engine) -> Check:
    ends = [2.0**-k for k in range(1, 70)]
    x = [*np.linspace(0, math.log(2), 4001), *ends, *(math.log(2) - end for end in ends)]
    scales = [1.0, 1 - 2**-53, *np.linspace(sigma_min(engine.degree) / SIGMA_MAX, 1, 5)[:-1]]
    exact = [mp.ldexp(mp.exp(-mp.mpf(float(point))), 63) for point in x]
    worst = max(
        abs(found / (wanted * float(scale)) - 1)
        for scale in scales
        for found, wanted in zip(engine.exp(x, scale), exact, strict=True)
    )
    result = f"relative error {power_of_two(worst)}, at most {power_of_two(EXP_BOUND)}"
    figures = {"relative_error": float(worst), "cases": len(x) * len(scales)}
    return Check("exponential", worst <= EXP_BOUND, result, None, figures)


@dataclass(frozen=True)
class Ideal:
    """What exact arithmetic gives at one point of the grid."""

    fraction: float
    width: float
    weights: dict[int, Real]  # of the Gaussian
    thresholds: dict[int, Real]
    tolerances: dict[int, Real]  # of the thresholds


def ideal_at(degree: int, fraction: float, width: float) -> Ideal:
    inverse = mp.mpf(1 / width)  # the number that the sampler is given
    exponents = {z: ((z - mp.mpf(fraction)) * inverse) ** 2 / 2 for z in _REACH}
    weights = {z: mp.exp(-exponent) for z, exponent in exponents.items()}
    scale = mp.ldexp(exact_sigma_min(degree) * inverse, 64)
    thresholds, tolerances = {}, {}
    for z in PROPOSALS:
        wanted, proposed = float(exponents[z]), float((base_of(z) / EXACT_SIGMA_MAX) ** 2 / 2)
        roundings = 5 * wanted + 2 * proposed + 3 * abs(wanted - proposed) + 4
        thresholds[z] = scale * weights[z] / base_weights()[base_of(z)]
        tolerances[z] = thresholds[z] * (EXP_BOUND + roundings * _ROUNDING) + 1
    return Ideal(fraction, width, weights, thresholds, tolerances)


@cache
def _grid(degree: int) -> list[Ideal]:
    widths = np.linspace(sigma_min(degree), SIGMA_MAX, _WIDTHS).tolist()
    return [ideal_at(degree, *point) for point in itertools.product(_FRACTIONS, widths)]


def check_thresholds(engine: Engine) -> Check:
    shares = [
        float(abs(found - ideal.thresholds[z]) / ideal.tolerances[z])
        for ideal in _grid(engine.degree)
        for z, found in engine.thresholds(ideal.fraction, ideal.width).items()
    ]
    wrong = sum(share > 1 for share in shares)
    result = f"{wrong:,} of {len(shares):,} outside their derived bound"
    figures = {"cases": len(shares), "wrong": wrong, "largest_share_of_bound": max(shares)}
    return Check("thresholds", not wrong, result, None, figures)


def _proposal_chances(engine: Engine) -> dict[int, Real]:
    edges = (2**BASE_BITS, *measured_base_table(engine), 0)
    positive = float(np.mean(proposals_by_sign_byte(engine) > 0))
    return {
        z: mp.ldexp(edges[base_of(z)] - edges[base_of(z) + 1], -BASE_BITS)
        * (positive if z > 0 else 1 - positive)
        for z in PROPOSALS
    }


def normalised(weights: dict[int, Real]) -> dict[int, Real]:
    total = mp.fsum(weights.values())
    return {z: weight / total for z, weight in weights.items()}


def _allowed_errors(ideal: Ideal, wanted: dict[int, Real]) -> dict[int, Real]:
    """How far each probability may be off, in proportion, if table and thresholds are right."""
    unit = mp.ldexp(mp.fsum(base_weights()), -BASE_BITS)
    own = {}
    for z in PROPOSALS:
        # Each mass is rounded down, and that of 0 takes what the others lose.
        table = (1 if base_of(z) else BASE_MAX) * unit / base_weights()[base_of(z)]
        own[z] = (1 + table) * (1 + ideal.tolerances[z] / ideal.thresholds[z]) - 1
    shared = mp.fsum(wanted[z] * own.get(z, 1) for z in wanted)
    return {z: (error + shared) / (1 - shared) for z, error in own.items()}


def log_divergence(found: dict[int, Real], wanted: dict[int, Real], order: int) -> Real:
    """The logarithm of Rényi's divergence, with both distributions confined to the tail cut."""
    kept = [z for z in wanted if wanted[z] >= _TAIL_CUT]
    p, q = (
        normalised({z: found.get(z, 0) for z in kept}),
        normalised({z: wanted[z] for z in kept}),
    )
    return mp.log(mp.fsum(q[z] * (p[z] / q[z]) ** order for z in kept)) / (order - 1)


def divergence_budget(degree: int) -> tuple[int, Real]:
    """The order of the divergence, and the limit of its logarithm. Divergences multiply, and all
    the draws of a key's life together may cost one bit."""
    return degree // 2 + 1, mp.log(2) / (SIGNATURES * 2 * degree)


def check_distribution(engine: Engine) -> Check:
    """The distribution that the engine's own table, sign and thresholds imply."""
    proposals, (order, limit) = _proposal_chances(engine), divergence_budget(engine.degree)
    errors = dict.fromkeys(_RARITIES, mp.zero)
    wrong, divergence, cut_mass, rates = 0, mp.zero, mp.zero, []
    for ideal in _grid(engine.degree):
        thresholds = engine.thresholds(ideal.fraction, ideal.width)
        accepted = {z: proposals[z] * mp.ldexp(thresholds[z], -64) for z in PROPOSALS}
        found, wanted = normalised(accepted), normalised(ideal.weights)
        for z, allowed in _allowed_errors(ideal, wanted).items():
            error = abs(found[z] / wanted[z] - 1)
            wrong += error > allowed
            for rarity in _RARITIES:
                if float(wanted[z]) >= 2.0**-rarity:
                    errors[rarity] = max(errors[rarity], error)
        divergence = max(divergence, log_divergence(found, wanted, order))
        cut_mass = max(cut_mass, mp.fsum(found[z] for z in found if wanted[z] < _TAIL_CUT))
        rates.append(mp.fsum(accepted.values()))

    figures = {
        **{f"relative_error_above_2^-{rarity}": float(error) for rarity, error in errors.items()},
        "wrong": wrong,
        "renyi_order": order,
        "log_renyi_divergence": float(divergence),
        "mass_beyond_tail_cut": float(cut_mass),
        "acceptance_rate_spread": float(max(rates) / min(rates) - 1),
    }
    result = (
        f"relative error {power_of_two(errors[16])} above 2^-16; "
        f"ln R_{order} = {power_of_two(divergence)}, at most {power_of_two(limit)}"
    )
    return Check("output law", not wrong and divergence <= limit, result, None, figures)
