"""The DMA engine alone, between a Wishbone memory and two streams."""

import random
from collections import deque
from dataclasses import replace

import cocotb
import pytest
from cocotb.triggers import FallingEdge

from sim.cores.bench import now, start_clock
from sim.cores.simulation import Simulation
from wattle.base.paths import RTL

SIMULATION = Simulation("wt_dma", [RTL / "common" / "wt_dma.sv"], __name__)
ORIGIN = 0x4000_FF00  # transfers carry into the upper address bits
CLASSIC, INCREMENTING, END_OF_BURST = 0, 2, 7
READ_LATENCY = 3
CONTROL_INPUTS = [
    "clear",
    "read_start",
    "write_start",
    "read_ready",
    "write_valid",
    "dma_ack",
    "dma_err",
    "dma_stall",
]


class DmaBench:
    """Drives and samples on the falling edge; every output of the DMA comes from registers."""

    def __init__(self, dut, stall, size):
        self.dut = dut
        self.stall = stall
        self.rng = random.Random(1)
        self.memory = bytearray(self.rng.randbytes(size))
        self.faulty_word = None
        self.errors = 0
        self.write_latency = 1
        self.wait = None
        self.expected_word = None
        self.words_read = set()
        self.answers = deque()
        self.word_bytes, self.bus_bytes = len(dut.read_data_o) // 8, len(dut.dma_sel_o)
        self.serve_bus = self.serve_pipelined if int(dut.PIPELINED.value) else self.serve_bursts

    @classmethod
    async def start(cls, dut, stall=0.0, size=1024):
        for port in CONTROL_INPUTS:
            dut[f"{port}_i"].value = 0
        await start_clock(dut)
        await FallingEdge(dut.clk_i)
        dut.rst_i.value = 0
        return cls(dut, stall, size)

    def willing(self):
        return self.rng.random() >= self.stall

    def transfer(self):
        """Carries out the beat on the bus, and returns the data to answer with, or None."""
        dut, size = self.dut, self.bus_bytes
        offset, lanes = 4 * int(dut.dma_adr_o.value) - ORIGIN, int(dut.dma_sel_o.value)
        selected = [offset + lane for lane in range(size) if lanes >> lane & 1]
        if self.faulty_word in selected:
            return None
        if not dut.dma_we_o.value:
            self.words_read |= {at & ~3 for at in selected}
            return int.from_bytes(self.memory[offset : offset + size], "little")
        data = int(dut.dma_dat_o.value).to_bytes(size, "little")
        for at in selected:
            self.memory[at] = data[at - offset]
        return self.rng.getrandbits(8 * size)

    def answer(self, data):
        self.dut.dma_dat_i.value = data or 0
        return data is not None, data is None

    def serve_pipelined(self):
        """Returns (ack, err) for this cycle."""
        dut = self.dut
        dut.dma_stall_i.value = stalls = not self.willing()
        if not dut.dma_cyc_o.value:
            assert not dut.dma_stb_o.value
            self.answers.clear()
            return 0, 0
        if dut.dma_stb_o.value and not stalls:
            assert dut.dma_cti_o.value == CLASSIC
            latency = max(READ_LATENCY, self.write_latency * int(dut.dma_we_o.value))
            self.answers.append((now() + latency, self.transfer()))
        if self.answers and self.answers[0][0] <= now() and self.willing():
            return self.answer(self.answers.popleft()[1])
        return 0, 0

    def serve_bursts(self):
        dut = self.dut
        if not dut.dma_cyc_o.value:
            self.wait = self.expected_word = None
            return 0, 0
        word, writes = int(dut.dma_adr_o.value), bool(dut.dma_we_o.value)
        if self.wait is None:
            self.wait = self.write_latency if writes else READ_LATENCY
            self.expected_word = word
        assert word == self.expected_word, "a burst must count up, and end by releasing the bus"
        if self.wait or not self.willing():
            self.wait = max(self.wait - 1, 0)
            return 0, 0
        self.expected_word = {INCREMENTING: word + 1, END_OF_BURST: None}[int(dut.dma_cti_o.value)]
        return self.answer(self.transfer())

    async def tick(self):
        self.dut.dma_dat_i.value = self.rng.getrandbits(8 * self.bus_bytes)
        self.dut.dma_ack_i.value, self.dut.dma_err_i.value = self.serve_bus()
        await FallingEdge(self.dut.clk_i)
        self.errors += int(self.dut.error_o.value)

    async def copy(self, source, target, length, limit=None):
        """Feeds the read stream into the write stream; returns the words read and the cycles."""
        dut, size = self.dut, self.word_bytes
        dut.read_addr_i.value, dut.write_addr_i.value = ORIGIN + source, ORIGIN + target
        dut.read_len_i.value = dut.write_len_i.value = length
        dut.read_start_i.value = dut.write_start_i.value = 1
        await self.tick()
        dut.read_start_i.value = dut.write_start_i.value = 0
        dut.read_addr_i.value = dut.write_addr_i.value = 0
        dut.read_len_i.value = dut.write_len_i.value = 0
        words, sent, cycles = [], 0, 0
        while (dut.read_busy_o.value or dut.write_busy_o.value) and cycles != limit:
            valid = sent < len(words) and self.willing()
            dut.write_valid_i.value = valid
            dut.write_data_i.value = words[sent] if valid else self.rng.getrandbits(8 * size)
            sent += valid and bool(dut.write_ready_o.value)
            ready = self.willing()
            dut.read_ready_i.value = ready
            if ready and dut.read_valid_o.value:
                words.append(int(dut.read_data_o.value))
                assert bool(dut.read_last_o.value) == (size * len(words) >= length)
            await self.tick()
            cycles += 1
        dut.write_valid_i.value = dut.read_ready_i.value = 0
        return b"".join(word.to_bytes(size, "little") for word in words), cycles

    async def check_copy(self, source, target, length):
        data = self.rng.randbytes(length)
        self.memory[source : source + length] = data
        expected = bytearray(self.memory)
        expected[target : target + length] = data
        self.words_read.clear()
        stream, cycles = await self.copy(source, target, length)
        case = f"{source=} {target=} {length=}"
        assert stream == data + bytes(-length % self.word_bytes), case
        assert self.memory == expected, case
        assert self.words_read == {at & ~3 for at in range(source, source + length)}, case
        assert not self.dut.write_ready_o.value, case
        return cycles


@cocotb.test(timeout_time=9, timeout_unit="ms")
@cocotb.parametrize(stall=[0.0, 0.6])
async def copies_at_every_alignment_and_length(dut, stall):
    bench = await DmaBench.start(dut, stall)
    size = bench.word_bytes
    for length in [*range(41), *range(61, 69), *range(125, 133), 301]:
        turn = bench.rng.randrange(size)
        for lane in range(size):
            await bench.check_copy(200 + lane, 600 + (lane + turn) % size, length)
    for lane in range(size):
        await bench.check_copy(200 + lane, 200 + lane, 150)


@cocotb.test(timeout_time=9, timeout_unit="ms")
async def longest_copy_keeps_the_bus_busy(dut):
    bench = await DmaBench.start(dut, size=0x20100)
    beats = 2 * 0x10000 // bench.bus_bytes
    allowed = beats + 30 if int(dut.PIPELINED.value) else 2 * beats
    assert await bench.check_copy(3, 0x10012, 0xFFFF) < allowed


@cocotb.test(timeout_time=1, timeout_unit="ms")
async def full_write_buffer_holds_the_stream_back(dut):
    bench = await DmaBench.start(dut)
    bench.write_latency = 60
    for lane in range(4):
        await bench.check_copy(0, 600 + lane, 200)


@cocotb.test(timeout_time=1, timeout_unit="ms")
async def bus_error_aborts_both_channels(dut):
    bench = await DmaBench.start(dut, 0.3)
    for count, faulty in enumerate([200, 228, 232, 296, 600, 640, 696], start=1):
        bench.faulty_word = faulty
        await bench.copy(200, 600, 100)
        await bench.tick()
        assert bench.errors == count
        assert not dut.dma_cyc_o.value
        bench.faulty_word = None
        await bench.check_copy(201, 602, 50)


@cocotb.test(timeout_time=1, timeout_unit="ms")
async def clear_aborts_at_any_time_and_leaves_no_data(dut):
    bench = await DmaBench.start(dut)
    for cycles in [*range(40), 100]:
        await bench.copy(201, 602, 200, limit=cycles)
        dut.clear_i.value = 1
        await bench.tick()
        dut.clear_i.value = 0
        for _ in range(18):
            assert dut.read_busy_o.value and dut.write_busy_o.value
            assert not (dut.dma_cyc_o.value or dut.read_valid_o.value or dut.write_ready_o.value)
            await bench.tick()
        assert not (dut.read_busy_o.value or dut.write_busy_o.value)
        for buffer in (dut.u_read_buffer, dut.g_write.u_write_buffer):
            assert buffer.data_q.value == 0 and buffer.data_o.value == 0
            for lane in range(bench.word_bytes):
                assert not any(int(byte) for byte in buffer.g_lane[lane].bytes.value)
        await bench.check_copy(202, 601, 9)


@cocotb.test(timeout_time=1, timeout_unit="ms")
async def reading_leaves_the_write_channel_idle(dut):
    bench = await DmaBench.start(dut)
    dut.read_addr_i.value, dut.read_len_i.value = ORIGIN, 40
    dut.read_start_i.value = dut.read_ready_i.value = 1
    for _ in range(40):
        await bench.tick()
        dut.read_start_i.value = 0
        assert not dut.write_busy_o.value
    assert len(bench.words_read) == 10


@pytest.mark.parametrize(
    ("word_bytes", "pipelined"),
    [(4, 0), (8, 0), (8, 1), pytest.param(4, 1, marks=pytest.mark.long)],
)
def test_dma(word_bytes, pipelined):
    replace(SIMULATION, parameters={"WORD_BYTES": word_bytes, "PIPELINED": pipelined}).check()
