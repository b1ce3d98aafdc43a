"""The SoC as a bitstream for a board."""

import contextlib
import json
import shutil
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from msgspec.structs import asdict

from wattle.base import progress
from wattle.base.errors import WattleError
from wattle.base.files import write_own
from wattle.base.records import json_text
from wattle.catalogue import find_scheme
from wattle.firmware.images import ImageBuilder
from wattle.gateware import area, block_ram, floorplan, fpga
from wattle.gateware.block_ram import Memory
from wattle.gateware.provenance import soc_digest, substance
from wattle.gateware.simulator import RAM_FILE, RAM_ROW_BITS, plain_verilog, ram_rows
from wattle.hardware.boards import BAUD_RATE, Board
from wattle.hardware.configs import Config
from wattle.hardware.cores import hex_lines, rom_files
from wattle.hardware.memory_map import CLOCK_HZ
from wattle.toolchain import tools
from wattle.toolchain.cache import digest

DEFAULT_SEED = 1
DEFAULT_SCHEME = "x25519"
PLACER_FLAGS = ("--placer", "static")
_CROWDED_LUTS = 20_000  # a smaller design routes in less time than a trial placement would save
_STAMP, _PLACED = "routed.stamp", "placed.json"


@dataclass(frozen=True)
class Build:
    board: Board
    config: Config
    folder: Path
    clock_hz: int = CLOCK_HZ
    baud_rate: int = BAUD_RATE
    seed: int = DEFAULT_SEED
    scheme: str = DEFAULT_SCHEME  # the bitstream holds this scheme's image behind the loader

    def fitted(self) -> "Build":
        """With as much RAM as the board has left; see area.fitted."""
        return replace(self, config=area.fitted(self.config, self.board))

    @contextlib.contextmanager
    def turn(self) -> Iterator[None]:
        """Makes the folder, and keeps other builds out of it."""
        self.folder.mkdir(parents=True, exist_ok=True)
        try:
            with FileLock(self.folder / ".lock", timeout=0):
                yield
        except Timeout as error:
            raise WattleError("busy", f"another build is using {self.folder}") from error

    @property
    def bitstream(self) -> Path:
        return self.folder / "wattle.bit"

    @property
    def nextpnr_flags(self) -> list[str]:
        return [*self.board.nextpnr_flags, *PLACER_FLAGS, "--seed", str(self.seed)]


class BitstreamRecord(fpga.Resources, frozen=True, kw_only=True):
    version: int = 1
    board: str
    device: str
    config: str
    bitstream: str
    ram_bytes: int
    clock_mhz: float
    fmax_mhz: float
    nextpnr_flags: str
    design: str  # the digest of the logic that was measured


def elaborate(build: Build) -> tuple[Any, list[Path]]:
    """An ECP5's finalized LiteX SoC, and its Verilog sources."""
    from wattle.gateware.board import ecp5_soc

    build.folder.mkdir(parents=True, exist_ok=True)
    soc = ecp5_soc(build.board, build.config, build.clock_hz, build.baud_rate, build.folder)
    return soc, soc.write_verilog(build.folder)


def memories(build: Build) -> list[Memory]:
    builder, scheme, layout = (
        ImageBuilder(build.config),
        find_scheme(build.scheme),
        build.config.layout,
    )
    image = builder.build(builder.fitting_family(scheme, scheme.operations[-1].name))
    rows = ram_rows(image.contents, layout)
    ram = Memory(RAM_FILE, RAM_ROW_BITS, rows + [0] * (layout.ram_bytes // 8 - len(rows)))
    roms = [
        Memory(
            rom.file,
            rom.width,
            [int(word, 16) for word in rom_files(core)[rom.file].split()],
            rom.narrow_copies if core.narrow else rom.copies,
        )
        for core in build.config.cores
        for rom in core.roms
    ]
    return [ram, *roms]


def check_fit(board: Board, resources: fpga.Resources) -> None:
    area.refuse_excess(board, asdict(resources), "the design needs")


def check_timing(clocks: dict[str, fpga.Clock], clock_hz: int) -> float:
    """The system clock's Fmax. Every clock must meet its target, and one must have ours."""
    ours = [c for c in clocks.values() if abs(c.target_mhz * 1e6 / clock_hz - 1) < 0.005]
    if not ours:
        raise WattleError("timing_failed", f"no clock was checked at {clock_hz / 1e6:g} MHz")
    for name, clock in clocks.items():
        if clock.fmax_mhz < clock.target_mhz:
            raise WattleError(
                "timing_failed",
                f"{name} reaches {clock.fmax_mhz:.2f} MHz, short of {clock.target_mhz:.2f} MHz; "
                "no bitstream was written. Try another --seed",
            )
    return min(clock.fmax_mhz for clock in ours)


def design_digest(build: Build, sources: Sequence[Path], placeholders: Iterable[str]) -> str:
    """All that decides the routing."""
    texts = *map(plain_verilog, sources), substance(Path(floorplan.__file__))
    return digest([*texts, build.board.lpf, *build.nextpnr_flags, *placeholders])


def _placeholders(contents: list[Memory]) -> dict[str, str]:
    return {m.file: hex_lines(m.placeholder(), m.width) for m in contents}


def _synthesize(build: Build, sources: Sequence[Path], files: dict[str, str]) -> fpga.Resources:
    for name, text in files.items():
        (build.folder / name).write_text(text)
    progress.report(f"Synthesizing {build.config.name} for {build.board.name} in {build.folder}")
    resources = fpga.synthesize(build.folder, sources, "top")
    check_fit(build.board, resources)
    return resources


def synthesize(build: Build) -> fpga.Resources:
    """The area alone. A design that does not fit is refused."""
    build = build.fitted()
    with build.turn():
        return _synthesize(build, elaborate(build)[1], _placeholders(memories(build)))


@contextlib.contextmanager
def _top_module(design: Path) -> Iterator[dict[str, Any]]:
    """Of the tools' JSON, which is then written back."""
    whole = json.loads(design.read_text())
    yield whole["modules"]["top"]
    design.write_text(json.dumps(whole))


def _route_crowded(folder: Path, flags: Sequence[str], clock_hz: int) -> None:
    placing = [*flags, "--no-route", "--write", _PLACED]
    fpga.place_and_route(folder, [*placing, "--no-tmdriv"])
    with _top_module(folder / fpga.NETLIST) as netlist, _top_module(folder / _PLACED) as trial:
        floorplan.lay_out(netlist["cells"], trial["cells"])
    fpga.place_and_route(folder, placing)
    # A router that heeds timing lets the slowest paths tear up all others, however ample the
    # margin. The placed design has forgotten its clocks, and its settings would override flags.
    with _top_module(folder / _PLACED) as placed:
        floorplan.drop_spacers(placed["cells"])
        del placed["settings"]["timing_driven"], placed["settings"]["target_freq"]
    routing = ["--no-pack", "--no-place", "--no-tmdriv", "--freq", f"{clock_hz / 1e6:g}"]
    fpga.place_and_route(folder, [*flags, *routing, "--textcfg", fpga.TEXT_CONFIG], _PLACED)
    (folder / _PLACED).unlink()


def _route(build: Build, contents: list[Memory]) -> None:
    """Leaves the routed design in the folder, unless the same one is there already."""
    folder = build.folder
    _, sources = elaborate(build)
    placeholders = _placeholders(contents)
    design = design_digest(build, sources, placeholders.values())
    with contextlib.suppress(FileNotFoundError):
        if (folder / _STAMP).read_text() == design:
            progress.report("The logic is unchanged, so its routing is reused")
            return
    (folder / _STAMP).unlink(missing_ok=True)
    resources = _synthesize(build, sources, placeholders | {"pins.lpf": build.board.lpf})
    progress.report(
        f"Placing and routing {resources.luts:,} LUT4s, which can take an hour or more; "
        f"follow {folder / fpga.LOG}"
    )
    flags = [*build.nextpnr_flags, "--lpf", "pins.lpf"]
    if resources.luts > _CROWDED_LUTS:
        _route_crowded(folder, flags, build.clock_hz)
    else:
        fpga.place_and_route(folder, [*flags, "--textcfg", fpga.TEXT_CONFIG])
    (folder / _STAMP).write_text(design)


def _pack(build: Build, contents: list[Memory]) -> None:
    folder, loaded = build.folder, "loaded.config"
    shutil.copy(folder / fpga.TEXT_CONFIG, folder / loaded)
    for memory in contents:
        block_ram.fill(folder / loaded, memory)
    flags = ["--compress", "--freq", str(build.board.boot_mhz)]
    tools.run(tools.ECPPACK, [*flags, loaded, "--bit", "packed.bit"], folder)
    (folder / "packed.bit").replace(build.bitstream)


def build_bitstream(build: Build) -> BitstreamRecord:
    """Builds the bitstream and returns its record. Missed timing leaves no bitstream."""
    build = build.fitted()
    design = soc_digest(build.config, build.board)
    with build.turn():
        contents = memories(build)
        build.bitstream.unlink(missing_ok=True)
        _route(build, contents)
        resources, clocks = fpga.read_report(build.folder)
        fmax_mhz = check_timing(clocks, build.clock_hz)
        _pack(build, contents)
    record = BitstreamRecord(
        **asdict(resources),
        board=build.board.name,
        device=build.board.device,
        config=build.config.name,
        bitstream=str(build.bitstream),
        ram_bytes=build.config.layout.ram_bytes,
        clock_mhz=build.clock_hz / 1e6,
        fmax_mhz=round(fmax_mhz, 2),
        nextpnr_flags=" ".join(build.nextpnr_flags),
        design=design,
    )
    write_own(build.folder / "build.json", json_text(record))
    return record
