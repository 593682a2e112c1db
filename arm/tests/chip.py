"""A small model of the STM32F407's registers, for what QEMU lacks: clocks, resets and randomness.

It follows ST's reference manual RM0090 and register description, and shares nothing with
board/registers.h. A change of state takes a few reads to show, so that a missing wait is seen.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from unicorn import arm_const as arm

from tools.machine import FLASH, Machine

# By name: the address, and the value after a reset.
REGISTERS = {
    "RCC_CR": (0x4002_3800, 0x83),
    "RCC_PLLCFGR": (0x4002_3804, 0x2400_3010),
    "RCC_CFGR": (0x4002_3808, 0),
    "RCC_AHB1RSTR": (0x4002_3810, 0),
    "RCC_AHB2RSTR": (0x4002_3814, 0),
    "RCC_APB1RSTR": (0x4002_3820, 0),
    "RCC_AHB1ENR": (0x4002_3830, 0x0010_0000),
    "RCC_AHB2ENR": (0x4002_3834, 0),
    "RCC_APB1ENR": (0x4002_3840, 0),
    "FLASH_ACR": (0x4002_3C00, 0),
    "GPIOA_MODER": (0x4002_0000, 0xA800_0000),
    "GPIOA_PUPDR": (0x4002_000C, 0x6400_0000),
    "GPIOA_AFRL": (0x4002_0020, 0),
    "USART2_SR": (0x4000_4400, 0xC0),
    "USART2_DR": (0x4000_4404, 0),
    "USART2_BRR": (0x4000_4408, 0),
    "USART2_CR1": (0x4000_440C, 0),
    "RNG_CR": (0x5006_0800, 0),
    "RNG_SR": (0x5006_0804, 0),
    "RNG_DR": (0x5006_0808, 0),
    "DWT_CTRL": (0xE000_1000, 0),
    "DWT_CYCCNT": (0xE000_1004, 0),
    "SCB_VTOR": (0xE000_ED08, 0),
    "SCB_CPACR": (0xE000_ED88, 0),
    "DEMCR": (0xE000_EDFC, 0),
}
NAMES = {address: name for name, (address, _) in REGISTERS.items()}
RESET_STATE = {name: value for name, (_, value) in REGISTERS.items()}
# Each peripheral's bus, and its bit in that bus's enable and reset registers.
GATES = {"GPIOA": ("AHB1", 0), "RNG": ("AHB2", 6), "USART2": ("APB1", 17)}
HSEON, HSERDY, PLLON, PLLRDY = (1 << bit for bit in (16, 17, 24, 25))
MHZ = 10**6
DELAY = 3  # Reads, before a flag follows its cause.


class Violation(Exception):
    """The program did what the manual forbids, or what a chip would ignore."""


def require(condition: object, rule: str) -> None:
    if not condition:
        raise Violation(rule)


def field(value: int, lowest: int, width: int) -> int:
    return value >> lowest & (1 << width) - 1


class Chip:
    def __init__(self, image: Path, payload: bytes = b"") -> None:
        self.machine = Machine(image, payload)
        self.state = dict(RESET_STATE)
        self.console = ""
        self.has_crystal = True
        self.random_words: Iterator[int] = count(1)
        self.random_errors = 0  # Bits of RNG_SR.
        self.incoming = bytearray()  # What arrives on PA3.
        self.fastest = 0  # The highest frequency that the core has had.
        self._sending: int | None = None
        self._reads = 0
        self._violation: Violation | None = None
        for page in {address & ~0xFFF for address in NAMES}:
            self.machine.core.mmio_map(page, 0x1000, self._on_read, page, self._on_write, page)
        self.machine.core.reg_write(arm.UC_ARM_REG_SP, self.word(FLASH[0]))
        self.machine.core.reg_write(arm.UC_ARM_REG_PC, self.word(FLASH[0] + 4))

    def word(self, address: int) -> int:
        return int.from_bytes(self.machine.core.mem_read(address, 4), "little")

    def run(self, until: int = 0) -> None:
        """Run to an address, or until the program prints its exit status or waits for input."""
        core = self.machine.core
        core.emu_start(core.reg_read(arm.UC_ARM_REG_PC) | 1, until, 120 * 10**6)
        if self._violation:
            raise self._violation

    # ---- Clocks ----

    def pll_output(self, divisor: int) -> int:
        setting = self.state["RCC_PLLCFGR"]
        reference = (8 if field(setting, 22, 1) else 16) * MHZ // field(setting, 0, 6)
        oscillator = reference * field(setting, 6, 9)
        require(MHZ <= reference <= 2 * MHZ, "the PLL takes 1 to 2 MHz")
        require(100 * MHZ <= oscillator <= 432 * MHZ, "the PLL runs at 100 to 432 MHz")
        return oscillator // divisor

    def core_hz(self, source: int) -> int:
        require(field(self.state["RCC_CFGR"], 4, 4) == 0, "the AHB's divider is not modelled")
        if source == 2:
            return self.pll_output(2 * field(self.state["RCC_PLLCFGR"], 16, 2) + 2)
        return (16 * MHZ, 8 * MHZ)[source]

    def bus_hz(self, core: int, lowest: int) -> int:
        return core >> max(0, field(self.state["RCC_CFGR"], lowest, 3) - 3)

    def _check_speeds(self) -> None:
        """While a switch is under way, either source may be driving the core."""
        core = max(self.core_hz(field(self.state["RCC_CFGR"], at, 2)) for at in (0, 2))
        self.fastest = max(self.fastest, core)
        waits = field(self.state["FLASH_ACR"], 0, 3)
        require(core <= min(168, 30 * (waits + 1)) * MHZ, "the flash needs more wait states")
        require(self.bus_hz(core, 10) <= 42 * MHZ, "APB1 takes at most 42 MHz")
        require(self.bus_hz(core, 13) <= 84 * MHZ, "APB2 takes at most 84 MHz")

    def _settle(self) -> None:
        control = self.state["RCC_CR"] & ~(HSERDY | PLLRDY)
        if control & HSEON and self.has_crystal:
            control |= HSERDY
        if control & PLLON:
            control |= PLLRDY
        wanted = field(self.state["RCC_CFGR"], 0, 2)
        self.state["RCC_CFGR"] = self.state["RCC_CFGR"] & ~0xC | wanted << 2
        self.state["RCC_CR"] = control
        if self._sending is not None:
            self.console += chr(self._sending)
            self._sending = None
            self.state["USART2_SR"] |= 0xC0
            if re.search(r"exit \d+\r\n\Z", self.console[-12:]):
                self.machine.core.emu_stop()

    # ---- Accesses ----

    def _is_on(self, peripheral: str) -> bool:
        bus, bit = GATES[peripheral]
        return bool(field(self.state[f"RCC_{bus}ENR"] & ~self.state[f"RCC_{bus}RSTR"], bit, 1))

    def _name(self, address: int) -> str:
        require(address in NAMES, f"the register at {address:#x} is not modelled")
        peripheral = NAMES[address].partition("_")[0]
        require(peripheral not in GATES or self._is_on(peripheral), f"{peripheral} has no clock")
        return NAMES[address]

    def _check_serial(self, pin: int, enable: int) -> None:
        state = self.state
        require(state["USART2_CR1"] & enable and field(state["USART2_CR1"], 13, 1), "USART2 is off")
        modes = field(state["GPIOA_MODER"], 2 * pin, 2), field(state["GPIOA_AFRL"], 4 * pin, 4)
        require(modes == (2, 7), f"PA{pin} is not given to USART2")
        baud = self.bus_hz(self.core_hz(field(state["RCC_CFGR"], 2, 2)), 10) / state["USART2_BRR"]
        require(abs(baud / 115200 - 1) < 0.01, "the rate is not 115200 baud")

    def read(self, name: str) -> int:
        self._reads += 1
        if self._reads == DELAY:
            self._settle()
        if name == "RNG_SR" and self.state["RNG_CR"] & 4:
            require(self.state["RCC_CR"] & PLLRDY, "the RNG needs the PLL")
            hz = self.pll_output(field(self.state["RCC_PLLCFGR"], 24, 4))
            require(hz <= 48 * MHZ, "the RNG takes at most 48 MHz")
            return self.random_errors | (self._reads >= DELAY)
        if name == "RNG_DR":
            require(self._reads > DELAY, "the RNG has no word ready")
            self._reads = 0
            return next(self.random_words)
        if name == "USART2_SR" and self.state["USART2_CR1"] & 4:
            if not self.incoming and self._reads > 100:
                self.machine.core.emu_stop()
            return self.state[name] | bool(self.incoming) << 5
        if name == "USART2_DR":
            self._check_serial(pin=3, enable=4)
            self._reads = 0
            return self.incoming.pop(0)
        if name == "DWT_CYCCNT" and self.state["DEMCR"] >> 24 & self.state["DWT_CTRL"] & 1:
            self.state[name] += 1000
        return self.state[name]

    def write(self, name: str, value: int) -> None:
        old, control = self.state[name], self.state["RCC_CR"]
        if name.startswith("RCC"):
            require(self._sending is None, "a character is still on its way")
        if name == "RCC_CR":
            in_use = any(field(self.state["RCC_CFGR"], at, 2) for at in (0, 2))
            require(not (in_use and old & ~value & (PLLON | HSEON)), "that clock drives the core")
            require(value & HSEON or not old & PLLRDY, "the crystal drives the PLL")
            require(old & HSERDY or not value & PLLON, "the PLL has no input yet")
            value = value & ~(HSERDY | PLLRDY) | old & (HSERDY | PLLRDY)
        elif name == "RCC_PLLCFGR":
            require(not control & (PLLON | PLLRDY), "the PLL is set only while it is off")
            require((old ^ value) & 0xF0BC_8000 == 0, "reserved bits keep their values")
        elif name == "RCC_CFGR":
            require(field(value, 0, 2) != 2 or control & PLLRDY, "the PLL has not locked")
            value = value & ~0xC | old & 0xC
        elif name == "FLASH_ACR":
            require(not value >> 2 & (old | value) & 0x600, "a cache is emptied only while off")
        elif name == "USART2_DR":
            self._check_serial(pin=2, enable=8)
            require(self._sending is None, "the last character has not left")
            self._sending = value
            self.state["USART2_SR"] &= ~0xC0
        self.state[name], self._reads = value, 0
        for peripheral, (bus, bit) in GATES.items():
            if field(self.state[f"RCC_{bus}RSTR"], bit, 1):
                self.state |= {n: v for n, v in RESET_STATE.items() if n.startswith(peripheral)}
        self._check_speeds()

    def _fail(self, violation: Violation) -> None:
        self._violation = self._violation or violation
        self.machine.core.emu_stop()

    def _on_read(self, _core: object, offset: int, _size: int, page: int) -> int:
        try:
            return self.read(self._name(page + offset))
        except Violation as violation:
            self._fail(violation)
            return 0

    def _on_write(self, _core: object, offset: int, _size: int, value: int, page: int) -> None:
        try:
            self.write(self._name(page + offset), value)
        except Violation as violation:
            self._fail(violation)
