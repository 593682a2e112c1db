"""Signing and verification of many messages.

The calling thread reads the items in order, and packs short messages into groups of one C call
each. It finishes with a mutable buffer or a file before it asks for the next item, since an
iterator may reuse or close it.
"""

from __future__ import annotations

from ._buffers import PIECE, message_view, signature_bytes
from ._errors import InvalidSignature, check
from ._native import ffi, lib
from ._options import Options
from ._profiles import SCHEMES
from ._public_key import PublicKey
from ._tasks import run_tasks, task

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any, NoReturn, TypeVar

    from ._buffers import Buffer, Message
    from ._native import Pointer
    from ._options import Prehashed
    from ._tasks import Task

    Result = TypeVar("Result")

# A group is a few milliseconds of work on short messages, and at most 8 MiB of copies.
_SIGNING_GROUP = 128
_VERIFYING_GROUP = 512
_LONGEST_GROUPED = 1 << 14

_WORK_VERIFY_MANY = max(
    lib.falcon_size(lib.FALCON_SIZE_WORK_VERIFY_MANY, scheme.number, 10)
    for scheme in SCHEMES.values()
)


class Verdicts(list[bool]):
    """A list with no truth value, so that `if verify_many(...)` cannot accept a forgery."""

    __slots__ = ()

    def __bool__(self) -> NoReturn:
        raise TypeError("verify_many() gives one verdict per item: test them with all(...)")


def sign_many(
    messages: Iterable[Message],
    options: Options,
    sign_one: Callable[[Message, Options], bytes],
    sign_group: Callable[[list[bytes], Options], list[bytes]],
    threads: int | None,
) -> list[bytes]:
    """Share the messages out between a key's two ways to sign."""
    if _is_one_message(messages):
        raise TypeError("sign_many() takes an iterable of messages: for one message, use sign()")
    tasks = _signing_tasks(messages, options, lambda each: [sign_one(each, options)], sign_group)
    return run_tasks(tasks, threads)


def _is_one_message(messages: Any) -> bool:
    if isinstance(messages, (str, bytes, bytearray, memoryview)) or hasattr(messages, "read"):
        return True
    # The items of a flat NumPy array of numbers are buffers too, and each would be signed.
    kind = getattr(getattr(messages, "dtype", None), "kind", "O")
    return kind in "biufc" and getattr(messages, "ndim", None) == 1


def _signing_tasks(
    messages: Iterable[Message],
    options: Options,
    sign_alone: Callable[[Message], list[bytes]],
    sign_group: Callable[[list[bytes], Options], list[bytes]],
) -> Iterator[Task[bytes]]:
    group: list[bytes] = []
    longest = _LONGEST_GROUPED if options.digest_name is None else -1
    for index, message in enumerate(messages):
        alone = None
        if type(message) is bytes and len(message) <= longest:  # the usual item, without a call
            group.append(message)
        else:
            try:
                if (short := _groupable(message, options)) is None:
                    alone = _lone_task(sign_alone, message)
                else:
                    group.append(short)
            except (TypeError, ValueError) as error:
                raise _naming_index(error, index) from error
        if group and (alone or len(group) == _SIGNING_GROUP):
            yield task(sign_group, group, options)
            group = []
        if alone:
            yield alone
    if group:
        yield task(sign_group, group, options)


def verify_many(
    items: Iterable[tuple[PublicKey, Buffer, Message]],
    *,
    threads: int | None = None,
    format: str | None = None,
    context: Buffer = b"",
    prehash: str | Prehashed | None = None,
) -> list[bool]:
    """Return what `is_valid` gives for each (public key, signature, message), but faster.

    The keys may differ in every way. The list has no truth value: test it with `all()`.
    `threads` defaults to the number of CPUs that this process may use.
    """
    return Verdicts(run_tasks(_verifying_tasks(items, Options(format, context, prehash)), threads))


def _verifying_tasks(items: Iterable[Any], options: Options) -> Iterator[Task[bool]]:
    blocks: list[Pointer] = []
    parts: list[bytes] = []
    suited = set()  # The profiles whose schemes are known to have these options.
    longest = _LONGEST_GROUPED if options.digest_name is None else -1
    for index, item in enumerate(items):
        try:
            key, signature, message = item
        except (TypeError, ValueError):
            raise TypeError(f"item {index} is not a (public key, signature, message)") from None
        # The usual item needs no more than this test; a call would cost as much again.
        if not (
            type(key) is PublicKey
            and key._profile in suited
            and type(signature) is bytes
            and type(message) is bytes
            and len(signature) + len(message) <= longest
        ):
            try:
                signature, message, alone = _prepare_item(key, signature, message, options)
            except (TypeError, ValueError) as error:
                raise _naming_index(error, index) from error
            suited.add(key._profile)
            if alone:
                if blocks:
                    yield task(_verify_group, blocks, parts, options)
                    blocks, parts = [], []
                yield alone
                continue
        blocks.append(key._block)
        parts.append(signature)
        parts.append(message)
        if len(blocks) == _VERIFYING_GROUP:
            yield task(_verify_group, blocks, parts, options)
            blocks, parts = [], []
    if blocks:
        yield task(_verify_group, blocks, parts, options)


def _prepare_item(
    key: object, signature: Buffer, message: Message, options: Options
) -> tuple[bytes, bytes, Task[bool] | None]:
    """Return the signature and the message to put in a group, unless the item has its own task."""
    if not isinstance(key, PublicKey):
        raise TypeError(f"the key must be a PublicKey, not {type(key).__name__}")
    options.suit(key.scheme)
    encoded, short = signature_bytes(signature), _groupable(message, options)

    def verify_alone(message: Message) -> list[bool]:
        try:
            key._verify(encoded, message, options)
        except InvalidSignature:
            return [False]
        return [True]

    if short is None:
        return b"", b"", _lone_task(verify_alone, message)
    return encoded, short, None


def _verify_group(blocks: list[Pointer], parts: list[bytes], options: Options) -> list[bool]:
    count, valid = len(blocks), ffi.new("_Bool[]", len(blocks))
    packed = b"".join(parts), list(map(len, parts)), count
    check(lib.glue_verify_many(blocks, options.pointer(), *packed, valid, _WORK_VERIFY_MANY))
    verdicts: list[bool] = ffi.unpack(valid, count)
    return verdicts


def _groupable(message: Message, options: Options) -> bytes | None:
    """Return a short message's bytes or any message's pre-hash, else None."""
    if options.digest_name is not None:
        short = options.short_input(message)
    else:
        short = message if type(message) is bytes else message_view(message)
    return bytes(short) if short is not None and len(short) <= _LONGEST_GROUPED else None


def _lone_task(work: Callable[[Message], list[Result]], message: Message) -> Task[Result]:
    """Defer the work if the message cannot change and one C call ends it, else do it now."""
    if type(message) is bytes and len(message) <= PIECE:
        return task(work, message)
    return task(list, work(message))


def _naming_index(error: Exception, index: int) -> Exception:
    return (TypeError if isinstance(error, TypeError) else ValueError)(f"item {index}: {error}")
