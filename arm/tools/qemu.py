"""Run an image in QEMU, and show its console."""

from __future__ import annotations

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from elftools.elf.elffile import ELFFile

from .machine import PAYLOAD


class Board(NamedTuple):
    name: str
    payload: int  # As in its linker script.
    console: tuple[str, ...]


USART2 = ("-serial", "null", "-serial", "stdio", "-semihosting")
SEMIHOSTED = ("-chardev", "stdio,id=out", "-semihosting-config", "enable=on,chardev=out")
# By the top byte of the addresses of their flash.
BOARDS = {
    0x08: Board("netduinoplus2", PAYLOAD, USART2),
    0x10: Board("mps2-an505", 0x1008_0000, SEMIHOSTED),
    0x00: Board("microbit", 0x1_0000, SEMIHOSTED),
}


def board_of(image: Path) -> Board:
    with image.open("rb") as stream:
        return BOARDS[ELFFile(stream)["e_entry"] >> 24]


def command(image: Path, *, count_instructions: bool = False) -> list[str]:
    """Return the command that runs the image, with its console on standard input and output."""
    board = board_of(image)
    return [
        *("qemu-system-arm", "-M", board.name, "-display", "none", "-monitor", "none"),
        *(*board.console, "-kernel", str(image)),
        *(("-icount", "shift=0") if count_instructions else ()),
    ]


def run(
    image: Path, payload: bytes = b"", *, count_instructions: bool = False, timeout: float = 600
) -> subprocess.CompletedProcess[str]:
    """Return the exit status and console of the image, with a payload in the top of flash."""
    with tempfile.NamedTemporaryFile() as file:
        file.write(payload)
        file.flush()
        words = command(image, count_instructions=count_instructions)
        if payload:
            address = board_of(image).payload
            words += ["-device", f"loader,file={file.name},addr={address:#x},force-raw=on"]
        return subprocess.run(
            words, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True, timeout=timeout
        )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("image", type=Path)
    parser.add_argument("payload", type=Path, nargs="?")
    args = parser.parse_args()
    result = run(args.image, args.payload.read_bytes() if args.payload else b"")
    print(result.stdout, end="")
    return result.returncode


if __name__ == "__main__":
    sys.exit(main())
