"""`make board-test`, with QEMU behind a pseudo-terminal in place of the board."""

import contextlib
import os
import re
import subprocess
import sys
import tty

import pytest

from tools import qemu


@pytest.fixture
def line():
    """The board's end of a serial line, and the name of the host's end."""
    board, host = os.openpty()
    tty.setraw(host)
    yield board, os.ttyname(host)
    os.close(board)
    os.close(host)


@contextlib.contextmanager
def running(image, end):
    command = qemu.command(image, count_instructions=True)
    with subprocess.Popen(command, stdin=end, stdout=end, stderr=subprocess.DEVNULL) as process:
        try:
            yield
        finally:
            process.kill()


def host_side(port, image, *options):
    command = [sys.executable, "-m", "tools.board_test", port, image, "--entries=1", *options]
    return subprocess.run(command, capture_output=True, text=True, timeout=600)


def test_it_flashes_checks_and_compares(build, line, tmp_path):
    flasher = tmp_path / "openocd"
    flasher.write_text('#!/bin/sh\necho "openocd was given $*"\n')
    flasher.chmod(0o755)
    environment = os.environ | {"PATH": f"{tmp_path}:{os.environ['PATH']}"}
    options = "BOARD_TEST=--entries 2 --degrees 512 --wait 60"
    os.write(line[0], b"exit 0\r\n\xff\x00 from an earlier image")
    with running(build / "tests/board_test.elf", line[0]):
        command = ["make", "-s", "board-test", f"PORT={line[1]}", "FLASHER=openocd", options]
        result = subprocess.run(command, capture_output=True, text=True, env=environment)
    assert result.returncode == 0, result.stderr
    assert re.search(
        r"openocd was given .*board_test.bin verify reset exit 0x08000000", result.stdout
    )
    assert result.stdout.count("are right") == 3
    rows = re.findall(r"([\d,]+) +([\d,]+) +\d\.\d{3}$", result.stdout, re.MULTILINE)
    assert len(rows) == 6
    for row in rows:  # QEMU counts instructions, with those that make the call and read the timer.
        measured, modelled = (int(count.replace(",", "")) for count in row)
        assert 0 <= measured - modelled < 80 + modelled / 10_000


def test_a_board_that_computes_wrongly_fails(build, line, tmp_path):
    image = bytearray((build / "tests/board_test.elf").read_bytes())
    at = image.index(b"0123456789abcdef")
    image[at + 10 : at + 12] = b"ba"
    (tmp_path / "faulty.elf").write_bytes(image)
    with running(tmp_path / "faulty.elf", line[0]):
        result = host_side(line[1], tmp_path / "faulty.elf", "--wait=60")
    assert result.returncode == 1
    assert "the key pair of entry 0 at degree 512 is wrong" in result.stderr


def test_silence_names_the_wires(build, line):
    result = host_side(line[1], build / "tests/board_test.elf", "--wait=0.1")
    assert result.returncode == 1
    assert "PA2" in result.stderr and "Traceback" not in result.stderr


def test_a_missing_port_is_named(build, tmp_path):
    result = host_side(tmp_path / "ttyUSB9", build / "tests/board_test.elf")
    assert result.returncode == 1
    assert "ttyUSB9" in result.stderr and "Traceback" not in result.stderr
