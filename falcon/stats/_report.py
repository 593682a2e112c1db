"""What a validation found."""

from __future__ import annotations

import json
import textwrap
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from .._errors import printable
from . import _page
from ._checks import Check, judge
from ._findings import Findings
from ._tally import Gaussian, Tally


class Report:
    """The result of a validation. It prints as a table, and displays in a notebook.

    Attributes:
        subject: what was checked.
        checks: every `Check`, the exact ones first.
        notes: sentences on what was read, and on what the checks could have seen.
        alpha: a correct sampler fails the whole report with at most this probability.
        samples, signatures: how many were tested.
        seed: that of the run, if it had one.
    """

    def __init__(
        self,
        subject: str,
        alpha: float,
        seed: int | bytes | None,
        findings: Findings,
        *,
        exact: Sequence[Check] = (),
        notes: Sequence[str] = (),
    ) -> None:
        """Reports come from this package's functions; these arguments are internal."""
        self.subject = printable(subject)
        self.checks = (*exact, *judge(findings.evidence, alpha))
        self.alpha, self.seed, self.notes = alpha, seed, tuple(notes)
        self.samples = sum(tally.total for tally in findings.tallies)
        self.signatures = findings.signatures.count if findings.signatures else 0
        self._findings = findings

    @property
    def passed(self) -> bool:
        """Whether every check passed."""
        return all(check.passed for check in self.checks)

    def __bool__(self) -> bool:
        """So that `assert validate(...)` means what it says."""
        return self.passed

    def _heading(self) -> list[str]:
        tallies, vectors, parts = self._findings.tallies, self._findings.vectors, []
        if len(tallies) > 1:
            parts.append(f"{self.samples:,} samples in {len(tallies):,} groups")
        elif tallies:
            parts.append(f"{self.samples:,} samples at {tallies[0].distribution.label}")
        if vectors:
            parts.append(f"as {vectors.count:,} vectors of {vectors.dimension:,}")
        if self.signatures:
            parts.append(f"{self.signatures:,} signatures")
        if self.seed is not None:
            parts.append(f"seed {self._seed_for_json()}")
        return [self.subject, ", ".join(parts)] if parts else [self.subject]

    def _rows(self) -> list[tuple[str, str, str, str]]:
        rows = [("check", "verdict", "p-value", "result")]
        for check in self.checks:
            p_value = "exact" if check.p_value is None else f"{check.p_value:.2g}"
            rows.append((check.name, "pass" if check.passed else "FAIL", p_value, check.result))
        return rows

    def _verdict(self) -> str:
        failed = sum(not check.passed for check in self.checks)
        if failed:
            return f"FAILED: {failed} of {len(self.checks)} checks"
        return f"PASSED: all {len(self.checks)} checks"

    def _footing(self) -> list[str]:
        if not self._findings.evidence:
            return [*self.notes]
        rule = (
            f"A p-value fails below {self.alpha / len(self._findings.evidence):.2g}, "
            f"so a correct sampler fails with probability at most {self.alpha:g}."
        )
        return [*self.notes, rule]

    def __repr__(self) -> str:
        rows = self._rows()
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        table = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
        footing = [textwrap.fill(sentence, 100) for sentence in self._footing()]
        return "\n".join([*self._heading(), "", *table, "", *footing, self._verdict()])

    def _repr_html_(self) -> str:
        return _page.summary(self._verdict(), self._heading(), self._rows(), self._footing())

    def to_html(self) -> str:
        """Return a page with the table and plots, which refers to no other file."""
        return _page.page(self.subject, self._repr_html_(), self._findings)

    def _seed_for_json(self) -> int | str | None:
        return self.seed.hex() if isinstance(self.seed, bytes) else self.seed

    def to_json(self) -> str:
        """Return the attributes, the checks, and the counts of each centre and width."""
        tallies = self._findings.tallies
        content = {
            "subject": self.subject,
            "passed": self.passed,
            "alpha": self.alpha,
            "seed": self._seed_for_json(),
            "samples": self.samples,
            "signatures": self.signatures,
            "notes": self.notes,
            "checks": [asdict(check) for check in self.checks],
            "settings": [
                _setting(t.distribution, t) for t in tallies if isinstance(t.distribution, Gaussian)
            ],
        }
        return json.dumps(content, indent=1, allow_nan=False) + "\n"


def _setting(gaussian: Gaussian, tally: Tally) -> dict[str, Any]:
    """Each count is of `step` integers, and stands under the least of them."""
    pairs = zip(gaussian.firsts().tolist(), tally.counts.tolist(), strict=True)
    counts = {str(gaussian.origin + offset): count for offset, count in pairs if count}
    return {"mu": gaussian.mu, "sigma": gaussian.sigma, "step": gaussian.step, "counts": counts}
