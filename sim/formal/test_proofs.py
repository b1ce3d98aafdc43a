"""The proofs; docs/security.md says what they add up to."""

import itertools
from dataclasses import replace

import pytest

from sim.formal.prover import HERE, Proof
from wattle.base.paths import RTL
from wattle.hardware.cores import load_core, rom_files
from wattle.hardware.memory_map import LOADER_BYTES, RAM_BYTES

LONG = pytest.mark.long
PORT = Proof("wt_core_port", [RTL / "common" / "wt_core_port.sv"], ["wishbone.sv", "core_port.sv"])
DMA = Proof("wt_dma", [RTL / "common" / "wt_dma.sv"], ["dma.sv"])
RAM = Proof(
    "wt_ram",
    [RTL / "common" / "wt_ram.sv"],
    ["wishbone.sv", "ram.sv"],
    {"WORDS": RAM_BYTES // 4, "ROM_WORDS": LOADER_BYTES // 4},
    files={"wt_ram.hex": ""},
)
SWITCH = Proof(
    "wt_dma_switch",
    [RTL / "common" / "wt_dma_switch.sv"],
    ["dma_switch.sv"],
    {"MASTERS": 8, "WIDE": 0xF4, "RAM_WORDS": RAM_BYTES // 4, "ROM_WORDS": LOADER_BYTES // 4},
)
JOIN = Proof(
    "wt_ntt_join",
    [RTL / "ntt" / "wt_ntt_join.sv"],
    ["ntt_join.sv"],
    {"PIPELINED": 1, "BEAT_BITS": 2},
)
REGISTER_BUSES = {
    bus: Proof(
        f"{bus}_proof",
        [*PORT.sources, *(RTL / "common" / f"wt_{name}_slave.sv" for name in ("apb", "axi_lite"))],
        ["axi_channel.sv", "register_buses.sv"],
    )
    for bus in ("apb", "axi_lite")
}
AXI_MASTER = Proof(
    "wt_axi_master",
    [RTL / "common" / "wt_axi_master.sv"],
    ["axi_channel.sv", "axi_master.sv"],
    keeps_memories=True,
)
RUNNER = Proof(
    "wt_step_runner",
    [HERE / "dma_contract.sv", RTL / "common" / "wt_step_runner.sv"],
    ["runner_streams.sv", "runner_rank.sv"],
    {"STEPS": 13},
    defines={"LENGTH_BITS": 16},
)
FLUSH_CYCLES = 64  # from the field engine's last two rows to the end of its wipe
QUIET = ("wb_cyc_i", "rst_i")
RINGS = load_core("ntt").registers["RING"].fields[0].values


def all_zero(signals):
    return f"{{{', '.join(signals.split())}}} == '0"


RUNNER_IDLE = (
    all_zero("busy done verified step u_runner.clear_dma_q") + " && u_runner.u_dma.idle && "
)
WITH_RUNNER = ("ascon", "chacha")
SHA2 = ("sha256", "sha512")
SHA2_STATE = {
    "u_control": "running_o wiping_o done_o clear_o checking_q",
    "u_fetch": "head_q more_data_o head_again_q",
    "u_sequencer": "copying_q starting_q reading_q expanding_q folding_q draining_q step_q",
}
SHA2_IDLE = "u_dma.idle && " + all_zero(
    " ".join(f"u_engine.{part}.{name}" for part in SHA2_STATE for name in SHA2_STATE[part].split())
)
# The states in which each core waits for a command.
IDLE = {
    "aes": all_zero(
        "busy done expanding step sink_valid mover.index_q dma_read dma_write dma_clear block_full "
        "result_full ciphering cipher.last_q sequencer.fresh_q sequencer.refusal_q hashing"
    )
    + " && hash_idle && dma.idle",
    "ascon": RUNNER_IDLE
    + all_zero("u_duplex.half_q u_duplex.pending_q u_duplex.midway_q out_valid"),
    "chacha": RUNNER_IDLE
    + all_zero(
        "has_text_q generating_q u_poly1305.waiting_q u_poly1305.cycle_q u_keystream.index_q "
        "mixing u_keystream.primed_q u_keystream.promised_q u_keystream.written_q "
        "u_keystream.read_q"
    ),
    "bch": all_zero(
        "absorb_q square_q weigh_q scale_q update_q search_q correct_q judge_q done_q step_q "
        "encode_q"
    ),
    "keccak": all_zero("busy feeding block_is_full streaming_q restart_q offered_q channel")
    + " && is_idle && u_dma.idle",
    "meter": all_zero("drain_q done_q"),
    "ntt": all_zero("open_q clear_q"),
    **dict.fromkeys(SHA2, SHA2_IDLE),
    "trng": all_zero("waiting_q"),
}


def core_proof(label, *properties, **defines):
    core = load_core(label)
    return Proof(core.module, core.sources, properties, core.parameters, defines, rom_files(core))


def over_the_contract(label, *properties, length_bits=16, **defines):
    proof = core_proof(label, *properties, LENGTH_BITS=length_bits, **defines)
    sources = [HERE / "dma_contract.sv" if s.name == "wt_dma.sv" else s for s in proof.sources]
    return replace(proof, sources=sources)


def ending(name, cycles, stalls=0, **more):
    core = load_core(name)
    prefix = "u_" * (name in ("keccak", "ntt", *SHA2, "trng", *WITH_RUNNER))
    defines = {
        "CORE": core.module,
        "PORT": f"{prefix}port",
        "IDLE": IDLE[name],
        "LIMIT": cycles,
        "STALLS": stalls,
        "STALLING": f"{prefix}dma.stalling" if core.dma else "1'b0",
        "DISTURBED": "1'b0",
    }
    if name in WITH_RUNNER:
        defines["STALLING"] = "u_runner.u_dma.stalling"
    if name in SHA2 and "WIPE" not in more:  # a chain of several steps would outlast the limit
        defines["DISTURBED"] = "command.chain && command.counter != command.last_step"
    if name == "keccak" and (bits := more.get("length_bits")):  # only small commands are in reach
        large = f"(job.in_length | job.out_length) >> {bits} != '0 || job.count > 2"
        defines["DISTURBED"] = f"stream_start_i || {large} || job.steps > 1 || job.by_digits"
    free = []
    if name == "ntt":  # its wipe must end whatever its units and DMA do
        defines["STALLING"], free = "1'b0", ["fault", "ended", "written", "written_extent"]
    proof = over_the_contract(name, "ends.sv", **defines, **more)
    return replace(proof, low_inputs=QUIET, free_wires=free)


def field_wipe(label):
    """Whatever the arithmetic answers."""
    answers = ["zero", "negative", "scanned", "bit_valid", "bit_kind", "scalar_bit"]
    answers += ["scanner_write", "scanner_addr"]
    proof = core_proof(label, "field_wipe.sv", LIMIT=FLUSH_CYCLES)
    return replace(proof, low_inputs=QUIET, free_wires=answers)


def on_the_runner(name):
    """Whatever DMA does. A tag may compare either way, so the data path is left out too."""
    proof = over_the_contract(name, "runner_streams.sv", WITH_CORE=1)
    of_dma = [f"u_runner.{wire}" for wire in ("moving", "read_valid", "write_ready", "bus_error")]
    return replace(proof, free_wires=["out_data", *of_dma])


def reduction(ring):
    parts = ("regs_pkg", "pkg", "modmul", "stage", "butterfly")
    sources = [RTL / "ntt" / f"wt_ntt_{name}.sv" for name in parts]
    return Proof("reduction_proof", sources, ["reduction.sv"], {"RING": RINGS[ring]})


LATTICE_WIPE = ending("ntt", 2190, WIPE=1)


@pytest.mark.parametrize("latency", range(4))
def test_the_cores_port_follows_wishbone_and_always_answers(tmp_path, latency):
    assert replace(PORT, parameters={"READ_LATENCY": latency}).by_induction(tmp_path, 2) is None


def test_the_ram_follows_wishbone_and_protects_the_loader(tmp_path):
    assert RAM.by_induction(tmp_path, 8) is None


@pytest.mark.parametrize(
    ("has_write", "word_bytes", "pipelined"),
    [
        pytest.param(*shape, marks=[LONG] * (shape != (1, 4, 0)))
        for shape in itertools.product((0, 1), (4, 8), (0, 1))
    ],
)
def test_dma_follows_wishbone_and_stays_in_its_buffer(tmp_path, has_write, word_bytes, pipelined):
    shape = {"HAS_WRITE": has_write, "WORD_BYTES": word_bytes, "PIPELINED": pipelined}
    assert replace(DMA, parameters=shape).by_bitwise_induction(tmp_path, 3) is None


def test_the_dma_switch_serves_each_master_in_turn_and_protects_the_loader(tmp_path):
    assert SWITCH.by_induction(tmp_path, 4) is None


@pytest.mark.parametrize("pipelined", [0, 1])
def test_two_masters_share_the_lattice_engines_port(tmp_path, pipelined):
    proof = replace(JOIN, parameters={**JOIN.parameters, "PIPELINED": pipelined})
    assert proof.by_induction(tmp_path, 2) is None


@pytest.mark.parametrize("bus", REGISTER_BUSES)
def test_a_register_bus_reaches_the_port_once_for_each_transfer(tmp_path, bus):
    assert REGISTER_BUSES[bus].by_reachability(tmp_path) is None


@pytest.mark.parametrize("dma_bytes", [4, 8])
def test_the_axi_master_follows_axi_and_moves_each_beat_unchanged(tmp_path, dma_bytes):
    proof = replace(AXI_MASTER, parameters={"DMA_BYTES": dma_bytes})
    assert proof.by_induction(tmp_path, 2) is None


@pytest.mark.parametrize("word_bytes", [4, 8])
def test_the_step_runner_keeps_in_step_with_dma_and_never_goes_back(tmp_path, word_bytes):
    proof = replace(RUNNER, parameters={**RUNNER.parameters, "WORD_BYTES": word_bytes})
    assert proof.by_induction(tmp_path, 2) is None


@pytest.mark.parametrize("name", [pytest.param("ascon", marks=LONG), "chacha"])
def test_a_core_keeps_the_terms_of_the_step_runner(tmp_path, name):
    assert on_the_runner(name).by_reachability(tmp_path) is None


def test_keccak_starts_dma_only_while_it_is_idle(tmp_path):
    assert over_the_contract("keccak").by_reachability(tmp_path) is None


@pytest.mark.parametrize("name", WITH_RUNNER)
def test_the_step_runner_starts_dma_only_while_it_is_idle(tmp_path, name):
    assert over_the_contract(name).by_reachability(tmp_path) is None


def test_the_lattice_engine_starts_dma_only_while_it_is_idle(tmp_path):
    assert over_the_contract("ntt", "ntt_mover.sv").by_induction(tmp_path, 4) is None


@pytest.mark.parametrize(
    ("name", "cycles"),
    [
        *{"aes": 26, "bch": 5, "keccak": 26, "meter": 77, "sha256": 26, "trng": 5}.items(),
        *((name, 26) for name in WITH_RUNNER),
        ("sha512", 26),
    ],
)
def test_a_wipe_ends_any_command(tmp_path, name, cycles):
    assert ending(name, cycles, WIPE=1).by_unrolling(tmp_path, cycles + 1) is None


@LONG
def test_a_wipe_ends_any_list_of_the_lattice_engine(tmp_path):
    assert LATTICE_WIPE.by_enumeration(tmp_path) is None


@pytest.mark.parametrize("label", ["field", pytest.param("field:narrow", marks=LONG)])
def test_a_wipe_ends_any_routine_of_the_field_engine(tmp_path, label):
    assert field_wipe(label).by_unrolling(tmp_path, FLUSH_CYCLES + 1) is None


@pytest.mark.parametrize(
    ("name", "cycles", "length_bits", "stalls"),
    [
        ("bch", 62, 0, 0),
        ("meter", 77, 0, 0),
        pytest.param("sha256", 260, 7, 2, marks=LONG),
        pytest.param("sha512", 500, 7, 0, marks=LONG),
        pytest.param("keccak", 200, 6, 0, marks=LONG),
    ],
)
def test_every_command_ends(tmp_path, name, cycles, length_bits, stalls):
    proof = ending(name, cycles, stalls, length_bits=length_bits)
    assert proof.in_one_query(tmp_path, cycles + stalls + 1) is None


def test_every_command_of_the_noise_source_ends(tmp_path):
    assert core_proof("trng", "samples.sv").by_induction(tmp_path, 6) is None


@LONG
@pytest.mark.parametrize("ring", RINGS)
def test_the_butterfly_reduces_every_product(tmp_path, ring):
    assert reduction(ring).through_a_pipeline(tmp_path, 11) is None


SLOW = ("reduction", "sweep", "rows", "hmac")
PLANTED = {
    "port": (PORT, ("by_induction", 2), ("occupied_q && !wb_ack_o", "occupied_q")),
    "ram": (RAM, ("by_induction", 8), (">= AddrBits'(ROM_WORDS)", "!= AddrBits'(ROM_WORDS)")),
    "dma": (DMA, ("by_bitwise_induction", 3), ("AllLanes >> ~end_lane", "AllLanes")),
    "owner": (PORT, ("by_induction", 2), ("RegRelease && is_ready", "RegRelease")),
    "intruder": (PORT, ("by_induction", 2), (" && !wdata_o[ControlOwn]", " && 1'b0")),
    "switch": (SWITCH, ("by_induction", 4), (">= 29'(ROM_WORDS", "!= 29'(ROM_WORDS")),
    "turns": (SWITCH, ("by_induction", 4), ("later != '0 ? later : wanting", "wanting")),
    "route": (SWITCH, ("by_induction", 4), ("is_odd | adr_i[30*m]", "is_odd")),
    "apb": (REGISTER_BUSES["apb"], ("by_reachability",), ("s_apb_pstrb == '1", "s_apb_pstrb[0]")),
    "axi_lite": (
        REGISTER_BUSES["axi_lite"],
        ("by_reachability",),
        (" && !(s_axi_arvalid && wb_we_o)", ""),
    ),
    "join": (JOIN, ("by_unrolling", 6), ("owners_q[answered_q];", "owner_q;")),
    "4_kib": (AXI_MASTER, ("by_induction", 2), ("next_q[9:0] != '0", "next_q[10:0] != '0")),
    "axi_error": (AXI_MASTER, ("by_induction", 2), ("m_axi_bresp[1]", "m_axi_bresp[0]")),
    "runner": (RUNNER, ("by_induction", 2), ("!differs_q && !verified_o", "!differs_q")),
    "terms": (on_the_runner("chacha"), ("by_unrolling", 80), ("= in_valid && wants", "= wants")),
    "ends": (ending("bch", 62), ("in_one_query", 63), ("step_q + 4'd1 ==", "step_q + 4'd2 ==")),
    "hmac": (
        ending("sha256", 260, length_bits=7),
        ("in_one_query", 261),
        ("head_due_q <= has_head_i && !command_i.resumes;", "head_due_q <= has_head_i;"),
    ),
    "sweep": (field_wipe("field"), ("by_unrolling", 3), (">= highest_word_q", "== highest_word_q")),
    "rows": (LATTICE_WIPE, ("by_enumeration",), ("wipe_row_q + 11'd1", "wipe_row_q + 11'd2")),
    "starts": (
        over_the_contract("keccak"),
        ("by_unrolling", 80),
        ("phase_q == Retire && !write_busy_i", "phase_q == Retire"),
    ),
    "reduction": (
        reduction("Q3329"),
        ("through_a_pipeline", 11),
        ("~multiple[11:8]", "multiple[11:8]"),
    ),
}


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[LONG] * (name in SLOW)) for name in PLANTED]
)
def test_a_planted_fault_breaks_the_proof(tmp_path, name):
    proof, (method, *arguments), (sound, faulty) = PLANTED[name]
    (source,) = (source for source in proof.sources if sound in source.read_text())
    broken = tmp_path / "broken" / source.name
    broken.parent.mkdir()
    broken.write_text(source.read_text().replace(sound, faulty))
    proof = replace(proof, sources=[broken if s == source else s for s in proof.sources])
    said = getattr(proof, method)(tmp_path, *arguments)
    signs = "Assert failed", "was asserted", "are UNDECIDED", "Result: Satisfiable"
    assert any(sign in said for sign in signs)


def test_the_properties_pass_the_linter(tmp_path):
    proofs = [
        PORT,
        RAM,
        DMA,
        SWITCH,
        JOIN,
        *REGISTER_BUSES.values(),
        AXI_MASTER,
        RUNNER,
        on_the_runner("chacha"),
        reduction("Q3329"),
        core_proof("trng", "samples.sv"),
        ending("aes", 9),
        field_wipe("field"),
    ]
    for proof in (*proofs, over_the_contract("ntt", "ntt_mover.sv")):
        proof.lint(tmp_path)
