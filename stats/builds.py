"""Test-only builds of the compiled module, from a patched copy of the sources."""

from __future__ import annotations

import contextlib
import json
import os
import runpy
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any
from unittest import mock

from faults import Fault, Patch

ROOT = Path(__file__).resolve().parent.parent
_ENGINES = ("avx2", "native")
# Each engine is compiled in two parts, so that a fault in the sampler recompiles only the first.
_PARTS = {
    "signing": ("engines/sign", "research/engine/probe"),
    "others": ("engines/verify", "engines/keygen", "engines/plain", "research/engine/ntru"),
}


def _setup_script() -> dict[str, Any]:
    """The names in setup.py, which knows the sources, the flags and how to make the wrappers."""
    with mock.patch("setuptools.setup"):
        return runpy.run_path("setup.py")


@contextlib.contextmanager
def _inside(folder: Path) -> Iterator[None]:
    before = Path.cwd()
    os.chdir(folder)
    try:
        yield
    finally:
        os.chdir(before)


class Workshop:
    """A copy of the sources in `folder`, with their unpatched objects."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._core = folder, folder / "falcon_c"
        for name in ("falcon_c", "falcon/_bindings"):
            shutil.copytree(ROOT / name, folder / name)
        with _inside(ROOT), contextlib.redirect_stdout(sys.stderr):
            setup = _setup_script()
            setup["write_wrappers"](folder / "wrappers.c")
        self._module = setup["MODULE"]
        self._compiler = [
            *os.environ.get("CC", "cc").split(),
            *setup["required_flags"]("unix"),
            *("-O1", "-fPIC", "-DFALCON_WITH_EMULATED=0", "-I.", "-Ifalcon_c"),
            f"-I{sysconfig.get_path('include')}",
        ]
        sources = [path for path in setup["SOURCES"] if path.stem not in _ENGINES]
        sources += [self._part(engine, part) for engine in _ENGINES for part in _PARTS]
        self._objects = {source: self._compile(source, "sound") for source in sources}
        self._objects[Path("wrappers.c")] = self._compile(Path("wrappers.c"), "sound", "-O0")

    def _part(self, engine: str, part: str) -> Path:
        whole, source = '#include "engines/exports.h"', Path(f"{engine}_{part}.c")
        tables = "\n".join(f'#include "{area}_table.h"' for area in _PARTS[part])
        text = (self._core / "engines" / f"{engine}.c").read_text()
        (self._folder / source).write_text(_replace_once(text, Patch(engine, whole, tables)))
        return source

    def _compile(self, source: Path, kind: str, *flags: str) -> Path:
        target = self._folder / f"{'-'.join(source.with_suffix('').parts)}.{kind}.o"
        command = [*self._compiler, *flags, "-MMD", "-c", str(source), "-o", str(target)]
        subprocess.run(command, cwd=self._folder, check=True)
        return target

    @contextlib.contextmanager
    def _patched(self, patches: Sequence[Patch]) -> Iterator[None]:
        try:
            for patch in patches:
                path = self._core / patch.path
                path.write_text(_replace_once(path.read_text(), patch))
            yield
        finally:
            for patch in patches:
                shutil.copyfile(ROOT / "falcon_c" / patch.path, self._core / patch.path)

    def _link(self, fault: Fault) -> None:
        objects = dict(self._objects)
        with self._patched(fault.patches):
            for source in (Path(f"{fault.engine}_{part}.c") for part in _PARTS):
                headers = objects[source].with_suffix(".d").read_text()
                if any(patch.path in headers for patch in fault.patches):
                    objects[source] = self._compile(source, "faulty")
        command = [*self._compiler, "-shared", *map(str, objects.values()), "-lm"]
        if sys.platform == "darwin":
            command += ["-undefined", "dynamic_lookup"]
        subprocess.run([*command, "-o", f"{self._module}.so"], cwd=self._folder, check=True)

    def python(self, *arguments: str) -> subprocess.CompletedProcess[bytes]:
        """Runs Python on the build that was linked last."""
        environment = {**os.environ, "PYTHONPATH": f"{self._folder}{os.pathsep}{ROOT}"}
        return subprocess.run(
            [sys.executable, *arguments], cwd=self._folder, env=environment, stdout=subprocess.PIPE
        )

    def stats(self, fault: Fault, *flags: str) -> tuple[int, dict[str, Any]]:
        """The exit code and the report of `falcon stats`, on a build with this fault."""
        self._link(fault)
        command = ["-m", "falcon", "stats", "--backend", fault.engine, "--json", "-", *flags]
        done = self.python(*command)
        if not done.stdout:
            raise RuntimeError(f"no report for {fault.name!r}: exit code {done.returncode}")
        return done.returncode, json.loads(done.stdout)


def _replace_once(text: str, patch: Patch) -> str:
    if text.count(patch.old) != 1:
        raise ValueError(
            f"{patch.path} has {patch.old!r} {text.count(patch.old)} times: update stats/faults.py"
        )
    return text.replace(patch.old, patch.new)


def failed(report: dict[str, Any], *, exact: bool) -> list[str]:
    """The names of the exact, or else the statistical, checks that failed."""
    return [
        check["name"]
        for check in report["checks"]
        if not check["passed"] and (check["p_value"] is None) == exact
    ]
