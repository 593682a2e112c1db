"""Exact checks of an outside SamplerZ: what was measured, against Falcon's definition."""

from __future__ import annotations

import itertools
import math
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from .._profiles import LEAST_SECURE_LOGN, logn_of
from .._research.parameters import BASE_BITS, Real, exact_sigma_min, mp, sigma_min
from ._base_checks import edge_values
from ._checks import Check, count_check, power_of_two
from ._distribution_checks import Ideal, divergence_budget, ideal_at, log_divergence, normalised
from ._findings import Findings
from ._functions import name_of
from ._measurement import UNIFORM_BITS, WIDEST, Measurement
from ._outside import Ask, Query, asking
from ._probe import PROPOSALS
from ._report import Report
from ._scripts import base_table

# Each keeps 40 bits of its fraction, which shows arithmetic with fewer.
_CENTRES = [
    math.ldexp(round(math.ldexp(centre, 40)), -40)
    for centre in (0, 2**-40, 0.5, 1 / 7, -0.3, 1234 + 2 / 3, -2000 - 1 / 11, 1 - 1 / 3000)
]
_WIDTHS = 4
_SCRIPTS, _SCRIPT_BYTES = 50, 256
_LIKELY = range(-3, 5)  # proposals whose thresholds are large, and whose exponents are small
# The rate of a perfect sampler varies by 2^-44.5, and right thresholds add less than 2^-45.5.
_RATE_BOUND = mp.ldexp(1, -43)
_ORDERS = {
    "little": "little-endian, as in the reference",
    "big": "big-endian, as in the specification",
}


@dataclass(frozen=True)
class _Point:
    """One centre and width."""

    mu: float
    ideal: Ideal
    thresholds: dict[int, int]
    accepted: dict[int, Real]  # the chance that a trial proposes z and accepts it


def validate_exact(
    sampler: Callable[[float, float, Callable[[int], bytes]], Any], *, degree: int = 512
) -> Report:
    """Find a SamplerZ's exact output distribution, by choosing its random bytes.

    sampler: `sampler(mu, sigma, read)` returns one sample, and calls `read(n)` for n random bytes.
        Each trial reads 9 for the base sample, in the reference's order or the specification's,
        one for the sign, and up to 8 for the acceptance test.
    degree: 512 or 1024, which sets sigma_min.

    A sampler that reads bytes in another way raises ValueError, and gets no verdict.
    """
    if not callable(sampler):
        raise TypeError(f"sampler must be a function, not {type(sampler).__name__}")
    return validate_answers(asking(sampler), name_of(sampler), degree)


def validate_answers(ask: Ask, name: str, degree: int) -> Report:
    if logn_of(degree) < LEAST_SECURE_LOGN:
        raise ValueError(f"a sampler is validated at degree 512 or 1024, not {degree}")
    measured = Measurement(ask)
    points = [
        _measure(measured, degree, *at) for at in itertools.product(_CENTRES, _widths(degree))
    ]
    bits = _compared_bits(points)
    thresholds, errors = _check_thresholds(points, degree, 2 ** (UNIFORM_BITS - bits))
    up = sum(measured.signs)
    exact = [
        _check_table(measured),
        Check("sign", up == 128, f"{up} of 256 sign bytes propose upwards", None, {"upwards": up}),
        Check(
            "comparison",
            bits == UNIFORM_BITS,
            f"{bits} of a threshold's {UNIFORM_BITS} bits count",
            figures={"bits": bits},
        ),
        thresholds,
        _check_rate(points),
        _check_whole_samples(measured, points),
        _check_distribution(points, degree),
    ]
    test = (
        "a byte at a time" if measured.test_bytes == 1 else f"{measured.test_bytes} bytes at once"
    )
    notes = [
        f"Its base sampler is {_ORDERS[measured.order]}, and its acceptance test reads {test}.",
        f"Its thresholds were measured at {len(_CENTRES)} centres by {_WIDTHS} widths.",
    ]
    subject = f"Exact checks of {name} at degree {degree}"
    return Report(subject, 0.0, None, Findings(thresholds=errors), exact=exact, notes=notes)


def _widths(degree: int) -> list[float]:
    """From just above sigma_min, where the reference's scale would overflow. Each has an all but
    exact inverse, so it does not matter whether a sampler works from sigma or from 1 / sigma."""
    least, widths = math.ceil(1000 * sigma_min(degree)) / 1000, []
    for step in range(_WIDTHS):
        width = least + (WIDEST - least) * step / (_WIDTHS - 1)
        while abs(mp.mpf(width) * (1 / width) - 1) > 2**-60:
            width += 2**-30
        widths.append(width)
    return widths


def _measure(measured: Measurement, degree: int, mu: float, sigma: float) -> _Point:
    values = {z: measured.values_for(z) for z in PROPOSALS}
    thresholds = measured.thresholds((mu, sigma), [z for z in PROPOSALS if values[z]])
    accepted = {}
    for z, threshold in thresholds.items():
        ways = (values[z].stop - values[z].start) * measured.signs.count(z > 0) * threshold
        accepted[z] = mp.ldexp(ways, -BASE_BITS - 8 - UNIFORM_BITS)
    return _Point(mu, ideal_at(degree, mu % 1, sigma), thresholds, accepted)


def _check_table(measured: Measurement) -> Check:
    pairs = enumerate(zip(measured.table, base_table(), strict=True))
    if wrong := [(k, found, due) for k, (found, due) in pairs if found != due]:
        k, found, due = wrong[0]
        result = f"entry {k} is {found}, and should be {due}"
        if (found ^ due).bit_count() == 1:
            result += f": its bit {(found ^ due).bit_length() - 1} is flipped"
        if len(wrong) > 1:
            result += f"; {len(wrong)} of {len(measured.table)} entries are wrong"
        return Check("base table", False, result, None, {"wrong": len(wrong), "first_wrong": k})
    values = edge_values(base_table(), BASE_BITS)
    found_for = zip(values, measured.base_samples(values), strict=True)
    misplaced = [value for value, z0 in found_for if z0 != measured.base_sample(value)]
    first = f", first {misplaced[0]:#x}" if misplaced else ""
    return count_check("base table", len(misplaced), len(values), f"chosen values misplaced{first}")


def _compared_bits(points: Sequence[_Point]) -> int:
    """Bits that are never compared are zero in every measured threshold."""
    lowest = min(t & -t for point in points for t in point.thresholds.values() if t)
    return UNIFORM_BITS + 1 - lowest.bit_length()


def _check_thresholds(
    points: Sequence[_Point], degree: int, unit: int
) -> tuple[Check, list[tuple[int, float, float]]]:
    """Two things are allowed for. Thresholds come in steps of `unit`, which has its own check. And
    another sigma_min, such as the specification's rounded one, scales them all alike, which changes
    no probability; it shows in the threshold of the centre itself, where the exponent is 0."""
    centre = points[_WIDTHS - 1]
    found, due = centre.thresholds.get(0, 0), centre.ideal.thresholds[0]
    scale = found / due if found and abs(found - due) > centre.ideal.tolerances[0] + unit else 1
    errors, precision = [], mp.zero
    for point in points:
        for z, found in point.thresholds.items():
            due = scale * point.ideal.thresholds[z]
            allowed = scale * (point.ideal.tolerances[z] - 1) + unit
            errors.append((z, float(abs(found / due - 1)), float(allowed / due)))
            if z in _LIKELY:
                precision = max(precision, (abs(found - due) - unit) / due)
    wrong, own = sum(error > bound for _, error, bound in errors), scale * exact_sigma_min(degree)
    result = f"{wrong:,} of {len(errors):,} outside their bound; "
    result += (
        f"likely ones good to {power_of_two(precision)}" if precision else "exact in their steps"
    )
    if scale != 1:
        result += f", with sigma_min = {float(own):.12g}"
    figures = {"wrong": wrong, "relative_error": float(precision), "sigma_min": float(own)}
    return Check("thresholds", not wrong, result, None, figures), errors


def _check_rate(points: Sequence[_Point]) -> Check:
    rates = [mp.fsum(point.accepted.values()) for point in points]
    spread = 1 - min(rates) / max(rates)
    result = (
        f"{float(max(rates)):.4f}, varying by {power_of_two(spread)}, "
        f"at most {power_of_two(_RATE_BOUND)}"
    )
    figures = {"rate": float(max(rates)), "spread": float(spread)}
    return Check("acceptance rate", spread <= _RATE_BOUND, result, None, figures)


def _check_whole_samples(measured: Measurement, points: Sequence[_Point]) -> Check:
    """All else rests on first trials, and on whether they were accepted. This covers the rest."""
    source, queries, due = random.Random(0), [], []
    for point, _ in itertools.product(points, range(_SCRIPTS)):
        script = source.randbytes(_SCRIPT_BYTES)
        if (z := measured.predict(script, point.thresholds)) is not None:
            queries.append(Query(point.mu, point.ideal.width, script))
            due.append(math.floor(point.mu) + z)
    results = zip(queries, measured.ask(queries), due, strict=True)
    wrong = [query for query, answer, sample in results if answer.sample != sample]
    first = f", first at mu={wrong[0].mu:.6g}" if wrong else ""
    return count_check("whole samples", len(wrong), len(queries), f"differ from the model{first}")


def _check_distribution(points: Sequence[_Point], degree: int) -> Check:
    order, limit = divergence_budget(degree)
    error = divergence = mp.zero
    for point in points:
        if not any(point.accepted.values()):
            return Check("output law", False, f"no trial is accepted at mu={point.mu:.6g}")
        found, wanted = normalised(point.accepted), normalised(point.ideal.weights)
        divergence = max(divergence, log_divergence(found, wanted, order))
        common = (z for z in wanted if wanted[z] >= 2**-16)
        error = max(error, *(abs(found.get(z, 0) / wanted[z] - 1) for z in common))
    result = (
        f"relative error {power_of_two(error)} above 2^-16; "
        f"ln R_{order} = {power_of_two(divergence)}, at most {power_of_two(limit)}"
    )
    figures = {
        "relative_error_above_2^-16": float(error),
        "log_renyi_divergence": float(divergence),
    }
    return Check("output law", divergence <= limit, result, None, figures)
