"""Exact checks that a sampler accepts a trial just when its uniform number is below the
threshold. Most trials are settled by a screen, from an estimate, and never compute one."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator

import numpy as np

from .._research.parameters import SIGMA_MAX, sigma_min
from ._checks import Check, count_check
from ._probe import PROPOSALS, Engine
from ._scripts import LANES, Stage, completed, proposing, rows

# The last has the fraction 1, by rounding.
_CENTRES = (0, 2**-17, 0.125, -70.7, 0.4375, 0.5, 1234.61, -0.2, 0.9, 1 - 2**-53, -(2**-60))
_WIDTHS = 6


def _stages(engine: Engine) -> Iterator[Stage]:
    widths = np.linspace(sigma_min(engine.degree), SIGMA_MAX, _WIDTHS)
    for centre, width in itertools.product(_CENTRES, widths):
        yield Stage(engine, centre, width)


def _around_thresholds(stage: Stage, bits: Iterable[int]) -> list[tuple[int, int]]:
    """Each proposal, with uniform numbers at its threshold and a power of two to either side."""
    steps = [0, *(sign << bit for bit in bits for sign in (-1, 1))]
    return [
        (z, threshold + step)
        for (z, threshold), step in itertools.product(stage.thresholds.items(), steps)
        if 0 <= threshold + step < 2**64
    ]


def _wrong_draws(stage: Stage, cases: list[tuple[int, int]], delays: range) -> int:
    """Gives the cases to the sampler of `sign` as one shuffled stream, once for each delay. Counts
    the samples that are wrong, or come from the wrong trial."""
    order = np.random.default_rng(0).permutation(len(cases))
    z = np.array([z for z, _ in cases])[order]
    uniforms = np.array([uniform for _, uniform in cases], np.uint64)[order]
    thresholds = np.array([*stage.thresholds.values()], np.uint64)[z - PROPOSALS[0]]
    trials = completed(rows([*map(proposing, PROPOSALS)])[z - PROPOSALS[0]], uniforms)
    (accepted,) = np.nonzero(uniforms < thresholds)
    wrong = 0
    for delay in delays:
        samples, seconds = stage.draw(trials, len(accepted), delay)
        differ = samples != z[accepted]
        differ[1::2] |= seconds != accepted[1::2]
        wrong += int(differ.sum())
    return wrong


def check_screen(engine: Engine) -> Check:
    """Every proposal in every lane, with uniform numbers all over their range and at every distance
    from the threshold that a head can show."""
    spread = list(itertools.product(PROPOSALS, range(2**64 - 1, 0, -(2**64 // 61))))
    wrong = total = 0
    for stage in _stages(engine):
        cases = spread + _around_thresholds(stage, range(32, 64))
        wrong += _wrong_draws(stage, cases, range(LANES))
        total += LANES * len(cases)
    return count_check("screen", wrong, total, "trials give a sample that the thresholds do not")


def _wrong_in_sampler_z(stage: Stage, cases: list[tuple[int, int]]) -> int:
    """The specification's BerExp reads a uniform number as far as its first byte that differs from
    the threshold's. Two trials that are always accepted follow, and propose 0 and 1."""
    scripts, expected = [], []
    for z, uniform in cases:
        agreeing = (64 - (uniform ^ stage.thresholds[z]).bit_length()) // 8
        read = uniform.to_bytes(8, "big")[: agreeing + 1]
        scripts.append(proposing(z) + read + proposing(0) + b"\0" + proposing(1) + b"\0")
        expected.append((z, 0) if uniform < stage.thresholds[z] else (0, 1))
    pairs = stage.engine.sampler_z(stage.centre, stage.width, rows(scripts)) - stage.whole
    return int(np.any(pairs != expected, axis=1).sum())


def check_ties(engine: Engine) -> Check:
    """Uniform numbers that equal a threshold, or differ from it by one in any byte, in both
    samplers."""
    wrong = total = 0
    for stage in _stages(engine):
        cases = _around_thresholds(stage, range(0, 64, 8))
        wrong += _wrong_draws(stage, cases, range(1)) + _wrong_in_sampler_z(stage, cases)
        total += 2 * len(cases)
    return count_check("ties", wrong, total, "near ties with a threshold misjudged")
