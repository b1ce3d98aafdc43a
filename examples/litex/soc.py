"""LiteX's own simulation SoC, with Wattle's cores added by one line, running main.c.

python soc.py aes field --sdram
"""

import argparse
import subprocess
from pathlib import Path
from typing import Any

from litex.build.sim.config import SimConfig
from litex.build.sim.platform import SimFinish
from litex.soc.integration.builder import Builder
from litex.soc.integration.common import get_mem_data
from litex.tools.litex_sim import SimSoC
from migen import Cat, Signal

from wattle import add_wattle

HERE = Path(__file__).resolve().parent
BUILD = Path("build").resolve()


def make_soc(cores: list[str], sdram: bool, program: list[int]) -> Any:
    memory: dict[str, Any] = {"with_sdram": True, "sdram_init": program or [0]}
    if not sdram:
        memory = {"integrated_main_ram_size": 0x20000, "integrated_main_ram_init": program}
    soc = SimSoC(uart_name="sim", integrated_rom_size=0x10000, **memory)

    # A simulator cannot run a ring oscillator, so a shift register stands in. It is not random.
    noise = Signal(31, reset=0x5EED_1234)
    soc.sync += noise.eq(Cat(noise[30] ^ noise[27], noise))
    add_wattle(soc, *cores, noise=noise[0])

    soc.finisher = SimFinish()
    soc.add_constant("ROM_BOOT_ADDRESS", soc.mem_map["main_ram"])
    for option in ("NO_PROMPT", "NO_DELAYS", "NO_CRC"):
        soc.add_config(f"BIOS_{option}")
    soc.add_constant("MAIN_RAM_INIT")
    soc.add_constant("SDRAM_TEST_DISABLE", check_duplicate=False)
    return soc


def build(soc: Any, run: bool) -> None:
    config = SimConfig(default_clk="sys_clk")
    config.add_module("serial2console", "serial")
    builder = Builder(soc, output_dir=str(BUILD))
    builder.build(sim_config=config, run=run, interactive=False, opt_level="O1")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cores", nargs="+")
    parser.add_argument("--sdram", action="store_true", help="run from SDRAM, not block RAM")
    args = parser.parse_args()
    build(make_soc(args.cores, args.sdram, []), run=False)  # for its headers and libraries
    subprocess.run(["make", "-C", BUILD, "-f", HERE / "Makefile", f"BUILD_DIR={BUILD}"], check=True)
    program = get_mem_data(str(BUILD / "program.bin"), endianness="little")
    build(make_soc(args.cores, args.sdram, program), run=True)


if __name__ == "__main__":
    main()
