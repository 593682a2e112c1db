"""Changing the password of a key in its own file: the one time that an output replaces an input."""

from __future__ import annotations

import argparse
import dataclasses
import os

from .. import _text
from .._keyfiles.armor import Block
from .._keyfiles.layouts import LAYOUTS
from .._keyfiles.stored import StoredKey
from . import _atomic
from ._console import CommandError, warn
from ._inputs import STANDARD, descriptor_of, read_regular
from ._outputs import Destination


def is_same(path: str, output: Destination) -> bool:
    if path == STANDARD or descriptor_of(path) is not None or output.is_stream:
        return False
    return os.path.realpath(path) == os.path.realpath(output.path)


def check_key_alone(path: str, content: bytes, blocks: list[Block]) -> None:
    """A certificate or a comment beside the key would be lost."""
    encoding = blocks[0].encoding
    if encoding == "JSON":
        raise CommandError(f"{path} is JSON, whose other fields would be lost: use another -o")
    text = _text.decode(content).strip()
    framed = text.startswith("-----BEGIN") and text.endswith("-----")
    commented = encoding != "binary" and "#" in text
    if len(blocks) > 1 or commented or (encoding == "PEM" and not framed):
        raise CommandError(f"{path} holds more than the key, which would be lost: use another -o")


def keep_form(stored: StoredKey, block: Block, arguments: argparse.Namespace) -> None:
    """Fill in the options that were not given, so that whatever read the file still can."""
    if arguments.to is None and stored.container != "raw" and block.encoding == "binary":
        arguments.to = "der"
    if arguments.to in (None, "pem", "der") and stored.oid is not None:
        if arguments.layout is None and stored.layout not in LAYOUTS:
            raise CommandError(f"the layout '{stored.layout}' cannot be written: choose a --layout")
        arguments.layout = arguments.layout or stored.layout
        arguments.oid = arguments.oid or stored.oid


def replace(output: Destination, old: bytes, new: bytes) -> None:
    file = output.file(new, secret=True)
    if read_regular(file.path, len(old)) != old:  # a prompt can stay open for hours
        raise CommandError(f"{output.path} has changed since it was read, and is left as it is")
    status = os.stat(file.path)
    _atomic.write(dataclasses.replace(file, owner=(status.st_uid, status.st_gid)))
    if status.st_nlink > 1:
        warn(f"warning: other hard links to {output.path} still hold the key as it was")
