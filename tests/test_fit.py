"""`wattle fit` on synthetic logs of a board whose weights are known."""

import io
import json
import re
from contextlib import chdir, redirect_stdout
from datetime import datetime, timedelta

import numpy as np
import pytest

from tests.board import StandInBoard
from tests.command import run_for_memory, wattle_json
from wattle.base.errors import WattleError
from wattle.base.paths import DOCS
from wattle.calibration import bursts
from wattle.calibration.bursts import Burst, read_recording, recording_text, run_burst
from wattle.calibration.power_log import LogOptions, read_power_log
from wattle.calibration.workloads import Workload
from wattle.cli.main import main
from wattle.device.board import BoardSoc
from wattle.energy.profile import DEFAULT_PROFILE, load_profile
from wattle.hardware.events import event_slots

VOLTS, BURST, IDLE_WATTS = 5.0, 0.2, 0.33
# Picojoules: a board that draws 300 mW whatever it does, and more for each of these.
KNOWN = {
    "cycle": 6000,
    "cpu_running": 900,
    "ram_read": 1500,
    "field_multiply": 5000,
    "field_short_multiply": 5000,
    "aes_round": 2500,
    "ntt_busy": 1800,
    "keccak_round": 1200,
}


def picojoules(weights, events):
    return sum(weight * events[event] for event, weight in weights.items())


def plan():
    """The real workloads' counts, each repeated to fill a burst."""
    rows = json.loads((DOCS / "data" / "calibration.json").read_text())["results"]
    pauses = np.random.default_rng(1).uniform(0.1, 0.3, len(rows))
    planned, start = [], 0.0
    for row, pause in zip(rows, pauses, strict=True):
        repeats = -(-int(BURST * 50e6) // row["events"]["cycle"])
        events = {event: repeats * row["events"].get(event, 0) for event in event_slots()}
        seconds = events["cycle"] / 50e6
        planned.append(Burst(row["op"], row["scheme"], row["held_out"], start, seconds, events))
        start += seconds + pause
    return planned


BURSTS = plan()


def simulated(hertz=500, noise=0.01, drift=1.0):
    """Seconds, amperes and marker, with the host's clock a few milliseconds off for each burst."""
    random = np.random.default_rng(2)
    seconds = np.arange(0, BURSTS[-1].start_seconds + 6, 1 / hertz)
    watts, marker = np.full(len(seconds), IDLE_WATTS), np.zeros(len(seconds), int)
    for burst in BURSTS:
        start = 3.21 + burst.start_seconds + random.uniform(-0.005, 0.005)
        inside = slice(*np.searchsorted(seconds, [start, start + burst.seconds]))
        watts[inside], marker[inside] = picojoules(KNOWN, burst.events) / 1e12 / burst.seconds, 1
    return seconds * drift, watts / VOLTS * random.normal(1, noise, len(seconds)), marker


def at(seconds):
    return datetime(2026, 1, 1, 23, 59, 50) + timedelta(seconds=seconds)


def labelled(amperes):
    return (
        f"Bus Voltage:   {VOLTS:.2f} V\nShunt Voltage: {amperes * 100:.2f} mV\n"
        f"Load Voltage:  5.01 V\nCurrent:       {amperes * 1e3:.2f} mA\n"
        f"Power:         {amperes * 5e3:.0f} mW\n"
    )


PPK2 = "Timestamp(ms),Current(uA),D0-D7", lambda t, i, m: f"{t * 1e3:.2f},{i * 1e6:.3f},{m}0X10000"
PLAIN = "time (s),current (A)", lambda t, i, m: f"{t:.4f},{i:.6f}"
# name: header, row, the flags that it needs, and what it is aligned by
FORMATS = {
    "ppk2": (*PPK2, "--supply 5V", "marker"),
    "ppk2-split": (
        "Timestamp(ms),Current(uA),D0,D1,D2,D3,D4,D5,D6,D7",
        lambda t, i, m: f"{t * 1e3:.2f},{i * 1e6:.3f},0,0,0,{m},0,0,0,0",
        "--supply 5000mV --marker D3",
        "marker",
    ),
    "ppk2-unwired": (PPK2[0], lambda t, i, m: PPK2[1](t, i, 0), "--supply 5V", "power"),
    "joulescope-utc": (
        "#time,current,voltage,power,charge,energy",
        lambda t, i, m: f"{at(t):%Y%m%dT%H%M%S.%fZ},{i},{VOLTS},{i * VOLTS},0,0",
        "",
        "power",
    ),
    "joulescope-waveform": (
        "# time,JS220-001.i,JS220-001.v",
        lambda t, i, m: f"{t:.18e},{i:.18e},{VOLTS:.18e}",
        "",
        "power",
    ),
    "joulescope-export": (
        "",
        lambda t, i, m: f"{i},{VOLTS}",
        "--current 1:A --voltage 2:V --rate 500Hz",
        "power",
    ),
    "ina219": (
        "Measuring voltage and current with INA219 ...\n"
        "Timestamp[ms],BusV[V],ShuntV[mV],LoadV[V],Current[mA]",
        lambda t, i, m: (
            f"{t * 1e3 + 8000:.0f},{VOLTS},{i * 100:.2f},{VOLTS + i / 10:.2f},{i * 1e3:.1f}"
        ),
        "",
        "power",
    ),
    "ina226": (
        "ShuntVoltage_mV,BusVoltage_V,LoadVoltage_V,Current_mA,BusPower_mW",
        lambda t, i, m: f"{i * 100:.2f},{VOLTS},5.01,{i * 1e3:.2f},{i * 5e3:.0f}",
        "--rate 0.5kHz",
        "power",
    ),
    "adafruit": (
        "Hello!\nMeasuring voltage and current with INA219 ...",
        lambda t, i, m: labelled(i),
        "--rate 500Hz",
        "power",
    ),
    "adafruit-monitor": (
        "",
        lambda t, i, m: re.sub("(?m)^", f"{at(t):%H:%M:%S.%f} -> ", labelled(i)),
        "",
        "power",
    ),
    "bench-supply": (
        "Timeout (s),Time (s),Current limit (A),Set voltage (V),Current (A),Voltage (V),Marker",
        lambda t, i, m: f"9,{t:.3f},0.5,12,{9.9e37 if t == 4 else i},{VOLTS},{m}",
        "",
        "marker",
    ),
    "thousands": (
        "Time (ms);Current (uA)",
        lambda t, i, m: f"{t * 1e3:,.0f};{i * 1e6:,.0f}".replace(",", "."),
        "--supply 5V --decimal comma",
        "power",
    ),
    "units-row": ("Time,Current\ns,A", PLAIN[1], "--supply 5V", "power"),
    "spreadsheet": (
        "\ufeffBench 2;;\r\nTime [s];Power [mW];Marker\r",
        lambda t, i, m: f"{t:.3f};{i * VOLTS * 1e3:.2f};{3.3 * m}\r".replace(".", ","),
        "",
        "marker",
    ),
}


def fit(folder, header, row, flags, samples=None, status=0, recorded=BURSTS):
    (folder / "recording.json").write_text(recording_text(recorded))
    lines = map(row, *(column.tolist() for column in samples or simulated()))
    (folder / "log.csv").write_text("\n".join([header, *lines]).lstrip("\n") + "\n")
    with chdir(folder), redirect_stdout(io.StringIO()) as printed:
        assert main(["fit", "log.csv", *flags.split(), "--json"]) == status, printed.getvalue()
    return json.loads(printed.getvalue())


def assert_known_weights(folder, record):
    profile = load_profile(str(folder / record["profile"]))
    for burst in BURSTS:
        truth = picojoules(KNOWN, burst.events)
        assert picojoules(profile.open, burst.events) == pytest.approx(truth, rel=0.02)
    assert profile.open["cycle"] == pytest.approx(KNOWN["cycle"], rel=0.1)
    standby, off = profile.sleep  # at 50 MHz, a picojoule a cycle is 50 µW
    assert (standby.microwatts, off.keeps) == (pytest.approx(50 * KNOWN["cycle"], 0.1), "nothing")
    assert (
        record["held_out"]["mean_error"] < 0.005 < record["held_out"]["cycles_only"]["mean_error"]
    )


@pytest.mark.parametrize(("header", "row", "flags", "method"), FORMATS.values(), ids=FORMATS)
def test_each_analysers_log_gives_the_known_weights(tmp_path, header, row, flags, method):
    record = fit(tmp_path, header, row, flags)
    assert record["aligned_by"] == method
    assert_known_weights(tmp_path, record)


def test_a_recording_that_is_older_than_an_event_still_prices_it(tmp_path):
    older = plan()
    for burst in older:
        burst.events["field_multiply"] += burst.events.pop("field_short_multiply")
    record = fit(tmp_path, *PLAIN, "--supply 5V", recorded=older)
    weights = load_profile(tmp_path / record["profile"]).open
    assert weights["field_short_multiply"] == weights["field_multiply"] > 0


def test_a_drifting_clock_and_lost_samples_do_not_matter(tmp_path):
    samples = simulated(hertz=1000, noise=0.03, drift=1.006)
    kept = np.random.default_rng(3).random(len(samples[0])) > 0.1
    assert_known_weights(tmp_path, fit(tmp_path, *PLAIN, "--supply 5V", [c[kept] for c in samples]))


def test_a_log_may_start_with_a_lost_sample(tmp_path):
    seconds, amperes, marker = simulated()
    amperes[0] = np.nan
    record = fit(tmp_path, *PLAIN, "--supply 5V", (seconds, amperes, marker))
    assert_known_weights(tmp_path, record)
    assert record["columns"] == {"time": "time (s)", "current": "current (A)"}
    assert record["notes"] == ["Left out 1 rows with a lost sample."]


@pytest.mark.parametrize("flag", [[], ["--marker"]])
def test_otii_writes_a_file_for_each_channel(tmp_path, flag):
    seconds, amperes, marker = simulated()
    changes = np.flatnonzero(np.diff(marker, prepend=1))
    channels = {
        "Main voltage - Arc.csv": (seconds[::4], np.full(len(seconds[::4]), VOLTS)),
        "Main current - Arc.csv": (seconds, amperes),
        "GPI 1 - Arc.csv": (seconds[changes], marker[changes]),
    }
    for name, columns in channels.items():
        rows = "".join(f"{t},{value}\n" for t, value in zip(*columns, strict=True))
        (tmp_path / name).write_text('"Timestamp","Value"\n' + rows)
    (tmp_path / "recording.json").write_text(recording_text(BURSTS))
    *analogue, digital = channels
    record = wattle_json("fit", *analogue, *flag, digital, cwd=tmp_path)
    assert (record["aligned_by"], record["columns"]["marker"]) == ("marker", f"Value of {digital}")
    assert_known_weights(tmp_path, record)


def one_second(folder, header, cell="60", name="log.csv", times="01"):
    """The joules of a steady second at 1 V, from a file in Windows-1252."""
    rows = "".join(f"{time};{cell}\n" for time in times)
    (folder / name).write_text(f"{header}\n{rows}", "cp1252")
    return read_power_log([folder / name], LogOptions(volts=1), 1).joules[-1]


@pytest.mark.parametrize(
    ("header", "cell"),
    [
        ("t (s);Current (µA)", "60"),
        ("t (s);Current_µA", "60"),
        ("t (µs);Current\xa0(A)", "60"),
        ("t;Current\ns;µA", "60"),
        ("t (s);Current", "60 µA"),
        ("t (s);Programmed current (A);Iout (uA)", "3;60"),
    ],
)
def test_microamperes_in_windows_1252(tmp_path, header, cell):
    assert one_second(tmp_path, header, cell) == pytest.approx(60e-6)


@pytest.mark.parametrize(
    ("header", "cell", "cause"),
    [
        ("t (s);Current\xa0A", "60", "save the file as UTF-8"),
        ("Time\xa0s;I (A)", "60", "save the file as UTF-8"),
        ("t (s);Current", "60\xa0A", "save the file as UTF-8"),
        ("t (s);Current ?A", "60", "has no unit"),
        ("t (s);Current m A", "60", "has no unit"),
        ("t (s);Current A;Current B", "60;61", "has no unit"),
        ("t (s);Current_100uA", "60", "has no unit"),
        ("t (s);Current (mA) x10", "60", "has no unit"),
        ("t;Current (mA)\ns;uA", "60", "has no unit"),
    ],
)
def test_a_doubtful_unit_is_not_guessed(tmp_path, header, cell, cause):
    with pytest.raises(WattleError, match=cause):
        one_second(tmp_path, header, cell)


def test_an_empty_channel_is_named(tmp_path):
    paths = tmp_path / "Main current - Arc.csv", tmp_path / "GPI 1 - Arc.csv"
    for path, rows in zip(paths, ("0,1\n1,2\n", ""), strict=True):
        path.write_text(f"Timestamp,Value\n{rows}")
    with pytest.raises(WattleError, match=r"GPI 1 - Arc\.csv has no readings of the marker"):
        read_power_log(paths, LogOptions(volts=1), 1)


def test_an_hour_may_have_one_digit(tmp_path):
    assert one_second(tmp_path, "Time;I (A)", times=["9:59:59,5", "10:00:00,5"]) == 60


def test_otiis_file_may_have_further_columns(tmp_path):
    assert one_second(tmp_path, "Timestamp;Note;Value;", "a;60;", "Main current - Arc.csv") == 60


@pytest.mark.parametrize(
    "flags", ["--current 2 --power 2", "--voltage 2 --supply 5V", "--time 1 --rate 1kHz"]
)
def test_no_flag_is_overruled_in_silence(tmp_path, flags):
    few = [column[:9] for column in simulated()]
    assert "give either" in fit(tmp_path, *PLAIN, flags, few, 2)["error"]["message"]


def with_a_hole(seconds, amperes, marker):
    return seconds, np.where((seconds > 3.23) & (seconds < 3.39), np.nan, amperes), marker


def unrelated(seconds, amperes, marker):
    return seconds, np.random.default_rng(4).permutation(amperes), marker


@pytest.mark.parametrize(
    ("form", "flags", "change", "cause"),
    [
        (PPK2, "", None, "no voltage column"),
        (PPK2, "--supply 5V --marker sync", None, "no column 'sync'"),
        (
            ("time,current", PLAIN[1]),
            "--supply 5V",
            None,
            "line 2: '0.0000' under 'time' has no unit",
        ),
        (("a,b", PLAIN[1]), "--supply 5V", None, "no header with a current"),
        (("current (A)", lambda t, i, m: str(i)), "--supply 5V", None, "no time column"),
        (
            (PLAIN[0], lambda t, i, m: f"{t},{'OVER' if t == 1 else i}"),
            "--supply 5V",
            None,
            "line 502",
        ),
        (PLAIN, "--supply 5V", lambda t, i, m: (t % 9, i, m), "time goes backwards"),
        (PPK2, "--supply 5V", lambda t, i, m: (t[:9000], i[:9000], m[:9000]), "the marker shows"),
        (PLAIN, "--supply 5V", lambda t, i, m: (t[:9000], i[:9000], m[:9000]), "the log lasts"),
        (PLAIN, "--supply 5V", lambda t, i, m: (t[::100], i[::100], m[::100]), "with --burst"),
        ((PLAIN[0], lambda t, i, m: f'{t},"66,000"'), "--supply 5V", None, "mark thousands"),
        (
            ("t (ms);I (uA)", lambda t, i, m: f"{t * 1e3:.0f};66.000"),
            "--supply 5V",
            None,
            "--decimal",
        ),
        (("t (s),Current 1 (A),Current 2 (A)", PLAIN[1]), "", None, "could both be the current"),
        (("t (s),Current limit (A)", PLAIN[1]), "--supply 5V", None, "no header with a current"),
        ((PLAIN[0] + ",note", lambda t, i, m: f'{t},{i},"a'), "--supply 5V", None, "2: a quote"),
        (PPK2, "--supply 5V", lambda t, i, m: (t, 0 * i + 0.5, m), "the same in every burst"),
        (
            ("t (s),Allowed current (A),V (V),Marker", lambda t, i, m: f"{t},0.1,{5 - i},{m}"),
            "",
            None,
            "the same in every burst",
        ),
        (PPK2, "--supply 5V", with_a_hole, "next to no samples of the burst 3.2 s"),
        (PLAIN, "--supply 5V", unrelated, "do not stand out"),
        (PLAIN, "--supply 5V", lambda t, i, m: (t, -i, m), "shunt reversed"),
        (PLAIN, "--supply 5V", lambda t, i, m: (t, 1000 * i, m), "check the log's units"),
    ],
)
def test_a_log_that_cannot_be_used_is_refused_with_its_cause(tmp_path, form, flags, change, cause):
    (tmp_path / "board.json").write_text(old := load_profile(DEFAULT_PROFILE).text())
    samples = change and change(*simulated())
    assert cause in fit(tmp_path, *form, flags, samples, status=1)["error"]["message"]
    assert (tmp_path / "board.json").read_text() == old


@pytest.mark.parametrize(
    ("out", "status", "cause"),
    [("log.csv", 2, "an input"), ("recording.json", 2, "an input"), ("mine.json", 1, "no profile")],
)
def test_a_profile_replaces_no_other_file(tmp_path, out, status, cause):
    (tmp_path / "mine.json").write_text("{}")
    few = [column[:9] for column in simulated()]
    assert cause in fit(tmp_path, *PLAIN, f"--out {out}", few, status)["error"]["message"]


def test_a_slow_logger_is_told_what_would_do(tmp_path):
    slow = [column[::250] for column in simulated()]
    message = fit(tmp_path, *PLAIN, "--supply 5V", slow, status=1)["error"]["message"]
    assert message.endswith("log at 80 Hz or faster, or record again with --burst '8 s'")


@pytest.fixture
def port():
    with StandInBoard("bare", baud_rate=None) as board:
        yield board.port


def test_a_burst_repeats_the_call_on_a_soc_behind_a_serial_port(port):
    workload = Workload("bare", "chaskey", "mac", 64)
    with BoardSoc(port, "bare", DEFAULT_PROFILE) as board:
        once, burst = (run_burst(board, workload, seconds) for seconds in (0, 0.002))
    assert 100_000 <= burst.cycles < 100_000 + once.cycles
    assert burst.instructions > 20 * once.instructions


def test_the_loggers_rate_sets_the_length_of_a_burst(tmp_path, monkeypatch):
    monkeypatch.setattr(bursts, "TRAINING", [Workload("bare", "chaskey", "mac", 64)])
    monkeypatch.setattr(bursts, "HELD_OUT", [Workload("bare", "chaskey", "mac", 16)])
    monkeypatch.chdir(tmp_path)
    for rate in (8, 4):
        assert main(["fit", "--record", "--config", "bare", "--rate", f"{rate}kHz"]) == 0
        first, second = read_recording(tmp_path / "recording.json")
        assert first.seconds == pytest.approx(0.016 / rate, rel=0.05)
        assert first.start_seconds == 0 < second.start_seconds
    assert main(["fit", "--record", "--rate", "1Hz"]) == 2


def test_a_board_with_other_cores_is_refused(port):
    with BoardSoc(port, "full", DEFAULT_PROFILE) as board, pytest.raises(WattleError) as refusal:
        board.run("sha-256", "hash", data=b"")
    assert "give --config bare" in refusal.value.message


def test_a_missing_port_is_named(tmp_path):
    words = ["fit", "--record", "--port", tmp_path / "ttyUSB9"]
    assert "ttyUSB9" in wattle_json(*words, status=1, cwd=tmp_path)["error"]["message"]
    assert not (tmp_path / "recording.json").exists()


@pytest.mark.long
def test_a_rehearsal_records_every_workload(tmp_path):
    wattle_json("fit", "--record", cwd=tmp_path)
    recorded = read_recording(tmp_path / "recording.json")
    assert {burst.scheme for burst in recorded} == {burst.scheme for burst in BURSTS}
    assert min(burst.seconds for burst in recorded) >= 0.001


@pytest.mark.long
def test_ten_million_rows_take_under_500_mb(tmp_path):
    samples = simulated(hertz=10_000_000 / BURSTS[-1].start_seconds, noise=0.3)
    (tmp_path / "recording.json").write_text(recording_text(BURSTS))
    with (tmp_path / "log.csv").open("w") as log:
        print(PPK2[0], file=log)
        for part in zip(*(np.array_split(column, 100) for column in samples), strict=True):
            rows = zip(*(column.tolist() for column in part), strict=True)
            log.writelines(f"{t * 1e3:.4f},{i * 1e6:.1f},{m}0000000\n" for t, i, m in rows)
    script = "from wattle.cli.main import main; main('fit log.csv --supply 5V --json'.split())"
    record, peak_bytes = run_for_memory(script, tmp_path)
    assert peak_bytes < 500e6
    assert_known_weights(tmp_path, json.loads(record))
