"""Sharing out a crowded chip's block RAMs and multipliers."""

import itertools
import random

from wattle.gateware.floorplan import best_sites, drop_spacers, lay_out


def cell(kind, x, y, *nets):
    site = {"NEXTPNR_BEL": f"X{x}/Y{y}/{kind}"}
    return {"type": kind, "attributes": site, "connections": {"A": list(nets), "B": []}}


def test_no_other_order_of_the_sites_gives_shorter_nets():
    rng = random.Random(0)

    def point():
        return rng.randrange(100), rng.randrange(100)

    def length(tile, users):
        return sum(max(axis) - min(axis) for axis in zip(tile, *users, strict=True))

    tiles = {f"X{x}/Y{y}/DP16KD": (x, y) for x, y in (point() for _ in range(6))}
    users = [[point(), point()] for _ in tiles]
    placed = {f"ram{n}": cell("DP16KD", *tile, n) for n, tile in enumerate(tiles.values())}
    placed |= {f"{n}{at}": cell("LUT", *at, n) for n, pair in enumerate(users) for at in pair}
    sites = best_sites(placed)
    assert sorted(sites.values()) == sorted(tiles)
    ours = sum(length(tiles[sites[f"ram{n}"]], pair) for n, pair in enumerate(users))
    orders = itertools.permutations(tiles.values())
    assert ours == min(sum(map(length, order, users)) for order in orders)


def test_blocks_are_pinned_and_the_densest_logic_gets_spacers():
    placed = {
        "ram": cell("DP16KD", 50, 0, 1),
        "left": cell("MULT18X18D", 90, 5, 1),
        "right": cell("MULT18X18D", 10, 5, 2),
        "stored": cell("LUT4", 0, 0, 1),
        "far": cell("LUT4", 99, 0, 2),
        **{f"dense{n}": cell("LUT4", 40 + n % 2, 9, 3, 4, 5) for n in range(4)},
    }
    cells = {
        name: {"type": each["type"], "attributes": {}, "connections": {"Z": [name]}}
        for name, each in placed.items()
    }
    cells["store"] = {"type": "TRELLIS_FF", "attributes": {}, "connections": {"DI": ["stored"]}}
    names = list(cells)
    lay_out(cells, placed)
    pinned = {name: cells[name]["attributes"].get("BEL") for name in names}
    assert {name: site for name, site in pinned.items() if site} == {
        "ram": "X50/Y0/DP16KD",
        "left": "X10/Y5/MULT18X18D",
        "right": "X90/Y5/MULT18X18D",
        "far": "X99/Y0/LUT4",
    }
    assert [each["connections"] for each in [*cells.values()][len(names) :]] == [{"A": ["dense0"]}]
    drop_spacers(cells)
    assert list(cells) == names
