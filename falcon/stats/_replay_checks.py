"""An exact check that ties `sign` to the path that the known answers test.

`falcon.hazmat` walks the tree as `sign` does, but with the specification's SamplerZ. Given the
trials of a call to `sign`, rewritten in the specification's byte order, it must make the same
signature."""

from __future__ import annotations

from .._errors import FalconError
from .._native import lib
from .._private_key import PrivateKey
from .._research.arguments import Seed, random_bytes
from .._research.signing import hedged_seed, sign_with_entropy, sign_with_trials
from ._checks import Check, count_check
from ._probe import Engine


def replays(key: PrivateKey, message: bytes, entropy: bytes) -> bool:
    """Whether the signature that `sign` makes with this entropy comes out of the replay too."""
    signature = sign_with_entropy(key, message, entropy)
    # A signature takes fewer than 4n on average, so these suffice by many standard deviations.
    count = 4 * key.degree + 512
    trials = Engine(key.backend, key.degree).trials(hedged_seed(key, message, entropy), count)
    nonce = signature[1 : 1 + lib.FALCON_NONCE_BYTES]
    try:
        return sign_with_trials(key, message, nonce, trials) == signature
    except FalconError:  # the trials give a vector that is too long, at every attempt
        return False


def check_replay(key: PrivateKey, count: int, seed: Seed) -> Check:
    """Half of the signatures come from each of the two signers."""
    frugal = PrivateKey.from_bytes(
        key.to_bytes(), backend=key.backend, insecure=True, low_memory=True
    )
    wrong = sum(
        not replays(
            (key, frugal)[number % 2],
            str(number).encode(),
            random_bytes(seed, lib.FALCON_ENTROPY_BYTES, "replay", number),
        )
        for number in range(count)
    )
    return count_check("replay", wrong, count, "signatures differ with the specification's sampler")
