"""Passwords come from a prompt, a file or the environment. Arguments are visible to all users."""

from __future__ import annotations

import argparse
import getpass
import os
import sys
import warnings

from .. import _text
from .._errors import printable
from ._console import CommandError, is_terminal, warn
from ._inputs import file_name, input_name, read_start

_MAX_FILE_BYTES = 1 << 16


def add_password_options(
    parser: argparse.ArgumentParser, purpose: str, prefix: str = ""
) -> argparse._MutuallyExclusiveGroup:
    group = parser.add_mutually_exclusive_group()
    group.add_argument(
        f"--{prefix}password-file",
        metavar="FILE",
        type=file_name,
        help=f"{purpose} with the first line of FILE",
    )
    group.add_argument(
        f"--{prefix}password-env",
        metavar="NAME",
        help=f"{purpose} with the value of this environment variable",
    )
    return group


def given_password(file: str | None, variable: str | None, *, new: bool = False) -> bytes | None:
    """The password that the options point to, if they do."""
    if file is not None:
        line, _, rest = _read(file).partition(b"\n")
        password, source = line.removesuffix(b"\r"), f"the first line of {input_name(file)}"
        if new and password and rest.strip():  # such as random bytes, or a PEM file
            warn(f"warning: the password is only {source}, and the rest of the file is not used")
    elif variable is not None:
        # The name is not shown: by mistake, it may be the password itself.
        password = os.environ.get(variable, "").encode("utf-8", "surrogateescape")
        source = "the environment variable named for it is not set or"
    else:
        return None
    if not password:
        raise CommandError(f"no password: {source} is empty")
    return password


def ask(prompt: str) -> bytes | None:
    """None without a terminal. Standard input may be a pipe: the prompt does not read it."""
    if not is_terminal(sys.stdin) and not (is_terminal(sys.stderr) and _has_console()):
        return None
    with warnings.catch_warnings():
        warnings.simplefilter("error", getpass.GetPassWarning)  # rather than echo the password
        try:
            return getpass.getpass(printable(prompt)).encode("utf-8", "surrogateescape")
        except (EOFError, KeyboardInterrupt, getpass.GetPassWarning) as error:
            if is_terminal(sys.stderr):
                print(file=sys.stderr)  # the cursor is still beside the prompt
            if isinstance(error, KeyboardInterrupt):
                raise
            raise CommandError("no password was entered") from None


def ask_new(path: str) -> bytes | None:
    """Ask until two answers agree. None means that the user wants no password."""
    while True:
        password = ask(f"New password for {path} (empty for none): ")
        if password is None:
            raise CommandError("there is no terminal to ask for the new password")
        if not password:
            return None
        if password == ask("The same again: "):
            return password
        warn("the passwords differ")


def _has_console() -> bool:
    try:
        os.close(os.open("CONIN$" if sys.platform == "win32" else "/dev/tty", os.O_RDWR))
    except OSError:
        return False
    return True


def _read(path: str) -> bytes:
    content = read_start(path, _MAX_FILE_BYTES)
    if len(content) > _MAX_FILE_BYTES:
        raise CommandError(f"{input_name(path)} is too large to be a password file")
    return _text.password_file(content)
