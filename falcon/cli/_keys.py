"""Key options, and loading a key file with its name in any error."""

from __future__ import annotations

import argparse
import contextlib
from collections.abc import Iterator

from .. import InvalidKey, PrivateKey
from .._keyfiles import loading
from .._keyfiles.armor import MAX_FILE_BYTES, Block
from .._keyfiles.encryption import PasswordNeeded, WrongPassword
from .._keyfiles.stored import StoredKey
from .._profiles import SCHEMES
from ._console import CommandError, warn
from ._inputs import file_name, input_name, read_start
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


def unlock(
    path: str, blocks: list[Block], arguments: argparse.Namespace
) -> tuple[StoredKey, bytes | None]:
    """The private key among *blocks*, and the password that it needed."""
    with contextlib.suppress(PasswordNeeded):
        return loading.find_private(blocks, None), None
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
