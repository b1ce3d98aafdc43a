"""The bitstream build's own judgements, and one real build."""

import json
import re
import subprocess
import sys

import pytest

from tests.command import wattle, wattle_json
from wattle.base.errors import WattleError
from wattle.base.paths import DOCS, ROOT
from wattle.gateware import area, bitstream
from wattle.gateware.fpga import Clock, Resources
from wattle.gateware.platforms import describe_board
from wattle.hardware.boards import BOARDS, find_board
from wattle.hardware.configs import parse_config

BOARD = find_board("ulx3s-85f")


def test_timing_passes_only_if_every_clock_is_met_and_one_is_the_systems():
    assert bitstream.check_timing({"sys": Clock(50, 51.5), "in": Clock(25, 99)}, 50_000_000) == 51.5
    for clocks, cause in [
        ({"sys": Clock(50, 49.99)}, "reaches 49.99 MHz"),
        ({"sys": Clock(50, 60), "in": Clock(25, 24)}, "in reaches 24.00 MHz"),
        ({"sys": Clock(12, 60)}, "no clock was checked at 50 MHz"),
    ]:
        with pytest.raises(WattleError, match=cause):
            bitstream.check_timing(clocks, 50_000_000)


def test_a_design_that_cannot_fit_is_refused_by_resource():
    bitstream.check_fit(BOARD, Resources(83_640, 0, 156, 208))
    with pytest.raises(WattleError, match="209 block_rams"):
        bitstream.check_fit(BOARD, Resources(1000, 0, 4, 209))


def test_the_recorded_build_closes_timing():
    record = json.loads((DOCS / "data" / "ulx3s-85f.json").read_text())
    assert (record["config"], record["clock_mhz"]) == ("full", 50)
    assert record["fmax_mhz"] >= 50
    build = bitstream.Build(BOARD, None, ROOT)
    assert record["nextpnr_flags"] == " ".join(build.nextpnr_flags)


def test_litex_soc_writes_the_verilog_and_a_register_map(tmp_path):
    flags = ["--cpu-type", "vexriscv", "--sys-clk-freq", "48e6", "--build", "--no-compile"]
    files = ["--output-dir", tmp_path, "--csr-json", tmp_path / "csr.json"]
    subprocess.run([sys.executable, ROOT / "litex_soc.py", *flags, *files], check=True)
    csr = json.loads((tmp_path / "csr.json").read_text())
    assert csr["constants"]["config_clock_frequency"] == 48_000_000
    assert csr["memories"]["aes"]["base"] == 0x8002_0000
    assert csr["csr_registers"]["aes_status"]["addr"] == 0x8002_0004
    assert csr["csr_registers"]["meter_ffe0_claim"]["addr"] == 0x8000_FFE0
    assert "wt_field" in (tmp_path / "top.v").read_text()


def test_the_same_design_has_the_same_digest_in_every_process(tmp_path):
    script = (
        "import sys; from pathlib import Path; from wattle.gateware.bitstream import *; "
        "from wattle.hardware import boards, configs; board = boards.find_board('ulx3s-85f'); "
        "b = Build(board, configs.parse_config('trng'), Path(sys.argv[1])); "
        "print(design_digest(b, elaborate(b)[1], []))"
    )
    command = [sys.executable, "-c", script, tmp_path]
    assert len({subprocess.check_output(command, cwd=ROOT) for _ in range(4)}) == 1


@pytest.mark.long
def test_new_firmware_reuses_the_routing(tmp_path):
    words = ["build", "--config", "bare", "--out", tmp_path]
    assert wattle_json(*words)["fmax_mhz"] >= 50
    first = (tmp_path / "wattle.bit").read_bytes()
    assert b"LFE5U-85F" in first[:64]
    assert "routing is reused" in wattle(*words, "--image", "sha-256").stderr
    assert (tmp_path / "wattle.bit").read_bytes() != first


@pytest.mark.long
def test_roms_that_repeat_or_belong_to_the_other_width_are_filled():
    """In the usual folder, where `make renew` leaves a routing that can be reused."""
    record = wattle_json("build", "--board", "ulx3s-45f", "--config", "pq", cwd=ROOT)
    assert b"LFE5U-45F" in (ROOT / record["bitstream"]).read_bytes()[:64]


@pytest.mark.long
def test_missed_timing_leaves_no_bitstream(tmp_path):
    words = ["build", "--config", "bare", "--out", tmp_path, "--clock", "200"]
    assert wattle_json(*words, status=1)["error"]["code"] == "timing_failed"
    assert not list(tmp_path.glob("*.bit"))


@pytest.mark.parametrize("name", [*BOARDS, "muselab_icesugar_pro"])
def test_every_board_has_its_pins_and_a_timing_clean_record(name):
    board = describe_board(name)
    record = json.loads((DOCS / "data" / f"{name}.json").read_text())
    assert record["fmax_mhz"] >= record["clock_mhz"] >= 48
    fitted = area.fitted(parse_config(record["config"]), board)
    assert record["ram_bytes"] == fitted.ram_bytes
    assert all(record[resource] <= most for resource, most in board.capacity.items())
    sites = re.findall(r'SITE "(\w+)"', board.lpf)
    assert len(set(sites)) == len(sites) >= 3


@pytest.mark.parametrize(
    ("board", "config", "resource"),
    [("ulx3s-25f", "field", "multipliers"), ("orangecrab", "small,ram:224", "block_rams")],
)
def test_a_configuration_that_cannot_fit_is_refused_before_any_tool_runs(
    tmp_path, board, config, resource
):
    words = ["build", "--board", board, "--config", config, "--out", tmp_path]
    assert resource in wattle_json(*words, status=1)["error"]["message"]
    assert not list(tmp_path.iterdir())


@pytest.mark.long
@pytest.mark.parametrize("config", ["classic", "pq"])
def test_classic_and_pq_fit_the_45f(tmp_path, config):
    build = bitstream.Build(find_board("ulx3s-45f"), parse_config(config), tmp_path).fitted()
    resources = bitstream.synthesize(build)
    assert resources.luts < 0.75 * build.board.capacity["luts"]  # so that it will route


@pytest.mark.long
@pytest.mark.parametrize(
    ("board", "config"),
    [
        ("ulx3s-45f", "classic"),
        ("ulx3s-45f", "pq"),
        ("ulx3s-25f", "small"),
        ("ulx3s-25f", "field:narrow"),
    ],
)
def test_a_smaller_board_gives_the_same_outputs(board, config):
    ram_bytes = area.fitted(parse_config(config), find_board(board)).ram_bytes
    sized = ["--config", f"{config},ram:{ram_bytes >> 10}"]
    assert wattle_json("selftest", *sized)["passed"]
    # The benchmark checks each output against an independent implementation.
    wanted = ["x25519:agree", "aes-128-gcm:encrypt", *["ml-kem-768"] * (board == "ulx3s-45f")]
    assert not wattle_json("bench", *wanted, *sized, "--no-bare")["skipped"]


def test_a_size_of_ram_that_yosys_rounds_up_is_not_chosen():
    assert area.fitted(parse_config("classic"), find_board("ulx3s-45f")).ram_bytes == 112 << 10
