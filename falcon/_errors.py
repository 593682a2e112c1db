"""Exceptions, and their relation to the core's status codes."""

from ._native import ffi, lib


class FalconError(Exception):
    """The base of this package's exceptions."""


class InvalidSignature(FalconError):
    """The signature is malformed, or was not made by this key for this message."""


class InvalidKey(FalconError, ValueError):
    """The data is not a usable key of the kind asked for."""


class PasswordNeeded(InvalidKey):
    """The private key is encrypted, and no password was given."""

    def __init__(self, message: str = "the private key is encrypted: it needs a password") -> None:
        super().__init__(message)


class WrongPassword(InvalidKey):
    """The password does not open the key. A damaged key looks the same: it has no checksum."""

    def __init__(self, message: str = "wrong password, or the encrypted key is damaged") -> None:
        super().__init__(message)


_KEY_STATUSES = range(lib.FALCON_ERR_KEY_HEADER, lib.FALCON_ERR_KEY_HASH + 1)


def error_for(status: int) -> Exception:
    if status == lib.GLUE_ERR_MEMORY:
        return MemoryError()
    if status == lib.GLUE_ERR_CLOSED:
        return FalconError("the private key is closed")
    if status == lib.FALCON_ERR_SIGNATURE:
        return InvalidSignature("the signature does not match this key and message")
    text = ffi.string(lib.falcon_status_text(status)).decode()
    if status in _KEY_STATUSES:
        return InvalidKey(text)
    if status == lib.FALCON_ERR_OPTIONS:
        return ValueError(text)
    return FalconError(text)


def check(status: int) -> None:
    """Raise the exception for a status, unless it is FALCON_OK."""
    if status:
        raise error_for(status)


def printable(text: str) -> str:
    """Escape whatever could start a line, move the cursor or reorder text."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)


def clipped(text: str, limit: int = 72) -> str:
    """Return the start of a text from outside, as one short line that is safe on a terminal."""
    shown = printable(text[: limit + 1])
    return shown if len(shown) <= limit else f"{shown[:limit]}..."


def quoted(value: object, limit: int = 72) -> str:
    """Return `repr(value)` for an error message, cut to one short line whatever its size."""
    if isinstance(value, int) and value.bit_length() > 3 * limit:
        return f"an integer of {value.bit_length()} bits"  # Python refuses to print a huge one.
    if isinstance(value, (str, bytes, bytearray)):
        value = value[:limit]
    return clipped(repr(value), limit)
