"""The boards. Each has its pins in constraints/NAME.lpf."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from wattle.errors import unknown_name
from wattle.paths import CONSTRAINTS

DEFAULT_BOARD = "ulx3s-85f"
BAUD_RATE = 1_000_000


@dataclass(frozen=True)
class Board:
    name: str
    device: str
    nextpnr_flags: tuple[str, ...]
    oscillator_hz: int
    capacity: Mapping[str, int]
    programmer: str  # openFPGALoader's name for the board

    @property
    def constraints(self) -> Path:
        return CONSTRAINTS / f"{self.name}.lpf"


BOARDS = {
    board.name: board
    for board in [
        Board(
            "ulx3s-85f",
            device="LFE5U-85F-6BG381C",
            nextpnr_flags=("--85k", "--package", "CABGA381", "--speed", "6"),
            oscillator_hz=25_000_000,
            capacity={"luts": 83_640, "multipliers": 156, "block_rams": 208},
            programmer="ulx3s",
        ),
    ]
}


def find_board(name: str) -> Board:
    if name not in BOARDS:
        raise unknown_name("board", name, BOARDS)
    return BOARDS[name]
