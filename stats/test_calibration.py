"""P-values are uniform on the correct sampler, and the verdict holds its false-alarm rate."""

import pytest
from calibration import (
    engine_run,
    false_alarms,
    far_tail_counts,
    mixed_run,
    outside_run,
    uniformity,
)
from scipy import stats

RARE = 1e-4


@pytest.mark.parametrize(("run", "count"), [(engine_run, 16), (mixed_run, 200)])
def test_p_values_are_uniform(run, count):
    runs = [run(seed) for seed in range(count)]
    found = uniformity(runs)
    assert len(found) == len(runs[0])
    assert {name: p for name, (_, p) in found.items() if p < RARE} == {}
    assert false_alarms(runs, 0.05) <= stats.binom.isf(RARE, count, 0.05)


def test_false_alarms_at_any_width():
    runs = [outside_run(seed) for seed in range(200)]
    assert false_alarms(runs, 0.05) <= stats.binom.isf(RARE, len(runs), 0.05)


def test_p_values_hold_far_out():
    least, most = stats.poisson.interval(1 - RARE, 100)
    for name, count in far_tail_counts(1, 1e-4).items():
        assert least <= count <= most, name
