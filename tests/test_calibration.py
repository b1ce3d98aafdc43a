"""The default profile against its record, and the record against today's SoC."""

import json
from statistics import fmean

import pytest

from tests.command import wattle_json
from tests.test_gates import LIBRARY
from tools.generate.calibration_tables import PLACED_GROWTH
from wattle.base.paths import DOCS
from wattle.calibration import gate_fit
from wattle.calibration.gates import sram
from wattle.calibration.gates.liberty import Library
from wattle.calibration.gates.toggles import BlockEnergy
from wattle.calibration.reference import GateReference, Measurement
from wattle.calibration.workloads import HELD_OUT, TRAINING, Workload
from wattle.cli.main import main
from wattle.device.soc import Soc
from wattle.energy.profile import DEFAULT_PROFILE, load_profile
from wattle.hardware.configs import parse_config
from wattle.hardware.cores import ACCELERATORS
from wattle.hardware.events import event_slots
from wattle.hardware.memory_map import RAM_BYTES

RECORD = json.loads((DOCS / "data" / "calibration.json").read_text())
ROWS = dict(zip([*TRAINING, *HELD_OUT], RECORD["results"], strict=True))
LIBERTY = "liberty/sg13g2_stdcell_typ_1p20V_25C.lib"
STALE = "run `make calibration`"


def test_the_profile_prices_exactly_the_meters_events():
    profile = load_profile(DEFAULT_PROFILE)
    assert list(profile.open) == RECORD["events"] == list(event_slots()), STALE
    assert profile.held_out == RECORD["held_out"], STALE


def test_the_held_out_schemes_are_new_and_cover_every_core_and_software():
    schemes = {workload.scheme_name for workload in HELD_OUT}
    assert len(schemes) >= 30
    assert schemes.isdisjoint(workload.scheme_name for workload in TRAINING)
    used = [{c for c in ACCELERATORS if f"{c}_busy" in ROWS[w]["events"]} for w in HELD_OUT]
    assert set.union(*used) == set(ACCELERATORS)
    assert set() in used


def test_the_stated_error_follows_from_the_shipped_weights():
    weights = load_profile(DEFAULT_PROFILE).open
    errors = [
        abs(sum(weights[e] * n for e, n in row["events"].items()) / 1000 / row["nanojoules"] - 1)
        for row in RECORD["results"]
        if row["held_out"]
    ]
    stated = RECORD["held_out"]
    assert RECORD["clock_gating"]
    assert fmean(errors) == pytest.approx(stated["mean_error"], abs=1e-4)
    assert max(errors) == pytest.approx(stated["worst_error"], abs=1e-4)
    assert stated["mean_error"] <= 0.025 and stated["worst_error"] <= 0.10


def test_the_meter_still_counts_what_it_counted_for_the_record():
    with Soc("full", seed=0) as soc:
        for workload in HELD_OUT:
            if workload.config == "full" and ROWS[workload]["events"]["cycle"] < 50_000:
                result = soc.run(workload.scheme_name, workload.op, **workload.case().inputs)
                expected = ROWS[workload]["nanojoules"] * (1 + ROWS[workload]["error"])
                assert result.nanojoules == pytest.approx(expected, rel=0.05), workload.title


def test_idle_cores_hold_still():
    software = ROWS[Workload("full", "salsa20", "encrypt", 256)]
    cores = sum(software["nanojoules_by_part"][core] for core in ACCELERATORS)
    assert cores < 0.02 * software["nanojoules"]


def test_the_cpus_clock_stops_while_it_waits():
    row = ROWS[Workload("full", "x25519", "agree")]
    software = ROWS[Workload("bare", "x25519", "agree")]
    awake = software["nanojoules_by_part"]["cpu"] / software["events"]["cycle"]
    assert row["nanojoules_by_part"]["cpu"] < 1.2 * awake * row["events"]["cpu_running"]


def test_wires_and_the_clock_tree_add_what_they_add_in_placed_designs():
    least, most = min(PLACED_GROWTH.values()), max(PLACED_GROWTH.values())
    for block in ("cpu", "aes", "field"):
        assert least <= RECORD["growth"][block] <= most
        assert 19 <= RECORD["blocks"][block]["microns_per_net"] <= 60


def test_the_cpus_gates_replay_its_ports(public_data):
    library = Library(public_data(LIBERTY))
    workload = Workload("bare", "field", "mul", 32)
    measured = GateReference(parse_config("bare"), library, sram.IHP_MACROS).measure(workload)
    assert measured.blocks["cpu"].clocked_cycles == measured.events["cycle"]
    assert measured.picojoules / 1000 == pytest.approx(ROWS[workload]["nanojoules"], rel=0.05)


class RecordedReference:
    """Stands in for the gate-level simulation, with the energies that it gave for the record."""

    def __init__(self, config, library, macros):
        self.ram, self.blocks = sram.scaled(macros, RAM_BYTES // 4, 32), RECORD["blocks"]
        self.leakage_picowatts = 4e7

    def measure(self, workload):
        row = ROWS[workload]
        parts = {name: 1000 * energy for name, energy in row["nanojoules_by_part"].items()}
        events = {event: row["events"].get(event, 0) for event in event_slots()}
        ram = events["ram_read"] * self.ram.read_picojoules
        ram += events["ram_write"] * self.ram.write_picojoules
        blocks = {n: BlockEnergy(0, e) for n, e in parts.items() if n in self.blocks}
        return Measurement(events, blocks, ram, parts["leakage"])


def test_the_recorded_energies_give_the_record_again(tmp_path, monkeypatch):
    monkeypatch.setattr(gate_fit, "GateReference", RecordedReference)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "cells.lib").write_text(LIBRARY)
    for _ in ("new files", "in place of those"):
        assert main(["calibrate", "--liberty", "cells.lib", "--record", "record.json"]) == 0
    record = json.loads((tmp_path / "record.json").read_text())
    assert record.keys() >= RECORD.keys()
    assert record["results"][0].keys() == RECORD["results"][0].keys()
    stated = RECORD["held_out"]["mean_error"]
    assert record["held_out"]["mean_error"] == pytest.approx(stated, abs=0.002)
    assert load_profile(record["profile"]).name == "calibrated"


def test_calibrate_refuses_before_its_long_work(tmp_path):
    (tmp_path / "cells.lib").write_text("not a library")
    for words, code in (
        (["--liberty", "cells.lib"], "bad_liberty"),
        (["--liberty", "absent.lib"], "io_error"),
        (["--liberty", "cells.lib", "--out", "absent/profile.json"], "io_error"),
    ):
        assert wattle_json("calibrate", *words, status=1, cwd=tmp_path)["error"]["code"] == code


@pytest.mark.long
def test_calibrating_again_gives_the_shipped_error(public_data, tmp_path):
    record = wattle_json("calibrate", "--liberty", public_data(LIBERTY), cwd=tmp_path)
    profile, shipped = load_profile(tmp_path / record["profile"]), load_profile(DEFAULT_PROFILE)
    assert profile.name == "calibrated"
    watts = [state.watts for state in shipped.sleep]
    assert [state.watts for state in profile.sleep] == pytest.approx(watts, rel=0.05), STALE
    stated = RECORD["held_out"]["mean_error"]
    assert record["held_out"]["mean_error"] == pytest.approx(stated, abs=0.005), STALE
