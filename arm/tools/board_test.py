"""Check a board that runs tests/board_test.c: NIST's known answers, and then its cycles."""

from __future__ import annotations

import argparse
import os
import sys
import time
from pathlib import Path

import serial

from falcon._native import lib
from tests.support import nist_answers

from .machine import Machine
from .model import measure
from .requests import (
    ECHO,
    EXPAND_ON_BOARD,
    KEYGEN,
    KEYGEN_FROM_SEED,
    LOW_MEMORY,
    SIGN,
    SIGN_CHOSEN,
    VERIFY,
    Answer,
    Request,
    decode,
    encode,
    frame,
)

BAUD = 115200
FALCON, COMPRESSED = lib.FALCON_SCHEME_FALCON, lib.FALCON_FORMAT_COMPRESSED
LONGEST_LINE = 10_000
CALL_SECONDS = 300  # Far above any call at 24 MHz. The slowest makes a key from a seed.
SILENCE = (
    "the board does not answer. The adapter's RX goes to PA2, its TX to PA3, and its ground to "
    "GND. The ST-LINK's own serial port is not wired to those pins"
)


class BoardError(Exception):
    pass


class Link:
    """The serial line to the board."""

    def __init__(self, port: serial.Serial) -> None:
        self.port = port
        self.counts: dict[str, int] = {}  # Of the calls that the last request made.
        self.unit = ""

    def line(self) -> str:
        return self.port.read_until(size=LONGEST_LINE).decode("ascii", "replace").strip()

    def greet(self, seconds: float) -> None:
        """Wait for the firmware, and pass over whatever the line held before."""
        self.port.timeout, deadline = 1, time.monotonic() + seconds
        while time.monotonic() < deadline:
            token = os.urandom(8)
            self.port.write(frame([ECHO, int.from_bytes(token, "little")]))
            while time.monotonic() < deadline and (line := self.line()):
                if line.endswith(token.hex()):
                    self.port.timeout = CALL_SECONDS
                    return
        raise BoardError(SILENCE)

    def ask(self, request: Request) -> Answer:
        self.port.write(frame(request))
        self.counts = {}
        line = self.line()
        try:
            while line.startswith("falcon_"):
                name, count, self.unit = line.partition(",")[0].split()
                self.counts[name] = int(count)
                line = self.line()
            return decode(line)
        except ValueError:
            said = f"said {line[:60]!r}" if line else "stopped answering"
            raise BoardError(f"the board {said}") from None

    def expect(self, what: str, request: Request, *outputs: bytes, status: int = 0) -> None:
        answer = self.ask(request)
        if answer != (status, list(outputs)):
            raise BoardError(f"{what} is wrong (status {answer[0]})")


def check_known_answers(link: Link, degree: int, count: int) -> None:
    entries = nist_answers.entries(degree)
    signatures = [entry.signature() for entry in entries]
    if nist_answers.digest(entries, signatures) != nist_answers.DIGESTS[degree, False]:
        raise BoardError("this computer's own answers are not NIST's, so it cannot judge the board")
    for entry, signature in zip(entries[:count], signatures, strict=False):
        where = f"entry {entry.number} at degree {degree}"
        private, public, message = entry.private, entry.public, entry.message
        request: Request = KEYGEN_FROM_SEED, FALCON, degree.bit_length() - 1, 0, entry.key_seed
        link.expect(f"the key pair of {where}", request, private, public)
        inputs = private, entry.signing_seed, entry.nonce, message
        request = SIGN_CHOSEN, FALCON, LOW_MEMORY, COMPRESSED, *inputs
        link.expect(f"the signature of {where}", request, signature, public)
        request = VERIFY, FALCON, COMPRESSED, public, signature
        link.expect(f"the verdict on {where}", [*request, message])
        refusal = lib.FALCON_ERR_SIGNATURE
        link.expect(f"the verdict on a forgery of {where}", [*request, b""], status=refusal)
        print(f"{where}: key pair, signature and verdicts are right", flush=True)


def compare_costs(link: Link, image: Path, degree: int) -> None:
    """Give the board and the model the same requests, so that both run the same instructions."""
    entry, logn = nist_answers.entries(degree)[0], degree.bit_length() - 1
    signing = COMPRESSED, entry.private, bytes(lib.FALCON_ENTROPY_BYTES), b"", entry.message
    jobs: list[tuple[Request, dict[str, str]]] = [
        (
            (VERIFY, FALCON, COMPRESSED, entry.public, entry.signature(), entry.message),
            {"falcon_verify_encoded": "verify"},
        ),
        (
            (SIGN, FALCON, LOW_MEMORY, *signing),
            {"falcon_load_private_key": "load a private key", "falcon_sign": "sign, low memory"},
        ),
        (
            (SIGN, FALCON, EXPAND_ON_BOARD, *signing),
            {"falcon_expand_key": "expand the key", "falcon_sign": "sign, expanded key"},
        ),
        (
            (KEYGEN, FALCON, logn, lib.FALCON_GENERATOR_CHACHA8, entry.key_seed),
            {"falcon_keygen": "generate a key"},
        ),
    ]
    for number, (request, titles) in enumerate(jobs):
        status, _ = link.ask(request)
        if number == 0:
            heads = f"measured {link.unit}", f"modelled {link.unit}"
            print(f"\n{f'Degree {degree}':<20}{heads[0]:>23}{heads[1]:>23}   ratio")
        if status == lib.FALCON_ERR_SIZE:
            print(f"{' and '.join(titles.values())}: too large for the RAM of this program")
            continue
        if status:
            raise BoardError(
                f"the board failed to {' and '.join(titles.values())}: status {status}"
            )
        for name, [call] in measure(Machine(image, encode(request)), list(titles)).items():
            measured = link.counts[name]
            modelled = call.cycles if link.unit == "cycles" else call.instructions
            row = f"{titles[name]:<20}{measured:>23,}{modelled:>23,}{measured / modelled:>8.3f}"
            print(row, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("port", help="the serial port, such as /dev/ttyUSB0")
    parser.add_argument("image", type=Path, help="the ELF file that the board runs")
    parser.add_argument("--degrees", type=int, nargs="+", choices=[512, 1024], default=[512, 1024])
    parser.add_argument("--entries", type=int, default=5, help="how many of the 100 (default: 5)")
    parser.add_argument("--wait", type=float, default=10, help="seconds for the board to start")
    args = parser.parse_args()
    if not 1 <= args.entries <= 100:
        parser.error("--entries takes 1 to 100")
    try:
        with serial.Serial(args.port, BAUD, write_timeout=CALL_SECONDS) as port:
            link = Link(port)
            link.greet(args.wait)
            for degree in args.degrees:
                check_known_answers(link, degree, args.entries)
            for degree in args.degrees:
                compare_costs(link, args.image, degree)
    except (BoardError, OSError) as error:
        sys.exit(f"board_test: {error}")
    print("\nAll known answers are right.")


if __name__ == "__main__":
    main()
