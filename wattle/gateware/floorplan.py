"""Lays out a crowded ECP5 by what a trial placement shows, so that it can be routed.

nextpnr hands out the few sites of block RAMs and multipliers by a random search, which lengthens
the wires by a third, and it packs the logic with the most wires as tightly as any other. So those
blocks are pinned beside their logic, and idle LUTs keep room free where the wires are densest.
A few LUTs are pinned too, so that logic with no block of its own returns to its place.
"""

import re
from collections import Counter, defaultdict
from typing import Any

import numpy as np
from numpy.typing import NDArray

_BLOCKS = ("DP16KD", "MULT18X18D")
_LUTS_FOR_AN_ANCHOR = 100
_DENSEST_SHARE, _LUTS_FOR_A_SPACER = 0.3, 3
_SPACER = "$spacer$"
_TILE = re.compile(r"X(\d+)/Y(\d+)/")

Cell = dict[str, Any]
Cells = dict[str, Cell]  # by name, as in the JSON of Yosys and nextpnr


def _site(cell: Cell) -> str:
    return str(cell["attributes"]["NEXTPNR_BEL"])


def _tile(cell: Cell) -> tuple[int, int]:
    found = _TILE.match(_site(cell))
    assert found
    return int(found[1]), int(found[2])


def _nets(cell: Cell) -> set[int]:
    return {net for port in cell["connections"].values() for net in port}


def _tiles_by_net(placed: Cells) -> dict[int, set[tuple[int, int]]]:
    tiles = defaultdict(set)
    for cell in placed.values():
        for net in _nets(cell):
            tiles[net].add(_tile(cell))
    return tiles


def best_sites(placed: Cells) -> dict[str, str]:
    """For each block, a site that one of its kind has now. Together they stretch the nets least."""
    from scipy.optimize import linear_sum_assignment  # slow to import

    blocks = {name: cell for name, cell in placed.items() if cell["type"] in _BLOCKS}
    sharers = Counter(net for cell in blocks.values() for net in _nets(cell))
    logic = _tiles_by_net({name: cell for name, cell in placed.items() if name not in blocks})
    ends = {net: np.array([*logic[net]]) for net in sharers if net in logic}
    boxes = {net: (tiles.min(0), tiles.max(0)) for net, tiles in ends.items()}
    sites = {}
    for kind in _BLOCKS:
        names = [name for name, cell in blocks.items() if cell["type"] == kind]
        tiles = np.array([_tile(blocks[name]) for name in names])
        stretch = np.zeros((len(names), len(names)))
        for row, name in enumerate(names):
            for net in sorted(_nets(blocks[name]) & boxes.keys()):
                stretch[row] += abs(tiles - tiles.clip(*boxes[net])).sum(1) / sharers[net]
        for row, column in zip(*linear_sum_assignment(stretch), strict=True):
            sites[names[row]] = _site(blocks[names[column]])
    return sites


def wire_density(placed: Cells) -> NDArray[np.float64]:
    """By tile. A net's wire is spread over its box, and each of its ends adds two tiles' worth."""
    density = np.zeros(np.max([_tile(cell) for cell in placed.values()], 0) + 1)
    for _, tiles in sorted(_tiles_by_net(placed).items()):
        if len(tiles) > 1:
            xs, ys = zip(*tiles, strict=True)
            box = density[min(xs) : max(xs) + 1, min(ys) : max(ys) + 1]
            box += (sum(box.shape) - 2) / box.size
            density[xs, ys] += 2
    return density


def _spacer(beside: Cell) -> Cell:
    return {
        "type": "LUT4",
        "parameters": {},
        "attributes": {},
        "port_directions": {"A": "input"},
        "connections": {"A": beside["connections"]["Z"]},
    }


def lay_out(cells: Cells, placed: Cells) -> None:
    """Changes Yosys's cells, by the trial placement of them."""
    luts = [name for name, cell in cells.items() if cell["type"] == "LUT4"]
    # nextpnr ties a LUT to the flip-flop that it feeds, and cannot pin one of the two.
    stored = {c["connections"]["DI"][0] for c in cells.values() if c["type"] == "TRELLIS_FF"}
    lone = [name for name in luts if cells[name]["connections"]["Z"][0] not in stored]
    anchors = {name: _site(placed[name]) for name in lone[::_LUTS_FOR_AN_ANCHOR]}
    for name, site in (best_sites(placed) | anchors).items():
        cells[name]["attributes"]["BEL"] = site

    density = wire_density(placed)
    lone.sort(key=lambda name: -density[_tile(placed[name])])
    for name in lone[: int(_DENSEST_SHARE * len(lone)) : _LUTS_FOR_A_SPACER]:
        cells[_SPACER + name] = _spacer(cells[name])


def drop_spacers(placed: Cells) -> None:
    for name in [name for name in placed if name.startswith(_SPACER)]:
        del placed[name]
