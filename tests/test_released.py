"""Files that release 0.1.0 wrote or shipped, kept in `released`, must open whole for good."""

import json
from pathlib import Path

import msgspec
import pytest

from tests.edits import edited
from wattle.base.errors import WattleError
from wattle.benchmark.comparison import read_cycles
from wattle.calibration.bursts import read_recording
from wattle.catalogue import find_scheme
from wattle.device.native import Native
from wattle.energy.battery import load_battery
from wattle.energy.mcu import load_mcu
from wattle.energy.profile import load_profile
from wattle.energy.radio import load_radio
from wattle.handshakes.enrolment import install_member
from wattle.keys import run_with_keys
from wattle.keys.key_file import read_key_file
from wattle.planner.question import parse_question, read_question

RELEASED = Path(__file__).parent / "released"


def stored(name):
    return json.loads((RELEASED / name).read_text())


def assert_holds(record, entries):
    for name, value in entries.items():
        if isinstance(value, dict):
            assert_holds(record[name], value)
        elif name != "version":
            assert record[name] == value, name


@pytest.mark.parametrize(
    ("name", "load"),
    [
        ("ble.json", load_radio),
        ("cc1350.json", load_radio),
        ("lora-sf7.json", load_radio),
        ("wifi.json", load_radio),
        ("cr2032.json", load_battery),
        ("nrf52840.json", load_mcu),
    ],
)
def test_a_model_keeps_every_entry(name, load):
    assert_holds(json.loads(msgspec.json.encode(load(str(RELEASED / name)))), stored(name))


def test_what_the_release_allowed_in_a_copy_still_opens(tmp_path):
    radio = load_radio(edited(tmp_path, RELEASED / "lora-sf7.json", max_payload_bytes=255))
    assert radio.max_payload_bytes == 255
    assert radio.traffic([255], []).frames_sent == 2 * radio.traffic([242], []).frames_sent
    with pytest.raises(WattleError, match="such a frame has at most 255"):
        load_radio(edited(tmp_path, RELEASED / "lora-sf7.json", version=2, max_payload_bytes=255))
    assert not load_battery(
        edited(tmp_path, RELEASED / "cr2032.json", peak_milliamps=0)
    ).peak_milliamps


def test_a_profile_keeps_every_entry():
    assert_holds(json.loads(load_profile(RELEASED / "profile.json").text()), stored("profile.json"))


def test_a_profile_prices_short_passes_as_it_priced_every_pass():
    profile = load_profile(RELEASED / "profile.json")
    for mode, weights in stored("profile.json")["picojoules"].items():
        assert getattr(profile, mode)["field_short_multiply"] == weights["field_multiply"] > 0


def test_a_plan_keeps_every_setting():
    values = read_question(RELEASED / "plan.toml")
    assert values == {"radio": "lora", "battery": "450mAh", "every": "1min", "post_quantum": True}
    assert parse_question(values).post_quantum


def test_a_recording_keeps_every_burst():
    bursts = msgspec.to_builtins(read_recording(RELEASED / "recording.json"))
    for burst, entries in zip(bursts, stored("recording.json")["bursts"], strict=True):
        assert_holds(burst, entries)


def test_a_benchmark_keeps_its_cycles():
    assert sorted(read_cycles(RELEASED / "bench.json").values()) == [14_869, 2_153_289]


@pytest.mark.parametrize("name", sorted(path.name for path in RELEASED.glob("*.key*")))
def test_a_key_keeps_every_entry(name):
    key, entries = read_key_file(RELEASED / name), stored(name)
    assert json.loads(key.as_json(enrolled="format" in entries)) == entries


@pytest.mark.parametrize(
    ("name", "left"), [("lms", 30), ("shorter-merkle", 31), ("slh-dsa", None), ("ed25519", None)]
)
def test_a_signing_key_goes_on_signing(tmp_path, name, left):
    (path := tmp_path / "key").write_bytes((RELEASED / f"{name}.key").read_bytes())
    scheme = find_scheme(read_key_file(path).scheme)

    def run(op, **inputs):
        def execute(complete):
            return device.run(scheme.name, op, **complete)

        return run_with_keys([path], scheme, scheme.operation(op), inputs, execute, device).outputs

    with Native(sanitize=True) as device:
        signed = run("sign", data=b"later")
        run("verify", data=b"later", signature=signed["signature"])
    assert signed.get("signatures_left") == left


def test_a_members_key_still_belongs_to_its_centre():
    member, centre = (read_key_file(RELEASED / f"{name}.key") for name in ("member", "centre"))
    with Native(sanitize=True) as device:
        assert install_member(device, member.scheme, member) == member.fields["key"]
    assert (member.public, member.identity) == (centre.public, "Zoë")
