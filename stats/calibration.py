"""Measures whether p-values are uniform on the correct sampler.

python stats/calibration.py [RUNS [MILLIONS]] prints the figures of docs/sampler-validation.md.
"""

from __future__ import annotations

import sys
from collections import defaultdict
from collections.abc import Callable, Iterable

import numpy as np
from numpy.polynomial.hermite_e import HermiteE
from scipy import stats

import falcon
from falcon._research import Floats, Integers
from falcon._research.parameters import SIGMA_MAX, sigma_min
from falcon._research.progress import progress_bar
from falcon.stats import sample, validate
from falcon.stats._checks import Evidence, judge, two_sided
from falcon.stats._probe import Engine
from falcon.stats._sample_checks import (
    MOMENT_REACH,
    fit_p_value,
    pooled,
    sample_evidence,
    sum_deviate,
)
from falcon.stats._settings import standard_settings
from falcon.stats._signature_checks import LEAST_SIGNATURES, signature_evidence
from falcon.stats._tally import LEAST_SAMPLES, Gaussian, Tally
from falcon.stats._trial_checks import TrialCounter
from falcon.stats._validate import sum_signatures

DEGREE = 512


def engine_run(seed: int) -> list[Evidence]:
    """The statistical checks of `validate`, on a tenth of its samples and signatures."""
    counter = TrialCounter(Engine.chosen(None, DEGREE), seed)
    groups = {
        name: [counter.tally(gaussian, 10_000) for gaussian in gaussians]
        for name, gaussians in standard_settings(DEGREE).items()
    }
    key = falcon.PrivateKey.from_seed(seed.to_bytes(32, "little"), DEGREE)
    sums, _ = sum_signatures(key, LEAST_SIGNATURES, seed, progress_bar(0, shown=False))
    return [*sample_evidence(groups), *counter.evidence(), *signature_evidence(sums)]


def mixed_run(seed: int) -> list[Evidence]:
    """A user's samples, as few as are allowed, each with a centre and width of its own."""
    random = np.random.default_rng(seed)
    mu = random.uniform(-100, 100, LEAST_SAMPLES)
    sigma = random.uniform(sigma_min(DEGREE), SIGMA_MAX, LEAST_SAMPLES)
    return list(validate(sample(mu, sigma, LEAST_SAMPLES, seed=seed), mu, sigma)._findings.evidence)


def outside_run(seed: int) -> list[Evidence]:
    """As few vectors as are allowed, of an ideal Gaussian whose width is from 0.3 to 300."""
    random = np.random.default_rng(seed)
    mu, sigma = random.choice([0, 0.5, random.random()]), 0.3 * 1000 ** (random.random() ** 2)
    support = np.arange(-int(12 * sigma) - 2, int(12 * sigma) + 3)
    weights = np.exp(-(((support - mu) / sigma) ** 2) / 2)
    rows = random.choice(support, (30, 34), p=weights / weights.sum())
    return list(validate(rows, mu, sigma)._findings.evidence)


def uniformity(runs: Iterable[list[Evidence]]) -> dict[str, tuple[int, float]]:
    """For each check, the number of its tests and Kolmogorov and Smirnov's p-value for theirs.
    The p-values of a discrete check need only be no smaller than uniform."""
    found: dict[tuple[str, bool], list[float]] = defaultdict(list)
    for run in runs:
        for evidence in run:
            found[evidence.name, evidence.discrete] += evidence.p_values
    results = {}
    for (name, discrete), values in found.items():
        test = stats.kstest(values, "uniform", alternative="greater" if discrete else "two-sided")
        results[name] = len(values), float(test.pvalue)
    return results


def false_alarms(runs: Iterable[list[Evidence]], alpha: float) -> int:
    return sum(not all(check.passed for check in judge(run, alpha)) for run in runs)


def far_tail_counts(millions: int, level: float) -> dict[str, int]:
    """How many of so many million ideal tallies each test rejects at a tiny level. They have the
    fewest samples allowed and the narrowest width, where approximations are at their worst."""
    gaussian, random = Gaussian(0.3, sigma_min(DEGREE)), np.random.default_rng(1)
    likely = gaussian.probabilities > 1e-18
    places = np.clip(gaussian.standardised, -MOMENT_REACH, MOMENT_REACH)

    def tally_of(counts: Integers) -> Tally:
        return Tally(gaussian, counts, np.zeros(0, np.int64))

    def rejected(counts: Integers, statistic: Floats, test: Callable[[Tally], float]) -> int:
        """Only the extremes of the statistic can be rejected, so work inwards from each end."""
        found, order = 0, np.argsort(statistic)
        for rows in (order, order[::-1]):
            found += next(i for i, row in enumerate(rows) if test(tally_of(counts[row])) >= level)
        return found

    totals: dict[str, int] = defaultdict(int)
    counts = np.zeros((100_000, len(likely)), np.int64)
    for _ in range(10 * millions):
        counts[:, likely] = random.multinomial(
            LEAST_SAMPLES, gaussian.probabilities[likely], len(counts)
        )
        bins, _, expected = pooled(tally_of(counts[0]))
        classes = np.add.reduceat(counts, [0, *bins[1:]], axis=1)
        totals["fit"] += rejected(
            counts, ((classes - expected) ** 2 / expected).sum(1), fit_p_value
        )
        for order in range(1, 5):
            scores = HermiteE.basis(order)(places)
            totals[f"moment {order}"] += rejected(counts, counts @ scores, _moment_test(scores))
    return totals


def _moment_test(scores: Floats) -> Callable[[Tally], float]:
    return lambda tally: two_sided(sum_deviate(scores, tally))


def main(count: int = 300, millions: int = 20) -> None:
    for run, times in ((engine_run, count), (mixed_run, 10 * count), (outside_run, 10 * count)):
        runs = [run(seed) for seed in range(times)]
        print(f"{run.__name__}, {times} seeds")
        for name, (tests, p_value) in uniformity(runs).items():
            print(f"  {name:24}{tests:8} tests, uniform with p = {p_value:.3f}")
        for alpha in (0.2, 0.05, 0.01, 0.001):
            print(f"  {false_alarms(runs, alpha)} false alarms at alpha = {alpha}", flush=True)
    print(f"of {millions} million, rejected at 10^-5:", dict(far_tail_counts(millions, 1e-5)))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
