"""A manifest can inherit another and replace a kernel, and a wrong name in one does not compile."""

import shutil
import subprocess
from pathlib import Path

import pytest

CORE = Path(__file__).resolve().parents[2] / "falcon_c"
UNIT = """
#define ENGINE_MANIFEST "manifest.h"
#include "modq/pointwise.h"
void square(int16_t *a) { ntt_multiply(a, a, a, 9); }
"""
MANIFEST = """
#include "manifests/portable.h"
#undef {group}
#define {group} "mine.h"
REPLACING({checked});
#undef {kernel}
#define {kernel} {version}
"""
RIGHT = {
    "group": "MODQ_POINTWISE_KERNELS",
    "checked": "ntt_multiply",
    "kernel": "ntt_multiply",
    "version": "ntt_multiply_mine",
}

pytestmark = pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")


def compile_with(folder, **names):
    (folder / "unit.c").write_text(UNIT)
    (folder / "manifest.h").write_text(MANIFEST.format(**{**RIGHT, **names}))
    (folder / "mine.h").write_text(
        "void ntt_multiply_mine(int16_t *, const int16_t *, const int16_t *, unsigned);\n"
    )
    command = ["cc", "-std=c11", f"-I{CORE}", "-I.", "-S", "-o", "-", "unit.c"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def test_a_replacement_is_called_directly(tmp_path):
    done = compile_with(tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
    assert "ntt_multiply_mine" in done.stdout


@pytest.mark.parametrize(
    ("names", "complaint"),
    [
        ({"checked": "ntt_sum", "kernel": "ntt_sum"}, "no kernel is named ntt_sum"),
        ({"version": "ntt_multiply_mien"}, "ntt_multiply_mien"),
        ({"group": "MODQ_PIONTWISE_KERNELS"}, "ntt_multiply_mine"),
    ],
)
def test_a_wrong_name_does_not_compile(tmp_path, names, complaint):
    done = compile_with(tmp_path, **names)
    assert done.returncode != 0
    assert complaint in done.stderr
