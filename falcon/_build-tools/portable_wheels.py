"""Build wheels for other machines, with Zig's cross compiler and no container.

Runs on 64-bit Linux, and needs the extra [wheels]. The macOS wheels only show that the module
links: they have never been run, and the one for x86-64 would not choose the AVX2 engine.
"""

from __future__ import annotations

import argparse
import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# A wheel's platform tag: Zig's target, and Python's name for the platform.
TARGETS = {
    "manylinux_2_17_x86_64": ("x86_64-linux-gnu.2.17", "linux-x86_64"),
    "manylinux_2_17_aarch64": ("aarch64-linux-gnu.2.17", "linux-aarch64"),
    "macosx_11_0_arm64": ("aarch64-macos.11.0", "macosx-11.0-arm64"),
    "macosx_11_0_x86_64": ("x86_64-macos.11.0", "macosx-11.0-x86_64"),
}
LINUX_TAGS = [tag for tag in TARGETS if tag.startswith("manylinux")]


def copy_headers(folder: Path) -> None:
    """This Python's headers serve every target: on all of them, the stable ABI is the same."""
    include = Path(sysconfig.get_path("include"))
    shutil.copytree(include, folder)
    # Debian's pyconfig.h only chooses among files like this one, by the compiler's target.
    debian = include.parent / (sysconfig.get_config_var("MULTIARCH") or "") / include.name
    if (debian / "pyconfig.h").exists():
        shutil.copy(debian / "pyconfig.h", folder)


def cpu_detection() -> str:
    """GCC's runtime library for x86-64. Zig's own reports no AVX2 on any processor."""
    for gcc in filter(shutil.which, ("x86_64-linux-gnu-gcc", "gcc")):
        if subprocess.check_output([gcc, "-dumpmachine"], text=True).startswith("x86_64"):
            return subprocess.check_output([gcc, "-print-libgcc-file-name"], text=True).strip()
    sys.exit("the x86-64 wheel needs the libgcc of a GCC for x86-64: install x86_64-linux-gnu-gcc")


def build(tag: str, headers: Path, wheelhouse: Path) -> None:
    target, platform = TARGETS[tag]
    compiler = shlex.join([sys.executable, "-m", "ziglang", "cc", "-target", target])
    linking = "-s -Wl,-z,relro,-z,now" if tag in LINUX_TAGS else "-undefined dynamic_lookup"
    if platform == "linux-x86_64":
        linking += f" {shlex.quote(cpu_detection())}"
    settings = {
        "_PYTHON_HOST_PLATFORM": platform,
        "CC": compiler,
        "CFLAGS": "-DNDEBUG",  # in place of this machine's own
        "CPPFLAGS": f"-I{headers.as_posix()}",
        "LDSHARED": f"{compiler} -shared {linking}",
        "LDFLAGS": "",
    }
    with tempfile.TemporaryDirectory() as folder:
        # An isolated build would install the target's cffi, which cannot run here.
        command = ["build", "--quiet", "--wheel", "--no-isolation", "--outdir", folder]
        subprocess.run(
            [sys.executable, "-m", *command], cwd=ROOT, env=os.environ | settings, check=True
        )
        (wheel,) = Path(folder).glob("*.whl")
        shutil.copy(audited(wheel) if tag in LINUX_TAGS else wheel, wheelhouse)


def audited(wheel: Path) -> Path:
    """With no patcher, auditwheel only adds the tags whose policy the wheel meets."""
    folder = wheel.parent / "audited"
    command = ["auditwheel", "repair", "--patcher", "none", "--wheel-dir", str(folder), str(wheel)]
    subprocess.run([sys.executable, "-m", *command], check=True)
    (result,) = folder.glob("*.whl")
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tag", action="append", choices=TARGETS, help="default: both for Linux")
    parser.add_argument("--outdir", type=Path, default=ROOT / "wheelhouse")
    arguments = parser.parse_args()
    if (
        sys.platform != "linux"
        or sys.maxsize < 2**32
        or sysconfig.get_config_var("Py_GIL_DISABLED")
    ):
        parser.error("needs a 64-bit Python with a GIL, on Linux; elsewhere, use cibuildwheel")
    headers = Path("build/python/headers")
    shutil.rmtree(ROOT / headers, ignore_errors=True)
    copy_headers(ROOT / headers)
    arguments.outdir.mkdir(parents=True, exist_ok=True)
    for tag in arguments.tag or LINUX_TAGS:
        build(tag, headers, arguments.outdir)


if __name__ == "__main__":
    main()
