"""What the meter counts, and in which slot. Slots are the same in every configuration."""

from functools import cache

from wattle.hardware.cores import ACCELERATORS, load_core

# Bits that changed on a 32-bit bus. They depend on the data, so the meter can lock them out.
FLIP_EVENTS = {
    "flips_instruction": "Bits that change in the instruction being executed",
    "flips_operand_a": "Bits that change in the CPU's first operand",
    "flips_operand_b": "Bits that change in the CPU's second operand",
    "flips_result": "Bits that change in the CPU's result",
    "flips_bus": "Bits that change in the data moved over the CPU's bus",
}
SYSTEM_EVENTS = {
    "cycle": "Clock cycles",
    "instruction": "Instructions retired",
    "cpu_running": "Cycles in which the CPU is awake",
    "cpu_asleep": "Cycles in which the CPU waits for an interrupt",
    "cpu_multiply": "Multiplications retired",
    "dcache_access": "Loads and stores retired",
    "icache_refill": "Words fetched into the instruction cache",
    "cpu_bus_access": "Data words that the CPU moves over the bus",
    "dma_access": "Beats of DMA, each of one or two words",
    "ram_read": "Words read from the RAM array",
    "ram_write": "Words written to the RAM array",
}
EVENT_BITS = 2  # the RAM's two ports move up to three words in a cycle
SLOTS_PER_CORE = 5
SLOTS = len(FLIP_EVENTS) + len(SYSTEM_EVENTS) + SLOTS_PER_CORE * len(ACCELERATORS)


def core_events(core: str) -> list[str]:
    return [f"{core}_{event}" for event in load_core(core).events]


def priced_alike() -> dict[str, str]:
    """Each event that was split from another, whose weight it takes if it has none."""
    return {
        f"{core.name}_{event}": f"{core.name}_{like}"
        for core in map(load_core, ACCELERATORS)
        for event, like in core.priced_like.items()
    }


@cache
def event_slots() -> dict[str, int]:
    """Every event's slot; a core's events are named CORE_EVENT."""
    slots = {name: slot for slot, name in enumerate([*FLIP_EVENTS, *SYSTEM_EVENTS])}
    first = len(slots)
    for index, core in enumerate(ACCELERATORS):
        for bit, event in enumerate(core_events(core)):
            slots[event] = first + SLOTS_PER_CORE * index + bit
    return slots
