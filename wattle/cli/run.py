import argparse
import json
import sys
from collections.abc import Iterator
from pathlib import Path

from wattle.catalogue import find_scheme
from wattle.cli.options import add_soc_options, open_soc
from wattle.cli.requests import parse_line, parse_words
from wattle.errors import UsageError, WattleError
from wattle.keys import Inputs, run_with_keys
from wattle.link.results import Result
from wattle.link.soc import Soc

_MAX_LINE_BYTES = 1 << 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("scheme", nargs="?", metavar="SCHEME", help="see `wattle list`")
    parser.add_argument("op", nargs="?", metavar="OP")
    parser.add_argument(
        "fields", nargs="*", metavar="FIELD=HEX", help="an input; FIELD=@FILE reads raw bytes"
    )
    parser.add_argument(
        "--key",
        action="append",
        default=[],
        type=Path,
        metavar="FILE",
        help="a key file: OpenSSL's PEM or DER (repeat it for a peer's), or that of a hash-based "
        "signature, which keygen creates and sign keeps up to date",
    )
    parser.add_argument("--batch", action="store_true", help="JSON lines from stdin to stdout")
    add_soc_options(parser)


def _lines() -> Iterator[bytes | None]:
    """The lines of stdin that are not blank; None for one that is too long."""
    while line := sys.stdin.buffer.readline(_MAX_LINE_BYTES + 1):
        if len(line) <= _MAX_LINE_BYTES:
            if line.strip():
                yield line
            continue
        yield None
        while line and not line.endswith(b"\n"):
            line = sys.stdin.buffer.readline(_MAX_LINE_BYTES)


def _run_batch(soc: Soc) -> int:
    status = 0
    for line in _lines():
        try:
            if line is None:
                raise WattleError("too_large", f"a line is limited to {_MAX_LINE_BYTES:,} bytes")
            scheme, op, inputs = parse_line(line)
            answer = soc.run(scheme, op, **inputs).to_json()
        except WattleError as error:
            answer, status = error.to_json(), 1
        print(json.dumps(answer), flush=True)
    return status


def _print_result(result: Result, status: str) -> None:
    print(f"{result.scheme} {result.op} on {result.config} ({status})")
    for name, value in result.to_json()["outputs"].items():
        print(f"{name}: {value}")
    print(
        f"{result.cycles:,} cycles, {result.instructions:,} instructions, "
        f"{result.stack_bytes:,} bytes of stack\n"
        f"{result.nanojoules / 1000:,.3f} µJ, estimated with the profile {result.profile}"
    )


def run(args: argparse.Namespace) -> int:
    if args.batch:
        if args.scheme or args.key:
            raise UsageError("usage", "--batch takes its requests from stdin, not from arguments")
        with open_soc(args) as soc:
            return _run_batch(soc)
    if not args.scheme:
        raise UsageError("usage", "give a scheme and an operation; `wattle list` shows them")
    scheme = find_scheme(args.scheme)
    if not args.op:
        names = ", ".join(operation.name for operation in scheme.operations)
        raise UsageError("usage", f"give an operation of {scheme.name}: {names}")
    operation = scheme.operation(args.op)
    inputs = parse_words(operation, args.fields)
    status = scheme.status

    def execute(complete: Inputs) -> Result:
        nonlocal status
        with open_soc(args) as soc:
            result = soc.run(scheme.name, args.op, **complete)
        status = scheme.status_of(complete)
        return result

    result = run_with_keys(args.key, scheme, operation, inputs, execute)
    if args.json:
        print(json.dumps(result.to_json()))
    else:
        _print_result(result, status)
    return 0
