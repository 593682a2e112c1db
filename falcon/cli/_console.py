"""What all commands share: exit codes, the shape of their help, and safe messages."""

from __future__ import annotations

import argparse
import contextlib
import os
import re
import sys
import textwrap
from collections.abc import Callable, Iterator
from typing import IO, Any, NoReturn, TypeAlias

from .._errors import printable

SUCCESS = 0
INVALID = 1
TROUBLE = 2
INTERRUPTED = 130

_LONGEST_ERROR = 800  # characters

Subparsers: TypeAlias = "argparse._SubParsersAction[Parser]"


class CommandError(Exception):
    """Ends a command with this message and the exit code TROUBLE."""


class _StoreOnce(argparse.Action):
    """Refuses a second, different value, where argparse would drop the first."""

    def __call__(
        self, parser: object, namespace: object, values: object, option_string: object = None
    ) -> None:
        given = vars(namespace).setdefault("_given", {})
        if self.dest in given and given[self.dest] != values:
            raise argparse.ArgumentError(self, "given twice, with different values")
        given[self.dest] = values
        setattr(namespace, self.dest, values)


class Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # An abbreviation would break when a later release adds a flag.
        super().__init__(
            formatter_class=argparse.RawDescriptionHelpFormatter, allow_abbrev=False, **options
        )
        self.register("action", None, _StoreOnce)

    def error(self, message: str) -> NoReturn:
        if re.search(r"--(new-)?password(?![\w-])", message):  # what follows is not repeated
            message = "unrecognized option for a password: use --password-file or --password-env"
        self.exit(
            TROUBLE, f"{self.prog}: {printable(_shortened(message))}\nTry '{self.prog} --help'.\n"
        )


def add_command(
    subparsers: Subparsers,
    name: str,
    run: Callable[[argparse.Namespace], int],
    *,
    summary: str,
    examples: str,
    details: str = "",
) -> argparse.ArgumentParser:
    """Add the subcommand *name*, whose help ends with *examples*, one to a line."""
    parser = subparsers.add_parser(
        name,
        help=summary,
        description=textwrap.fill(f"{summary[0].upper()}{summary[1:]}. {details}", 78),
        epilog=examples_section(examples),
    )
    parser.set_defaults(run=run)
    return parser


def examples_section(examples: str) -> str:
    return "examples:\n" + textwrap.indent(textwrap.dedent(examples).strip(), "  ")


def is_terminal(file: IO[Any] | None) -> bool:
    if file is None or not file.isatty():
        return False
    if sys.platform == "win32":
        from ._windows import is_console

        return is_console(file.fileno())
    return True


def say(line: str) -> None:
    """Print one line of results."""
    with blaming("standard output"):
        print(printable(line), flush=True)


def say_json(value: object) -> None:
    """Everything but printable ASCII is escaped, so a name cannot act on a terminal."""
    import json

    with blaming("standard output"):
        print(json.dumps(value, indent=2), flush=True)


def warn(line: str) -> None:
    """Print one line to standard error. Failing to do so must not change the exit code."""
    if sys.stderr is not None:
        with contextlib.suppress(OSError):
            print(f"falcon: {printable(_shortened(line))}", file=sys.stderr, flush=True)


def drop_unwritable_output() -> None:
    """Keep Python from failing again, with a traceback, when it flushes on exit."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


@contextlib.contextmanager
def blaming(name: str) -> Iterator[None]:
    """Make an OSError name the file that the user knows."""
    try:
        yield
    except OSError as error:
        error.filename = name
        raise


def _shortened(error: str) -> str:
    """By mistake, an argument may be a private key and not its file's name. Logs keep errors."""
    error = ": ".join(
        part if len(part) <= _LONGEST_ERROR else f"({len(part)} characters, not shown)"
        for part in error.split(": ")
    )
    half = _LONGEST_ERROR // 2
    return error if len(error) <= _LONGEST_ERROR else f"{error[:half]} ... {error[-half:]}"


def explain(error: Exception) -> str:
    """The cause of *error*, in one line."""
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error) or type(error).__name__


def exit_code(outcomes: set[int]) -> int:
    """Sum up several files. An unreadable one must not hide an invalid one."""
    return INVALID if INVALID in outcomes else max(outcomes)
