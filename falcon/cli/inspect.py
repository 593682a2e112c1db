"""`falcon inspect`: say what a file holds, and what is wrong with it."""

from __future__ import annotations

import argparse
import sys
from dataclasses import asdict, dataclass, field

from .. import InvalidKey, WrongPassword
from .._keyfiles import loading
from .._keyfiles.algorithms import scheme_of
from .._keyfiles.armor import Block
from .._keyfiles.stored import StoredKey
from . import _inputs, _signatures
from ._console import (
    INVALID,
    SUCCESS,
    TROUBLE,
    Subparsers,
    add_command,
    exit_code,
    explain,
    say,
    say_json,
    warn,
)
from ._contents import LockedKey, Signature, identify
from ._inputs import input_name
from ._keys import add_scheme_option, read_blocks, warn_if_exposed
from ._passwords import add_password_options, given_password


@dataclass
class Report:
    """One item of a file. Its fields are the keys of the JSON output."""

    file: str
    type: str = "unknown"
    scheme: str | None = None
    possible_schemes: list[str] = field(default_factory=list)  # where the bytes do not say
    degree: int | None = None
    encoding: str | None = None
    container: str | None = None
    oid: str | None = None
    layout: str | None = None
    encrypted: bool | None = None
    fingerprint: str | None = None
    format: str | None = None
    bytes: int | None = None
    notes: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


def add_parser(subparsers: Subparsers) -> None:
    parser = add_command(
        subparsers,
        "inspect",
        run,
        summary="describe keys, certificates and signatures",
        details="Given one key and some signatures, it also says whether their degrees and schemes "
        "agree. It verifies nothing, shows no secret and never prompts. The exit code is 1 if "
        "it finds a problem.",
        examples="""
            falcon inspect alice.pub report.pdf.sig
            falcon inspect --json alice.key
        """,
    )
    _inputs.add_files_argument(parser)
    parser.add_argument("--json", action="store_true", help="print a list of objects")
    add_scheme_option(parser)
    add_password_options(parser, "open encrypted keys")


def run(arguments: argparse.Namespace) -> int:
    _inputs.check_standard_input([*arguments.files, arguments.password_file])
    password = given_password(arguments.password_file, arguments.password_env)
    reports: list[Report] = []
    outcomes = {SUCCESS}
    for path in arguments.files:
        try:
            blocks = read_blocks(path)
            if password is not None:
                loading.check_cost(blocks)
            reports += [_describe(path, block, password, arguments.scheme) for block in blocks]
        except InvalidKey as error:
            reports.append(Report(path, problems=[str(error)]))
        except OSError as error:
            warn(explain(error))
            outcomes.add(TROUBLE)
    _compare_with_key(reports)
    for path in dict.fromkeys(report.file for report in reports if report.encrypted is False):
        warn_if_exposed(input_name(path), _inputs.status_of(path, sys.stdin))

    if arguments.json:
        say_json([asdict(report) for report in reports])
    else:
        for report in reports:
            _print(report)
    return exit_code(outcomes | {INVALID for report in reports if report.problems})


def _describe(path: str, block: Block, password: bytes | None, scheme: str | None) -> Report:
    report = Report(path, encoding=block.encoding)
    try:
        match identify(block, password):
            case Signature() as signature:
                _describe_signature(report, signature, scheme)
            case LockedKey():
                report.type, report.encrypted = "private key", True
                report.scheme = scheme_of(block.label) if block.label else None
                report.notes.append("--password-file or --password-env shows the rest")
            case StoredKey() as stored:
                _describe_key(report, stored, scheme)
    except InvalidKey as error:
        if isinstance(error, WrongPassword):
            report.type, report.encrypted = "private key", True
        report.problems.append(str(error))
    return report


def _describe_key(report: Report, stored: StoredKey, scheme: str | None) -> None:
    report.type = "private key" if stored.private else "public key"
    report.container, report.oid, report.layout = stored.container, stored.oid, stored.layout
    report.encrypted = stored.encrypted if stored.private else None
    if stored.certificate:
        report.notes.append(f"the {stored.certificate} is not validated")
    report.scheme = stored.scheme or scheme
    if report.scheme is None:
        report.possible_schemes = loading.fitting_schemes(stored)
        scheme = next(iter(report.possible_schemes), None)
        if scheme is not None:
            report.notes.append("a raw key is read as falcon, unless --scheme names another")
    if stored.private:
        with loading.build_private(stored, scheme) as key:
            public = key.public_key()
    else:
        public = loading.build_public(stored, scheme)
    report.degree, report.fingerprint = public.degree, public.fingerprint()


def _describe_signature(report: Report, signature: Signature, scheme: str | None) -> None:
    form = signature.form
    report.type, report.degree, report.bytes = "signature", form.degree, len(signature.data)
    if form.problem:
        report.problems.append(form.problem)
        return
    report.format, report.possible_schemes = form.formats[0], list(form.schemes)
    if form.doubt:
        report.notes.append(form.doubt)
    if scheme is not None and scheme not in form.schemes:
        report.problems.append(f"the schemes are likely mixed up: it does not fit {scheme}")


def _compare_with_key(reports: list[Report]) -> None:
    """Does nothing unless the files hold exactly one key, perhaps in several forms."""
    keys = {
        (report.fingerprint, report.degree, report.scheme or report.possible_schemes[0])
        for report in reports
        if report.fingerprint and report.degree
    }
    if len(keys) != 1:
        return
    _, degree, scheme = keys.pop()
    for report in reports:
        if report.type == "signature" and report.degree and not report.problems:
            form = _signatures.Form(report.degree, schemes=tuple(report.possible_schemes))
            if mismatch := _signatures.mismatch(form, degree, scheme):
                report.problems.append(mismatch)


def _print(report: Report) -> None:
    say(f"{input_name(report.file)}: {report.type}")
    rows = asdict(report)
    del rows["file"], rows["type"], rows["possible_schemes"], rows["notes"], rows["problems"]
    rows["scheme"] = report.scheme or " or ".join(report.possible_schemes) or None
    if report.encrypted is not None:
        rows["encrypted"] = "yes" if report.encrypted else "no"
    lines = [(name, value) for name, value in rows.items() if value is not None]
    lines += [("note", note) for note in report.notes]
    lines += [("PROBLEM", problem) for problem in report.problems]
    for name, value in lines:
        say(f"  {name:<12} {value}")
