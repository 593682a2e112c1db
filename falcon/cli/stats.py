"""`falcon stats`: validates a Gaussian sampler, or a signer's signatures."""

from __future__ import annotations

import argparse
import contextlib
import io
import os
import re
import shlex
import sys
from collections.abc import Iterator
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from .. import InvalidKey, PrivateKey, PublicKey
from .._errors import quoted
from .._keyfiles import loading
from .._keyfiles.raw import SECURE_DEGREES
from .._profiles import ENGINES
from . import _keys
from ._console import INVALID, SUCCESS, CommandError, Subparsers, add_command, is_terminal, say
from ._inputs import STANDARD, binary, check_standard_input, file_name, input_name
from ._outputs import Destination, check_apart
from ._passwords import add_password_options

if TYPE_CHECKING:
    from ..stats import Report

# The flags that each mode has a use for. With no flag for a mode, an engine is validated.
_FLAGS = {
    "samples": ("mu", "sigma", "degree", "seed", "alpha"),
    "program": ("degree", "timeout"),
    "signed": ("key", "scheme", "context", "prehash", "password_file", "password_env", "alpha"),
    "campaign": ("mu", "sigma", "degree", "backend", "seed", "alpha"),
    "engine": ("mu", "sigma", "degree", "backend", "seed", "count", "signatures", "alpha"),
}
_SIGNED_KEYWORDS = {"context", "prehash", "alpha", "progress"}
_SECONDS_FOR_AN_ANSWER = 10
# How a report begins, as JSON and as a page.
_REPORT = re.compile(
    rb'\{\s*"subject":.*"passed":.*"alpha":|<!doctype html>.*<title>Sampler validation: ',
    re.DOTALL | re.IGNORECASE,
)


def add_parser(subparsers: Subparsers) -> None:
    parser = add_command(
        subparsers,
        "stats",
        run,
        summary="validate our Gaussian sampler, or your own sampler, samples or signatures",
        details="Needs the extra [stats]. Exit 0 pass, 1 fail, 2 error.",
        examples="""
            falcon stats --html report.html
            falcon stats --campaign 1e9
            falcon stats --samples draws.npy --mu 0.25 --sigma 1.5
            falcon stats --samples table.csv      with columns sample, mu and sigma
            falcon stats --program ./my_sampler   exact checks, by choosing its bytes
            falcon stats --signed signed.txt -k alice.pub
        """,
    )
    # Otherwise argparse may take a centre such as -1e-3 for a flag.
    parser._negative_number_matcher = re.compile(r"-\.?\d")
    file: dict[str, Any] = {"metavar": "FILE", "type": file_name}
    add = parser.add_argument
    add("--json", **file, help="write the report as JSON; - is standard output")
    add("--html", **file, help="write one self-contained page with plots")
    add("-f", "--force", action="store_true", help="replace a file that is not a report")
    add("--degree", type=int, choices=SECURE_DEGREES, help="default: 512")
    add("--alpha", metavar="P", type=float, help="chance of a false alarm (default: 0.001)")

    add = parser.add_argument_group("our sampler").add_argument
    add("--backend", choices=ENGINES, help="default: the one that keys use")
    add("--seed", metavar="N", type=int, help="make the run repeatable")
    add("--count", metavar="N", type=_count, help="samples per centre and width (default: 100000)")
    add("--signatures", metavar="N", type=_count, help="signatures to make (default: 10000)")
    add("--campaign", metavar="N", type=_count, help="check N samples, drawn on every core")

    add = parser.add_argument_group("your samples").add_argument
    add("--samples", **file, help="a .npy, text or CSV file; - is standard input")
    add("--mu", metavar="M", type=float, help="the samples' centre, or the only one to try")
    add("--sigma", metavar="S", type=float, help="the samples' width, or the only one to try")

    add = parser.add_argument_group("your sampler").add_argument
    add("--program", metavar="COMMAND", help="reads lines 'mu sigma hex', and writes 'sample used'")
    add("--timeout", metavar="S", type=_seconds, help="seconds for each answer (default: 10)")

    add = parser.add_argument_group("your signatures").add_argument
    add("--signed", **file, help="lines of a signature and its message, in hexadecimal")
    add("-k", "--key", **file, help="their public key, or for more checks their private key")
    add("--context", metavar="TEXT", type=os.fsencode, help="that they were signed with")
    add("--prehash", metavar="NAME", help="that they were signed with, such as sha256")
    _keys.add_scheme_option(parser)
    add_password_options(parser, "open the key")


def _seconds(text: str) -> float:
    with contextlib.suppress(ValueError):
        if 0 < float(text) <= 86400:
            return float(text)
    raise argparse.ArgumentTypeError(f"{quoted(text)} is not a number of seconds, up to a day")


def _count(text: str) -> int:
    try:
        if float(text).is_integer():
            return int(float(text))
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{quoted(text)} is not a whole number, such as 50000 or 1e9")


def run(arguments: argparse.Namespace) -> int:
    outputs = {
        form: Destination(path, arguments.force, _is_report)
        for form in ("json", "html")
        if (path := getattr(arguments, form)) is not None
    }
    mode, options = _mode(arguments)
    _check_files(arguments, list(outputs.values()))
    report = _report(arguments, mode, options)
    if not any(output.is_standard_output for output in outputs.values()):
        for line in str(report).splitlines():
            say(line)
    for form, output in outputs.items():
        text = report.to_json() if form == "json" else report.to_html()
        output.write(text.encode("ascii", "xmlcharrefreplace"))
    return SUCCESS if report.passed else INVALID


def _is_report(start: bytes) -> bool:
    return _REPORT.match(start[:4096]) is not None


def _mode(arguments: argparse.Namespace) -> tuple[str, dict[str, Any]]:
    """The mode, and the values of those of its flags that were given."""
    flags = dict.fromkeys([*_FLAGS, *(flag for flags in _FLAGS.values() for flag in flags)])
    given = {flag: value for flag in flags if (value := getattr(arguments, flag, None)) is not None}
    mode = next((mode for mode in _FLAGS if mode in given), "engine")
    given.pop(mode, None)
    for flag in given:
        if flag not in _FLAGS[mode]:
            rule = f"cannot go with --{mode}"
            if mode == "engine":
                rule = f"needs --{next(other for other in _FLAGS if flag in _FLAGS[other])}"
            raise CommandError(f"--{flag.replace('_', '-')} {rule}")
    if mode == "signed" and "key" not in given:
        raise CommandError("--signed needs --key")
    return mode, given


def _check_files(arguments: argparse.Namespace, outputs: list[Destination]) -> None:
    """Find whatever would otherwise fail only after the long run."""
    inputs = [arguments.samples, arguments.signed, arguments.key, arguments.password_file]
    check_standard_input(inputs)
    if len({os.path.realpath(output.path) for output in outputs}) < len(outputs):
        raise CommandError("--json and --html name the same file")
    check_apart(outputs, inputs)
    for output in outputs:
        output.check()
    if arguments.html is not None and not find_spec("matplotlib"):
        raise CommandError("--html needs matplotlib: install falcon-sign with its extra [stats]")


def _report(arguments: argparse.Namespace, mode: str, options: dict[str, Any]) -> Report:
    from concurrent.futures import ThreadPoolExecutor

    try:
        from .. import stats
        from ..stats import _exact, _program, _signers, _validate
    except ImportError as error:
        raise CommandError(str(error)) from None

    if mode == "samples":
        options.pop("degree", None)  # the samples' widths are their own
        with _opened(arguments.samples) as file:
            return _validate.validate_file(file, input_name(arguments.samples), **options)
    if mode == "program":
        seconds = options.get("timeout", _SECONDS_FOR_AN_ANSWER)
        with _program.running(_command(arguments.program), seconds) as ask:
            return _exact.validate_answers(ask, arguments.program, options.get("degree", 512))
    options["progress"] = is_terminal(sys.stderr)
    if mode == "signed":
        key = _either_key(arguments)
        options = {name: options[name] for name in options.keys() & _SIGNED_KEYWORDS}
        with _opened(arguments.signed) as file:
            return _signers.validate_file(key, file, input_name(arguments.signed), **options)
    if mode == "engine":
        return stats.validate(**options)
    with ThreadPoolExecutor(os.cpu_count()) as executor:
        return stats.campaign(arguments.campaign, executor=executor, **options)


@contextlib.contextmanager
def _opened(path: str) -> Iterator[io.BufferedReader]:
    source = binary(sys.stdin).fileno() if path == STANDARD else path
    with open(source, "rb", closefd=path != STANDARD) as file:
        yield file


def _command(text: str) -> list[str] | str:
    """Split as a shell would, but run by none. Windows leaves the splitting to the program."""
    if not text.strip():
        raise CommandError("--program is empty")
    if os.path.dirname(text) and os.path.isfile(text):  # a path may hold spaces
        return [text]
    try:
        return text if sys.platform == "win32" else shlex.split(text)
    except ValueError as error:
        raise CommandError(f"--program: {error}") from None


def _either_key(arguments: argparse.Namespace) -> PublicKey | PrivateKey:
    with _keys.about(arguments.key):
        blocks = _keys.read_blocks(arguments.key)
        stored = None
        if not any(block.label.endswith("PRIVATE KEY") for block in blocks):
            with contextlib.suppress(InvalidKey):  # a raw or DER private key has no label
                stored = loading.find_public(blocks)
        if stored:
            return loading.build_public(stored, arguments.scheme)
        stored, _ = _keys.unlock(arguments.key, blocks, arguments)
        return loading.build_private(stored, arguments.scheme)
