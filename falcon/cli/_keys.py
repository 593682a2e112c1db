"""Key options, and loading a key file with its name in any error."""

from __future__ import annotations

import argparse
import contextlib
import os
import stat
import sys
from collections.abc import Iterator

from .. import InvalidKey, PasswordNeeded, PrivateKey, WrongPassword
from .._keyfiles import loading
from .._keyfiles.armor import MAX_FILE_BYTES, Block
from .._keyfiles.stored import StoredKey
from .._profiles import SCHEMES
from ._console import CommandError, warn
from ._inputs import file_name, input_name, read_start, status_of
from ._passwords import add_password_options, ask, given_password

_PASSWORD_ATTEMPTS = 3


def add_scheme_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--scheme",
        choices=SCHEMES,
        help="the scheme of a raw key (default: falcon); PEM and DER name their own",
    )


def add_private_key_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-k", "--key", type=file_name, required=True, help="the private key file")
    add_scheme_option(parser)
    add_password_options(parser, "open the key")


@contextlib.contextmanager
def about(path: str) -> Iterator[None]:
    try:
        yield
    except InvalidKey as error:
        raise CommandError(f"{input_name(path)}: {error}") from None


def read_blocks(path: str) -> list[Block]:
    return loading.read_blocks(read_start(path, MAX_FILE_BYTES))


def open_private_key(arguments: argparse.Namespace) -> PrivateKey:
    """The key that the options of add_private_key_options name."""
    with about(arguments.key):
        stored, _ = unlock(arguments.key, read_blocks(arguments.key), arguments)
        return loading.build_private(stored, arguments.scheme)


def warn_if_exposed(name: str, status: os.stat_result | None) -> None:
    """For a file that holds an unencrypted private key. Modes mean nothing on Windows."""
    if os.name == "posix" and status and status.st_mode & (stat.S_IRGRP | stat.S_IROTH):
        warn(
            f"warning: {name}: the private key is not encrypted, and is readable by others "
            f"(mode {stat.S_IMODE(status.st_mode):o}): `chmod 600` keeps them out"
        )


def unlock(
    path: str, blocks: list[Block], arguments: argparse.Namespace
) -> tuple[StoredKey, bytes | None]:
    """The private key among *blocks*, and the password that it needed."""
    with contextlib.suppress(PasswordNeeded):
        stored = loading.find_private(blocks, None)
        if not getattr(arguments, "quiet", False):
            warn_if_exposed(input_name(path), status_of(path, sys.stdin))
        return stored, None
    if password := given_password(arguments.password_file, arguments.password_env):
        return loading.find_private(blocks, password), password
    for attempts_left in reversed(range(_PASSWORD_ATTEMPTS)):
        password = ask(f"Password for {input_name(path)}: ")
        if password is None:
            raise PasswordNeeded(
                "the key is encrypted, and there is no terminal to ask for its password: "
                "use --password-file or --password-env"
            )
        with contextlib.suppress(WrongPassword):
            return loading.find_private(blocks, password), password
        if attempts_left:
            warn("wrong password")
    raise WrongPassword
