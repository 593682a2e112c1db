"""A second name for the package falcon_sign. Importing this module gives that package.

A package of the same name, such as the Falcon web framework, has the right of way.
"""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec

    from falcon_sign import *  # type: ignore[import-not-found, unused-ignore]  # noqa: F403


def _find_other_package() -> ModuleSpec | None:
    """Python would have preferred one in this folder, but it looks no further than this file."""
    for finder in sys.meta_path:
        for folder in sys.path if hasattr(finder, "find_spec") else ():
            spec = finder.find_spec(__name__, [folder])
            if spec and spec.origin and spec.submodule_search_locations:
                another_copy = os.path.join(os.path.dirname(spec.origin), "_native.py")
                if not os.path.exists(another_copy):
                    return spec
    return None


def __getattr__(name: str) -> object:
    """A thread that imports this module while another is doing so is handed the module itself."""
    module = sys.modules.get(__name__)
    if module is None or vars(module) is globals():
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(module, name)


if __name__ == "__main__":
    from falcon_sign.cli import main  # type: ignore[import-not-found, unused-ignore]

    sys.exit(main())
elif __name__ == "__mp_main__":
    pass  # a worker process of `python -m falcon`
elif _other := _find_other_package():
    from importlib.util import module_from_spec

    assert _other.loader
    sys.modules[__name__] = module_from_spec(_other)
    _other.loader.exec_module(sys.modules[__name__])
else:
    from falcon_sign._names import add_name  # type: ignore[import-not-found, unused-ignore]

    add_name(__name__)
