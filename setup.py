"""Builds the package and its compiled module, which holds the C core and CFFI's wrappers.

`python setup.py build_ext --inplace` rebuilds the module beside a checkout, compiling only what
has changed. FALCON_IMPORT_NAME installs the package under another name.
"""

from __future__ import annotations

import contextlib
import hashlib
import io
import os
import re
import shutil
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from cffi import FFI
from setuptools import Extension, find_packages, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py

PACKAGE = os.environ.get("FALCON_IMPORT_NAME") or "falcon"
# Top-level, so that `import falcon` inside a checkout finds the installed module.
MODULE = "_falcon_sign"
STABLE_ABI = sys.implementation.name == "cpython" and not sysconfig.get_config_var(
    "Py_GIL_DISABLED"
)

CORE, BINDINGS, BUILD = Path("falcon_c"), Path("falcon/_bindings"), Path("build/python")
SOURCES = [*sorted(CORE.glob("*/*.c")), BINDINGS / "glue.c"]
HEADERS = [*sorted(CORE.rglob("*.h")), BINDINGS / "glue.h"]
EXPOSED_HEADERS = [
    CORE / "falcon.h",
    CORE / "api/algorand.h",
    *sorted(CORE.glob("research/*.h")),
    BINDINGS / "glue.h",
]

# Given to the linker, these would change the floating-point mode of the whole process.
FAST_MATH = {"-Ofast", "-ffast-math", "-funsafe-math-optimizations"}


def declarations(header: Path) -> str:
    """Reduce a header to what CFFI reads: declarations, and macros that have a value."""
    text = re.sub(r"/\*.*?\*/", "", header.read_text(encoding="utf-8"), flags=re.DOTALL)
    text = re.sub(r"#ifdef __cplusplus.*?#endif", "", text, flags=re.DOTALL)
    text = re.sub(r"^(#define \w+) +\S.*", r"\1 ...", text, flags=re.MULTILINE)
    return re.sub(r"^#(?!define \w+ \.\.\.).*", "", text, flags=re.MULTILINE)


def write_wrappers(path: Path) -> None:
    ffi = FFI()
    for header in EXPOSED_HEADERS:
        ffi.cdef(declarations(header))
    includes = (f'#include "{header.as_posix()}"' for header in EXPOSED_HEADERS)
    ffi.set_source(MODULE, "\n".join(includes))
    path.parent.mkdir(parents=True, exist_ok=True)
    with contextlib.redirect_stdout(io.StringIO()):  # CFFI prints the path.
        ffi.emit_c_code(str(path))


def required_flags(compiler_type: str) -> list[str]:
    """Flags that follow the user's, and so win: every build must round each operation alike."""
    if compiler_type == "msvc":
        return ["/std:c11", "/O2", "/fp:precise"]
    flags = ["-std=c11", "-O3", "-g0", "-fno-fast-math", "-ffp-contract=off", "-fvisibility=hidden"]
    machine = sysconfig.get_platform().rpartition("-")[2]
    if machine in ("x86_64", "amd64", "i386", "i686"):
        # GCC's vectoriser fuses complex products in spite of -ffp-contract, if -march lets it.
        flags += ["-msse2", "-mfpmath=sse", "-mno-fma", "-mno-fma4", "-mno-avx512f"]
    return flags


class BuildModule(build_ext):
    def build_extension(self, ext: Extension) -> None:
        for tool in ("compiler_so", "linker_so"):
            if command := getattr(self.compiler, tool, None):
                setattr(self.compiler, tool, [word for word in command if word not in FAST_MATH])
        ext.extra_compile_args = required_flags(self.compiler.compiler_type)
        if self.compiler.compiler_type == "msvc":
            self.compiler.initialize()
        with ThreadPoolExecutor(self.parallel or os.cpu_count()) as pool:
            ext.extra_objects = list(pool.map(lambda path: self.object_for(path, ext), SOURCES))
        wrappers = Path(self.build_temp, f"{MODULE}.c")
        write_wrappers(wrappers)
        ext.sources = [str(wrappers)]
        ext.depends = [*ext.extra_objects, __file__]
        Path(self.get_ext_fullpath(ext.name)).unlink(missing_ok=True)
        super().build_extension(ext)

    def object_for(self, source: Path, ext: Extension) -> str:
        """Compile a file, unless this command has done so since it or any header changed."""
        flags = ext.extra_compile_args
        command = (self.plat_name, getattr(self.compiler, "compiler_so", None), flags)
        folder = str(BUILD / f"objects-{hashlib.sha256(repr(command).encode()).hexdigest()[:12]}")
        target = Path(self.compiler.object_filenames([str(source)], output_dir=folder)[0])
        changed = max(path.stat().st_mtime_ns for path in (source, *HEADERS))
        if self.force or not target.exists() or target.stat().st_mtime_ns <= changed:
            self.compiler.compile(
                [str(source)], folder, include_dirs=ext.include_dirs, extra_postargs=flags
            )
        return str(target)


class BuildPackage(build_py):
    def run(self) -> None:
        # A module that has left the checkout must not reach the wheel from an earlier build.
        shutil.rmtree(Path(self.build_lib, PACKAGE), ignore_errors=True)
        super().run()


def version() -> str:
    text = Path("falcon/__init__.py").read_text(encoding="utf-8")
    return str(re.findall(r'^__version__ = "(.+)"', text, flags=re.MULTILINE)[0])


if not PACKAGE.isidentifier():
    sys.exit(f"FALCON_IMPORT_NAME must be a Python identifier, not {PACKAGE!r}")

setup(
    version=version(),
    packages=[PACKAGE, *(f"{PACKAGE}.{name}" for name in find_packages("falcon"))],
    package_dir={PACKAGE: "falcon"},
    package_data={"": ["py.typed", "*.json", "*.html", "*.css", "*.csv", "data/*"]},
    include_package_data=False,
    entry_points={"console_scripts": [f"falcon = {PACKAGE}.cli:main"]},
    ext_modules=[
        Extension(
            MODULE,
            sources=[],
            include_dirs=[str(CORE), "."],
            libraries=["bcrypt"] if sys.platform == "win32" else ["m"],
            define_macros=[
                ("Py_LIMITED_API", "0x030A0000") if STABLE_ABI else ("_CFFI_NO_LIMITED_API", None)
            ],
            py_limited_api=STABLE_ABI,
        )
    ],
    cmdclass={"build_ext": BuildModule, "build_py": BuildPackage},
    options={
        "build": {"build_base": str(BUILD / PACKAGE)},
        "bdist_wheel": {"py_limited_api": "cp310"} if STABLE_ABI else {},
    },
)
