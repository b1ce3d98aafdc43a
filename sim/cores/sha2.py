"""The tests that both SHA-2 cores pass, against hashlib and hmac."""

import hashlib
import hmac
import random

import cocotb

from sim.cores.bench import SEES_INSIDE, CoreBench

HEAD_AT, DATA_AT = 256, 1024


class Sha2Bench(CoreBench):
    @classmethod
    async def start(cls, dut, stall=0.0):
        bench = await super().start(dut, dut._name.removeprefix("wt_"), stall)
        bench.state_bytes = 4 * bench.core.registers["RESULT"].words
        bench.block = 2 * bench.state_bytes
        bench.hashes = {32: ["sha256"], 64: ["sha512", "sha384"]}[bench.state_bytes]
        return bench

    async def place(self, register, data, address):
        self.memory[address : address + len(data)] = data
        await self.write(register, address)

    async def set_operands(self, head=b"", data=b"", total=0, offset=None):
        head_offset, data_offset = random.choices(range(8), k=2) if offset is None else [offset] * 2
        await self.place("HEAD", head, HEAD_AT + head_offset)
        await self.place("DATA", data, DATA_AT + data_offset)
        await self.write("LENGTH", len(data))
        await self.write("BITS_LOW", 8 * total % 2**32)
        await self.write("BITS_HIGH", 8 * total >> 32)

    async def result(self):
        return await self.read_bytes("RESULT", self.state_bytes)

    async def run(self, op, head=b"", data=b"", total=0, name=None, offset=None, **fields):
        await self.set_operands(head, data, total, offset)
        short = name == "sha384"
        assert await self.command(OP=op, HEAD_LENGTH=len(head), SHORT=short, **fields) == 0
        return (await self.result())[: 48 if short and op in ("HASH", "HMAC") else None]

    async def check_hash(self, length, head_length=0, offset=None):
        head, data = random.randbytes(head_length), random.randbytes(length)
        name = random.choice(self.hashes)
        digest = await self.run("HASH", head, data, head_length + length, name, offset)
        assert digest == hashlib.new(name, head + data).digest(), f"{name} {head_length} {length}"

    async def check_erased(self):
        assert await self.result() == bytes(self.state_bytes)
        if not SEES_INSIDE:
            return
        engine, buffer = self.dut.u_engine, self.dut.u_dma.u_read_buffer
        compress = engine.u_compress
        registers = [compress.a_q, compress.e_q, compress.of_e_q, engine.u_schedule.window_q]
        registers += [engine.lane, engine.bits, engine.command, buffer.data_q, buffer.data_o]
        for index in range(64 // self.state_bytes):
            registers += [compress.g_round[index].h_term_q, compress.g_round[index].h_term_for_e_q]
        assert [register._name for register in registers if int(register.value)] == []
        for memory in (engine.u_slots.lanes_q, *(buffer.g_lane[at].bytes for at in range(8))):
            assert not any(int(word) for word in memory.value)


@cocotb.test(timeout_time=5, timeout_unit="ms")
@cocotb.parametrize(stall=[0.0, 0.6])
async def hashes_every_length(dut, stall):
    bench = await Sha2Bench.start(dut, stall)
    for length in [*range(0, bench.block + 10, 5 if stall else 1), 2 * bench.block - 8, 1000]:
        await bench.check_hash(length)


@cocotb.test(timeout_time=5, timeout_unit="ms")
async def joins_a_head_to_the_data(dut):
    bench = await Sha2Bench.start(dut, 0.2)
    for head_length in (8, bench.block - 8, bench.block, 248):
        for length in (1, 8, 53):
            await bench.check_hash(length, head_length)
    for head_length in (1, bench.block - 9, 255):
        await bench.check_hash(0, head_length)


@cocotb.test(timeout_time=5, timeout_unit="ms")
async def long_data_takes_several_transfers(dut):
    bench = await Sha2Bench.start(dut)
    await bench.check_hash(0x8000, 8)
    await bench.check_hash(0x10003, offset=3)


@cocotb.test(timeout_time=1, timeout_unit="ms")
async def saved_states_interleave(dut):
    bench = await Sha2Bench.start(dut, 0.3)
    block = bench.block
    for name in bench.hashes:
        messages = [random.randbytes(4 * block + tail) for tail in (0, 3, block - 1)]
        states = [await bench.run("ABSORB", m[:16], m[16:block], name=name) for m in messages]
        for message, state in zip(messages, states, strict=True):
            state = await bench.run("ABSORB", state + message[block : 2 * block], RESUME=1)
            state = await bench.run("ABSORB", state, message[2 * block : 4 * block], RESUME=1)
            head = state + message[4 * block :]
            digest = await bench.run("HASH", head, b"", len(message), name, RESUME=1)
            assert digest == hashlib.new(name, message).digest()


@cocotb.test(timeout_time=1, timeout_unit="ms")
async def padding_carries_all_bits_of_the_total(dut):
    bench = await Sha2Bench.start(dut)
    word = bench.state_bytes // 8
    for total in (2**61 - 1, random.getrandbits(61)):
        digest = await bench.run("HASH", data=b"abc", total=total)
        padded = b"abc\x80".ljust(bench.block - 8, b"\0") + (8 * total).to_bytes(8)
        state = await bench.run("ABSORB", data=padded)
        assert digest == b"".join(state[at : at + word] for at in range(7 * word, -1, -word))


@cocotb.test(timeout_time=5, timeout_unit="ms")
async def hmac_whole_and_from_saved_states(dut):
    bench = await Sha2Bench.start(dut, 0.2)
    block = bench.block
    for key_length in (0, 1, 8, 32, block - 8, block - 1, block):
        for name, length in zip(bench.hashes * 2, (0, random.randrange(1, block)), strict=False):
            name = name if key_length % 8 else random.choice(bench.hashes)
            key, data = random.randbytes(key_length), random.randbytes(length)
            tag = hmac.digest(key, data, name)
            assert await bench.run("HMAC", key, data, block + length, name) == tag
            inner, outer = [await bench.run(f"{s}_KEY", key, name=name) for s in ("INNER", "OUTER")]
            assert (
                await bench.run("HMAC", inner + data, outer, block + length, name, RESUME=1) == tag
            )


@cocotb.test(timeout_time=1, timeout_unit="ms")
async def time_depends_on_the_length_alone(dut):
    bench = await Sha2Bench.start(dut)
    cycles = {}
    for blocks in (2, 6):
        size = bench.block * blocks
        for data in (bytes(size), b"\xff" * size, random.randbytes(size)):
            await bench.run("HMAC", data[:32], data, offset=0)
            assert cycles.setdefault(blocks, bench.busy_cycles) == bench.busy_cycles
    if len(dut.dma_dat_i) == 64:
        assert cycles[6] - cycles[2] == 4 * {64: 36, 128: 88}[bench.block]


@cocotb.test(timeout_time=1, timeout_unit="ms")
async def bad_settings_give_no_result(dut):
    bench = await Sha2Bench.start(dut)
    await bench.try_unused_addresses()
    block, state = bench.block, bench.state_bytes
    for op, head_length, length, resume, extra_bits in [
        ("ABSORB", 0, block - 1, 0, 0),
        ("ABSORB", 8, block, 0, 0),
        ("ABSORB", 0, 0, 0, 0),
        ("ABSORB", state, 0, 1, 0),
        ("ABSORB", block, block, 1, 0),
        ("HASH", 4, 1, 0, 0),
        ("HASH", state - 1, 0, 1, 0),
        ("INNER_KEY", block + 1, 0, 0, 0),
        ("OUTER_KEY", state, 0, 1, 0),
        ("HMAC", block + 1, 0, 0, 0),
        ("HMAC", state, state + 1, 1, 0),
        ("HMAC", state, state + 128, 1, 0),
        (9, 0, 0, 0, 0),
        ("HASH", 0, 0, 0, 1 << 31),
    ]:
        await bench.check_hash(1)
        await bench.write("LENGTH", length)
        error = await bench.command(extra_bits, OP=op, HEAD_LENGTH=head_length, RESUME=resume)
        assert error == bench.errors["command"], (op, head_length, length)
        assert await bench.result() == bytes(state)


@cocotb.test(timeout_time=1, timeout_unit="ms")
async def accesses_while_busy_see_nothing_and_change_nothing(dut):
    bench = await Sha2Bench.start(dut)
    key, data = random.randbytes(20), random.randbytes(400)
    await bench.check_hash(1)
    await bench.set_operands(key, data, bench.block + len(data))
    await bench.issue(OP="HMAC", HEAD_LENGTH=len(key))
    assert await bench.read_bytes("RESULT", 64) == bytes(64)
    for register in ("HEAD", "DATA", "LENGTH", "BITS_LOW", "COMMAND"):
        await bench.write(register, 5)
    assert await bench.wait() == bench.errors["busy"]
    assert await bench.result() == hmac.digest(key, data, bench.hashes[0])


@cocotb.test(timeout_time=5, timeout_unit="ms")
async def wipe_reset_and_bus_error_abort_and_erase(dut):
    bench = await Sha2Bench.start(dut)
    await bench.run("HMAC", bytes(9), bytes(9))
    whole = bench.busy_cycles
    for delay in [*range(0, whole, whole // 19), *range(whole - 8, whole + 2)]:
        await bench.set_operands(random.randbytes(9), random.randbytes(9), 5)
        await bench.issue(OP="HMAC", HEAD_LENGTH=9)
        await bench.idle(delay)
        await (bench.wipe() if delay % 3 else bench.reset())
        await bench.check_erased()
        await bench.check_hash(3)
    for readable in (0, 5, 64, 192):
        await bench.write("DATA", len(bench.memory) - readable)
        await bench.write("LENGTH", 200)
        assert await bench.command(OP="HASH") == bench.errors["bus"]
        await bench.check_erased()
        await bench.check_hash(3)


@cocotb.test()
async def nothing_runs_on_what_a_wipe_took(dut):
    bench = await Sha2Bench.start(dut)
    await bench.try_the_shared_port()
    operands = ("HEAD", "DATA", "LENGTH", "BITS_LOW")
    for missing in operands:
        await bench.check_hash(3, 8)
        await bench.wipe()
        for register in set(operands) - {missing}:
            await bench.write(register, 8)
        assert await bench.command(OP="HASH", HEAD_LENGTH=8) == bench.errors["wiped"], missing
    await bench.wipe()
    for register in ("LENGTH", "BITS_LOW"):  # an empty message needs no pointer
        await bench.write(register, 0)
    assert await bench.command(OP="HASH") == 0
    assert await bench.result() == hashlib.new(bench.hashes[0]).digest()
    await bench.check_hash(3)
