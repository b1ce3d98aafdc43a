import argparse
import json
from pathlib import Path

from wattle import api
from wattle.cli.options import positive
from wattle.study.plan import text
from wattle.study.plan.question import REQUIRED, SETTINGS, flag


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", nargs="?", type=Path, metavar="FILE.toml", help="values for the flags not given")
    for name, setting in SETTINGS.items():
        note = "required" if name in REQUIRED else setting.default
        meaning = setting.meaning + (f" ({note})" if note else "")
        if name == "post_quantum":
            add(flag(name), action=argparse.BooleanOptionalAction, help=meaning)
        else:
            add(flag(name), metavar="VALUE", help=meaning)
    add("--top", type=positive, default=10, metavar="N", help="handshakes to show (%(default)s)")
    add("--all", action="store_true", help="show every handshake with every AEAD")
    add("--from", dest="record", type=Path, metavar="FILE", help="a report's measurements.json")


def run(args: argparse.Namespace) -> int:
    settings = {name: getattr(args, name) for name in SETTINGS}
    answer = api.plan(args.file, record=args.record, **settings)
    print(json.dumps(answer) if args.json else text.as_text(answer, None if args.all else args.top))
    return 0
