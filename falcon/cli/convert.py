"""`falcon convert`: write a key or a signature in another form."""

from __future__ import annotations

import argparse
import base64

from .. import PrivateKey, PublicKey, convert_signature
from .._keyfiles import loading
from .._keyfiles.armor import Block
from .._keyfiles.layouts import LAYOUTS
from .._options import FORMATS
from ._console import SUCCESS, CommandError, Subparsers, add_command, warn
from ._contents import Signature, identify
from ._inputs import check_standard_input, file_name
from ._keys import about, add_scheme_option, read_blocks, unlock
from ._outputs import Destination, check_apart
from ._passwords import add_password_options, ask_new, given_password

_BARE = ("raw", "hex", "base64")
_NEW_PASSWORD_OPTIONS = ("new_password_file", "new_password_env", "ask_new_password")
_PRIVATE_OPTIONS = ("layout", *_NEW_PASSWORD_OPTIONS)


def add_parser(subparsers: Subparsers) -> None:
    parser = add_command(
        subparsers,
        "convert",
        run,
        summary="write a key or a signature in another form",
        details="An encrypted key keeps its password unless an option says otherwise.",
        examples="""
            falcon convert alice.key -o java.der --to der --layout bouncycastle
            falcon convert alice.key -o new.key --ask-new-password
            falcon convert alice.pub -o - --to hex
            falcon convert report.pdf.sig -o padded.sig --format padded
        """,
    )
    parser.add_argument(
        "input", metavar="FILE", type=file_name, help="a key, a certificate, a signature, or -"
    )
    parser.add_argument(
        "-o",
        "--output",
        metavar="FILE",
        type=file_name,
        required=True,
        help="a file, or - for standard output",
    )
    parser.add_argument(
        "--to", choices=("pem", "der", *_BARE), help="default: pem for a key, raw for a signature"
    )
    parser.add_argument("--format", choices=FORMATS, help="of a signature")
    parser.add_argument("--layout", choices=LAYOUTS, help="of a private key (default: oqs)")
    parser.add_argument("--oid", help="for software that needs an older OID")
    add_scheme_option(parser)
    add_password_options(parser, "open the key")
    passwords = add_password_options(parser, "encrypt the output", prefix="new-")
    passwords.add_argument(
        "--ask-new-password", action="store_true", help="encrypt the output; ask on the terminal"
    )
    passwords.add_argument("--no-password", action="store_true", help="do not encrypt the output")
    parser.add_argument("-f", "--force", action="store_true", help="replace an existing file")


def run(arguments: argparse.Namespace) -> int:
    inputs = [arguments.input, arguments.password_file, arguments.new_password_file]
    output = Destination(arguments.output, arguments.force)
    check_standard_input(inputs)
    check_apart([output], inputs)
    output.check()
    with about(arguments.input):
        blocks = read_blocks(arguments.input)
        private_blocks = [block for block in blocks if block.label.endswith("PRIVATE KEY")]
        found = identify((private_blocks or blocks)[0])
        secret = not isinstance(found, Signature) and found.private
        if isinstance(found, Signature):
            data = _convert_signature(found, arguments)
        elif secret:
            data = _convert_private_key(blocks, arguments)
        else:
            data = _convert_public_key(blocks, arguments)
    output.write(data, secret=secret)
    return SUCCESS


def _convert_signature(signature: Signature, arguments: argparse.Namespace) -> bytes:
    _refuse(arguments, ("oid", *_PRIVATE_OPTIONS), "a signature")
    if signature.form.problem:
        raise CommandError(f"the signature is malformed: {signature.form.problem}")
    if arguments.to in ("pem", "der"):
        raise CommandError(f"a signature has no {arguments.to} form: use raw, hex or base64")
    data = signature.data
    if arguments.format not in (None, *signature.form.formats):
        if arguments.scheme not in (None, "falcon") or "falcon" not in signature.form.schemes:
            raise CommandError("only signatures of the scheme falcon have several formats")
        data = convert_signature(data, arguments.format)
    return _bare(data, arguments.to)


def _convert_public_key(blocks: list[Block], arguments: argparse.Namespace) -> bytes:
    _refuse(arguments, ("format", *_PRIVATE_OPTIONS), "a public key")
    stored = loading.find_public(blocks)
    key = loading.build_public(stored, arguments.scheme)
    if stored.from_certificate:
        warn("taking the key of this certificate, not validating it")
    if arguments.to in _BARE:
        return _bare_key(key, arguments)
    write = key.to_der if arguments.to == "der" else key.to_pem
    return write(oid=arguments.oid)


def _convert_private_key(blocks: list[Block], arguments: argparse.Namespace) -> bytes:
    _refuse(arguments, ("format",), "a private key")
    stored, password = unlock(arguments.input, blocks, arguments)
    key = loading.build_private(stored, arguments.scheme)
    if arguments.no_password:
        password = None
    if arguments.to in _BARE:
        if password is not None:
            raise CommandError(f"--to {arguments.to} cannot be encrypted: add --no-password")
        return _bare_key(key, arguments)
    if arguments.ask_new_password:
        password = ask_new(arguments.output)
    elif new := given_password(arguments.new_password_file, arguments.new_password_env):
        password = new
    write = key.to_der if arguments.to == "der" else key.to_pem
    return write(password=password, layout=arguments.layout or "oqs", oid=arguments.oid)


def _bare_key(key: PrivateKey | PublicKey, arguments: argparse.Namespace) -> bytes:
    _refuse(arguments, ("oid", *_PRIVATE_OPTIONS), f"--to {arguments.to}")
    if key.scheme != "falcon":
        warn(f"a raw key does not name its scheme: read it with --scheme {key.scheme}")
    return _bare(key.to_bytes(), arguments.to)


def _bare(data: bytes, encoding: str | None) -> bytes:
    if encoding == "hex":
        return data.hex().encode() + b"\n"
    return base64.b64encode(data) + b"\n" if encoding == "base64" else data


def _refuse(arguments: argparse.Namespace, options: tuple[str, ...], subject: str) -> None:
    for option in options:
        if getattr(arguments, option):
            raise CommandError(f"--{option.replace('_', '-')} does not apply to {subject}")
