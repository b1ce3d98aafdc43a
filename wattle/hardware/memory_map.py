"""Addresses and interrupt lines. They are the same in every configuration and on every board."""

from wattle.hardware.cores import ACCELERATORS

CLOCK_HZ = 50_000_000

RAM_BYTES = 224 * 1024
LOADER_BYTES = 4 * 1024  # write-protected, at address 0
IMAGE_BASE = LOADER_BYTES
REQUEST_BYTES = 64 * 1024
REQUEST_BASE = RAM_BYTES - REQUEST_BYTES
LOADER_STACK_BYTES = 512
IMAGE_END = REQUEST_BASE - LOADER_STACK_BYTES

CORE_WINDOW_BYTES = 0x1_0000
CSR_BASE = 0xF000_0000
CSR_PAGE_BYTES = 0x800
CSR_PAGES = {"system": 0, "uart": 1}
CSR_OFFSETS = {
    "system": {"alarm": 0x00, "cores": 0x04, "clock_hz": 0x08, "has_noise": 0x0C, "noise": 0x10},
    "uart": {"rxtx": 0x00, "txfull": 0x04, "rxempty": 0x08},
}

ALARM_IRQ = 1
_FIRST_CORE_IRQ = 2
_FIRST_CORE_BASE = 0x8000_0000
_CORE_ORDER = ("meter", *ACCELERATORS)


def core_base(name: str) -> int:
    return _FIRST_CORE_BASE + CORE_WINDOW_BYTES * _CORE_ORDER.index(name)


def core_irq(name: str) -> int:
    return _FIRST_CORE_IRQ + _CORE_ORDER.index(name)


def csr_addresses() -> dict[str, int]:
    """The LiteX registers that firmware uses, by their LiteX names."""
    return {
        f"{page}_{name}": CSR_BASE + CSR_PAGES[page] * CSR_PAGE_BYTES + offset
        for page, offsets in CSR_OFFSETS.items()
        for name, offset in offsets.items()
    }
