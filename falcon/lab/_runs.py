"""The keys and signatures that a seed stands for, and how the work on them is shared out."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from .._native import BYTES, ffi, lib
from .._private_key import PrivateKey, _run_keygen
from .._profiles import logn_of, profile_for, unknown_name
from .._research import Integers, signing
from .._research.arguments import Seed, as_seed, random_bytes
from .._research.progress import progress_bar
from .._tasks import results_of
from ._tables import as_degree

Item = TypeVar("Item")
Result = TypeVar("Result")

METHODS = ("generate", "from_seed")
KEYS_PER_TASK = 25
SIGNATURES_PER_KEY = 100

_KEY_SEED_BYTES = 48


@dataclass(frozen=True)
class Population:
    """Numbered keys and signatures. With a seed, each is the same whoever makes it, and when."""

    degree: int
    seed: Seed
    method: str

    @classmethod
    def chosen(cls, degree: int, seed: Seed, method: str = "generate") -> Population:
        if method not in METHODS:
            raise unknown_name("method", method, METHODS)
        return cls(as_degree(degree), as_seed(seed), method)

    def key_seed(self, number: int) -> bytes:
        return random_bytes(self.seed, _KEY_SEED_BYTES, "lab key", self.degree, number)

    def key(self, number: int) -> PrivateKey:
        if self.method == "from_seed":
            return PrivateKey.from_seed(self.key_seed(number), self.degree, insecure=True)
        seed = ffi.from_buffer(BYTES, self.key_seed(number))
        generator = ffi.new(
            "falcon_generator *", (lib.FALCON_GENERATOR_SHAKE256_X4, seed, len(seed))
        )
        profile = profile_for("falcon", logn_of(self.degree), None, insecure=True)
        inputs = profile.engine, profile.scheme_number, profile.logn, generator
        encoded = _run_keygen(lib.falcon_keygen, inputs, profile, "work_keygen")
        return PrivateKey._load(encoded, profile, low_memory=False)

    def signatures(self, key: PrivateKey, numbers: range) -> tuple[list[int], Integers]:
        """Their compressed lengths, and their vectors in an array of shape (count, 2, n)."""
        lengths, vectors = [], []
        for number in numbers:
            message = b"%d" % number
            entropy = random_bytes(self.seed, lib.FALCON_ENTROPY_BYTES, "lab signature", number)
            signature = signing.sign_with_entropy(key, message, entropy)
            lengths.append(len(signature))
            vectors.append(signing.signature_vector(key.public_key(), signature, message))
        return lengths, np.array(vectors)


def batches(count: int, size: int) -> list[range]:
    return [range(start, min(start + size, count)) for start in range(0, count, size)]


def run_all(
    function: Callable[[Item], Result],
    items: Sequence[Item],
    executor: Executor | None,
    progress: bool,
    label: str,
) -> list[Result]:
    """The function's result for each item, in order."""
    if executor is not None and not isinstance(executor, Executor):
        raise TypeError(
            f"executor must be a concurrent.futures.Executor, not {type(executor).__name__}"
        )
    results = []
    with progress_bar(len(items), progress) as bar:
        bar.set_description_str(label, refresh=False)
        for result in results_of(function, items, executor):
            results.append(result)
            bar.update()
    return results
