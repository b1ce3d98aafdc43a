"""`wattle fit`: a profile from a board's power log."""

from collections.abc import Sequence
from pathlib import Path

import msgspec

from wattle.base.errors import WattleError
from wattle.base.files import note_input
from wattle.base.text_table import what_was_read
from wattle.calibration import alignment, regression
from wattle.calibration.bursts import read_recording
from wattle.calibration.fitted import Fitted, ProfileOutput
from wattle.calibration.power_log import LogOptions, read_power_log
from wattle.calibration.regression import Sample
from wattle.energy.profile import MAX_PICOJOULES, Profile, priced_events
from wattle.energy.sleep import ecp5_states
from wattle.hardware.events import priced_alike
from wattle.hardware.memory_map import CLOCK_HZ

# `cycle` is the sum of this and `cpu_running`, so a fit cannot tell all three apart.
_LEFT_TO_CYCLE = "cpu_asleep"


class BoardFit(Fitted, frozen=True):
    aligned_by: str  # marker or power
    columns: dict[str, str]
    notes: list[str]

    def text(self) -> str:
        return "\n".join([super().text(), *what_was_read(self.columns, self.notes)])


def _weights(training: Sequence[Sample], locked: bool) -> regression.Weights:
    events = [event for event in priced_events(locked) if event != _LEFT_TO_CYCLE]
    weights = regression.completed(regression.fit(training, events), locked)
    for event, like in priced_alike().items():  # an older recording counted it as the other
        if not any(sample.events[event] for sample in training):
            weights[event] = weights[like]
    if weights[event := max(weights, key=weights.__getitem__)] > MAX_PICOJOULES:
        cause = f"{event} comes to {weights[event]:,.0f} pJ, past the meter's {MAX_PICOJOULES:,}"
        raise WattleError("invalid_input", f"{cause}; check the log's units")
    return weights


def fit_log(
    paths: Sequence[Path], options: LogOptions, recording: Path, out: Path, name: str | None = None
) -> BoardFit:
    for path in paths:
        if not path.exists():
            raise WattleError("io_error", f"cannot read {path}: there is no such file")
        note_input(path)
    bursts = read_recording(recording)
    output = ProfileOutput(out, name)
    log = read_power_log(paths, options, alignment.resolution(bursts) / 2)
    energies, method = alignment.burst_joules(log, bursts)
    training: list[Sample] = []
    held_out: list[Sample] = []
    for burst, joules in zip(bursts, energies, strict=True):
        sample = Sample(burst.scheme, burst.events, joules * 1e12)
        (held_out if burst.held_out else training).append(sample)
    open_, locked = (_weights(training, mode) for mode in (False, True))
    errors = regression.judge(open_, locked, training, held_out)
    description = (
        f"Fitted to the power log {paths[0].name}, so it includes all that the analyser supplied. "
        "held_out is its error against that log."
    )
    sleep, worst = ecp5_states(open_["cycle"] * CLOCK_HZ / 1e6), 1 + errors.worst_error
    stated, spread = msgspec.to_builtins(errors), (round(1 / worst, 4), worst)
    output.write(Profile(output.name, description, open_, locked, stated, sleep, spread))
    return BoardFit(str(out), output.name, errors, method, log.columns, log.notes)
