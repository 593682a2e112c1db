"""Exact checks that the sampler accepts a trial just when its uniform number is below the
threshold. Most trials are settled by a screen, from an estimate, and never compute one."""

from __future__ import annotations

import itertools
from collections.abc import Iterator

import numpy as np

from .._research.parameters import SIGMA_MAX, sigma_min
from ._checks import Check, count_check
from ._probe import PROPOSALS, Engine
from ._scripts import Stage, proposing, rows

# The last has the fraction 1, by rounding.
_CENTRES = (0, 2**-17, 0.125, -70.7, 0.4375, 0.5, 1234.61, -0.2, 0.9, 1 - 2**-53, -(2**-60))
_WIDTHS = 6


def _stages(engine: Engine) -> Iterator[Stage]:
    widths = np.linspace(sigma_min(engine.degree), SIGMA_MAX, _WIDTHS)
    for centre, width in itertools.product(_CENTRES, widths):
        yield Stage(engine, centre, width)


def check_screen(engine: Engine) -> Check:
    """Every proposal with every test byte that settles it, in every lane: as the first sample of
    a pair, as the second, and after a trial that the screen left open."""
    every_z, every_byte = np.repeat(PROPOSALS, 256), np.tile(np.arange(256), len(PROPOSALS))
    every_trial = rows([proposing(z) + bytes([byte]) for z in PROPOSALS for byte in range(256)])
    wrong = cases = 0
    for stage in _stages(engine):
        top = np.repeat([stage.thresholds[z] >> 56 for z in PROPOSALS], 256)
        settled = every_byte != top
        trials, z, accepted = every_trial[settled], every_z[settled], (every_byte < top)[settled]
        # What follows the trial differs from its proposal, so the pair shows which was taken.
        other_z = (z == 0).astype(int)
        other = rows([stage.zero, stage.one])[other_z]
        as_first = np.column_stack([np.where(accepted, z, other_z), other_z])
        as_second = np.column_stack([np.zeros_like(z), as_first[:, 0]])
        tied_zero = stage.comparing(0, stage.thresholds[0] - 1)
        for lane in range(engine.lanes):
            for before, expected in (
                (stage.rejected * lane, as_first),
                (stage.rejected * (lane - 1) + stage.zero, as_second),
                (tied_zero + stage.rejected * lane, as_second),
            ):
                differ = stage.run(before, trials, other, other) != expected
                wrong += int(np.count_nonzero(differ[:, 0] | differ[:, 1]))
                cases += len(trials)
    return count_check("screen", wrong, cases, "verdicts contradict a threshold")


def check_ties(engine: Engine) -> Check:
    """Uniform numbers that equal a threshold, or differ from it by one in any byte."""
    steps = [0, *(sign << 8 * byte for byte in range(8) for sign in (-1, 1))]
    wrong = cases = 0
    for stage in _stages(engine):
        scripts, expected = [], []
        for (z, threshold), step in itertools.product(stage.thresholds.items(), steps):
            if 0 <= threshold + step < 2**64:
                scripts.append(stage.comparing(z, threshold + step) + stage.zero + stage.one)
                expected.append((z, 0) if step < 0 else (0, 1))
        wrong += int(np.any(stage.run(rows(scripts)) != expected, axis=1).sum())
        cases += len(scripts)
    return count_check("ties", wrong, cases, "near ties with a threshold misjudged")
