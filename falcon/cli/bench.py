"""`falcon bench`: times the installed package."""

from __future__ import annotations

import argparse

from .. import __version__
from .._keyfiles.raw import SECURE_DEGREES
from .._profiles import ENGINES, profile_for
from ._console import SUCCESS, CommandError, Subparsers, add_command, say


def add_parser(subparsers: Subparsers) -> None:
    parser = add_command(
        subparsers,
        "bench",
        run,
        summary="time each operation on this machine",
        details="Times are in microseconds per operation, on one thread, through the Python API.",
        examples="""
            falcon bench
            falcon bench --degree 512 --backend emulated --json
        """,
    )
    parser.add_argument("--degree", type=int, choices=SECURE_DEGREES, help="default: both")
    parser.add_argument("--backend", choices=ENGINES, help="default: the one that keys use")
    parser.add_argument(
        "--seconds", type=float, default=0.2, help="time spent on each figure (default: 0.2)"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(arguments: argparse.Namespace) -> int:
    import json

    from .._timing import Workbench

    if not 0 < arguments.seconds <= 60:
        raise CommandError("--seconds must be above 0 and at most 60")
    degrees = [arguments.degree] if arguments.degree else list(SECURE_DEGREES)
    backend = profile_for("falcon", 9, arguments.backend, insecure=False).backend
    columns = {degree: Workbench(degree, backend).operations() for degree in degrees}
    if not arguments.json:
        say(f"falcon-sign {__version__}, engine {backend}, microseconds per operation")
        say(f"{'degree':30}" + "".join(f"{degree:10}" for degree in degrees))
    times = {}
    for name, operation in columns[degrees[0]].items():
        row = times[name] = {
            degree: round(operations[name].microseconds(arguments.seconds), 2)
            for degree, operations in columns.items()
        }
        if not arguments.json:
            say(f"{operation.description:30}" + "".join(f"{time:10.1f}" for time in row.values()))
    if arguments.json:
        say(json.dumps({"version": __version__, "backend": backend, "microseconds": times}))
    return SUCCESS
