"""Signature files and options; what a signature looks like, and what is wrong with it."""

from __future__ import annotations

import argparse
import itertools
import os
from dataclasses import dataclass, replace

from .. import InvalidSignature, sizes
from .._keyfiles import armor
from .._keyfiles.raw import SECURE_DEGREES
from .._options import Options
from .._profiles import SCHEMES, Scheme
from ._console import CommandError
from ._framings import BODY_START, COMPRESSED, CT, FRAMINGS, decodes, header

SUFFIX = ".sig"

_AMBIGUOUS = "bouncycastle-1.72"  # the one framing that often decodes as a standard signature too
_MIRROR = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


@dataclass(frozen=True)
class Form:
    """What the bytes of a signature show by themselves."""

    degree: int
    formats: tuple[str, ...] = ()  # two, if it fills the padded size exactly
    schemes: tuple[str, ...] = ()  # those that could have written it
    problem: str | None = None  # why no key can accept it
    doubt: str | None = None


@dataclass(frozen=True)
class Repair:
    """The standard signature inside another program's framing."""

    signature: bytes
    form: Form
    fault: str  # what was not standard


def add_context_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--context",
        metavar="TEXT",
        type=os.fsencode,
        default=b"",
        help="what the signature is for, in up to 255 bytes; not for the scheme falcon",
    )


def check_options(scheme: str, arguments: argparse.Namespace) -> None:
    """Refuse, before any file is read, what every file would fail on."""
    if arguments.context and not SCHEMES[scheme].has_context:
        others = " or ".join(name for name, other in SCHEMES.items() if other.has_context)
        raise CommandError(f"--context needs a key for {others}; this one is for {scheme}")
    Options(arguments.format, arguments.context, None).suit(scheme)


def unwrap(content: bytes) -> bytes:
    """The signature in a binary, base64 or hex file."""
    if len(content) > armor.MAX_FILE_BYTES:
        raise InvalidSignature("the signature file is far too large")
    try:
        block = armor.split(content)[0]
        if block.label:
            raise InvalidSignature(
                f"the signature file holds {block.encoding} text of the type {block.label}"
            )
        return block.decode()
    except armor.ArmorError as error:
        raise InvalidSignature(str(error)) from None


def examine(data: bytes) -> Form | None:
    """None if these bytes are nothing like a signature."""
    if form := _well_formed(data):
        if repair(data, _AMBIGUOUS):
            doubt = f"if Bouncy Castle 1.72 made it, it needs `falcon convert --from {_AMBIGUOUS}`"
            return replace(form, doubt=doubt)
        return form
    if found := repair(data):
        return Form(found.form.degree, problem=f"{found.fault}; `falcon convert` repairs that")
    for degree in SECURE_DEGREES:
        if data.startswith(header(CT, degree)) and len(data) == sizes(degree)["signature_ct"]:
            return Form(degree, problem="it is damaged: a coefficient is out of range")
        if data.startswith(header(COMPRESSED, degree)):
            problem = f"its {len(data)} bytes do not decode: it is truncated, damaged or unknown"
            return Form(degree, problem=problem)
    return None


def repair(data: bytes, name: str | None = None) -> Repair | None:
    """Undo the framing of this name, or else the first that fits."""
    standard_start = data.startswith(tuple(header(COMPRESSED, n) for n in SECURE_DEGREES))
    likely = [f for f in FRAMINGS.values() if f.starts_as_standard == standard_start]
    for framing, degree in itertools.product([FRAMINGS[name]] if name else likely, SECURE_DEGREES):
        signature = framing.undo(data, degree)
        if signature and (form := _well_formed(signature)) and form.degree == degree:
            fault = framing.description.format(
                first=f"0x{data[0]:02x}",
                header=f"0x{signature[0]:02x}",
                length=len(data),
                standard_length=len(signature),
                padded_length=sizes(degree)["signature_padded"],
            )
            return Repair(signature, form, fault)
    return None


def mismatch(form: Form, degree: int, scheme: str) -> str | None:
    """Why a key of this degree and scheme cannot have made a well-formed signature."""
    if form.degree != degree:
        return f"the signature has degree {form.degree}, but the key has degree {degree}"
    if scheme not in form.schemes:
        return (
            f"the schemes are likely mixed up: the signature fits {' or '.join(form.schemes)}, "
            f"but the key is read as {scheme}"
        )
    return None


def _well_formed(signature: bytes) -> Form | None:
    for degree in SECURE_DEGREES:
        formats = _possible_formats(signature, degree)
        schemes = [name for name, row in SCHEMES.items() if _fits(signature, formats, row)]
        if schemes:
            return Form(degree, formats, tuple(schemes))
    return None


def _possible_formats(signature: bytes, degree: int) -> tuple[str, ...]:
    if signature[:1] != header(COMPRESSED, degree):
        return ("ct",) if signature[:1] == header(CT, degree) else ()
    if len(signature) != sizes(degree)["signature_padded"]:
        return ("compressed",)
    return ("padded", "compressed") if signature[-1] else ("padded",)


def _fits(signature: bytes, formats: tuple[str, ...], scheme: Scheme) -> bool:
    if set(formats).isdisjoint(scheme.formats):
        return False
    if scheme.mirrors_bits:
        # This changes the values that Falcon's decoder finds, but not where each one ends.
        signature = signature[:BODY_START] + signature[BODY_START:].translate(_MIRROR)
    return decodes(signature)
