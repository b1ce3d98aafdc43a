"""The flags that several commands share."""

import argparse
from collections.abc import Callable

from wattle import units
from wattle.data_files import shipped_names
from wattle.energy.profile import DEFAULT_PROFILE
from wattle.hardware.configs import NAMED
from wattle.link.soc import Soc
from wattle.node.radio import RADIOS, load_radio


def positive(text: str) -> int:
    if not text.isascii() or not text.isdigit() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"{text!r} is not a positive whole number")
    return int(text)


def measured_in(known: units.Units, example: str, zero: bool = False) -> Callable[[str], float]:
    """An argument type for a number with its unit."""

    def parse(text: str) -> float:
        value = units.quantity(text, known)
        if value is None or not (value or zero):
            number = "a number" if zero else "a number above zero"
            raise argparse.ArgumentTypeError(
                f"{text!r} is not {number} with a unit, like {example}"
            )
        return value

    return parse


def add_radio_option(parser: argparse.ArgumentParser, required: bool) -> None:
    names = ", ".join(shipped_names(RADIOS))
    parser.add_argument(
        "--radio", type=load_radio, required=required, metavar="NAME|FILE", help=names
    )


def add_config_option(parser: argparse.ArgumentParser, left_open: str = "") -> None:
    """Its default is `full`, or None if `left_open` says what decides."""
    parser.add_argument(
        "--config",
        default=None if left_open else "full",
        metavar="NAME",
        help=f"{', '.join(NAMED)}, or cores separated by commas, such as aes,field:narrow "
        f"(default: {left_open or 'full'})",
    )


def add_soc_options(parser: argparse.ArgumentParser) -> None:
    add_config_option(parser)
    parser.add_argument(
        "--profile",
        default=DEFAULT_PROFILE,
        metavar="NAME|FILE",
        help=f"the energy weights (default: {DEFAULT_PROFILE})",
    )
    parser.add_argument("--port", metavar="DEVICE", help="a board in place of the simulator")
    parser.add_argument("--seed", type=int, metavar="N", help="make the randomness repeatable")


def open_soc(args: argparse.Namespace, party: int = 0) -> Soc:
    """The SoC that the flags describe. Parties of one run get different noise from one --seed."""
    seed = None if args.seed is None else args.seed + (party << 64)
    return Soc(args.config, args.profile, seed)
