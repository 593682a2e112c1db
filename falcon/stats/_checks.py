"""The outcome of a check, and how many p-values become one verdict."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from scipy import stats

from .._research.parameters import Real, mp

PROTOCOL_LEVEL = 0.01
# In a class of a chi-square. With the usual 5, its smallest p-values come far too often.
LEAST_EXPECTED = 50


@dataclass(frozen=True)
class Check:
    """One row of a report.

    Attributes:
        result: what was found, in a line.
        p_value: for all of a statistical check's tests together; None for an exact check.
        figures: what was measured, by name.
    """

    name: str
    passed: bool
    result: str
    p_value: float | None = None
    figures: dict[str, float] = field(default_factory=dict)


@dataclass(frozen=True)
class Evidence:
    """The tests of a statistical check, before the family that it belongs to is known."""

    name: str
    result: str
    p_values: Sequence[float]
    independent: bool = False
    # Tests of rare events: their p-values are valid, but lean towards 1.
    discrete: bool = False
    figures: dict[str, float] = field(default_factory=dict)

    def p_value(self) -> float:
        """Bonferroni's bound. Independent tests are also pooled, to see many small deviations."""
        p_values = np.nan_to_num(np.asarray(self.p_values, dtype=np.float64), nan=0)
        count = len(p_values)
        ways = [count * p_values.min()]
        if self.independent and count > 1 and p_values.min() > 0:
            rejected = np.sum(p_values < PROTOCOL_LEVEL)
            ways.append(stats.binom.sf(rejected - 1, count, PROTOCOL_LEVEL))
            ways.append(stats.chi2.sf(-2 * np.log(p_values).sum(), 2 * count))
        return min(1.0, float(len(ways) * min(ways)))


def judge(family: Sequence[Evidence], alpha: float) -> list[Check]:
    """Each check takes an equal share of alpha, so the bound holds however they are related."""
    checks = []
    for evidence in family:
        p_value = evidence.p_value()
        passed = p_value >= alpha / len(family)
        checks.append(Check(evidence.name, passed, evidence.result, p_value, evidence.figures))
    return checks


def count_check(name: str, wrong: int, cases: int, what: str) -> Check:
    """An exact check that passes if there were cases and none went wrong."""
    figures: dict[str, float] = {"cases": cases, "wrong": wrong}
    return Check(name, cases > 0 and not wrong, f"{wrong:,} of {cases:,} {what}", None, figures)


def power_of_two(value: Real) -> str:
    return f"2^{float(mp.log(value, 2)):.1f}" if value > 0 else "0"


def two_sided(z: float) -> float:
    return math.erfc(abs(z) / math.sqrt(2))
