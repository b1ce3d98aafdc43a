"""Builds RTL behind one of the C++ drivers here, and runs arrays of words through it."""

import shutil
import subprocess
from functools import cache
from pathlib import Path

import numpy as np

from wattle.build import tools
from wattle.build.cache import cached_folder
from wattle.hardware.cores import load_core, rom_files

HERE = Path(__file__).parent
WRITE, READ, COMMAND = (action << 16 for action in range(3))  # as bus.cpp has them
DONE = 2


class Model:
    def __init__(self, top, sources, flags=(), files=None):
        flags = [
            "--cc",
            "--exe",
            "--build",
            "-O3",
            "-Wall",
            "--prefix",
            "Vtop",
            "--top",
            top,
            *flags,
        ]
        flags += [
            "--no-timing",
            "-CFLAGS",
            "-Wall -Wextra",
            "-MAKEFLAGS",
            "OPT_FAST=-O1 OPT_GLOBAL=-O0",
        ]

        def build(folder):
            for source in sources:  # Verilator's makefile cannot take a path with a space in it
                shutil.copy(source, folder)
            for name, text in (files or {}).items():
                (folder / name).write_text(text)
            tools.run("verilator", [*flags, "-Wno-UNUSEDPARAM", *(s.name for s in sources)], folder)

        self._folder = cached_folder("drivers", [*flags, *sources, repr(files)], build)

    def run(self, words):
        data = np.asarray(words, "<u4").tobytes()
        program = self._folder / "obj_dir" / "Vtop"
        return np.frombuffer(subprocess.check_output(program, input=data, cwd=self._folder), "<u4")


@cache
def core_on_a_bus(label):
    core = load_core(label)
    sources = [*core.sources, HERE / "bus.cpp"]
    return Model(core.module, sources, core.verilator_parameters, rom_files(core))
