"""Writes FOLDER/input for tests/checks/answers.c: NIST's first COUNT entries at each degree.

FOLDER/known gets the answers of this machine's package, which the tests hold to the published
digests. Usage: PYTHONPATH=. known_answers.py FOLDER COUNT
"""

import sys
from pathlib import Path

from tests.support.nist_answers import entries


def main(folder: Path, count: int) -> None:
    with (folder / "input").open("wb") as inputs, (folder / "known").open("w") as known:
        for logn in (9, 10):
            for entry in entries(2**logn)[:count]:
                seeds = entry.key_seed + entry.nonce + entry.signing_seed
                inputs.write(bytes([logn, entry.number + 1]) + seeds + entry.message)
                print("pk", entry.public.hex(), file=known)
                print("sk", entry.private.hex(), file=known)
                for _signer in ("low memory", "expanded"):
                    print("signature", entry.signature().hex(), file=known)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
