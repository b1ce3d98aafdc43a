"""Builds the firmware by CMake and the SoC by Verilator, both into ./build, and runs them.

It needs `pip install cmake pythondata-cpu-picorv32`, and takes the compilers that Wattle installs.
"""

import shutil
from pathlib import Path

import pythondata_cpu_picorv32

from wattle.base.paths import LIBRARY, RTL
from wattle.toolchain import tools

HERE = Path(__file__).resolve().parent
BUILD = Path("build").resolve()
TARGET = "--no-default-config --target=riscv32-unknown-elf -march=rv32im -ffreestanding -O2"
SETTINGS = {
    "WATTLE_LIBRARY": LIBRARY,
    "CMAKE_SYSTEM_NAME": "Generic",
    "CMAKE_TRY_COMPILE_TARGET_TYPE": "STATIC_LIBRARY",
    "CMAKE_C_COMPILER": tools.find(tools.RISCV_CC),
    "CMAKE_C_FLAGS": TARGET,
    "CMAKE_ASM_FLAGS": TARGET,
    "CMAKE_EXE_LINKER_FLAGS": "-fuse-ld=lld",
}


def main() -> None:
    tools.run("cmake", ["-S", HERE, "-B", BUILD, *(f"-D{k}={v}" for k, v in SETTINGS.items())])
    tools.run("cmake", ["--build", BUILD, "--parallel", str(tools.jobs())])
    (BUILD / "firmware.hex").write_text((BUILD / "firmware").read_bytes().hex("\n") + "\n")
    for rom in (RTL / "aes").glob("*.hex"):  # the core reads them from the working folder
        shutil.copy(rom, BUILD)

    sources = [RTL / "common" / f"wt_axi_{name}.sv" for name in ("lite_slave", "master")]
    sources += [HERE / "aes_on_axi.sv", HERE / "soc.sv"]
    sources.append(Path(pythondata_cpu_picorv32.data_file("picorv32.v")))
    flags = ["--binary", "--top-module", "soc", "--timescale", "1ns/1ps", "-Wno-fatal", "-Wno-lint"]
    tools.run("verilator", [*flags, "-F", RTL / "aes" / "wt_aes.f", *sources], BUILD)
    print(tools.output_of([BUILD / "obj_dir" / "Vsoc"], "trap", "the SoC failed", cwd=BUILD))


if __name__ == "__main__":
    main()
