"""Builds a piece of RTL with Verilator or Icarus, and runs a module's cocotb tests on it."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from unittest import mock

from cocotb_tools.check_results import get_results
from cocotb_tools.runner import get_runner

from wattle.base.paths import ROOT, cache_dir
from wattle.hardware.cores import load_core, rom_files
from wattle.toolchain import tools
from wattle.toolchain.cache import digest

ICARUS, CCACHE = "iverilog==13_0", "ccache>=4.10"
RANDOM_START = ("--x-initial", "unique", "--x-assign", "unique", "--assert", "-DWT_ASSERT")


def icarus_folder():
    return tools.install_apart("iverilog", ICARUS) / "bin"


def fst_flags():
    libraries = tools.install_apart("lz4", "lz4-c==1.10.0", "zlib>=1.3")
    linking = f"-L{libraries / 'lib'} -Wl,-rpath,{libraries / 'lib'}"
    return ["--trace-fst", "-CFLAGS", f"-I{libraries / 'include'}", "-LDFLAGS", linking]


@dataclass(frozen=True)
class Simulation:
    top: str
    sources: Sequence[Path]
    test_module: str
    parameters: Mapping[str, int] = field(default_factory=dict)
    files: Mapping[str, str] = field(default_factory=dict)  # for its working directory
    flags: Sequence[str] = RANDOM_START
    waves: bool = bool(os.environ.get("WAVES"))
    simulator: str = os.environ.get("SIM") or "verilator"  # or icarus, which has four states

    @property
    def folder(self):
        identity = ROOT, self.parameters, self.waves, self.sources, self.flags, self.simulator
        return cache_dir() / "cocotb" / f"{self.top}-{digest([repr(identity)])}"

    def _environment(self, more=None):
        environment = tools.environment() | (more or {})
        if self.simulator == "icarus":
            environment["PATH"] += f"{os.pathsep}{icarus_folder()}"
        else:
            tools.find("verilator")
            # Half of each build is Verilator's own runtime.
            environment["OBJCACHE"] = str(tools.install_apart("ccache", CCACHE) / "bin" / "ccache")
            environment["CCACHE_DIR"] = str(cache_dir() / "compiled")
        return mock.patch.dict(os.environ, environment, clear=True)

    def build(self, **options):
        self.folder.mkdir(parents=True, exist_ok=True)
        for name, text in self.files.items():
            (self.folder / name).write_text(text)
        flags = [
            *self.flags,
            *(fst_flags() if self.waves and self.simulator == "verilator" else ()),
        ]
        with self._environment():
            get_runner(self.simulator).build(
                sources=self.sources,
                hdl_toplevel=self.top,
                parameters=self.parameters,
                build_dir=self.folder,
                build_args=["-DWT_ASSERT"] if self.simulator == "icarus" else flags,
                timescale=("1ns", "1ps"),
                waves=self.waves,
                **options,
            )

    def passes(self, plusargs=(), environment=None, **options):
        """Whether the built simulation ran at least one test, and failed none."""
        with self._environment(environment):
            os.environ.pop("PYTEST_CURRENT_TEST", None)  # or a failure would end this process
            try:
                results = get_runner(self.simulator).test(
                    test_module=self.test_module,
                    hdl_toplevel=self.top,
                    hdl_toplevel_lang="verilog",
                    build_dir=self.folder,
                    seed=int(os.environ.get("SEED", "1")),
                    plusargs=["+verilator+rand+reset+2", "+verilator+seed+1", *plusargs],
                    waves=self.waves,
                    **options,
                )
                ran, failed = get_results(results)
            except (RuntimeError, SystemExit):  # the simulator did not reach its end
                return False
        return ran > 0 and failed == 0

    def check(self, **options):
        self.build()
        assert self.passes(**options)
        if self.waves:
            print(f"Waveform: {next(self.folder.glob('*.fst'))}")


def core_simulation(label, pipelined=True):
    """By default as in Wattle's own SoC."""
    core = load_core(label)
    parameters = core.soc_parameters if pipelined else core.parameters
    tests = f"sim.cores.test_{core.name}"
    return Simulation(core.module, core.sources, tests, parameters, rom_files(core))
