"""The `falcon` command. Its flags and exit codes are promised; these modules are not."""

from __future__ import annotations

import importlib
import io
import sys
from collections.abc import Sequence

from .. import FalconError, __version__
from ._console import (
    INTERRUPTED,
    TROUBLE,
    CommandError,
    Parser,
    drop_unwritable_output,
    examples_section,
    explain,
    warn,
)

_COMMANDS = ("keygen", "sign", "verify", "pubkey", "inspect", "convert", "stats", "bench")

_EXAMPLES = """
    falcon keygen -o alice                  writes alice.key and alice.pub
    falcon sign -k alice.key report.pdf     writes report.pdf.sig
    falcon verify -k alice.pub report.pdf   exit 0 valid, 1 invalid, 2 could not tell
"""


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command and return its exit code. No failure ends in a traceback."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        return _run(sys.argv[1:] if argv is None else argv)
    except KeyboardInterrupt:
        warn("interrupted")
        return INTERRUPTED
    except BrokenPipeError:
        pass  # the reader has left, as `head` does
    except (CommandError, FalconError, OSError, ValueError) as error:
        warn(explain(error))
    except Exception as error:
        warn(f"unexpected {type(error).__name__}: {error}")
    finally:
        drop_unwritable_output()
    return TROUBLE


def _run(argv: Sequence[str]) -> int:
    parser = _make_parser()
    if not argv:
        parser.print_help(sys.stderr)
        return TROUBLE
    arguments = parser.parse_args(argv)
    code: int = arguments.run(arguments)
    if sys.stdout is not None:
        sys.stdout.flush()
    return code


def _make_parser() -> Parser:
    parser = Parser(
        prog="falcon",
        description="Sign and verify files with Falcon, a post-quantum signature scheme.",
        epilog=examples_section(_EXAMPLES) + "\n\n'falcon COMMAND --help' describes a command.",
    )
    parser.add_argument("--version", action="version", version=f"falcon-sign {__version__}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name in _COMMANDS:
        importlib.import_module(f".{name}", __name__).add_parser(subparsers)
    return parser
