"""Writes FOLDER/input for tests/checks/answers.c: NIST's first COUNT entries at each degree.

FOLDER/known gets the answers of this machine's package, which the tests hold to the published
digests. Usage: PYTHONPATH=tests/scheme known_answers.py FOLDER COUNT
"""

import sys
from importlib import import_module
from pathlib import Path

import falcon
from falcon.hazmat import sign_with_randomness


def main(folder: Path, count: int) -> None:
    generator = import_module("test_known_answers").NistGenerator
    with (folder / "input").open("wb") as inputs, (folder / "known").open("w") as known:
        for logn in (9, 10):
            outer = generator(bytes(range(48)))
            for entry in range(1, count + 1):
                inner, message = generator(outer.take(48)), outer.take(33 * entry)
                key_seed, nonce, seed = map(inner.take, (48, 40, 48))
                inputs.write(bytes([logn, entry]) + key_seed + nonce + seed + message)
                key = falcon.PrivateKey.from_seed(key_seed, 2**logn)
                signature = sign_with_randomness(key, message, seed=seed, nonce=nonce)
                print("pk", key.public_key().to_bytes().hex(), file=known)
                print("sk", key.to_bytes().hex(), file=known)
                for _signer in ("low memory", "expanded"):
                    print("signature", signature.hex(), file=known)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
