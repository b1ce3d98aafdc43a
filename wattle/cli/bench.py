import argparse
import json
from collections.abc import Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import ExitStack
from pathlib import Path

from wattle import progress
from wattle.catalogue.model import MAX_MESSAGE_BYTES
from wattle.catalogue.search import find_operations
from wattle.cli.options import add_soc_options, positive
from wattle.errors import UsageError, WattleError
from wattle.files import check_output_path, write_atomically
from wattle.link.soc import Soc
from wattle.study import bench, bench_tables
from wattle.tables import plain_table

_STDOUT = Path("-")
_MAX_RUNS = 10_000


def _sizes(text: str) -> list[int]:
    sizes = [0 if part.strip() == "0" else positive(part.strip()) for part in text.split(",")]
    if max(sizes) > MAX_MESSAGE_BYTES:
        raise argparse.ArgumentTypeError(f"a message is limited to {MAX_MESSAGE_BYTES} bytes")
    return list(dict.fromkeys(sizes))


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("patterns", nargs="*", metavar="PATTERN", help="SCHEME or SCHEME:OP, wildcards allowed")
    add("--all", action="store_true", help="the whole catalogue, not the headline set")
    add("--long", action="store_true", help="also simulate long operations, for minutes to hours")
    add("--sizes", type=_sizes, default=[], metavar="N,N", help="message sizes to sweep, in bytes")
    add("--runs", type=positive, default=1, metavar="N", help="take the mean over N seeds")
    add("--no-bare", action="store_true", help="leave out the software baseline")
    add("--csv", type=Path, nargs="?", const=_STDOUT, metavar="FILE", help="also write a table")
    add_soc_options(parser)


def _measure_all(socs: Sequence[Soc], plan: bench.Plan, long: bool) -> list[bench.Row]:
    """Each SoC is a process of its own, so they work side by side."""
    work = []
    for job in plan.jobs:
        for soc in socs:
            if long or not bench.is_long(job, soc):
                work.append((soc, job))
            else:
                plan.skip(job.scheme, job.operation, "long; add --long", soc.config_name)
    progress.report(f"Measuring {len(work)} workloads")
    pools = {soc: ThreadPoolExecutor(1) for soc in socs}
    try:
        futures = [pools[soc].submit(bench.measure, soc, job) for soc, job in work]
        for future in wait(futures, return_when=FIRST_EXCEPTION).done:
            future.result()
        return [future.result() for future in futures]
    finally:
        for pool in pools.values():
            pool.shutdown(wait=False, cancel_futures=True)


def _print_tables(record: bench.Row) -> None:
    rows = record["results"]
    print(plain_table(*bench_tables.details(rows), text_columns=3))
    print("\nCode, RAM (static), stack and outputs are in bytes; key set-up is in cycles.\n")
    if len(record["simulated_cycles_per_second"]) > 1:
        print(plain_table(*bench_tables.comparison(rows), text_columns=2) + "\n")
    speeds = record["simulated_cycles_per_second"].items()
    print(f"Cycles run from the C call to its return, with empty caches ({record['compiler']}).")
    print(f"Energy is an estimate, from the profile {rows[0]['energy']['profile']}.")
    print("Every output was checked against an independent implementation.")
    print("Simulated cycles a second: " + ", ".join(f"{n:,} ({name})" for name, n in speeds))


def _check_usage(args: argparse.Namespace) -> None:
    if args.all and args.patterns:
        raise UsageError("usage", "give either patterns or --all")
    if args.runs > _MAX_RUNS:
        raise UsageError("usage", f"--runs is limited to {_MAX_RUNS:,}")
    if args.csv == _STDOUT and args.json:
        raise UsageError("usage", "with --json, --csv needs a file name")
    if args.csv:
        check_output_path(args.csv)


def run(args: argparse.Namespace) -> int:
    _check_usage(args)
    operations = find_operations(args.patterns or (["*"] if args.all else bench.HEADLINE))
    configs = dict.fromkeys([args.config] if args.no_bare else [args.config, "bare"])
    seed = args.seed or 0
    with ExitStack() as stack:
        socs = [stack.enter_context(Soc(config, args.profile, seed)) for config in configs]
        plan = bench.plan(operations, args.sizes, range(seed, seed + args.runs))
        rows = _measure_all(socs, plan, args.long)
        record = bench.record(rows, plan.skipped, socs)
    for entry in plan.skipped:
        where = f" on {entry['config']}" if "config" in entry else ""
        progress.report(f"Skipped {entry['scheme']} {entry['op']}{where}: {entry['reason']}")
    if not rows:
        raise WattleError("invalid_input", f"nothing to measure: {plan.skipped[0]['reason']}")
    if args.csv == _STDOUT:
        print(bench_tables.csv_text(rows), end="")
        return 0
    if args.json:
        print(json.dumps(record))
    else:
        _print_tables(record)
    if args.csv:
        write_atomically(args.csv, bench_tables.csv_text(rows))
    return 0
