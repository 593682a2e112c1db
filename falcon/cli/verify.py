"""`falcon verify`: check each file against its signatures."""

from __future__ import annotations

import argparse
from dataclasses import asdict

from .._keyfiles import loading
from .._options import FORMATS
from . import _inputs, _signatures
from ._console import (
    INVALID,
    SUCCESS,
    TROUBLE,
    CommandError,
    Subparsers,
    add_command,
    exit_code,
    say,
    say_json,
    warn,
)
from ._inputs import STANDARD, file_name, input_name
from ._keys import about, add_scheme_option, read_blocks
from ._verdicts import FileVerdict, TrustedKey, judge

_EXIT_CODES = {True: SUCCESS, False: INVALID, None: TROUBLE}


def add_parser(subparsers: Subparsers) -> None:
    parser = add_command(
        subparsers,
        "verify",
        run,
        summary="check the signatures of files",
        details="The signature of FILE is FILE.sig, in binary, base64 or hex. Every signature "
        "must be valid, each under a different one of the keys. The exit code is 0 if all are "
        "valid, 1 if any is invalid, and otherwise 2: could not tell.",
        examples="""
            falcon verify -k alice.pub report.pdf data.csv
            falcon verify -k old.pub -k new.pub report.pdf                  either key
            falcon verify -k alice.pub -k bob.pub -s a.sig -s b.sig app.tar  both keys
            tar c src | falcon verify -k alice.pub --signature src.sig -
        """,
    )
    _inputs.add_files_argument(parser)
    parser.add_argument(
        "-k",
        "--key",
        action="append",
        type=file_name,
        required=True,
        help="a file of public keys, or a certificate (not validated); may be repeated",
    )
    add_scheme_option(parser)
    parser.add_argument(
        "-s",
        "--signature",
        action="append",
        type=file_name,
        default=[],
        metavar="FILE",
        help="instead of FILE.sig; may be repeated",
    )
    parser.add_argument(
        "--format",
        choices=FORMATS,
        help="accept only this format (default: compressed or padded)",
    )
    _signatures.add_context_option(parser)
    parser.add_argument("--json", action="store_true", help="print a list of objects")
    parser.add_argument("-q", "--quiet", action="store_true", help="print failures only")


def run(arguments: argparse.Namespace) -> int:
    if arguments.signature and len(arguments.files) > 1:
        raise CommandError(
            "--signature names the signature of one file, but there are several files"
        )
    if not arguments.signature and STANDARD in arguments.files:
        raise CommandError("to verify standard input, name its signature with --signature")
    key_files = list(dict.fromkeys(arguments.key))
    _inputs.check_standard_input([*arguments.files, *key_files, *arguments.signature])
    keys = _read_keys(key_files, arguments)

    verdicts = []
    for path in arguments.files:
        verdict = judge(path, arguments.signature, keys, arguments.format, arguments.context)
        verdicts.append(verdict)
        if verdict.valid is None:
            warn(str(verdict.problem))
        elif not arguments.json and not (verdict.valid and arguments.quiet):
            say(_line(verdict, name_signers=len(keys) > 1))
    if arguments.json:
        say_json([asdict(verdict) for verdict in verdicts])
    return exit_code({_EXIT_CODES[verdict.valid] for verdict in verdicts})


def _read_keys(paths: list[str], arguments: argparse.Namespace) -> list[TrustedKey]:
    """The distinct keys, each with the first file that holds it."""
    keys: dict[object, TrustedKey] = {}
    for path in paths:
        with about(path):
            for stored in loading.find_all_public(read_blocks(path)):
                key = loading.build_public(stored, arguments.scheme)
                try:
                    _signatures.check_options(key.scheme, arguments)
                except (CommandError, ValueError) as error:
                    raise CommandError(f"{input_name(path)}: {error}") from None
                if (kind := stored.certificate) and not arguments.quiet:
                    warn(f"{input_name(path)}: using the key of this {kind}, not validating it")
                scheme_assumed = stored.scheme is None and arguments.scheme is None
                keys.setdefault(key, TrustedKey(key, path, scheme_assumed))
    return list(keys.values())


def _line(verdict: FileVerdict, *, name_signers: bool) -> str:
    name = input_name(verdict.file)
    if not verdict.valid:
        return f"{name}: FAILED: {verdict.problem}"
    if not name_signers:
        return f"{name}: OK"
    signers = (f"{input_name(str(each.key))} ({each.fingerprint})" for each in verdict.signatures)
    return f"{name}: OK: signed by {' and '.join(signers)}"
