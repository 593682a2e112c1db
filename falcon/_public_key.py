"""Public keys and verification."""

from __future__ import annotations

from ._buffers import PIECE, byte_view, signature_bytes
from ._errors import InvalidKey, InvalidSignature, check, error_for
from ._incremental import Verifier
from ._key import Key
from ._native import BYTES, ffi, lib
from ._options import FORMAT_NUMBERS, MESSAGE_INPUT, Options
from ._profiles import header_error, length_error, profile_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ._buffers import Buffer, Message
    from ._native import Pointer
    from ._options import Prehashed

# Looked up once: a verification takes only microseconds.
_new, _blank, _load = ffi.new, object.__new__, lib.glue_load_public_key
_verify = lib.glue_verify


class PublicKey(Key):
    """A key that verifies signatures. It is immutable, hashable, and safe to share and pickle."""

    __slots__ = ("_block", "_encoded")
    _block: Pointer
    _encoded: bytes

    def __init__(self, *args: object, **keywords: object) -> None:
        raise TypeError("use PublicKey.from_bytes(), load_public_key() or a key's public_key()")

    @classmethod
    def from_bytes(
        cls,
        data: Buffer,
        *,
        scheme: str = "falcon",
        backend: str | None = None,
        insecure: bool = False,
    ) -> PublicKey:
        """Load a raw public key, or raise InvalidKey. The bytes do not tell their scheme."""
        encoded = data if type(data) is bytes else bytes(byte_view(data, "a key"))
        if not (encoded and 1 <= (logn := encoded[0]) <= 10):
            raise header_error(encoded, "public")
        profile = profile_for(scheme, logn, backend, insecure, InvalidKey)
        size, length = profile.public_block, len(encoded)
        block = _new(BYTES, size)
        status = _load(block, size, profile.engine, profile.scheme_number, encoded, length)
        if status:
            if status == lib.FALCON_ERR_KEY_LENGTH:
                raise length_error(length, "public", profile)
            raise error_for(status)
        key = _blank(cls)
        key._block, key._encoded, key._profile = block, encoded, profile
        return key

    def verify(
        self,
        signature: Buffer,
        message: Message,
        *,
        format: str | None = None,
        context: Buffer = b"",
        prehash: str | Prehashed | None = None,
    ) -> None:
        """Raise InvalidSignature unless this key signed the message, a buffer or a binary file.

        Compressed and padded signatures are accepted, or only the `format` named; "ct" must be
        named. `context` and `prehash` must be those given to `sign`.
        """
        # The usual call goes straight to the core. If that refuses the keywords, Options says why.
        if (
            type(signature) is bytes
            and type(message) is bytes
            and type(context) is bytes
            and prehash is None
            and format in FORMAT_NUMBERS
            and (length := len(message)) <= PIECE
        ):
            status = _verify(
                self._block,
                FORMAT_NUMBERS[format],
                MESSAGE_INPUT,
                context,
                len(context),
                signature,
                len(signature),
                message,
                length,
                self._profile.work_verify,
            )
            if not status:
                return
            if status == lib.FALCON_ERR_SIGNATURE:
                raise error_for(status)
        self._verify(signature, message, Options(format, context, prehash).suit(self.scheme))

    def _verify(self, signature: Buffer, message: Message, options: Options) -> None:
        encoded = signature if type(signature) is bytes else signature_bytes(signature)
        short = options.short_input(message)
        if short is None:
            verifier = Verifier._start(self._profile, self._block, encoded, options)
            verifier.update(message)
            verifier.finalize()
            return
        data, work = ffi.from_buffer(BYTES, short), self._profile.work_verify
        check(_verify(self._block, *options.members, encoded, len(encoded), data, len(data), work))

    def is_valid(
        self,
        signature: Buffer,
        message: Message,
        *,
        format: str | None = None,
        context: Buffer = b"",
        prehash: str | Prehashed | None = None,
    ) -> bool:
        """Like `verify`, but return False in place of raising InvalidSignature."""
        try:
            self.verify(signature, message, format=format, context=context, prehash=prehash)
        except InvalidSignature:
            return False
        return True

    def verifier(
        self,
        signature: Buffer,
        *,
        format: str | None = None,
        context: Buffer = b"",
        prehash: str | Prehashed | None = None,
    ) -> Verifier:
        """Start verifying a message in chunks: call `update` on each, then `finalize`."""
        options = Options(format, context, prehash).suit(self.scheme)
        return Verifier._start(self._profile, self._block, signature_bytes(signature), options)

    def fingerprint(self) -> str:
        """Return the SHA-256 of the raw key, in hexadecimal."""
        import hashlib

        return hashlib.sha256(self._encoded).hexdigest()

    def to_bytes(self) -> bytes:
        """Return the raw key, which does not record its scheme."""
        return self._encoded

    def to_pem(self, *, oid: str | None = None) -> bytes:
        """Return the content of a PEM key file."""
        from . import _keyfiles

        return _keyfiles.public_to_pem(self, oid=oid)

    def to_der(self, *, oid: str | None = None) -> bytes:
        """Return an X.509 SubjectPublicKeyInfo. Only the scheme "falcon" has one."""
        from . import _keyfiles

        return _keyfiles.public_to_der(self, oid=oid)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, PublicKey):
            return NotImplemented
        return (self.scheme, self._encoded) == (other.scheme, other._encoded)

    def __hash__(self) -> int:
        return hash((self.scheme, self._encoded))

    def __repr__(self) -> str:
        return f"<PublicKey {self._profile.describe()} fingerprint={self.fingerprint()[:16]}...>"

    def __reduce__(self) -> tuple[Callable[[bytes], PublicKey], tuple[bytes]]:
        # The backend stays behind: the machine that loads the pickle may not have it.
        from functools import partial

        return partial(self.from_bytes, scheme=self.scheme, insecure=True), (self._encoded,)
