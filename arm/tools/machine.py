"""An image in Unicorn, on the STM32F407's memory map, without start-up code or peripherals."""

from __future__ import annotations

from pathlib import Path
from typing import Any, cast

import unicorn as uc
from elftools.elf.elffile import ELFFile
from unicorn import arm_const as arm

FLASH, SRAM = (0x0800_0000, 1 << 20), (0x2000_0000, 128 << 10)
PAYLOAD = 0x0808_0000
EXIT = sum(FLASH) - 2  # The return address given to the entry function.
TIMEOUT_MICROSECONDS = 1200 * 10**6


class Machine:
    def __init__(self, image: Path, payload: bytes = b"") -> None:
        self.core = cast(Any, uc).Uc(uc.UC_ARCH_ARM, uc.UC_MODE_THUMB)  # It is untyped.
        self.core.ctl_set_cpu_model(arm.UC_CPU_ARM_CORTEX_M4)
        self.core.mem_map(*FLASH, uc.UC_PROT_READ | uc.UC_PROT_EXEC)
        self.core.mem_map(*SRAM, uc.UC_PROT_ALL)
        self.core.mem_write(PAYLOAD, payload)
        self.core.mem_write(EXIT, b"\xfe\xe7")  # b .
        with image.open("rb") as stream:
            elf = ELFFile(stream)
            for segment in elf.iter_segments("PT_LOAD"):
                for address in {segment["p_paddr"], segment["p_vaddr"]}:  # As stored, and as run.
                    self.core.mem_write(address, segment.data())
            symbols = list(cast(Any, elf.get_section_by_name(".symtab")).iter_symbols())
        self.functions: dict[str, int] = {
            s.name: s["st_value"] & ~1 for s in symbols if s["st_info"]["type"] == "STT_FUNC"
        }
        self.objects: dict[str, int] = {
            s.name: s["st_value"] for s in symbols if s["st_info"]["type"] == "STT_OBJECT"
        }

    @property
    def sp(self) -> int:
        return int(self.core.reg_read(arm.UC_ARM_REG_SP))

    @property
    def return_address(self) -> int:
        return int(self.core.reg_read(arm.UC_ARM_REG_LR)) & ~1

    def word(self, name: str, index: int = 0) -> int:
        return int.from_bytes(self.core.mem_read(self.objects[name] + 4 * index, 4), "little")

    def call(self, name: str) -> int:
        """Run a function that takes no argument, and return its result."""
        self.core.reg_write(arm.UC_ARM_REG_SP, sum(SRAM))
        self.core.reg_write(arm.UC_ARM_REG_LR, EXIT | 1)
        self.core.emu_start(self.functions[name] | 1, EXIT, TIMEOUT_MICROSECONDS)
        if self.core.reg_read(arm.UC_ARM_REG_PC) != EXIT:
            raise RuntimeError(f"{name} did not return")
        return int(self.core.reg_read(arm.UC_ARM_REG_R0))
