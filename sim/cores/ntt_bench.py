"""Runs command lists on the lattice engine and on its model, and compares what they leave."""

import random

import cocotb
from cocotb.triggers import FallingEdge, RisingEdge

from sim.cores.bench import CoreBench, now
from sim.cores.ntt_model import HASH_MODES, LENGTHS, MODULI, Model, digest, pack, unpack

RATES = (168, 136, 136, 72)


class Sponge:
    """One of the Keccak core's states, as its stream port shows it."""

    def __init__(self, mode=0):
        self.mode, self.message, self.output, self.given, self.ready_at = mode, b"", b"", 0, 0

    def beat(self):
        size = min(16, RATES[self.mode] - self.given % RATES[self.mode])
        return self.output[self.given : self.given + size]


async def serve_keccak(dut, stall):
    """Plays the Keccak core's stream port with hashlib."""
    sponges = [Sponge(), Sponge()]
    dut.keccak_in_ready_i.value = 0
    dut.keccak_out_valid_i.value = 0
    dut.keccak_out_data_i.value = 0
    await RisingEdge(dut.keccak_start_o)
    while True:
        await FallingEdge(dut.clk_i)
        channel, giver = (
            int(dut.keccak_in_channel_o.value),
            sponges[int(dut.keccak_out_channel_o.value)],
        )
        ready = random.random() >= stall
        valid = bool(giver.beat()) and now() >= giver.ready_at and random.random() >= stall
        dut.keccak_in_ready_i.value = ready
        dut.keccak_out_valid_i.value = valid
        beat = giver.beat() * valid + random.randbytes(16)
        dut.keccak_out_data_i.value = int.from_bytes(beat[:16], "little")
        if valid and dut.keccak_out_ready_o.value:
            giver.given += len(giver.beat())
            giver.ready_at = now() + 26 * (giver.given % RATES[giver.mode] == 0)
        if dut.keccak_start_o.value:
            assert not dut.keccak_in_valid_o.value
            sponges[channel] = Sponge(int(dut.keccak_mode_o.value))
        elif ready and dut.keccak_in_valid_o.value:
            taker, lane = sponges[channel], int(dut.keccak_in_data_o.value)
            last = bool(dut.keccak_in_last_o.value)
            taker.message += lane.to_bytes(
                int(dut.keccak_in_bytes_o.value) if last else 8, "little"
            )
            if last:
                taker.output, taker.ready_at = digest(taker.mode, taker.message), now() + 26


class NttBench:
    """`add` and its helpers collect a list; `run` gives it to the engine and to the model."""

    def __init__(self, core):
        self.core = core
        self.model = Model(core.memory)
        self.commands = []
        self.free = 0
        self.q, self.length = 3329, "N256"

    @classmethod
    async def start(cls, dut, stall=0.0):
        cocotb.start_soon(serve_keccak(dut, stall))
        return cls(await CoreBench.start(dut, "ntt", stall=stall))

    def add(self, name, value=0, **fields):
        self.commands.append((name, value, fields))

    def buffer(self, data, register="ADDRESS"):
        """Places bytes in memory, at any alignment, and points the register at them."""
        if self.free + len(data) + 8 > len(self.core.memory):
            assert not self.commands
            self.free = 0
        address = self.free + random.randrange(1, 8)
        self.free = address + len(data)
        self.core.memory[address : self.free] = self.model.memory[address : self.free] = data
        self.add(register, address)
        return slice(address, self.free)

    def format(self, offset=0, scale=0, bound=0, **fields):
        self.add("FORMAT", **fields)
        self.add("OFFSET", offset % (1 << 26))
        self.add("SCALE", scale)
        self.add("BOUND", bound)

    def ring(self, name):
        self.q = MODULI[name]
        self.length = "N1024" if self.q == 12289 else "N256"
        self.add("RING", MODULUS=name)

    def load(self, slot, values, width=25, sink="SLOT", **form):
        """Into an input slot."""
        self.buffer(pack(values, width))
        self.format(WIDTH=width, LENGTH=f"N{len(values)}", **form)
        self.add("MOVE", SOURCE="MEMORY", SINK=sink, TO=slot)

    def fetch(self, slot, source):
        self.add("FACTOR", (1 << (12 if self.q == 3329 else 24)) % self.q)
        self.add("MULTIPLY", D=slot, B=source, KIND="FETCH")

    def put(self, slot, values):
        """Into a work slot, by way of input slot 0."""
        self.load(0, values)
        self.fetch(slot, 0)

    def store(self, slot, width=25, sink="MEMORY", **form):
        """Returns a function that gives the stored values once the list has run."""
        span = self.buffer(random.randbytes(LENGTHS[self.length] * width // 8))
        self.format(WIDTH=width, LENGTH=self.length, **form)
        self.add("MOVE", SINK=sink, FROM=slot)
        return lambda: unpack(self.core.memory[span], width)

    def show(self, source):
        """The same for an input slot, by way of work slot 0."""
        self.fetch(0, source)
        return self.store(0)

    def absorb(self, mode, message, **tail):
        self.add("HASH", MODE=mode, **tail)
        self.buffer(message)
        self.add("MOVE", SOURCE="MEMORY", SINK="HASH", BYTES=len(message), LAST=1)

    def squeeze(self, length):
        span = self.buffer(random.randbytes(length))
        self.add("MOVE", SOURCE="HASH", SINK="MEMORY", BYTES=length)
        return lambda: bytes(self.core.memory[span])

    def seed(self, mode, seed):
        self.buffer(seed)
        self.add("MOVE", SOURCE="MEMORY", SINK="SEED", TO=HASH_MODES.index(mode), BYTES=len(seed))

    async def send(self):
        """Opens a list and writes the collected commands, without waiting or ending it."""
        commands, self.commands = self.commands, []
        await self.core.issue()
        for name, value, fields in commands:
            await self.core.write(name, value | self.core.core.registers[name].encode(**fields))

    async def refused(self):
        """Runs the list and returns the name of its error."""
        self.add("END")
        await self.send()
        code = await self.core.wait(50_000)
        self.model = Model(self.core.memory)
        return next((name for name, value in self.core.errors.items() if value == code), None)

    async def run(self):
        """Returns the findings."""
        self.model.flags = 0
        for command in self.commands:
            self.model.run(*command)
        self.add("END")
        await self.send()
        assert await self.core.wait(200_000) == 0
        if self.core.memory != self.model.memory:
            pairs = enumerate(zip(self.core.memory, self.model.memory, strict=True))
            wrong = [(address, *pair) for address, pair in pairs if pair[0] != pair[1]]
            raise AssertionError(f"(address, engine, model): {wrong[:8]} of {len(wrong)}")
        assert await self.core.read("FLAGS") & 3 == self.model.flags
        return self.model.flags
