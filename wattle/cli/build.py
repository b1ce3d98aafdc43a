import argparse
import json
from pathlib import Path
from typing import get_args

from wattle.build import core_alone
from wattle.files import write_atomically
from wattle.hardware.cores import load_core
from wattle.paths import DOCS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--core", metavar="NAME", required=True, help="build one core alone")
    add("--stage", choices=get_args(core_alone.Stage), default="route", help="where --core stops")
    add("--seed", type=int, default=1, help="nextpnr's seed")


def run(args: argparse.Namespace) -> int:
    core = load_core(args.core)
    record = core_alone.build_core(core, args.stage, Path("build/cores") / core.name, args.seed)
    print(json.dumps(record))
    if args.stage == "route":
        (DOCS / "data" / "cores").mkdir(parents=True, exist_ok=True)
        write_atomically(
            DOCS / "data" / "cores" / f"{core.name}.json", json.dumps(record, indent=2) + "\n"
        )
    core_alone.check_budget(core, record)
    return 0
