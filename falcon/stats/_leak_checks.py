"""An exact check of what the sampler's branches and addresses reveal.

They reveal one of four outcomes for each trial: accepted or rejected, and open or not. A trial is
open in `sign` if the screen leaves it to the exact threshold, and in the specification's SamplerZ
if BerExp needs a second byte. Trials are independent, so a divergence between two signatures is the
divergence between their trials, times the number of trials. docs/sampler-validation.md has more."""

from __future__ import annotations

import itertools
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import special

from .._research import Floats, Integers
from .._research.parameters import BASE_BITS, SIGMA_MAX, acceptance_rate, sigma_min
from ._checks import Check, power_of_two
from ._probe import ACCEPTED, PROPOSALS, REJECTED, Engine, Rows, leaves_of
from ._scripts import base_table, completed, rows, start

LEAST_GAIN = 1000

# A trial's head, which is all that a screen sees, has so many bits of its value and uniform number.
_VALUE_BITS, _UNIFORM_BITS = 31, 32

# Widths by centres. A grid's noise adds to a divergence, so the specification's is the finer.
_SCREEN_GRID = 32, 48
_SPECIFICATION_GRID = 64, 1024


@dataclass(frozen=True)
class _Outcomes:
    """The chance that a trial makes a proposal and has an outcome, by width, centre and proposal.
    A rejected trial's proposal is thrown away, so there only the sums matter."""

    accepted: Floats
    open_accepted: Floats
    open_rejected: Floats

    def by_setting(self) -> Floats:
        """The chances of the four outcomes, by width and centre."""
        accepted, open_accepted, open_rejected = (
            part.sum(axis=-1) for part in (self.accepted, self.open_accepted, self.open_rejected)
        )
        settled = accepted - open_accepted, 1 - accepted - open_rejected
        return np.stack([*settled, open_accepted, open_rejected], axis=-1)


def _grid(degree: int, widths: int, centres: int) -> list[NDArray[np.void]]:
    fractions = (np.arange(centres)[:, None] + 0.5) / centres
    return [leaves_of(fractions, w) for w in np.linspace(sigma_min(degree), SIGMA_MAX, widths)]


def _classes() -> tuple[Rows, Integers, Floats]:
    """Ranges of values that give one proposal, and whose heads all tie with the table or all do
    not. Returns the start of a trial from each, its column in PROPOSALS, and its chance."""
    cell = 2 ** (BASE_BITS - _VALUE_BITS)
    cuts = {0, 2**BASE_BITS}
    for entry in base_table():
        cuts |= {entry, entry // cell * cell, (entry // cell + 1) * cell}
    starts, proposals, chances = [], [], []
    for (low, high), sign in itertools.product(itertools.pairwise(sorted(cuts)), (0, 1)):
        z0 = sum(entry > low for entry in base_table())
        starts.append(start((low + high) // 2, sign))
        proposals.append(1 + z0 if sign else -z0)
        chances.append((high - low) / 2 ** (BASE_BITS + 1))
    return rows(starts), np.array(proposals) - PROPOSALS[0], np.array(chances)


def _by_proposal(shares: Floats) -> Floats:
    """From a share of each class to a chance for each proposal."""
    _, columns, chances = _classes()
    spread: Floats = shares @ (chances[:, None] * np.eye(len(PROPOSALS))[columns])
    return spread


def _open_band(engine: Engine, leaves: NDArray[np.void], starts: Rows) -> Floats:
    """Where in [0, 1] the screen stops accepting uniform numbers, and where it starts rejecting
    them, for each leaf and class. Found by bisection."""
    passed = np.zeros((len(leaves), 2, len(starts)), np.uint64)
    trials = completed(starts, passed)
    heads = trials[..., -8:-4]
    for bit in reversed(range(_UNIFORM_BITS)):
        heads[:] = (passed + (2**bit - 1)).astype(">u4")[..., None].view(np.uint8)
        verdicts = engine.verdicts(leaves, trials.reshape(len(leaves), -1, trials.shape[-1]))
        lower, upper = verdicts.reshape(passed.shape).swapaxes(0, 1)
        passed += np.stack([lower == ACCEPTED, upper != REJECTED], axis=1) * np.uint64(2**bit)
    return passed.swapaxes(0, 1) / 2.0**_UNIFORM_BITS


def _screen_outcomes(engine: Engine) -> _Outcomes:
    starts, columns, _ = _classes()
    shares = []
    for leaves in _grid(engine.degree, *_SCREEN_GRID):
        p = engine.threshold_rows(leaves)[:, columns] / 2.0**64
        low, high = _open_band(engine, leaves, starts)
        shares.append([p, np.maximum(p - low, 0), np.maximum(high - p, 0)])
    return _Outcomes(*_by_proposal(np.array(shares)).swapaxes(0, 1))


def _specification_outcomes(engine: Engine) -> _Outcomes:
    """Leaves out what a third byte and later ones reveal, which only understates the gain."""
    thresholds = np.array(
        [engine.threshold_rows(leaves) for leaves in _grid(engine.degree, *_SPECIFICATION_GRID)]
    )
    chances = _by_proposal(np.ones(len(_classes()[1])))
    below = (thresholds % 2**56) / 2.0**64
    return _Outcomes(chances * thresholds / 2.0**64, chances * below, chances * (2**-8 - below))


def _divergence(p: Floats, q: Floats) -> Floats:
    """Kullback and Leibler's, in bits, over the last axis. This form keeps tiny ones accurate."""
    with np.errstate(divide="ignore", invalid="ignore"):
        terms = np.where(p == q, 0, special.xlog1py(p, (p - q) / q) - (p - q))
    bits: Floats = terms.sum(axis=-1) / np.log(2)
    return bits


def _leaks(outcomes: _Outcomes) -> dict[str, float]:
    """Bits for each trial.

    width: between the two widths that differ most, with uniform centres.
    mean_width: the mutual information with a uniform width.
    centre: the same with the centre, at the worst width.
    sample: the same with the sample, given the centre, at the worst width."""
    settings = outcomes.by_setting()
    widths = settings.mean(axis=1)
    accepted = np.stack([outcomes.open_accepted, outcomes.accepted - outcomes.open_accepted], -1)
    rates = accepted.sum(axis=2, keepdims=True)
    unrelated = outcomes.accepted[..., None] * rates / rates.sum(axis=-1, keepdims=True)
    return {
        "width": float(_divergence(widths[:, None], widths).max()),
        "mean_width": float(_divergence(widths, widths.mean(axis=0)).mean()),
        "centre": float(_divergence(settings, widths[:, None]).mean(axis=1).max()),
        "sample": float(_divergence(accepted, unrelated).sum(axis=2).mean(axis=1).max()),
    }


def check_leak(engine: Engine) -> Check:
    """`sign` must reveal LEAST_GAIN times less than the specification's sampler, in each sense."""
    ours, theirs = _leaks(_screen_outcomes(engine)), _leaks(_specification_outcomes(engine))
    trials = 2 / float(acceptance_rate(engine.degree))  # at one leaf of one signature
    figures, gains = {}, {}
    for name in ours:
        gains[name] = theirs[name] / ours[name]
        figures[f"{name}_bits"] = trials * ours[name]
        figures[f"{name}_bits_in_specification"] = trials * theirs[name]
        figures[f"{name}_gain"] = gains[name]
    result = (
        f"{power_of_two(figures['width_bits'])} bits about a width in a signature, "
        f"{gains['width']:,.0f} times less than the specification's; "
        f"least gain {min(gains.values()):,.0f}, at least {LEAST_GAIN:,}"
    )
    passed = all(gain >= LEAST_GAIN for gain in gains.values())
    return Check("timing leak", passed, result, None, figures)
