"""`falcon pubkey`: recover the public key from a private key."""

from __future__ import annotations

import argparse

from ._console import SUCCESS, Subparsers, add_command
from ._inputs import STANDARD, check_standard_input, file_name
from ._keys import add_private_key_options, open_private_key
from ._outputs import Destination, check_apart


def add_parser(subparsers: Subparsers) -> None:
    parser = add_command(
        subparsers,
        "pubkey",
        run,
        summary="write the public key of a private key",
        examples="falcon pubkey -k alice.key -o alice.pub",
    )
    add_private_key_options(parser)
    parser.add_argument(
        "-o",
        "--output",
        metavar="FILE",
        type=file_name,
        default=STANDARD,
        help="default: standard output",
    )
    parser.add_argument("-f", "--force", action="store_true", help="replace an existing file")


def run(arguments: argparse.Namespace) -> int:
    inputs = [arguments.key, arguments.password_file]
    output = Destination(arguments.output, arguments.force)
    check_standard_input(inputs)
    check_apart([output], inputs)
    output.check()
    with open_private_key(arguments) as key:
        output.write(key.public_key().to_pem())
    return SUCCESS
