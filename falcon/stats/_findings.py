"""What a report's statistical checks and plots are made from."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ._checks import Evidence
from ._sample_checks import sample_evidence
from ._signature_checks import SignatureSums
from ._tally import Tally
from ._vector_checks import VectorSums


@dataclass(frozen=True)
class Findings:
    evidence: Sequence[Evidence] = ()
    tallies: Sequence[Tally] = ()
    in_order: Sequence[Tally] = ()  # the same samples as drawn, if the tallies mix them up
    vectors: VectorSums | None = None
    signatures: SignatureSums | None = None
    # Of an outside sampler: for each threshold its proposal, and its relative error and bound.
    thresholds: Sequence[tuple[int, float, float]] = ()

    @classmethod
    def of_groups(cls, groups: Mapping[str, Sequence[Tally]]) -> Findings:
        return cls(sample_evidence(groups), [tally for group in groups.values() for tally in group])
