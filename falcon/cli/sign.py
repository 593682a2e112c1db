"""`falcon sign`: write a signature for each file."""

from __future__ import annotations

import argparse
import base64

from .. import InvalidKey, PrivateKey
from .._keyfiles.loading import read_blocks
from .._options import FORMATS
from . import _inputs, _signatures
from ._console import SUCCESS, TROUBLE, CommandError, Subparsers, add_command, explain, say, warn
from ._contents import Signature, identify
from ._inputs import STANDARD
from ._keys import add_private_key_options, open_private_key
from ._outputs import Destination, check_apart


def add_parser(subparsers: Subparsers) -> None:
    parser = add_command(
        subparsers,
        "sign",
        run,
        summary="sign files",
        details="The signature of FILE goes to FILE.sig, and replaces an earlier signature.",
        examples="""
            falcon sign -k alice.key report.pdf data.csv
            tar c src | falcon sign -k alice.key --base64 - > src.sig
        """,
    )
    _inputs.add_files_argument(parser)
    add_private_key_options(parser)
    parser.add_argument(
        "-o",
        "--output",
        metavar="FILE",
        type=_inputs.file_name,
        help="where the one signature goes; - is standard output, the default for standard input",
    )
    parser.add_argument(
        "--format",
        choices=FORMATS,
        help="default: compressed for the scheme falcon, padded for the others",
    )
    parser.add_argument("--base64", action="store_true", help="write one line of text")
    _signatures.add_context_option(parser)
    parser.add_argument(
        "-f", "--force", action="store_true", help="replace a file that is not a signature"
    )
    parser.add_argument("-q", "--quiet", action="store_true", help="print errors only")


def run(arguments: argparse.Namespace) -> int:
    if arguments.output is not None and len(arguments.files) > 1:
        raise CommandError("-o names one signature, but there are several files")
    targets = {path: _target(path, arguments) for path in arguments.files}
    inputs = [*arguments.files, arguments.key, arguments.password_file]
    _inputs.check_standard_input(inputs)
    check_apart(targets.values(), inputs)
    with open_private_key(arguments) as key:
        _signatures.check_options(key.scheme, arguments)
        return _sign_all(key, targets, arguments)


def _sign_all(
    key: PrivateKey, targets: dict[str, Destination], arguments: argparse.Namespace
) -> int:
    code = SUCCESS
    quiet = arguments.quiet or any(target.is_stream for target in targets.values())
    for path, target in targets.items():
        try:
            _sign_file(key, path, target, arguments)
        except (CommandError, OSError) as error:
            warn(explain(error))
            code = TROUBLE
        else:
            if not quiet:
                say(f"wrote {target.path}")
    return code


def _target(path: str, arguments: argparse.Namespace) -> Destination:
    if arguments.output is not None or path == STANDARD:
        return Destination(arguments.output or STANDARD, arguments.force, _is_signature)
    if _inputs.descriptor_of(path) is not None:
        raise CommandError(f"a signature cannot lie beside {path}: name its file with -o")
    return Destination(path + _signatures.SUFFIX, arguments.force, _is_signature, typed=False)


def _sign_file(
    key: PrivateKey, path: str, target: Destination, arguments: argparse.Namespace
) -> None:
    _inputs.check_source(path)
    target.check()
    signer = key.signer(format=arguments.format, context=arguments.context)
    _inputs.stream(path, signer.update)
    signature = signer.finalize()
    target.write(base64.b64encode(signature) + b"\n" if arguments.base64 else signature)


def _is_signature(content: bytes) -> bool:
    """Only a signature is replaced unasked: a slip must not cost a key."""
    try:
        found = identify(read_blocks(content)[0])
    except InvalidKey:
        return False
    return isinstance(found, Signature) and found.form.problem is None
