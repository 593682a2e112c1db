"""Write the definitions that bench/data.h declares. They are the same on every run."""

from __future__ import annotations

import argparse
from pathlib import Path

import falcon
from falcon._errors import check
from falcon._native import BYTES, ffi, lib, workspace

from .export_key import PREAMBLE, c_bytes, c_expanded_key, update

SIGNATURES = 32


def padded_signature(key: falcon.PrivateKey, message: bytes) -> bytes:
    """Sign with fixed entropy, which the package itself does not offer."""
    sizes = falcon.sizes(key.degree, scheme=key.scheme)
    out = ffi.new(BYTES, sizes["signature_padded"])
    options = ffi.new("falcon_options *", {"format": lib.FALCON_FORMAT_PADDED})
    inputs = key._signing_key(), options, bytes(lib.FALCON_ENTROPY_BYTES), message, len(message)
    work = workspace(sizes["work_sign_expanded"])
    check(lib.falcon_sign(*inputs, out, ffi.new("size_t *", len(out)), *work))
    return bytes(out)


def signatures(encoded_key: bytes, scheme: str) -> bytes:
    key = falcon.PrivateKey.from_bytes(encoded_key, scheme=scheme)
    return b"".join(padded_signature(key, i.to_bytes(4, "little")) for i in range(SIGNATURES))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("degree", type=int, choices=[512, 1024])
    parser.add_argument("-o", "--output", type=Path, required=True)
    args = parser.parse_args()
    key = falcon.PrivateKey.from_seed(f"benchmark {args.degree:<32}".encode(), args.degree)
    update(
        args.output,
        PREAMBLE
        + c_bytes("bench_private_key", key.to_bytes())
        + c_bytes("bench_public_key", key.public_key().to_bytes())
        + c_expanded_key("bench_expanded_key", key)
        + c_bytes("bench_signatures", signatures(key.to_bytes(), "falcon"))
        + c_bytes("bench_buff_signatures", signatures(key.to_bytes(), "falcon-buff")),
    )


if __name__ == "__main__":
    main()
