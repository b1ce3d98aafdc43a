"""The AXI4-Lite slave and the AXI4 master, as examples/axi joins them, against cocotbext-axi."""

import random
from pathlib import Path

import cocotb
import pytest
from cocotb.triggers import ClockCycles, gather
from cocotbext.axi import AxiBus, AxiLiteBus, AxiLiteMaster, AxiSlave

from sim.buses import registers
from sim.cores.bench import WIPE, now
from sim.cores.simulation import Simulation
from wattle.base.paths import EXAMPLES, RTL
from wattle.hardware.cores import ACCELERATORS, COMMON_ERRORS, load_core
from wattle.toolchain import tools
from wattle.toolchain.cache import folder_of

WRAPPERS = [RTL / "common" / f"wt_axi_{name}.sv" for name in ("lite_slave", "master")]
OPERANDS = 0x10
ORIGIN, SIZE = 0x4000_0000, 0x4000


def on_axi(instance, dma_bytes):
    text = (EXAMPLES / "axi" / "aes_on_axi.sv").read_text().replace("wt_aes #(", instance)
    text = text.replace("DmaBytes = 4", f"DmaBytes = {dma_bytes}")
    return folder_of("sources", {"aes_on_axi.sv": text}) / "aes_on_axi.sv"


def simulation(dma_bytes):
    parts = [RTL / "common" / f"wt_{name}.sv" for name in ("core_port", "dma")]
    parts += [
        Path(__file__).with_name("copier.sv"),
        on_axi("copier #(.BYTES(DmaBytes), ", dma_bytes),
    ]
    return Simulation("aes_on_axi", [*WRAPPERS, *parts], __name__)


@pytest.mark.parametrize("dma_bytes", [pytest.param(4, marks=pytest.mark.long), 8])
def test_axi(dma_bytes):
    simulation(dma_bytes).check()


@pytest.mark.parametrize(
    "core", [c for c in map(load_core, ACCELERATORS) if c.dma], ids=lambda c: c.name
)
def test_every_core_with_dma_fits_the_wrappers(core):
    top = on_axi(f"{core.module} #(", core.dma_bytes)
    flags = ["--lint-only", "-Wno-PINMISSING", "--top-module", "aes_on_axi"]
    assert "%Warning" not in tools.run("verilator", [*flags, *core.sources, *WRAPPERS, top])


class Memory:
    """An access that touches `faulty` is answered with SLVERR."""

    def __init__(self):
        self.bytes, self.faulty = bytearray(random.randbytes(SIZE)), None

    def place(self, address, length):
        first = address - ORIGIN
        if not 0 <= first <= SIZE - length or self.faulty in range(first, first + length):
            raise ValueError("no memory")
        return slice(first, first + length)

    async def read(self, address, length):
        return bytes(self.bytes[self.place(address, length)])

    async def write(self, address, data):
        self.bytes[self.place(address, len(data))] = data


class AxiBench:
    def __init__(self, dut, stall):
        self.dut, self.memory = dut, Memory()
        self.master = AxiLiteMaster(AxiLiteBus.from_prefix(dut, "s_axi"), dut.clk_i, dut.rst_i)
        slave = AxiSlave(AxiBus.from_prefix(dut, "m_axi"), dut.clk_i, dut.rst_i, self.memory)
        for end in (self.master, slave):
            for side, names in ((end.write_if, ("aw", "w", "b")), (end.read_if, ("ar", "r"))):
                side.log.setLevel("ERROR")
                for name in names * bool(stall):
                    getattr(side, f"{name}_channel").set_pause_generator(registers.pauses(stall))

    async def start(self):
        await registers.end_reset(self.dut)
        assert await registers.error_when_idle(self.master) == 0
        return self

    async def issue(self, source, target, length):
        await self.master.write_dwords(OPERANDS, [ORIGIN + source, ORIGIN + target, length])
        await self.master.write_dword(registers.COMMAND, 0)

    async def check_copy(self, source, target, length):
        expected = bytearray(self.memory.bytes)
        expected[target : target + length] = expected[source : source + length]
        await self.issue(source, target, length)
        assert await registers.error_when_idle(self.master) == 0
        assert self.memory.bytes == expected, (source, target, length)
        assert self.dut.irq_o.value
        assert int(self.dut.m_axi_araddr.value) % 4 == int(self.dut.m_axi_awaddr.value) % 4 == 0


@cocotb.test(timeout_time=5, timeout_unit="ms")
@cocotb.parametrize(stall=[0, 0.5])
async def copies_at_any_alignment_and_across_pages(dut, stall):
    bench = await AxiBench(dut, stall).start()
    for length in [*range(18), 63, 64, 65, 300]:
        await bench.check_copy(0x1000 - random.randrange(40), 0x3000 - random.randrange(40), length)
    assert not any(map(int, [dut.master.dma_dat_o.value, dut.m_axi_wdata.value]))


@cocotb.test(timeout_time=1, timeout_unit="ms")
async def bursts_move_a_word_in_under_four_cycles(dut):
    bench = await AxiBench(dut, 0).start()
    began = now()
    await bench.check_copy(0, 0x2000, 2048)
    assert now() - began < 4 * 2 * 2048 // 4


@cocotb.test(timeout_time=5, timeout_unit="ms")
@cocotb.parametrize(stall=[0, 0.5])
async def an_error_response_ends_the_command(dut, stall):
    bench = await AxiBench(dut, stall).start()
    for faulty in (0x100, 0x104, 0x13C, 0x163, 0x800, 0x824, 0x863):
        bench.memory.faulty = faulty
        await bench.issue(0x100, 0x800, 100)
        assert await registers.error_when_idle(bench.master) == COMMON_ERRORS["bus"]
        bench.memory.faulty = None
        await ClockCycles(dut.clk_i, 100)
        await bench.check_copy(0x201, 0x902, 50)


@cocotb.test(timeout_time=5, timeout_unit="ms")
@cocotb.parametrize(stall=[0, 0.5])
async def a_wipe_at_any_time_leaves_the_bus_and_the_next_command_whole(dut, stall):
    bench = await AxiBench(dut, stall).start()
    for delay in range(0, 90, 3):
        await bench.issue(0x100, 0x800, 400)
        await ClockCycles(dut.clk_i, delay + 1)
        await bench.master.write_dword(registers.CONTROL, WIPE)
        assert await registers.error_when_idle(bench.master) == 0
        await bench.check_copy(0x401 + delay, 0x1002, 50)


@cocotb.test(timeout_time=1, timeout_unit="ms")
@cocotb.parametrize(stall=[0, 0.5])
async def reads_and_writes_take_turns_and_parts_of_words_are_refused(dut, stall):
    master = (await AxiBench(dut, stall).start()).master
    await registers.try_a_part_of_a_word(master, OPERANDS)
    words = [random.getrandbits(32) for _ in range(4)]
    reads = [master.read_dword(registers.ID) for _ in range(4)]
    answers = await gather(master.write_dwords(OPERANDS, words), *reads)
    assert {answer.to_bytes(4) for answer in answers[1:]} == {b"COPY"}
    assert await master.read_dwords(OPERANDS, 4) == words
    assert [await master.read_dword(registers.CLAIM) & 1 for _ in range(2)] == [1, 0]
    await ClockCycles(dut.clk_i, 2)
    assert dut.s_axi_rdata.value == 0
