"""What private and public keys have in common."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing_extensions import Self

    from ._profiles import Profile


class Key:
    __slots__ = ("__weakref__", "_profile")
    _profile: Profile

    @property
    def degree(self) -> int:
        """512 or 1024, or less for an insecure key."""
        return self._profile.degree

    @property
    def scheme(self) -> str:
        """The name of the scheme that this key is for."""
        return self._profile.scheme

    @property
    def backend(self) -> str:
        """The engine that this key runs on."""
        return self._profile.backend

    # A key serves as its own copy, so closing a private key leaves no other behind.

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self
