"""Print the table of modelled cycles and memory."""

from __future__ import annotations

import argparse
import struct
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean, stdev

from elftools.elf.elffile import ELFFile

from . import qemu
from .machine import Machine
from .model import measure

# In the order of bench.c's workspaces.
OPERATIONS = {
    "bench_verify": "verify",
    "bench_verify_buff": "verify, BUFF",
    "bench_sign": "sign, low memory",
    "bench_sign_expanded": "sign, expanded key",
}
MODELLED_KEYS = 3


@dataclass(frozen=True)
class Cost:
    cycles: float
    workspace: int
    stack: int
    standard_error: float = 0

    def cells(self) -> str:
        cycles = f"{self.cycles:,.0f}" if self.cycles < 1e6 else f"{self.cycles / 1e6:.2f}M"
        if self.standard_error:
            cycles = f"{self.cycles / 1e6:.1f}M ± {self.standard_error / 1e6:.1f}M"
        return f"{cycles} | {self.workspace:,} + {self.stack:,}"


def operation_costs(image: Path) -> dict[str, Cost]:
    machine = Machine(image)
    return {
        OPERATIONS[name]: Cost(
            fmean(call.cycles for call in calls),
            machine.word("bench_workspace", index),
            max(call.stack for call in calls),
        )
        for index, (name, calls) in enumerate(measure(machine, list(OPERATIONS)).items())
    }


def keygen_cost(image: Path, logn: int, keys: int) -> Cost:
    """Retries make a few keys unrepresentative, and the model is slow. So QEMU counts the
    instructions of many keys, and the model gives the cycles per instruction of a few."""
    machine = Machine(image, struct.pack("<II", logn, MODELLED_KEYS))
    calls = measure(machine, ["bench_keygen"])["bench_keygen"]
    ratio = sum(call.cycles for call in calls) / sum(call.instructions for call in calls)
    result = qemu.run(image, struct.pack("<II", logn, keys), count_instructions=True, timeout=3600)
    result.check_returncode()
    rows = [line.split() for line in result.stdout.splitlines() if line.startswith("bench_keygen")]
    cycles = [ratio * int(row[1]) for row in rows]
    stack = max([call.stack for call in calls] + [int(row[3]) for row in rows])
    return Cost(fmean(cycles), machine.word("bench_workspace"), stack, stdev(cycles) / keys**0.5)


def flash_bytes(image: Path) -> int:
    with image.open("rb") as stream:
        return sum(segment["p_filesz"] for segment in ELFFile(stream).iter_segments("PT_LOAD"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument(
        "--keys", type=int, nargs=2, default=[200, 50], help="how many, at 512 and at 1024"
    )
    args = parser.parse_args()
    columns = []
    for logn, image, keys in zip((9, 10), ("bench.elf", "bench1024.elf"), args.keys, strict=True):
        costs = operation_costs(args.build / image)
        costs["generate a key"] = keygen_cost(args.build / "keygen_bench.elf", logn, keys)
        columns.append(costs)
    print("| Operation | 512: modelled cycles | workspace + stack | 1024: modelled cycles ", end="")
    print("| workspace + stack |\n|---|--:|--:|--:|--:|")
    for operation in columns[0]:
        print(f"| {operation} |", " | ".join(costs[operation].cells() for costs in columns), "|")
    verifying, signing = (flash_bytes(args.build / f"{job}_only.elf") for job in ("verify", "sign"))
    print(f"\nFlash: {verifying:,} bytes to verify, and {signing:,} to load a key and sign.")


if __name__ == "__main__":
    main()
