"""`falcon stats`: validates a Gaussian sampler."""

from __future__ import annotations

import argparse
import os
import re
import sys
from importlib.util import find_spec
from typing import TYPE_CHECKING

from .._profiles import ENGINES
from ._console import INVALID, SUCCESS, CommandError, Subparsers, add_command, is_terminal, say
from ._inputs import file_name
from ._outputs import Destination, check_apart

if TYPE_CHECKING:
    from ..stats import Report

# Flags that the first of each entry leaves no use for.
_EXCLUDED = {
    "samples": ("campaign", "backend", "count", "signatures"),
    "campaign": ("mu", "sigma", "count", "signatures"),
}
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
        summary="validate the Gaussian sampler, or samples of your own",
        details="Needs the extra [stats]. Exit 0 pass, 1 fail, 2 error.",
        examples="""
            falcon stats --html report.html
            falcon stats --samples draws.npy --mu 0.25 --sigma 1.5
            falcon stats --samples table.csv      with columns sample, mu and sigma
            falcon stats --campaign 1e9
        """,
    )
    # Otherwise argparse may take a centre such as -1e-3 for a flag.
    parser._negative_number_matcher = re.compile(r"-\.?\d")
    add = parser.add_argument
    add(
        "--json",
        metavar="FILE",
        type=file_name,
        help="write the report as JSON; - is standard output",
    )
    add("--html", metavar="FILE", type=file_name, help="write one self-contained page with plots")
    add(
        "--samples",
        metavar="FILE",
        type=file_name,
        help="check the samples in a .npy, text or CSV file",
    )
    add("--mu", metavar="M", type=float, help="the samples' centre, or the only one to try")
    add("--sigma", metavar="S", type=float, help="the samples' width, or the only one to try")
    add("--degree", type=int, choices=(512, 1024), default=512, help="default: 512")
    add("--backend", choices=ENGINES, help="default: the one that keys use")
    add("--seed", metavar="N", type=int, help="make the run repeatable")
    add("--count", metavar="N", type=_count, help="samples per centre and width (default: 100000)")
    add("--signatures", metavar="N", type=_count, help="signatures to make (default: 10000)")
    add("--alpha", metavar="P", type=float, help="chance of a false alarm (default: 0.001)")
    add("--campaign", metavar="N", type=_count, help="check N samples, drawn on every core")
    add("-f", "--force", action="store_true", help="replace a file that is not a report")


def _count(text: str) -> int:
    try:
        if float(text).is_integer():
            return int(float(text))
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a whole number, such as 50000 or 1e9")


def run(arguments: argparse.Namespace) -> int:
    outputs = {
        form: Destination(path, arguments.force, _is_report)
        for form in ("json", "html")
        if (path := getattr(arguments, form)) is not None
    }
    _check_arguments(arguments, list(outputs.values()))
    report = _report(arguments)
    if not any(output.is_standard_output for output in outputs.values()):
        for line in str(report).splitlines():
            say(line)
    for form, output in outputs.items():
        text = report.to_json() if form == "json" else report.to_html()
        output.write(text.encode("ascii", "xmlcharrefreplace"))
    return SUCCESS if report.passed else INVALID


def _is_report(start: bytes) -> bool:
    return _REPORT.match(start[:4096]) is not None


def _check_arguments(arguments: argparse.Namespace, outputs: list[Destination]) -> None:
    """Find whatever would otherwise fail only after the long run."""
    for flag, others in _EXCLUDED.items():
        for other in others:
            if getattr(arguments, flag) is not None and getattr(arguments, other) is not None:
                raise CommandError(f"--{other} cannot go with --{flag}")
    if len({os.path.realpath(output.path) for output in outputs}) < len(outputs):
        raise CommandError("--json and --html name the same file")
    check_apart(outputs, [arguments.samples])
    for output in outputs:
        output.check()
    if arguments.html is not None and not find_spec("matplotlib"):
        raise CommandError("--html needs matplotlib: install falcon-sign with its extra [stats]")


def _report(arguments: argparse.Namespace) -> Report:
    from concurrent.futures import ThreadPoolExecutor

    try:
        from .. import stats
    except ImportError as error:
        raise CommandError(str(error)) from None

    names = "mu", "sigma", "degree", "backend", "seed", "count", "signatures", "alpha"
    options = {name: value for name in names if (value := getattr(arguments, name)) is not None}
    options["progress"] = is_terminal(sys.stderr)
    if arguments.campaign is None:
        return stats.validate(arguments.samples, **options)
    with ThreadPoolExecutor(os.cpu_count()) as executor:
        return stats.campaign(arguments.campaign, executor=executor, **options)
