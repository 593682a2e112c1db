"""Writes valid inputs for each fuzz target into FOLDER/TARGET, in the layout of input.h."""

import sys
from collections.abc import Iterator
from pathlib import Path

import falcon

SCHEMES = ["falcon", "falcon-buff", "fn-dsa-2026-07"]
FORMATS = [None, "compressed", "padded", "ct"]
MESSAGE = b"a message"


def keys() -> Iterator[falcon.PrivateKey]:
    for scheme in SCHEMES:
        for logn in range(9 if scheme == "fn-dsa-2026-07" else 1, 11):
            yield falcon.PrivateKey.generate(2**logn, scheme=scheme, insecure=True)


def seeds(key: falcon.PrivateKey) -> Iterator[tuple[str, bytes]]:
    """Yield (target, input) pairs."""
    plain = key.scheme == "falcon"
    for format in FORMATS if plain else [None]:
        start = bytes([SCHEMES.index(key.scheme), FORMATS.index(format), len(MESSAGE)]) + MESSAGE
        signature = key.sign(MESSAGE, format=format)
        yield "sign", start + key.to_bytes()
        yield "verify", start + key.public_key().to_bytes() + signature
        if plain:
            yield "convert", signature
        if format in ("compressed", "padded"):
            yield "convert", falcon.attach(signature, MESSAGE, padded=format == "padded")


def main(folder: Path) -> None:
    for number, (target, data) in enumerate(seed for key in keys() for seed in seeds(key)):
        (folder / target).mkdir(parents=True, exist_ok=True)
        (folder / target / f"seed-{number}").write_bytes(data)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
