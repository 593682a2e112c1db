"""`falcon verify`: check each file against its signature."""

from __future__ import annotations

import argparse

from .. import InvalidSignature, PublicKey
from .._keyfiles import loading
from .._keyfiles.armor import MAX_FILE_BYTES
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
    explain,
    say,
    warn,
)
from ._inputs import STANDARD, input_name
from ._keys import about, add_scheme_option, read_blocks


def add_parser(subparsers: Subparsers) -> None:
    parser = add_command(
        subparsers,
        "verify",
        run,
        summary="check the signatures of files",
        details="The signature of FILE is FILE.sig, in binary, base64 or hex. The exit code is 0 "
        "if all are valid, 1 if any is invalid, and otherwise 2: could not tell.",
        examples="""
            falcon verify -k alice.pub report.pdf data.csv
            tar c src | falcon verify -k alice.pub --signature src.sig -
        """,
    )
    _inputs.add_files_argument(parser)
    parser.add_argument(
        "-k", "--key", required=True, help="the public key, or a certificate (not validated)"
    )
    add_scheme_option(parser)
    parser.add_argument("-s", "--signature", metavar="FILE", help="instead of FILE.sig")
    parser.add_argument(
        "--format",
        choices=FORMATS,
        help="accept only this format (default: compressed or padded)",
    )
    _signatures.add_context_option(parser)
    parser.add_argument("-q", "--quiet", action="store_true", help="print failures only")


def run(arguments: argparse.Namespace) -> int:
    if arguments.signature is not None and len(arguments.files) > 1:
        raise CommandError("--signature names one signature, but there are several files")
    if arguments.signature is None and STANDARD in arguments.files:
        raise CommandError("to verify standard input, name its signature with --signature")
    _inputs.check_standard_input([*arguments.files, arguments.key, arguments.signature])
    with about(arguments.key):
        stored = loading.find_public(read_blocks(arguments.key))
        key = loading.build_public(stored, arguments.scheme)
    _signatures.check_options(key.scheme, arguments)
    if stored.from_certificate and not arguments.quiet:
        warn(f"{input_name(arguments.key)}: using the key of this certificate, not validating it")

    scheme_assumed = stored.scheme is None and arguments.scheme is None
    return exit_code({_report(key, path, arguments, scheme_assumed) for path in arguments.files})


def _report(key: PublicKey, path: str, arguments: argparse.Namespace, scheme_assumed: bool) -> int:
    try:
        cause = _check(key, path, arguments, scheme_assumed)
    except OSError as error:
        warn(explain(error))
        return TROUBLE
    if cause is not None:
        say(f"{input_name(path)}: FAILED: {cause}")
        return INVALID
    if not arguments.quiet:
        say(f"{input_name(path)}: OK")
    return SUCCESS


def _check(
    key: PublicKey, path: str, arguments: argparse.Namespace, scheme_assumed: bool
) -> str | None:
    """None if the signature is valid; otherwise the likely cause."""
    _inputs.check_source(path)
    signature_path = arguments.signature or path + _signatures.SUFFIX
    try:
        signature = _signatures.unwrap(_inputs.read_start(signature_path, MAX_FILE_BYTES))
    except InvalidSignature as error:
        return str(error)
    try:
        verifier = key.verifier(signature, format=arguments.format, context=arguments.context)
        _inputs.stream(path, verifier.update)
        verifier.finalize()
    except InvalidSignature:
        return _likely_cause(signature, key, arguments.format, scheme_assumed)
    return None


def _likely_cause(
    signature: bytes, key: PublicKey, wanted_format: str | None, scheme_assumed: bool
) -> str:
    form = _signatures.examine(signature)
    if form is None:
        return "the signature file holds no Falcon signature"
    if form.problem:
        return f"the signature is malformed: {form.problem}"
    if mismatch := _signatures.mismatch(form, key.degree, key.scheme):
        return mismatch
    if not set(form.formats) & ({wanted_format} if wanted_format else {"compressed", "padded"}):
        return f"the signature's format is {form.formats[0]}: it needs --format {form.formats[0]}"
    causes = ["the file has changed", "another key signed it"]
    if key.scheme != "falcon":
        causes.append("--context differs")
    elif scheme_assumed and "falcon-buff" in form.schemes:
        causes.append("this raw key needs --scheme falcon-buff")
    return "; ".join(filter(None, [", or ".join(causes), form.doubt]))
