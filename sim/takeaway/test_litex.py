"""The cores in SoCs that are not Wattle's."""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from Crypto.Cipher import ChaCha20
from Crypto.Hash import AsconXOF128
from cryptography.hazmat.primitives.asymmetric import x25519
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from kyber_py.ml_kem import ML_KEM_512
from litex.build.generic_platform import Pins
from litex.build.io import CRG
from litex.build.lattice import LatticeECP5Platform
from litex.soc.integration import export
from litex.soc.integration.soc_core import SoCCore

from sim.takeaway import own_port_cpu
from wattle import WattleError, add_wattle
from wattle.base.paths import EXAMPLES
from wattle.toolchain import tools

MESSAGE = bytes(at % 256 for at in range(4000))


def stock_soc(integrated_rom_size=4096, **options):
    platform = LatticeECP5Platform(
        "LFE5U-85F-6BG381C", [("clk", 0, Pins("G2"))], toolchain="trellis"
    )
    soc = SoCCore(
        platform, 25e6, with_uart=False, integrated_rom_size=integrated_rom_size, **options
    )
    soc.crg = CRG(platform.request("clk"))
    return soc


@pytest.mark.parametrize(
    "cores", [("aes", "field:narrow", "trng"), pytest.param(("full",), marks=pytest.mark.long)]
)
def test_the_stock_yosys_script_reads_the_cores(cores, tmp_path):
    soc = stock_soc()
    added = add_wattle(soc, *cores)
    soc.build(build_dir=str(tmp_path), build_name="top", run=False)
    reading = (tmp_path / "top.ys").read_text().partition("synth_ecp5")[0]
    (tmp_path / "read.ys").write_text(reading + "hierarchy -check -top top\n")
    log = tools.run("yosys", ["read.ys"], tmp_path)
    for name in added:
        assert re.search(rf"Used module: .*wt_{name}\b", log)
        assert not soc.bus.regions[f"wattle_{name}"].cached
    assert (tmp_path / "wt_field_program_0.hex").exists()


@pytest.mark.parametrize("bus", ["wishbone", "axi-lite", "axi"])
def test_litex_lists_every_register_and_the_interrupt(bus):
    soc = stock_soc(bus_standard=bus)
    added = add_wattle(soc, "aes", "field", "sha256")
    soc.finalize()
    listed = json.loads(export.get_csr_json(soc.csr_regions, soc.constants))
    assert listed["constants"]["wattle_wake_interrupt"] == soc.irq.locs["wattle_wake"]
    header = export.get_csr_header(soc.csr_regions, soc.constants, soc.mem_regions["csr"].origin)
    assert "#define CSR_CTRL_RESET_ADDR (CSR_BASE + 0x0L)" in header
    places = {name: entry["addr"] for name, entry in listed["csr_registers"].items()}
    places |= listed["csr_bases"]
    svd = ElementTree.fromstring(export.get_csr_svd(soc))
    bases = {int(base.text, 16) for base in svd.iter("baseAddress")}
    for name, wrapper in added.items():
        base = soc.bus.regions[f"wattle_{name}"].origin
        assert {base, base + wrapper.core.registers["CLAIM"].offset} <= bases
        for register in wrapper.core.registers.values():
            spelt = re.compile(rf"wattle_{name}(_\w{{4}})?_{register.name.lower()}0?")
            assert base + register.offset in [at for n, at in places.items() if spelt.fullmatch(n)]


def test_unknown_cores_the_meter_and_a_second_call_are_refused():
    soc = stock_soc()
    for cores, cause in ((["aez"], "did you mean 'aes'"), (["meter"], "own CPU"), ([], "name the")):
        with pytest.raises(WattleError, match=cause):
            add_wattle(soc, *cores)
    add_wattle(soc, "ntt")
    with pytest.raises(WattleError, match="one call"):
        add_wattle(soc, "keccak")


def shared_secret():
    peer = x25519.X25519PublicKey.from_public_bytes(MESSAGE[32:64])
    return x25519.X25519PrivateKey.from_private_bytes(MESSAGE[:32]).exchange(peer)


def sealed():
    text = AESGCM(MESSAGE[:16]).encrypt(MESSAGE[:12], MESSAGE, None)
    return text[-16:] + text[:48]


ANSWERS = {
    "aes": ("aes-128-gcm", sealed),
    "field": ("x25519", shared_secret),
    "bch": ("bch-127-64", lambda: MESSAGE[:8]),
    "ntt": ("ml-kem-512", lambda: ML_KEM_512.key_derive(MESSAGE[:64])[0]),
    "keccak": ("shake128", lambda: hashlib.shake_128(MESSAGE).digest(200)),
    "sha256": ("sha-256", lambda: hashlib.sha256(MESSAGE).digest()),
    "ascon": ("ascon-xof128", lambda: AsconXOF128.new(MESSAGE).read(200)),
    "chacha": (
        "chacha20",
        lambda: ChaCha20.new(key=MESSAGE[:32], nonce=MESSAGE[:12]).encrypt(MESSAGE[:200]),
    ),
    "trng": ("random", None),
}


@pytest.fixture(scope="module")
def workshop(tmp_path_factory):
    pytest.importorskip("litex.tools.litex_sim", reason="install the `takeaway` extra")
    headers = all(os.path.exists(f"/usr/include/{name}") for name in ("event2", "json-c"))
    if not (headers and shutil.which("riscv64-unknown-elf-gcc")):
        pytest.skip("LiteX's flow needs gcc-riscv64-unknown-elf, libevent-dev and libjson-c-dev")
    return tmp_path_factory.mktemp("litex")


def run_example(workshop, core, *options, runner=()):
    system_compiler = {"MAKEFLAGS": "CXX=g++ LINK=g++ AR=ar"}  # which can find libevent
    finished = subprocess.run(
        [sys.executable, *runner, EXAMPLES / "litex" / "soc.py", core, *options],
        cwd=workshop,
        env=tools.environment() | system_compiler,
        input="",
        capture_output=True,
        text=True,
        timeout=3000,
    )
    name, expected = ANSWERS[core]
    printed = re.search(rf"{name}: 0 (\w+)", finished.stdout)
    assert printed and "selftest: 0" in finished.stdout, (
        finished.stdout[-3000:] + finished.stderr[-3000:]
    )
    if expected:
        assert printed[1] == expected().hex()
    else:
        assert len(set(bytes.fromhex(printed[1]))) > 16
    drivers = (workshop / "build" / "wattle-objects" / "engines" / core / "driver").glob("*.o")
    assert list(drivers)
    return tuple(map(int, re.search(r"slept (\d+) cycles in (\d+) naps", finished.stdout).groups()))


@pytest.mark.long
@pytest.mark.parametrize("core", ANSWERS)
def test_each_core_alone_in_the_upstream_simulation(workshop, core):
    run_example(workshop, core, *["--sdram"] * (core == "aes"))


@pytest.mark.long
@pytest.mark.parametrize("bus", ["wishbone", "axi-lite"])
@pytest.mark.parametrize("cpu", ["vexriscv", "picorv32"])
def test_drivers_sleep_on_each_cpu_and_bus(workshop, cpu, bus):
    (folder := workshop / cpu).mkdir(exist_ok=True)  # LiteX keeps its objects, whatever the CPU
    cycles, naps = run_example(folder, "aes", "--cpu-type", cpu, "--bus-standard", bus)
    assert naps == 1 and cycles > 200, "a CPU that does not halt takes many short naps"


@pytest.mark.long
def test_a_cpu_with_dram_ports_of_its_own_in_the_upstream_simulation(workshop):
    run_example(workshop, "aes", "sha256", "--sdram", runner=[own_port_cpu.__file__])
