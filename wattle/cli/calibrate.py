import argparse
from pathlib import Path

from wattle import progress
from wattle.cli import fitted
from wattle.energy.gates import sram
from wattle.energy.gates.liberty import Library
from wattle.files import check_output_path
from wattle.study.calibration.gate_fit import calibrate


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--liberty", type=Path, required=True, metavar="FILE.lib", help="the standard cells")
    add(
        "--sram",
        type=Path,
        action="append",
        metavar="FILE.lib",
        help="an SRAM macro; repeat it for other sizes (default: the figures of IHP's SG13G2)",
    )
    fitted.add_output_options(parser, "calibrated.json")
    add("--record", type=Path, metavar="FILE", help="also write the JSON record there")


def run(args: argparse.Namespace) -> int:
    name = fitted.profile_name(args, args.liberty, *(args.sram or ()))
    if args.record:
        check_output_path(args.record)
    library = Library(args.liberty)
    macros = [sram.read_macro(path) for path in args.sram] if args.sram else sram.IHP_MACROS
    if library.clock_gate is None:
        progress.report(f"{library.name} has no clock gate, so only whole idle cores are stopped")
    return fitted.deliver(args, *calibrate(name, library, macros), args.record)
