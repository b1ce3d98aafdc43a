"""Proves the assertions that a file here binds into the RTL, for all time and from any power-up."""

import os
import re
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from wattle.toolchain import tools

HERE = Path(__file__).parent
SECONDS = os.environ.get("PROOF_SECONDS", "1200")  # a solver that takes longer has failed


@dataclass(frozen=True)
class Proof:
    """Each way to prove it returns None, or what the tool said of its failure."""

    top: str
    sources: Sequence[Path]
    properties: Sequence[str]
    parameters: Mapping[str, int] = field(default_factory=dict)
    defines: Mapping[str, object] = field(default_factory=dict)
    files: Mapping[str, str] = field(default_factory=dict)
    low_inputs: Sequence[str] = ()  # unlike an assumption, this takes logic out of the problem
    free_wires: Sequence[str] = ()  # these may be anything, so what drives them can go
    keeps_memories: bool = False  # otherwise a RAM holds anything

    def _write(self, folder):
        """Copies, since Yosys cannot take a path with a space in it. Returns the sources' names."""
        defines = "".join(f"`define {name} {value}\n" for name, value in self.defines.items())
        sources = {"defines.sv": defines}
        sources |= {
            p.name: p.read_text() for p in (*self.sources, *map(HERE.joinpath, self.properties))
        }
        for name, text in {**sources, **self.files}.items():
            (folder / name).write_text(text)
        return list(sources)

    def lint(self, folder):
        # A property's file holds its module and its bind, and starts ghost registers at power-up.
        flags = ["--lint-only", "-Wall", "-Wno-DECLFILENAME", "-Wno-PROCASSINIT", "--top", self.top]
        flags += [f"-G{name}={value}" for name, value in self.parameters.items()]
        tools.run("verilator", [*flags, *self._write(folder)], folder)

    def _elaborate(self, folder, last_steps):
        options = [f"-G {name}={value}" for name, value in self.parameters.items()]
        steps = [
            f"read_slang --single-unit --top {self.top} {' '.join(options + self._write(folder))}",
            *(
                f"delete -input w:{pin}; connect -nounset -set {pin} 1'b0"
                for pin in self.low_inputs
            ),
            *(f"select -assert-any w:{wire}; cutpoint w:{wire}" for wire in self.free_wires),
            "delete -output",  # what no assertion depends on can then go
            "setundef -undriven -anyseq",
            "opt_clean; async2sync; opt -fast -keepdc -nodffe -nosdff",
            "memory_collect",
            "memory_map" if self.keeps_memories else "cutpoint t:$mem_v2 r:WR_PORTS>0 %i",
            "opt_clean",
            "select -assert-min 1 t:$assert",
        ]
        tools.run("yosys", ["-q", "-p", "; ".join(steps + last_steps)], folder)

    def _z3(self, folder, depth, modes, steps=()):
        self._elaborate(folder, [*steps, "dffunmap", "write_smt2 model.smt2"])
        for mode in modes:
            command = ["-s", "z3", "--unroll", "--noprogress", mode, "-t", str(depth), "model.smt2"]
            if "Status: PASSED" not in (said := _output("yosys-smtbmc", command, folder)):
                return said
        return None

    def by_induction(self, folder, depth):
        """With Z3, which also checks that the assumptions can be met."""
        return self._z3(folder, depth, ["--presat", "-i"])

    def through_a_pipeline(self, folder, depth):
        """With Z3, for the first cycles. A product in the RTL may be anything, but not one in a
        property. The RTL's files are those named wt_*."""
        products = "t:$mul a:src=*wt_* %i"
        steps = [f"select -assert-any {products}; cutpoint {products}; opt_clean"]
        return self._z3(folder, depth, ["--presat"], steps)

    def _abc(self, folder, command, keeps_products=False):
        # A core's control must work whatever a product is.
        steps = [] if keeps_products else ["cutpoint t:$mul; opt_clean"]
        steps += ["memory_map; opt -full -keepdc; techmap; opt -fast -keepdc; dffunmap"]
        steps.append("setundef -undriven -anyseq; aigmap")
        self._elaborate(folder, [*steps, "opt_clean; write_aiger -zinit -no-startoffset model.aig"])
        return _output("yosys-abc", ["-c", f"read model.aig; fold; strash; {command}"], folder)

    def by_bitwise_induction(self, folder, depth):
        """Z3 takes the first cycles, and ABC the step, where it is the faster on wide counters."""
        if failure := self._z3(folder, depth, ["--presat"]):
            return failure
        said = self._abc(folder, f"orpos; dc2; ind -F {depth}", keeps_products=True)
        return None if "Networks are equivalent" in said else said

    def by_reachability(self, folder):
        """With ABC's PDR, which finds its own invariants."""
        said = self._abc(folder, "orpos; scleanup; dc2; scorr; print_stats; pdr -t -q")
        return None if re.search(r"^Property proved", said, re.MULTILINE) else said

    def by_enumeration(self, folder):
        """With decision diagrams, which take a few bits of state through thousands of cycles."""
        said = self._abc(folder, "scleanup; orpos; dc2; scorr; trim; reach -F 100000 -B 1000000")
        return None if "The miter is proved unreachable" in said else said

    def by_unrolling(self, folder, cycles):
        """For a claim about the first cycles after an arbitrary state."""
        said = self._abc(folder, f"scleanup; bmc3 -F {cycles}")
        return None if f"No output asserted in {cycles} frames" in said else said

    def in_one_query(self, folder, cycles):
        """The same for a claim about the last of many cycles, by Kissat, which is far faster when
        it has the assumptions of every cycle from the start."""
        said = self._abc(folder, f"scleanup; dc2; frames -F {cycles} -i; orpos; &get; &kissat")
        return None if "Result: Unsatisfiable" in said else said


def _output(tool, arguments, folder):
    finished = subprocess.run(
        ["timeout", "--verbose", SECONDS, tools.find(tool), *arguments],
        cwd=folder,
        env=tools.environment(),
        capture_output=True,
        text=True,
        check=False,
    )
    return finished.stdout + finished.stderr
