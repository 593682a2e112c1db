"""`falcon convert`: write a key or a signature in another form."""

from __future__ import annotations

import argparse
import base64
import sys

from .. import PrivateKey, PublicKey, convert_signature
from .._keyfiles import loading
from .._keyfiles.armor import MAX_FILE_BYTES, Block
from .._keyfiles.layouts import LAYOUTS
from .._options import FORMATS
from . import _in_place
from ._console import SUCCESS, CommandError, Subparsers, add_command, warn
from ._contents import Signature, identify
from ._framings import FRAMINGS
from ._inputs import check_standard_input, file_name, input_name, read_start, status_of
from ._keys import about, add_scheme_option, unlock, warn_if_exposed
from ._outputs import Destination, check_apart
from ._passwords import add_password_options, ask_new, given_password
from ._signatures import repair

_BARE = ("raw", "hex", "base64")
_NEW_PASSWORD_OPTIONS = ("new_password_file", "new_password_env", "ask_new_password")
_SIGNATURE_OPTIONS = ("format", "from")
_PRIVATE_OPTIONS = ("layout", *_NEW_PASSWORD_OPTIONS)


def add_parser(subparsers: Subparsers) -> None:
    parser = add_command(
        subparsers,
        "convert",
        run,
        summary="write a key or a signature in another form",
        details="An encrypted key keeps its password unless an option says otherwise. A signature "
        "in another program's framing comes out in the standard form.",
        examples="""
            falcon convert alice.key -o java.der --to der --layout bouncycastle
            falcon convert alice.key -o alice.key --force --ask-new-password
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
    parser.add_argument(
        "--from",
        choices=FRAMINGS,
        metavar="FRAMING",
        help=f"of a signature, where its bytes leave a doubt: {', '.join(FRAMINGS)}",
    )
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
    passwords = [arguments.password_file, arguments.new_password_file]
    output = Destination(arguments.output, arguments.force)
    in_place = _changes_password(arguments) and _in_place.is_same(arguments.input, output)
    check_standard_input([arguments.input, *passwords])
    check_apart([output], passwords if in_place else [arguments.input, *passwords])
    output.check()
    content = read_start(arguments.input, MAX_FILE_BYTES)
    with about(arguments.input):
        blocks = loading.read_blocks(content)
        found = identify((loading.private_blocks(blocks) or blocks)[0])
        if not isinstance(found, Signature) and found.private:
            _convert_private_key(content, blocks, output, arguments, in_place=in_place)
            return SUCCESS
        check_apart([output], [arguments.input])
        if isinstance(found, Signature):
            output.write(_convert_signature(found, arguments))
        else:
            output.write(_convert_public_key(blocks, arguments))
    return SUCCESS


def _changes_password(arguments: argparse.Namespace) -> bool:
    return any(getattr(arguments, option) for option in ("no_password", *_NEW_PASSWORD_OPTIONS))


def _convert_signature(signature: Signature, arguments: argparse.Namespace) -> bytes:
    _refuse(arguments, ("oid", *_PRIVATE_OPTIONS), "a signature")
    if arguments.to in ("pem", "der"):
        raise CommandError(f"a signature has no {arguments.to} form: use raw, hex or base64")
    name, framing = input_name(arguments.input), getattr(arguments, "from")
    data, form = signature.data, signature.form
    if framing or form.problem:
        repaired = repair(data, framing)
        if repaired is None:
            cause = f"does not fit --from {framing}" if framing else f"is malformed: {form.problem}"
            raise CommandError(f"{name}: the signature {cause}")
        warn(f"{name}: {repaired.fault}; writing the standard signature, not verifying it")
        data, form = repaired.signature, repaired.form
    elif form.doubt:
        warn(f"{name}: {form.doubt}")
    if arguments.format not in (None, *form.formats):
        if arguments.scheme not in (None, "falcon") or "falcon" not in form.schemes:
            raise CommandError("only signatures of the scheme falcon have several formats")
        data = convert_signature(data, arguments.format)
    return _bare(data, arguments.to)


def _convert_public_key(blocks: list[Block], arguments: argparse.Namespace) -> bytes:
    _refuse(arguments, (*_SIGNATURE_OPTIONS, *_PRIVATE_OPTIONS), "a public key")
    stored = loading.find_public(blocks)
    key = loading.build_public(stored, arguments.scheme)
    if stored.certificate:
        warn(f"taking the key of this {stored.certificate}, not validating it")
    if arguments.to in _BARE:
        return _bare_key(key, arguments)
    write = key.to_der if arguments.to == "der" else key.to_pem
    return write(oid=arguments.oid)


def _convert_private_key(
    content: bytes,
    blocks: list[Block],
    output: Destination,
    arguments: argparse.Namespace,
    *,
    in_place: bool,
) -> None:
    _refuse(arguments, _SIGNATURE_OPTIONS, "a private key")
    if in_place:
        _in_place.check_key_alone(arguments.input, content, blocks)
    stored, old_password = unlock(arguments.input, blocks, arguments)
    if in_place:
        _in_place.keep_form(stored, blocks[0], arguments)
    with loading.build_private(stored, arguments.scheme) as key:
        password = _output_password(old_password, output, arguments)
        if arguments.to in _BARE:
            data = _bare_key(key, arguments)
        else:
            write = key.to_der if arguments.to == "der" else key.to_pem
            data = write(password=password, layout=arguments.layout or "oqs", oid=arguments.oid)
    if in_place:
        _in_place.replace(output, content, data)
    else:
        output.write(data, secret=True)
    if password is None:
        _warn_of_no_password(output, arguments)


def _output_password(
    old: bytes | None, output: Destination, arguments: argparse.Namespace
) -> bytes | None:
    if arguments.no_password:
        return None
    if arguments.to in _BARE:
        if old is not None:
            raise CommandError(f"--to {arguments.to} cannot be encrypted: add --no-password")
        return None
    if arguments.ask_new_password:
        return ask_new(output.name)
    return given_password(arguments.new_password_file, arguments.new_password_env, new=True) or old


def _warn_of_no_password(output: Destination, arguments: argparse.Namespace) -> None:
    # These options encrypt in keygen, so a user may well expect that here.
    for source in ("file", "env"):
        if getattr(arguments, f"password_{source}") is not None and not arguments.no_password:
            warn(
                f"warning: {output.name} is not encrypted: --password-{source} only opens the "
                f"input, and --new-password-{source} encrypts the output"
            )
    if output.is_stream:  # the shell made the file, and chose its mode
        warn_if_exposed(output.name, status_of(output.path, sys.stdout))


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
