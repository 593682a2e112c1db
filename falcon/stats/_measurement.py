"""Finds what an outside SamplerZ really computes, by choosing the bytes of its first trial.

A trial reads 9 bytes for BaseSampler, one for the sign, and up to 8 for BerExp. Two trials read at
least 22. So the first was accepted just if at most 18 were read, and bisection does the rest."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import Literal, TypeAlias

from .._research.parameters import BASE_BITS, BASE_MAX, base_of
from ._outside import Ask, Query

Setting: TypeAlias = tuple[float, float]  # a centre and a width

# Just inside sigma_max, so that no rounding makes an exponent negative.
WIDEST = 1.82
UNIFORM_BITS = 64

_BASE_BYTES = BASE_BITS // 8
_START_BYTES = _BASE_BYTES + 1
_TRIAL_BYTES = _START_BYTES + UNIFORM_BITS // 8
_TOP = b"\xff" * _BASE_BYTES  # gives the base sample 0 in any order


def _another_way(finding: str) -> ValueError:
    return ValueError(
        f"this sampler reads its bytes in another way, so it cannot be checked exactly: {finding}. "
        "A trial must read 9 bytes for the base sample, then one for the sign, then up to 8 for "
        "the acceptance test. This is no verdict; the statistical checks take any sampler"
    )


def _least(count: int, bits: int, are_below: Callable[[list[int]], Iterable[bool]]) -> list[int]:
    """Bisects `count` questions at once, each for the least value that is not below its answer."""
    found = [0] * count
    for bit in reversed(range(bits)):
        below = are_below([value + (1 << bit) - 1 for value in found])
        found = [value + (step << bit) for value, step in zip(found, below, strict=True)]
    return found


class Measurement:
    """Raises ValueError if the sampler's trials do not have the specification's form.

    Attributes:
        signs: for each sign byte, 1 if it proposes z0 + 1, and 0 if it proposes -z0.
        order: of the base sampler's bytes. The reference's is "little", the specification's "big".
        test_bytes: how many BerExp reads when the first decides. The specification reads one.
        table: entry k is the least value that gives a base sample of k or less.
    """

    def __init__(self, ask: Ask) -> None:
        self.ask = ask
        answers = ask([Query(0.0, WIDEST, _TOP + bytes([sign]) + bytes(8)) for sign in range(256)])
        self.signs, self.test_bytes = [a.sample for a in answers], answers[0].used - _START_BYTES
        for sample, used in answers:
            if sample not in (0, 1) or not _START_BYTES < used <= _TRIAL_BYTES:
                raise _another_way(
                    f"it read {used:,} bytes and gave {sample:,} where 0 or 1 is due"
                )
        if len(set(self.signs)) == 1:
            raise _another_way("the tenth byte never changes the sign")
        # The proposal 1 is neither sure nor unlikely here, even without its scale.
        start = _TOP + self._sign_byte(1)
        low, high = start + b"\0" + b"\xff" * 7, start + b"\xff" + bytes(7)
        if [z is None for z in self._first_trials((0.0, WIDEST), [low, high])] != [False, True]:
            raise _another_way("the acceptance test does not start at its most significant byte")
        self.order = self._find_order()
        self.table = _least(
            BASE_MAX, BASE_BITS, lambda at: (y > k for k, y in enumerate(self.base_samples(at)))
        )

    def _sign_byte(self, sign: int) -> bytes:
        return bytes([self.signs.index(sign)])

    def _first_trials(self, setting: Setting, scripts: Iterable[bytes]) -> list[int | None]:
        """The sample of each script's first trial, or None if that was rejected."""
        answers = self.ask([Query(*setting, script) for script in scripts])
        return [sample if used <= _TRIAL_BYTES else None for sample, used in answers]

    def _base_samples(self, values: Iterable[bytes]) -> list[int]:
        """At this setting every proposal -z0 is likely, so a uniform number of 0 accepts it."""
        end = self._sign_byte(0) + bytes(8)
        samples = self._first_trials((0.0, WIDEST), (value + end for value in values))
        if None in samples:
            raise _another_way("it rejected a trial whose acceptance test had only zero bytes")
        return [-sample for sample in samples if sample is not None]

    def _find_order(self) -> Literal["little", "big"]:
        """With one byte set, the base sample falls as that byte's weight rises."""
        alone = (bytes(at) + b"\x80" + bytes(_BASE_BYTES - 1 - at) for at in range(_BASE_BYTES))
        steps = [after - before for before, after in pairwise(self._base_samples(alone))]
        if min(steps) < 0 < max(steps) or not any(steps):
            raise _another_way("the base sampler's bytes are neither little- nor big-endian")
        return "little" if min(steps) < 0 else "big"

    def base_samples(self, values: Iterable[int]) -> list[int]:
        return self._base_samples(value.to_bytes(_BASE_BYTES, self.order) for value in values)

    def base_sample(self, value: int) -> int:
        """What the measured table implies."""
        return sum(entry > value for entry in self.table)

    def values_for(self, z: int) -> range:
        """The base sampler's inputs that can propose z."""
        edges = (2**BASE_BITS, *self.table, 0)
        return range(edges[base_of(z) + 1], edges[base_of(z)])

    def thresholds(self, setting: Setting, proposals: Sequence[int]) -> dict[int, int]:
        """For each proposal, how many of the 2^64 uniform numbers accept it."""
        starts = []
        for z in proposals:
            middle = (self.values_for(z).start + self.values_for(z).stop) // 2
            starts.append(middle.to_bytes(_BASE_BYTES, self.order) + self._sign_byte(z > 0))

        def accepted(uniforms: list[int]) -> Iterable[bool]:
            scripts = (s + u.to_bytes(8, "big") for s, u in zip(starts, uniforms, strict=True))
            return (sample is not None for sample in self._first_trials(setting, scripts))

        return dict(zip(proposals, _least(len(starts), UNIFORM_BITS, accepted), strict=True))

    def predict(self, script: bytes, thresholds: dict[int, int]) -> int | None:
        """The proposal that these bytes should end on; None if they run out or meet a tie."""
        stride = _START_BYTES + self.test_bytes
        for at in range(0, len(script) - stride, stride):
            z0 = self.base_sample(int.from_bytes(script[at : at + _BASE_BYTES], self.order))
            z = z0 + 1 if self.signs[script[at + _BASE_BYTES]] else -z0
            drawn, top = script[at + _START_BYTES], thresholds.get(z, 0) >> UNIFORM_BITS - 8
            if drawn <= top:
                return z if drawn < top else None
        return None
