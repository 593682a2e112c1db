"""Very many samples, in constant memory and on any executor."""

from __future__ import annotations

import secrets
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import TypeAlias

from .._research.arguments import Seed, as_alpha, as_count, as_seed, random_bytes
from .._research.progress import progress_bar
from .._tasks import results_of
from ._probe import SEED_BYTES, Engine, leaves_of
from ._report import Report
from ._sample_checks import sample_evidence
from ._settings import standard_settings
from ._tally import LEAST_SAMPLES, Gaussian, Tally

_BLOCK_SAMPLES = 2**18
_BLOCKS_PER_TASK = 32

Tallies: TypeAlias = dict[int, Tally]  # by the number of their setting


@dataclass(frozen=True)
class _Plan:
    """A campaign is a numbered list of blocks. Each has a random stream of its own, so it gives
    the same counts whoever draws it, and whenever."""

    engine: Engine
    count: int
    seed: int | bytes

    @property
    def laws(self) -> list[Gaussian]:
        return [law for laws in standard_settings(self.engine.degree).values() for law in laws]

    def blocks_per_setting(self) -> int:
        return -(-self.count // (len(self.laws) * _BLOCK_SAMPLES))

    def draw(self, blocks: range) -> Tallies:
        tallies: Tallies = {}
        laws, per_setting = self.laws, self.blocks_per_setting()
        for block in blocks:
            setting = block // per_setting
            size = len(_share(self.count, len(laws) * per_setting, block))
            law, stream = laws[setting], random_bytes(self.seed, SEED_BYTES, "block", block)
            samples = self.engine.sample(stream, leaves_of(law.mu, law.sigma), (size + 1) // 2)
            _merge(tallies, {setting: law.tally(samples[:size])})
        return tallies


def _share(total: int, parts: int, index: int) -> range:
    return range(total * index // parts, total * (index + 1) // parts)


def _merge(tallies: Tallies, more: Tallies) -> None:
    for setting, tally in more.items():
        tallies[setting] = tallies[setting] + tally if setting in tallies else tally


def campaign(
    count: int = 10**9,
    *,
    executor: Executor | None = None,
    tasks: int | None = None,
    degree: int = 512,
    backend: str | None = None,
    seed: Seed = None,
    alpha: float = 0.001,
    progress: bool = False,
) -> Report:
    """Apply the checks of samples to `count` of them, spread over the usual centres and widths.

    executor: any `concurrent.futures.Executor`, such as a pool or Dask's `client.get_executor()`.
        Its workers need this package. By default the work is done here.
    tasks: how many pieces to divide the work into. By default each has about 8 million samples.
    seed: with `count` and `degree`, it fixes the report, whatever the executor and the tasks.
        By default one is drawn, and the report holds it.
    The other keywords are those of `validate`.
    """
    engine, alpha, seed = Engine.chosen(backend, degree), as_alpha(alpha), as_seed(seed)
    settings = standard_settings(degree)
    laws = sum(map(len, settings.values()))
    count = as_count("count", count, laws * LEAST_SAMPLES)
    plan = _Plan(engine, count, secrets.randbits(48) if seed is None else seed)
    blocks = laws * plan.blocks_per_setting()
    pieces = -(-blocks // _BLOCKS_PER_TASK) if tasks is None else as_count("tasks", tasks, 1)
    pieces = min(pieces, blocks)
    shares = (_share(blocks, pieces, index) for index in range(pieces))

    merged: Tallies = {}
    with progress_bar(pieces, progress) as bar:
        bar.set_description_str("campaign")
        for more in results_of(plan.draw, shares, executor):
            _merge(merged, more)
            bar.update()
    tallies = [merged[setting] for setting in range(laws)]
    in_turn = iter(tallies)
    groups = {name: [next(in_turn) for _ in group] for name, group in settings.items()}
    subject = f"A campaign on the {engine.backend} engine at degree {engine.degree}"
    return Report(subject, alpha, plan.seed, evidence=sample_evidence(groups), tallies=tallies)
