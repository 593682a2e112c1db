"""`falcon keygen`: make a key pair."""

from __future__ import annotations

import argparse
import os
import sys

from .. import PrivateKey
from .._keyfiles.raw import SECURE_DEGREES
from .._profiles import SCHEMES
from . import _atomic
from ._console import (
    SUCCESS,
    CommandError,
    Subparsers,
    add_command,
    drop_unwritable_output,
    is_terminal,
    say,
)
from ._inputs import STANDARD
from ._outputs import Destination, check_apart
from ._passwords import add_password_options, ask_new, given_password


def add_parser(subparsers: Subparsers) -> None:
    parser = add_command(
        subparsers,
        "keygen",
        run,
        summary="make a key pair",
        details="On a terminal it asks for a password. Without a terminal or a password option, "
        "the private key is not encrypted.",
        examples="""
            falcon keygen -o alice
            falcon keygen -o release --degree 1024 --password-env RELEASE_PASSWORD
        """,
    )
    parser.add_argument(
        "-o", "--output", metavar="NAME", required=True, help="write NAME.key and NAME.pub"
    )
    parser.add_argument(
        "--degree", type=int, choices=SECURE_DEGREES, default=512, help="default: 512"
    )
    parser.add_argument("--scheme", choices=SCHEMES, default="falcon", help="default: falcon")
    passwords = add_password_options(parser, "encrypt the key")
    passwords.add_argument("--no-password", action="store_true", help="do not encrypt, or ask")
    parser.add_argument("-f", "--force", action="store_true", help="replace existing files")


def run(arguments: argparse.Namespace) -> int:
    name = arguments.output.removesuffix(".key")
    if name == STANDARD or os.path.basename(name) in ("", os.curdir, os.pardir):
        raise CommandError("-o takes a name for two files, as in -o keys/alice")
    private_file, public_file = pair = [
        Destination(name + suffix, arguments.force, typed=False) for suffix in (".key", ".pub")
    ]
    check_apart(pair, [arguments.password_file])
    for destination in pair:
        destination.check()

    password = given_password(arguments.password_file, arguments.password_env, new=True)
    if password is None and not arguments.no_password and is_terminal(sys.stdin):
        password = ask_new(private_file.path)

    with PrivateKey.generate(arguments.degree, scheme=arguments.scheme) as key:
        pem, public = key.to_pem(password=password), key.public_key()

    def announce() -> None:
        protection = "encrypted" if password else "not encrypted"
        try:
            say(f"private key  {private_file.path} ({protection})")
            say(f"public key   {public_file.path} ({public.scheme}, degree {public.degree})")
            say(f"fingerprint  {public.fingerprint()}")
        except BrokenPipeError:  # the reader has left, as `head` does, and still wants the keys
            drop_unwritable_output()

    files = [private_file.file(pem, secret=True), public_file.file(public.to_pem())]
    _atomic.write_together(files, announce)
    return SUCCESS
