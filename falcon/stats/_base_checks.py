"""Exact checks of the proposal: BaseSampler's table, and the sign."""

from __future__ import annotations

import dataclasses
import itertools
from collections.abc import Iterable, Iterator

import numpy as np

from .._research import Integers
from .._research.parameters import BASE_BITS, BASE_MAX, SIGMA_MAX
from ._checks import Check, count_check
from ._probe import Engine
from ._scripts import LANES, Stage, base_table, completed, rows, start

# As Falcon v1.2 publishes it.
PUBLISHED_BASE_TABLE = (
    *(3024686241123004913666, 1564742784480091954050, 636254429462080897535),
    *(199560484645026482916, 47667343854657281903, 8595902006365044063, 1163297957344668388),
    *(117656387352093658, 8867391802663976, 496969357462633, 20680885154299, 638331848991),
    *(14602316184, 247426747, 3104126, 28824, 198, 1),
)


def edge_values(table: Iterable[int], bits: int) -> list[int]:
    """Values at and beside each entry, at both ends, and where limbs of any size would carry."""
    values = set()
    for entry in (0, *table, 2**bits):
        for step in (1 << bit for bit in range(bits)):
            cleared = entry - entry % step
            values |= {entry, entry - step, entry + step, cleared - 1, cleared, cleared + step - 1}
        for limb_bits in (16, 24, 32):
            values |= set(_limb_by_limb(entry, bits, limb_bits))
    return sorted(value for value in values if 0 <= value < 2**bits)


def _limb_by_limb(entry: int, bits: int, limb_bits: int) -> Iterator[int]:
    """Every way for each limb to be least, just below the entry's, equal, just above, or most."""
    choices = []
    for shift in range(0, bits, limb_bits):
        size = 2 ** min(limb_bits, bits - shift)
        limb = (entry >> shift) % size
        choices.append({near % size << shift for near in (0, limb - 1, limb, limb + 1, -1)})
    return map(sum, itertools.product(*choices))


def measured_base_table(engine: Engine) -> list[int]:
    """The engine's table, by bisection: entry k is the least value to give z0 <= k."""
    last_above = [-1] * BASE_MAX
    for bit in reversed(range(BASE_BITS)):
        samples = engine.base(value + (1 << bit) for value in last_above)
        last_above = [value + (int(samples[k] > k) << bit) for k, value in enumerate(last_above)]
    return [value + 1 for value in last_above]


def check_base_table(engine: Engine) -> Check:
    values = edge_values(base_table(), BASE_BITS)
    expected = np.array([sum(entry > value for entry in base_table()) for value in values])
    outputs = [engine.base(values)]

    # Here every proposal -z0 is as likely to be accepted, so the screen's own z0 shows.
    stage = Stage(engine, 0, SIGMA_MAX)
    trials = completed(rows([start(value, 0) for value in values]), 0)
    outputs.extend(-stage.draw(trials, len(values), delay)[0] for delay in range(LANES))

    wrong = int(np.sum(outputs != expected))
    check = count_check("base table", wrong, np.size(outputs), "chosen values misplaced")
    return compared_with_published(check, base_table(), PUBLISHED_BASE_TABLE)


def compared_with_published(check: Check, computed: object, published: object) -> Check:
    if computed == published:
        return check
    return dataclasses.replace(check, passed=False, result="the published table is not ours")


def proposals_by_sign_byte(engine: Engine) -> Integers:
    """What the base sample 0 proposes for each of the 256 sign bytes, in three columns: in the
    screen, in an open trial, and in the specification's SamplerZ."""
    stage, edge = Stage(engine, 0.5, SIGMA_MAX), base_table()[0]
    # The edge itself ties with the table, which leaves its trial open.
    settled, tied = (
        completed(rows([start(value, sign) for sign in range(256)]), 0)
        for value in (2**BASE_BITS - 1, edge)
    )
    columns = [stage.draw(trials, 256)[0] for trials in (settled, tied)]
    return np.column_stack([*columns, engine.sampler_z(0.5, SIGMA_MAX, settled)[:, 0]])


def check_sign(engine: Engine) -> Check:
    wrong = proposals_by_sign_byte(engine) != np.arange(256)[:, None] % 2
    return count_check("sign", int(wrong.any(axis=1).sum()), 256, "sign bytes misread")
