"""Lints the RTL with Verilator and the C with both compilers: `python -m tools.lint`."""

import re
import sys

from wattle.base import progress
from wattle.base.errors import WattleError
from wattle.base.paths import EXAMPLES, RTL
from wattle.firmware import libc
from wattle.firmware.compiler import WARNINGS, host_compiler, library_sources, soc_compiler
from wattle.hardware.configs import parse_config
from wattle.hardware.cores import core_labels, load_core
from wattle.toolchain import tools

_OPERATOR_ON_CAST = re.compile(r"[~!-][\w:]+'\(")
_JOINED_TARGETS = re.compile(r"\{[^{};]*\}(?=\s*<?=[^=])")
_LOOP_VARIABLE = re.compile(r"for \((?:genvar|int) (\w+)")
_INDEX = re.compile(r"\[[^\]]*")
_SIGNAL = re.compile(r"(?<![\w'$])[a-z]\w*\b(?!::)")  # constants begin with a capital


def misread_by_yosys(text: str) -> str | None:
    """What to change in RTL from which Yosys would silently build other logic than is simulated."""
    if found := _OPERATOR_ON_CAST.search(text):  # it reads ~N'(x) as (~N)'(x)
        return f"put the cast of {found[0]} in brackets"
    constants = set(_LOOP_VARIABLE.findall(text))
    for targets in _JOINED_TARGETS.findall(text):  # it drops the target that a signal selects
        if set(_SIGNAL.findall(" ".join(_INDEX.findall(targets)))) - constants:
            return f"assign the parts of {targets} one by one"
    return None


def lint() -> None:
    for source in RTL.rglob("*.sv"):
        if advice := misread_by_yosys(source.read_text()):
            raise WattleError("build_failed", f"{source}: {advice}")
    full, bare = parse_config("full"), parse_config("bare")
    for core in map(load_core, core_labels()):
        top = ["--top-module", core.module, *core.verilator_parameters]
        tools.run("verilator", ["--lint-only", "-Wall", *top, *core.sources])
    in_cores = {source for core in full.cores for source in core.sources}
    for source in sorted(set(RTL.rglob("*.sv")) - in_cores):
        tools.run("verilator", ["--lint-only", "-Wall", f"-I{RTL / 'common'}", source])
    for config in (full, bare):
        soc_compiler(config).extended(WARNINGS).compile_all(library_sources(config, "soc"))
    examples = soc_compiler(full).extended(
        [*WARNINGS, *(f"-isystem{d}" for d in libc.INCLUDE_DIRS)]
    )
    examples.extended(["-fhosted"]).compile_all(sorted(EXAMPLES.glob("*.c")))
    host = host_compiler(bare, sanitize=True).extended(WARNINGS)
    host.compile_all(library_sources(bare, "native"))


if __name__ == "__main__":
    try:
        lint()
    except WattleError as error:
        sys.exit(error.message)
    progress.report("The RTL and the C are clean")
