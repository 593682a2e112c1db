"""Checks of signatures that another implementation made."""

from __future__ import annotations

import contextlib
import hashlib
import io
import math
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from scipy import stats

from .._buffers import byte_view, signature_bytes
from .._errors import quoted
from .._native import lib
from .._options import Options, Prehashed
from .._private_key import PrivateKey
from .._public_key import PublicKey
from .._research import Integers, signing
from .._research.arguments import as_alpha
from .._research.progress import progress_bar
from .._tasks import results_of
from ._checks import count_check
from ._findings import Findings
from ._lines import Lines
from ._repeats import Marks, Repeats
from ._report import Report
from ._signature_checks import LEAST_SIGNATURES, SignatureSums, outside_evidence
from ._signed_files import read_signed
from ._vector_checks import norm_allowance

if TYPE_CHECKING:
    from .._buffers import Buffer

Batch: TypeAlias = list[tuple[int, bytes, bytes]]  # number, signature, message

# A correct signer starts again when a signature is too long to pad, or has a coefficient too large
# for FN-DSA. Together those happen to about 1 in 2,400 at degree 512, and 1 in 470 at 1024.
DISCARDED = {512: 1 / 2000, 1024: 1 / 400}

_BATCH_SIGNATURES, _BATCH_BYTES = 2000, 2**23
_ADDED_TOGETHER = 250
_MOST_PENDING = 8  # each result holds a covariance matrix or two
_CT_HEADER = 0x50
_POWER = 0.9


@dataclass(frozen=True)
class _Examiner:
    """It pickles, so that other processes can use it."""

    key: PublicKey
    basis: Integers | None
    context: bytes
    prehash: str | Prehashed | None

    def __call__(self, batch: Batch) -> tuple[SignatureSums, list[Marks], list[int]]:
        """The sums and marks of the valid signatures, and the numbers of the others."""
        key, options = self.key, Options(None, self.context, self.prehash)
        sums, marks, invalid, vectors = SignatureSums(key.degree, self.basis), [], [], []
        for number, signature, message in batch:
            is_ct = key.scheme == "falcon" and signature[:1] >= bytes([_CT_HEADER])
            form = "ct" if is_ct else None
            if not key.is_valid(
                signature, message, format=form, context=self.context, prehash=self.prehash
            ):
                invalid.append(number)
                continue
            hashed = message if self.prehash is None else bytes(options.short_input(message) or b"")
            rows = signing.signature_rows(key, signature, hashed, options).astype(np.int16)
            parts = signature[1 : 1 + lib.FALCON_NONCE_BYTES], rows[2].data, rows[1].data
            marks.append(Marks(number, *(hashlib.sha256(part).digest()[:12] for part in parts)))
            vectors.append(rows[:2])
        for start in range(0, len(vectors), _ADDED_TOGETHER):
            sums.add(np.array(vectors[start : start + _ADDED_TOGETHER]))
        return sums, marks, invalid


def validate_signatures(
    key: PublicKey | PrivateKey,
    signed: Iterable[tuple[Buffer, Buffer]],
    *,
    context: Buffer = b"",
    prehash: str | Prehashed | None = None,
    executor: Executor | None = None,
    alpha: float = 0.001,
    progress: bool = False,
) -> Report:
    """Check that one key's signatures, from any signer, show nothing of the key.

    key: with a private key, the checks along its Gram-Schmidt directions are added.
    signed: 1,000 or more pairs `(signature, message)`. They are read once, and not kept.
    context, prehash: those that all were signed with.
    executor: any `concurrent.futures.Executor`. Its workers get a private key's polynomials.
    alpha: a correct signer fails the whole report with at most this probability.
    progress: show a count of the signatures read.
    """
    if not isinstance(key, PublicKey | PrivateKey):
        raise TypeError(f"key must be a PublicKey or a PrivateKey, not {type(key).__name__}")
    if key.degree not in DISCARDED:
        raise ValueError(
            f"signatures are validated at degree 512 or 1024, not {key.degree}, "
            "where the norm bound changes their distribution"
        )
    alpha = as_alpha(alpha)
    Options(None, context, prehash).suit(key.scheme)
    public, basis = (
        (key, None) if isinstance(key, PublicKey) else (key.public_key(), signing.basis(key))
    )
    examiner = _Examiner(public, basis, bytes(context), prehash)
    sums, invalid, first_invalid = SignatureSums(key.degree, basis), 0, 0
    with contextlib.closing(Repeats()) as repeats, progress_bar(None, progress) as bar:
        bar.set_description_str("signatures")
        for more, marks, numbers in results_of(examiner, _batches(signed), executor, _MOST_PENDING):
            sums.merge(more)
            repeats.add(marks)
            invalid, first_invalid = (
                invalid + len(numbers),
                first_invalid or min(numbers, default=0),
            )
            bar.update(len(marks) + len(numbers))
        repeated = repeats.checks(sums.count)

    what = "signatures invalid" + (f", first number {first_invalid:,}" if invalid else "")
    exact = [count_check("verification", invalid, invalid + sums.count, what), *repeated]
    if sums.count < LEAST_SIGNATURES:
        found = "".join(f"; {check.result}" for check in exact if check.figures["wrong"])
        hint = " (are the key, its scheme and the context right?)" if invalid > sums.count else ""
        raise ValueError(
            f"too few valid signatures to judge: {sums.count:,}, "
            f"where {LEAST_SIGNATURES:,} are needed{found}{hint}"
        )
    evidence = outside_evidence(sums, DISCARDED[key.degree])
    subject = (
        f"Signatures of the {key.scheme} key {public.fingerprint()[:16]} at degree {key.degree}, "
        f"checked with its {'public' if basis is None else 'private'} key"
    )
    width, variance, mean = visible_faults(sums.count, key.degree, alpha / len(evidence))
    axis = "coefficient" if basis is None else "coefficient or Gram-Schmidt direction"
    notes = [
        f"Nine times in ten, so many signatures show a width that is off by {100 * width:.2g}% "
        f"overall, or, in one {axis}, a variance off by {100 * variance:.2g}% or a mean off by "
        f"{mean:.2g} sigma.",
        "A smaller fault can still leak the key: check the sampler exactly too.",
    ]
    return Report(
        subject, alpha, None, Findings(evidence, signatures=sums), exact=exact, notes=notes
    )


def validate_file(
    key: PublicKey | PrivateKey, file: io.BufferedReader, name: str, **keywords: Any
) -> Report:
    try:
        lines = Lines(file)
        report = validate_signatures(key, read_signed(lines), **keywords)
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None
    report.notes = (lines.note(), *report.notes)
    return report


def visible_faults(count: int, degree: int, level: float) -> tuple[float, float, float]:
    """The least faults that fail a check at this level with the probability _POWER: in the width
    overall, and in the variance and the mean along one direction. A check has up to three tests."""
    dimension, margin = 2 * degree, stats.norm.ppf(_POWER)
    overall = (stats.norm.isf(level / 4) + margin) / math.sqrt(count)
    width = (overall + norm_allowance(DISCARDED[degree])) / math.sqrt(2 * dimension)
    rarity, sums_of_squares = level / (6 * dimension), stats.chi2(count)
    variance = sums_of_squares.isf(rarity) / sums_of_squares.isf(_POWER) - 1
    return width, float(variance), (stats.norm.isf(rarity) + margin) / math.sqrt(count)


def _batches(signed: Iterable[tuple[Buffer, Buffer]]) -> Iterator[Batch]:
    batch: Batch = []
    size = 0
    for number, pair in enumerate(signed, start=1):
        if not (isinstance(pair, tuple | list) and len(pair) == 2):
            raise TypeError(f"item {number:,} must be (signature, message), not {quoted(pair, 40)}")
        batch.append((number, signature_bytes(pair[0]), bytes(byte_view(pair[1], "message"))))
        size += len(batch[-1][1]) + len(batch[-1][2])
        if len(batch) == _BATCH_SIGNATURES or size > _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
