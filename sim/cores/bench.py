"""What the cocotb tests of every core share: the bus master and the DMA memory.

Signals are driven and sampled at the falling clock edge, away from the edge that the RTL uses.
"""

import os
import random
from collections import deque

import cocotb
from cocotb.clock import Clock
from cocotb.simtime import get_sim_time
from cocotb.triggers import ClockCycles, FallingEdge, ReadOnly, RisingEdge, with_timeout

from wattle.hardware.cores import COMMON_ERRORS, load_core

PERIOD_NS = 10
MEMORY_BYTES = 1 << 17
BUSY, DONE = 1, 2
WIPE, OWN, FREE, NOTIFY = 1, 2, 4, 8
PENDING, ENABLE = 1, 2
GRANTED, READY = 1, 1 << 31
SEES_INSIDE = "NETLIST" not in os.environ  # a netlist has lost its signals' names


def now():
    """The simulation time in clock cycles."""
    return int(get_sim_time("ns")) // PERIOD_NS


async def start_clock(dut):
    dut.rst_i.value = 1
    Clock(dut.clk_i, PERIOD_NS, "ns", impl="gpi").start()
    await ClockCycles(dut.clk_i, 2, rising=False)


async def refuse_unknown_bits(port):
    while True:
        await ReadOnly()
        assert port.value.is_resolvable, f"{port._name} is {port.value}"
        await port.value_change


def is_pipelined(dut):
    return SEES_INSIDE and bool(int(dut.DMA_PIPELINED.value))


def transfer(dut, memory):
    """Carries out the beat on the dma_ port. Returns what was read, or None for a bus error."""
    address, size = 4 * int(dut.dma_adr_o.value), len(dut.dma_sel_o)
    assert address % size == 0
    if address >= len(memory):
        return None
    if not dut.dma_we_o.value:
        return int.from_bytes(memory[address : address + size], "little")
    data, lanes = int(dut.dma_dat_o.value).to_bytes(size, "little"), int(dut.dma_sel_o.value)
    for lane in range(size):
        if lanes >> lane & 1:
            memory[address + lane] = data[lane]
    return random.getrandbits(8 * size)


async def serve_pipelined_dma(dut, memory, stall):
    """As wt_dma_switch: a beat a cycle, each answered three cycles later."""
    answers = deque()
    while True:
        await FallingEdge(dut.clk_i)
        dut.dma_ack_i.value = dut.dma_err_i.value = 0
        dut.dma_dat_i.value = random.getrandbits(len(dut.dma_dat_i))
        if dut.dma_cyc_o.value != 1:
            answers.clear()
            await RisingEdge(dut.dma_cyc_o)
            continue
        if answers and answers[0][0] <= now() and random.random() >= stall:
            _, data = answers.popleft()
            dut.dma_ack_i.value, dut.dma_err_i.value = data is not None, data is None
            dut.dma_dat_i.value = data or 0
        dut.dma_stall_i.value = stalls = random.random() < stall
        if dut.dma_stb_o.value and not stalls:
            answers.append((now() + 3, transfer(dut, memory)))


async def serve_dma(dut, memory, stall=0.0):
    """Plays a RAM for the dma_ port, with random stalls. Past its end lies a bus error."""
    dut.dma_ack_i.value = 0
    dut.dma_err_i.value = 0
    dut.dma_stall_i.value = 0
    if is_pipelined(dut):
        await serve_pipelined_dma(dut, memory, stall)
    burst_address = None
    while True:
        await FallingEdge(dut.clk_i)
        dut.dma_ack_i.value = 0
        dut.dma_err_i.value = 0
        dut.dma_dat_i.value = random.getrandbits(32)
        if not (dut.dma_cyc_o.value and dut.dma_stb_o.value):
            burst_address = None
            if not dut.dma_cyc_o.value:
                await RisingEdge(dut.dma_cyc_o)
            continue
        writing = bool(dut.dma_we_o.value)
        if burst_address is None:
            await ClockCycles(dut.clk_i, 1 if writing else 3, rising=False)
        while random.random() < stall:
            await FallingEdge(dut.clk_i)
        if not (dut.dma_cyc_o.value and dut.dma_stb_o.value):
            continue
        address = 4 * int(dut.dma_adr_o.value)
        assert burst_address in (None, address), "a burst must increment its address"
        burst_address = address + 4 if int(dut.dma_cti_o.value) == 2 else None
        data = transfer(dut, memory)
        dut.dma_ack_i.value, dut.dma_err_i.value = data is not None, data is None
        dut.dma_dat_i.value = data or 0


class CoreBench:
    """Drives one core through its registers, by name.

    With `stall` above zero, random gaps separate the accesses and the DMA memory hesitates.
    After `wait` or `command`, `busy_cycles` is the time from the COMMAND write to the interrupt.
    """

    def __init__(self, dut, name, stall):
        self.dut = dut
        self.core = load_core(name)
        self.stall = stall
        self.memory = bytearray(random.randbytes(MEMORY_BYTES))
        self.errors = COMMON_ERRORS | {key: error.code for key, error in self.core.errors.items()}
        self.busy_cycles = 0
        self._issued = 0
        self._is_wiping = True

    @classmethod
    async def start(cls, dut, name, stall=0.0):
        bench = cls(dut, name, stall)
        dut.wb_cyc_i.value = 0
        dut.wb_stb_i.value = 0
        await start_clock(dut)
        if bench.core.dma:
            cocotb.start_soon(serve_dma(dut, bench.memory, stall))
        await bench.reset()
        if cocotb.SIM_NAME.startswith("Icarus"):
            for port in (port for name, port in dut._items() if name.endswith("_o")):
                cocotb.start_soon(refuse_unknown_bits(port))
        assert await bench.read("ID") == bench.core.id
        return bench

    async def idle(self, cycles):
        if cycles:
            await ClockCycles(self.dut.clk_i, cycles, rising=False)

    async def reset(self):
        """Resets the core and waits for the wipe that follows."""
        await self.idle(1)
        self.dut.rst_i.value = 1
        await ReadOnly()
        assert self.dut.clock_request_o.value
        await self.idle(2)
        self.dut.rst_i.value = 0
        self._is_wiping = True
        assert await self.wait() == 0

    async def wipe(self):
        await self.write("CONTROL", WIPE)
        assert await self.wait() == 0

    async def _access(self, register, index, value, selected=0xF):
        dut = self.dut
        offset = self.core.registers[register].offset if isinstance(register, str) else register
        if dut.clk_i.value:
            await FallingEdge(dut.clk_i)
        while random.random() < self.stall:
            await FallingEdge(dut.clk_i)
        if value is not None and selected and register in ("COMMAND", "CONTROL"):
            self._is_wiping = register == "CONTROL" and (bool(value & WIPE) or self._is_wiping)
        dut.wb_adr_i.value = offset // 4 + index
        dut.wb_we_i.value = value is not None
        dut.wb_dat_i.value = random.getrandbits(32) if value is None else value
        dut.wb_sel_i.value = selected
        dut.wb_cyc_i.value = 1
        dut.wb_stb_i.value = 1
        for _ in range(32):
            await FallingEdge(dut.clk_i)
            if dut.wb_ack_o.value:
                break
        else:
            raise AssertionError(f"no answer from {register}")
        data = int(dut.wb_dat_o.value)
        await FallingEdge(dut.clk_i)
        dut.wb_cyc_i.value = 0
        dut.wb_stb_i.value = 0
        return data

    async def write(self, register, value, index=0):
        """Writes word `index` of a register, given by name or by byte offset."""
        await self._access(register, index, value)

    async def read(self, register, index=0):
        return await self._access(register, index, None)

    async def write_bytes(self, register, data, index=0):
        for at in range(0, len(data), 4):
            await self.write(register, int.from_bytes(data[at : at + 4], "little"), index + at // 4)

    async def read_bytes(self, register, length, index=0):
        words = [await self.read(register, index + word) for word in range(-(-length // 4))]
        return b"".join(word.to_bytes(4, "little") for word in words)[:length]

    async def try_unused_addresses(self):
        """Each address bit that no register needs leads nowhere, and CONTROL reads as zero."""
        registers = [r for r in self.core.registers.values() if r.offset < 0xFFD0]
        end = max(register.offset + 4 * register.words for register in registers)
        for bit in range((end - 1).bit_length(), 16):
            for register in registers:
                await self.write(1 << bit | register.offset, 0xFFFFFFFF)
                assert await self.read(1 << bit | register.offset) == 0
        assert (await self.read("CONTROL"), await self.read("STATUS")) == (0, DONE)

    async def try_the_shared_port(self):
        """An empty write is none, a core has one owner, and another's wipe spoils the claim."""
        wiped = self.errors["wiped"] << 4 | DONE
        await self.wipe()
        for register in ("COMMAND", "CONTROL"):
            await self._access(register, 0, WIPE, selected=0)
            assert await self.read("STATUS") == DONE
            assert not self.dut.irq_o.value
        await self._try_the_interrupt()

        assert [await self.read("CLAIM") for _ in range(2)] == [GRANTED | READY, 0]
        await self.write("CONTROL", WIPE | OWN)
        assert await self.wait() == 0
        assert (await self.read("CLAIM"), await self.read("RELEASE")) == (0, DONE)

        assert await self.read("CLAIM") == GRANTED | READY
        await self.write("CONTROL", WIPE)
        assert await self.wait() == self.errors["wiped"]
        await self.issue()
        assert await self.read("STATUS") == wiped
        await self.write("CONTROL", WIPE | OWN)
        assert await self.wait() == self.errors["wiped"]
        assert (await self.read("RELEASE"), await self.read("CLAIM")) == (wiped, 0)
        await self.write("CONTROL", FREE)
        assert (await self.read("STATUS"), await self.read("CLAIM")) == (DONE, GRANTED | READY)
        await self.reset()
        assert (await self.read("CLAIM"), await self.read("RELEASE")) == (GRANTED | READY, DONE)

    async def _try_the_interrupt(self):
        """A refused command raises it as well as any other."""
        for written, state in ((None, PENDING | ENABLE), (0, PENDING), (ENABLE, PENDING | ENABLE)):
            if written is None:
                await self.issue(0xFFFFFFFF)
                if "END" in self.core.registers:  # that only opened a list
                    await self.write("END", 0)
                await self.wait()
            else:
                await self.write("INTERRUPT", written)
            assert await self.read("INTERRUPT") == state
            assert self.dut.irq_o.value == (state == PENDING | ENABLE)
        await self.write("INTERRUPT", PENDING | ENABLE)
        assert (await self.read("INTERRUPT"), self.dut.irq_o.value) == (ENABLE, 0)
        assert await self.read("STATUS") & DONE
        await self.write("CONTROL", WIPE | NOTIFY)
        assert (await self.wait(), self.dut.irq_o.value) == (0, 1)
        await self.wipe()
        await self.idle(300)
        assert (self.dut.irq_o.value, self.dut.clock_request_o.value) == (0, 0)
        await self.read("ID")
        assert self.dut.clock_request_o.value

    async def count_events(self, cycles):
        counts = dict.fromkeys(self.core.events, 0)
        for _ in range(cycles):
            await FallingEdge(self.dut.clk_i)
            for bit, name in enumerate(counts):
                counts[name] += int(self.dut.events_o.value) >> bit & 1
        return counts

    async def issue(self, value=0, **fields):
        """Writes COMMAND without waiting for its end."""
        await self.write("COMMAND", value | self.core.registers["COMMAND"].encode(**fields))
        self._issued = now()

    async def wait(self, max_cycles=2_000_000):
        """Waits for the interrupt, or polls for the end of a wipe. Returns the error code."""
        if self._is_wiping:
            deadline = now() + max_cycles
            while await self.read("STATUS") & BUSY:
                assert now() < deadline
        elif not self.dut.irq_o.value:
            await with_timeout(RisingEdge(self.dut.irq_o), max_cycles * PERIOD_NS, "ns")
        self.busy_cycles = now() - self._issued
        status = await self.read("STATUS")
        assert status & (BUSY | DONE) == DONE
        return status >> 4

    async def command(self, value=0, **fields):
        await self.issue(value, **fields)
        return await self.wait()
