"""The firmware from reset, on the model of the chip's registers."""

import itertools
import os
import subprocess

import pytest
from chip import MHZ, RESET_STATE, Chip, Violation
from unicorn import arm_const as arm

import falcon
from falcon._native import lib
from tests.support.nist_answers import entries
from tools.requests import VERIFY, frame

APPLICATION = 0x0808_0800


def booted(build):
    """The chip, at the first instruction of the application."""
    chip = Chip(build / "boot_check.elf", (build / "application.payload").read_bytes())
    entry = chip.word(APPLICATION + 4) & ~1
    chip.run(until=entry)
    assert chip.machine.core.reg_read(arm.UC_ARM_REG_PC) == entry
    return chip


def test_the_application_gets_the_chip_as_after_a_reset(build):
    chip = booted(build)
    assert chip.fastest == int(os.environ["MHZ"]) * MHZ
    assert chip.console == "image accepted\r\n"
    assert chip.state == RESET_STATE | {"SCB_VTOR": APPLICATION}
    assert chip.machine.sp == chip.word(APPLICATION)


def test_the_application_gets_no_floating_point_context(build):
    """It is set here as the first floating-point instruction would set it."""
    chip = Chip(build / "boot_check.elf", (build / "application.payload").read_bytes())
    chip.run(until=chip.machine.functions["board_start_image"])
    chip.machine.core.reg_write(arm.UC_ARM_REG_CONTROL, 4)
    assert chip.machine.core.reg_read(arm.UC_ARM_REG_CONTROL) == 4
    chip.run(until=chip.word(APPLICATION + 4) & ~1)
    assert chip.machine.core.reg_read(arm.UC_ARM_REG_CONTROL) == 0


def test_the_application_can_start_its_own_clock(build):
    chip = booted(build)
    chip.fastest = 0
    chip.run()
    assert chip.console.splitlines() == ["image accepted", "application running", "exit 0"]
    assert chip.fastest == int(os.environ["MHZ"]) * MHZ


def test_a_dead_crystal_is_reported(build):
    chip = Chip(build / "boot_check.elf", (build / "application.payload").read_bytes())
    chip.has_crystal = False
    chip.run()
    assert chip.console == "exit 100\r\n"


def test_no_image_sleeps(build):
    command = [os.environ["CROSS"] + "objdump", "-d", *build.glob("*.elf")]
    text = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert "<board_exit>:" in text
    assert "\twfi" not in text and "\twfe" not in text


def test_the_generator_s_words_reach_the_signature(build):
    signatures = set()
    for first in (1, 100):
        chip = Chip(build / "fixed_key.elf")
        chip.random_words = itertools.count(first)
        chip.run()
        message, signature, _ = chip.console.splitlines()
        key = falcon.load_public_key(build / "device.pub")
        key.verify(bytes.fromhex(signature), message.encode())
        signatures.add(signature)
    assert len(signatures) == 2


@pytest.mark.parametrize("errors", [0, 0x22, 0x44], ids=["stuck", "clock error", "seed error"])
def test_a_failing_generator_stops_signing(build, errors):
    chip = Chip(build / "fixed_key.elf")
    chip.random_errors = errors
    if not errors:
        chip.random_words = itertools.repeat(7)
    chip.run()
    assert chip.console.splitlines()[1:] == [f"exit {lib.FALCON_ERR_RANDOM}"]


def test_the_board_test_listens_on_pa3_and_counts_cycles(build):
    entry, chip = entries(512)[0], Chip(build / "tests/board_test.elf")
    chip.incoming += frame((VERIFY, 0, 0, entry.public, entry.signature(), entry.message))
    chip.run()
    cost, answer = chip.console.splitlines()
    assert cost.startswith("falcon_verify_encoded 1000 cycles")
    assert answer == "0"


@pytest.mark.parametrize(
    ("register", "value", "rule"),
    [
        ("RCC_CR", 0x83, "drives the core"),
        ("RCC_PLLCFGR", 0x2400_3010, "only while it is off"),
        ("USART2_BRR", 1, "115200"),
    ],
)
def test_the_model_notices_a_broken_rule(build, register, value, rule):
    chip = Chip(build / "boot_check.elf")
    chip.run(until=chip.machine.functions["main"])
    with pytest.raises(Violation, match=rule):
        chip.write(register, value)
        chip.run()
