"""What a wheel holds besides the compiled module. It shares no file with the web framework.

falcon_sign/                    the folder falcon/
falcon.py                       alias.py; beside the framework's falcon/, Python passes it over
falcon_sign/_typing/falcon/     stubs for that name, since type checkers skip a lone module
falcon_sign.pth                 shows them the stubs

FALCON_IMPORT_NAME replaces `falcon` as the second name.
"""

from __future__ import annotations

import keyword
import os
import re
import shutil
import sys
from pathlib import Path
from typing import Any

from setuptools import find_packages
from setuptools.command.build_py import build_py

SOURCE, PACKAGE = "falcon", "falcon_sign"
SECOND_NAME = os.environ.get("FALCON_IMPORT_NAME") or "falcon"
ALIASES = [] if SECOND_NAME == PACKAGE else [SECOND_NAME]


def package_layout() -> dict[str, Any]:
    """Keywords for setup()."""
    if not SECOND_NAME.isidentifier() or keyword.iskeyword(SECOND_NAME):
        sys.exit(f"FALCON_IMPORT_NAME must be a Python identifier, not {SECOND_NAME!r}")
    return {
        "packages": [PACKAGE, *(f"{PACKAGE}.{name}" for name in find_packages(SOURCE))],
        "py_modules": ALIASES,
        # An editable install loads the source folder under either name.
        "package_dir": dict.fromkeys([PACKAGE, *ALIASES], SOURCE),
        "package_data": {"": ["py.typed", "*.html"]},
        "include_package_data": False,
    }


def stub_for(module: str, source: Path) -> str:
    """Re-export a module's public names, and those that it exports outside `__all__`."""
    text = source.read_text(encoding="utf-8")
    others = re.findall(r"\b(\w+) as \1\b", text) + re.findall(r"(?m)^(__version__) =", text)
    names = ["*", *(f"{name} as {name}" for name in others)]
    return "".join(f"from {module} import {name}\n" for name in names)


class BuildPackage(build_py):
    def find_modules(self) -> list[tuple[str, str, str]]:
        return [("", name, f"{SOURCE}/_build-tools/alias.py") for name in ALIASES]

    def run(self) -> None:
        if self.editable_mode:
            return
        self.remove_earlier_build()
        super().run()
        for name in ALIASES:
            self.write_stubs(name)

    def remove_earlier_build(self) -> None:
        """All that lies in build_lib goes into the wheel. The compiled module is not ours."""
        for path in Path(self.build_lib).glob("*"):
            if path.is_dir():
                shutil.rmtree(path)
            elif path.suffix in (".py", ".pth"):
                path.unlink()

    def write_stubs(self, alias: str) -> None:
        package = Path(self.build_lib, PACKAGE)
        stubs = package / "_typing" / alias
        for source in sorted(package.rglob("*.py")):
            path = source.relative_to(package)
            parts = path.parent.parts if path.stem == "__init__" else path.with_suffix("").parts
            if not any(part.startswith("_") for part in parts):
                stub = stubs / path.with_suffix(".pyi")
                stub.parent.mkdir(parents=True, exist_ok=True)
                stub.write_text(stub_for(".".join([PACKAGE, *parts]), source), encoding="utf-8")
        (stubs / "py.typed").touch()
        package.with_suffix(".pth").write_text(f"{PACKAGE}/_typing\n", encoding="utf-8")
