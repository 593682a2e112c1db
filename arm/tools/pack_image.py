"""Join a firmware image and its signature into the payload that examples/boot_check.c reads."""

from __future__ import annotations

import argparse
import struct
import sys
from pathlib import Path

import falcon

from .export_key import public_key_of

SIGNATURE_ROOM = 2040  # With the two lengths, it aligns the image's vector table.


def pack(image: bytes, signature: bytes) -> bytes:
    if len(signature) > SIGNATURE_ROOM:
        raise ValueError("that is not a raw signature")
    return struct.pack(f"<II{SIGNATURE_ROOM}s", len(image), len(signature), signature) + image


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("image", type=Path)
    parser.add_argument("signature", type=Path)
    parser.add_argument("-o", "--output", type=Path, required=True)
    parser.add_argument("--key", type=Path, help="check the signature with this key first")
    args = parser.parse_args()
    try:
        image, signature = args.image.read_bytes(), args.signature.read_bytes()
        if args.key and not (key := public_key_of(args.key)).is_valid(signature, image):
            raise ValueError(f"a boot loader that trusts {key.fingerprint()} would refuse this")
        args.output.write_bytes(pack(image, signature))
    except (falcon.FalconError, OSError, ValueError) as error:
        sys.exit(f"pack_image: {error}")


if __name__ == "__main__":
    main()
