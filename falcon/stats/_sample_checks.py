"""Statistical checks of tallied samples. A verdict rests on p-values near 10^-6, so each test is
one whose p-value is still accurate that far out."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.polynomial.hermite_e import HermiteE
from scipy import optimize, special, stats

from .._research import Floats, Integers
from ._checks import LEAST_EXPECTED, PROTOCOL_LEVEL, Evidence, two_sided
from ._tally import LAGS, RESIDUES, Gaussian, Tally

_MOMENTS = ("mean", "variance", "skewness", "kurtosis")
# Farther samples count as lying here, or one of them would swamp a moment. The tails judge them.
MOMENT_REACH = 4
_TAIL_STARTS = (3, 4, 5, 6)


def pooled(tally: Tally) -> tuple[Integers, Integers, Floats]:
    """The counts and their expectations, with each sparse tail joined to the last bin that is not
    sparse. The first array holds the index of each class's own bin."""
    dense = np.flatnonzero(tally.expected >= LEAST_EXPECTED)
    starts = [0, *dense[1:]]
    return dense, np.add.reduceat(tally.counts, starts), np.add.reduceat(tally.expected, starts)


def _binomial(seen: int, total: int, probability: float) -> float:
    below, above = (
        stats.binom.cdf(seen, total, probability),
        stats.binom.sf(seen - 1, total, probability),
    )
    return min(1.0, 2 * float(min(below, above)))


def fit_p_value(tally: Tally) -> float:
    dense, counts, expected = pooled(tally)
    if len(dense) == 1:  # nearly every sample should have one value
        (common,) = dense
        chance = tally.distribution.probabilities[common]
        return _binomial(tally.counts[common], tally.total, chance)
    return float(stats.chi2.sf(np.sum((counts - expected) ** 2 / expected), len(counts) - 1))


def _fit(name: str, tallies: Sequence[Tally]) -> Evidence:
    p_values = [fit_p_value(tally) for tally in tallies]
    rejected = sum(p_value < PROTOCOL_LEVEL for p_value in p_values)
    result = (
        f"{rejected} of {len(tallies)} chi-squares reject at {PROTOCOL_LEVEL}"
        if len(tallies) > 1
        else f"chi-square over {classes} classes"
        if (classes := len(pooled(tallies[0])[0])) > 1
        else "binomial test of the one common value"
    )
    return Evidence(name, result, p_values, independent=True, figures={"rejected": rejected})


def sum_deviate(scores: Floats, tally: Tally) -> float:
    """The normal deviate as rare as the sum of the samples' scores, by the saddle-point method."""
    masses, count = tally.distribution.probabilities, tally.total
    scores = scores - masses @ scores
    scores = scores / math.sqrt(masses @ scores**2)
    observed = float(tally.counts @ scores) / count
    plain = observed * math.sqrt(count)

    def tilted(tilt: float) -> Floats:
        weights = masses * np.exp(tilt * scores)
        return np.asarray(weights / weights.sum())

    def excess(tilt: float) -> float:
        return float(tilted(tilt) @ scores) - observed

    steepest = 600 / float(abs(scores).max())  # short of overflow
    if abs(plain) < 0.01 or not excess(-steepest) < 0 < excess(steepest):
        return plain
    # The excess has rounding noise near 1e-16, within which the search would never settle.
    tilt = optimize.brentq(excess, -steepest, steepest, xtol=1e-14)
    gain = tilt * observed - math.log1p(masses @ np.expm1(tilt * scores))
    root = math.copysign(math.sqrt(2 * count * gain), tilt)
    if tally.distribution.coarse:  # Chernoff's bound, as the approximation needs many likely sums
        return math.copysign(special.ndtri_exp(min(-(root**2) / 2, -math.log(2))), tilt)
    curvature = max(float(tilted(tilt) @ (scores - observed) ** 2), 1e-300)
    return root + math.log(tilt * math.sqrt(count * curvature) / root) / root


def _moment(order: int, tallies: Sequence[Tally]) -> Evidence:
    score = HermiteE.basis(order)
    deviates = []
    for tally in tallies:
        places = np.clip(tally.distribution.standardised, -MOMENT_REACH, MOMENT_REACH)
        deviates.append(sum_deviate(score(places), tally))
    worst = int(np.argmax(np.abs(deviates)))
    result = f"z = {deviates[worst]:+.2f}"
    if len(tallies) > 1:
        result += f" at worst, for {tallies[worst].distribution.label}"
    p_values, figures = list(map(two_sided, deviates)), {"worst_z": deviates[worst]}
    return Evidence(_MOMENTS[order - 1], result, p_values, independent=True, figures=figures)


def _tails(tallies: Sequence[Tally]) -> Evidence:
    """All tallies together. Their sum varies less than a binomial with the same mean."""
    places = np.array([tally.distribution.standardised for tally in tallies])
    counts = np.array([tally.counts for tally in tallies])
    expected = np.array([tally.expected for tally in tallies])
    total, p_values = int(counts.sum()), []
    for tail in (side * places > start for side in (-1, 1) for start in _TAIL_STARTS):
        p_values.append(_binomial(counts[tail].sum(), total, expected[tail].sum() / total))

    farthest = float(abs(places[counts > 0]).max())
    p_values.append(min(1.0, float(expected[abs(places) >= farthest].sum())))
    far = abs(places) > 4
    result = (
        f"{counts[far].sum():,} beyond 4 sigma, {expected[far].sum():,.1f} expected; "
        f"farthest {farthest:.1f} sigma"
    )
    return Evidence("tails", result, p_values, discrete=True, figures={"farthest": farthest})


def _low_bits(tallies: Sequence[Tally]) -> Evidence:
    """Modulo a number up to the width, the residues are uniform to within 10^-8."""
    p_values, seen, expected = [], 0, 0.0
    for tally in tallies:
        gaussian = tally.distribution
        assert isinstance(gaussian, Gaussian)
        modulus = 2 ** int(math.log2(min(RESIDUES, gaussian.sigma, tally.total / LEAST_EXPECTED)))
        p_values.append(stats.chisquare(tally.fine[2:].reshape(-1, modulus).sum(axis=0)).pvalue)
        for offset, count in enumerate(tally.fine[:2].tolist()):
            chance = float(stats.norm.pdf(gaussian.origin + offset, gaussian.mu, gaussian.sigma))
            p_values.append(_binomial(count, tally.total, chance))
            seen, expected = seen + count, expected + chance * tally.total
    result = f"{seen:,} samples next to the centre, {expected:,.1f} expected"
    result += f"; least p-value of the residues {min(p_values[::3]):.2g}"
    return Evidence("low bits", result, p_values, discrete=True)


def serial_deviates(tallies: Sequence[Tally]) -> tuple[Floats, Floats]:
    """Each lag's correlation in standard errors, and its number of pairs: a row for each tally,
    and then one for all together if there are several."""
    sums, numbers = np.array([tally.lag_products() for tally in tallies]).transpose(1, 0, 2)
    if len(tallies) > 1:
        sums, numbers = (np.vstack([rows, rows.sum(axis=0)]) for rows in (sums, numbers))
    return sums / np.sqrt(numbers), numbers


def _serial(tallies: Sequence[Tally]) -> Evidence:
    deviates, numbers = serial_deviates(tallies)
    freedom = numbers / 3 + 4  # Student's t with the same excess kurtosis, 18 / numbers
    p_values = 2 * stats.t.sf(abs(deviates) * np.sqrt(freedom / (freedom - 2)), freedom)
    worst = int(abs(deviates).argmax())
    z = float(deviates.flat[worst])
    result = f"z = {z:+.2f} at worst, for lag {LAGS[worst % len(LAGS)]}"
    return Evidence(
        "serial correlation", result, np.ravel(p_values).tolist(), figures={"worst_z": z}
    )


def sample_evidence(
    groups: Mapping[str, Sequence[Tally]], in_order: Sequence[Tally] | None = None
) -> list[Evidence]:
    """A check of fit for each named group of independent tallies, then checks of them all.

    `in_order` holds the same samples as they were drawn, if the groups do not."""
    tallies = [tally for group in groups.values() for tally in group]
    wide = [tally for tally in tallies if len(tally.fine)]
    return [
        *(_fit(name, group) for name, group in groups.items()),
        *(_moment(order, tallies) for order in range(1, len(_MOMENTS) + 1)),
        _tails(tallies),
        *([_low_bits(wide)] if wide else []),
        _serial(in_order or tallies),
    ]
