"""Line and toggle coverage of the RTL under the cocotb tests: `make coverage`."""

import argparse
import re
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

from sim.quality import SIMULATIONS
from wattle.base.tables import plain_table
from wattle.toolchain import tools

# Verilator leaves out signals wider than its limit, which here only the block RAMs are.
FLAGS = ("--coverage-line", "--coverage-toggle", "--coverage-max-width", "2048")
KINDS = {"line": "line", "branch": "line", "toggle": "toggle"}
_RECORD = re.compile(r"^C '(.*)' (\d+)$", re.MULTILINE)


@dataclass(frozen=True, order=True)
class Point:
    """A block of statements, an arm of a branch, or one direction of one bit of a signal."""

    folder: str
    file: str
    line: int
    column: int
    kind: str
    name: str


def _instrumented(name):
    more = ["-Wno-SYMRSVDWORD"] * (name == "ntt:narrow")  # this build objects to the name `abort`
    return replace(SIMULATIONS[name], flags=(*SIMULATIONS[name].flags, *FLAGS, *more))


def _simulate(name):
    simulation = _instrumented(name)
    log = simulation.folder / "last.log"
    simulation.build(log_file=log)
    assert simulation.passes(log_file=log), f"the tests of {name} fail; see {log}"


def _hits(name):
    hits = Counter()
    for record, count in _RECORD.findall((_instrumented(name).folder / "coverage.dat").read_text()):
        keys = dict(item.split("\2") for item in record.split("\1")[1:])
        path = Path(keys["f"])
        place = path.parent.name, path.name, int(keys["l"]), int(keys["n"])
        hits[Point(*place, KINDS[keys["t"]], keys["o"])] += int(count)
    return hits


def measure(names=tuple(SIMULATIONS)):
    """How often each point was reached, in any instance. Only `names` are simulated afresh."""
    with ProcessPoolExecutor(tools.jobs()) as pool:
        list(pool.map(_simulate, names))
    hits = Counter()
    for name in SIMULATIONS:
        hits.update(_hits(name))
    return hits


def share(hits, kind, folder=None):
    counts = [
        n for point, n in hits.items() if point.kind == kind and folder in (None, point.folder)
    ]
    return sum(map(bool, counts)), len(counts)


def missed(hits):
    """The missed points, by file and then by line or signal."""
    groups = defaultdict(Counter)
    for point in sorted(point for point, count in hits.items() if not count):
        signal = re.split(r"[\[:]", point.name)[0]
        groups[point.file][signal if point.kind == "toggle" else f"line {point.line}"] += 1
    return groups


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="keep the last results of all other simulations")
    hits = measure(parser.parse_args().names or tuple(SIMULATIONS))
    for file, places in missed(hits).items():
        print(f"{file} misses", ", ".join(f"{place} ({n})" for place, n in places.items()))
    rows = []
    for folder in [*sorted({point.folder for point in hits}), None]:
        shares = [share(hits, kind, folder) for kind in ("line", "toggle")]
        rows.append([folder or "all", *(f"{a:,} of {b:,}, {a / b:.1%}" for a, b in shares)])
    print(plain_table(("rtl/", "lines and branches", "toggles"), rows))


if __name__ == "__main__":
    main()
