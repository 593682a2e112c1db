"""One package under several names: `falcon.stats` and `falcon_sign.stats` are the same module."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from importlib.machinery import ModuleSpec
    from types import CodeType, ModuleType

INSTALLED_NAME = "falcon_sign"
_PACKAGE = __name__.rpartition(".")[0]


def add_name(alias: str) -> None:
    """Make `import alias` give this package, and `import alias.x` its own module x."""
    # First in line, or the usual finder would load a second copy from the package's folder.
    sys.meta_path.insert(0, _Alias(alias))
    sys.modules[alias] = sys.modules[_PACKAGE]


def join_installed_name() -> None:
    """In a checkout, the package is found as `falcon` and may also be installed. The copy that a
    process imports first then serves both names, so that there is one class of each kind."""
    if _PACKAGE == INSTALLED_NAME or "." in _PACKAGE:
        return
    if getattr(sys.modules.get(INSTALLED_NAME), "__name__", None) != INSTALLED_NAME:
        add_name(INSTALLED_NAME)
        return
    for name in [name for name in list(sys.modules) if name.startswith(f"{_PACKAGE}.")]:
        del sys.modules[name]
    __import__(INSTALLED_NAME)._names.add_name(_PACKAGE)


class _Alias:
    """The finder and loader of the submodules under another name."""

    def __init__(self, alias: str) -> None:
        self._alias = alias

    def _real_name(self, name: str) -> str:
        return _PACKAGE + name.removeprefix(self._alias)

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        # This runs under the interpreter's import lock, where importing could deadlock.
        if not name.startswith(f"{self._alias}."):
            return None
        for finder in sys.meta_path:
            spec = hasattr(finder, "find_spec") and finder.find_spec(self._real_name(name), path)
            if spec:
                spec.name, spec.loader = name, self  # type: ignore[assignment]
                return spec
        return None

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        """Import the real module. The result stands in for it, for threads that see it early."""
        real_name = self._real_name(spec.name)
        __import__(real_name)
        stand_in = type(sys)(spec.name)
        vars(stand_in)["__getattr__"] = lambda name: getattr(sys.modules[real_name], name)
        return stand_in

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = sys.modules[self._real_name(module.__name__)]

    def get_code(self, name: str) -> CodeType | None:
        """For runpy.run_module."""
        from importlib.util import find_spec

        real_name = self._real_name(name)
        return find_spec(real_name).loader.get_code(real_name)  # type: ignore[union-attr, no-any-return]
