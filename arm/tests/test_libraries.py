"""What the libraries ask of the core, and of a program that links them."""

import os
import re
import subprocess

import pytest

from tools import qemu

PROGRAM = """
#include "falcon.h"
volatile float scale = 2;
int main(void)
{
    scale *= 3;
    return falcon_verify(0, 0, 0, 0, 0, 0, 0, 0);
}
"""


def tool(name, *arguments, input=None):
    command = [os.environ["CROSS"] + name, *arguments]
    result = subprocess.run(command, input=input, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.fixture
def libraries(build):
    found = sorted(build.glob("*.a"))
    assert [path.name for path in found][-1:] == ["libfalcon_verify.a"]
    return found


def test_no_instruction_needs_the_floating_point_unit(libraries):
    text = tool("objdump", "-d", "--no-show-raw-insn", *libraries)
    names = set(re.findall(r"^\s+[0-9a-f]+:\t(\w+)", text, re.MULTILINE))
    assert "ldr" in names
    assert {name for name in names if name.startswith("v")} == set()
    assert not re.search(r"__aeabi_(c?[df]|\w+2[df])", tool("nm", "--undefined-only", *libraries))


@pytest.mark.parametrize("abi", ["soft", "softfp", "hard"])
def test_firmware_of_any_float_abi_links(libraries, tmp_path, abi):
    cpu = os.environ["CPU"]
    if abi == "hard" and cpu.startswith("cortex-m0"):
        pytest.skip("this core has no floating-point unit")
    flags = "-mthumb", f"-mcpu={cpu}", f"-mfloat-abi={abi}", "-I../falcon_c", "--specs=nosys.specs"
    for library in libraries:
        inputs = "-x", "c", "-", "-x", "none", "-Wl,--fatal-warnings,-z,noexecstack", library
        tool("gcc", *flags, *inputs, "-o", tmp_path / "program", input=PROGRAM)


def test_the_size_macros_hold_on_this_core(build):
    assert qemu.run(build / "tests/sizes.elf").stdout == "exit 0\n"
