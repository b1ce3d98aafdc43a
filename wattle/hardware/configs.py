"""A configuration is a set of accelerators; every one also has the CPU and the meter."""

from dataclasses import dataclass

from wattle.errors import unknown_name
from wattle.hardware.cores import ACCELERATORS, Core, core_names, load_core

NAMED = {
    "full": ACCELERATORS,
    "classic": ("field", "aes", "bch", "sha256", "trng"),
    "pq": ("aes", "ntt", "keccak", "trng"),
    "small": ("aes", "sha256", "trng"),
    "bare": (),
}


@dataclass(frozen=True)
class Config:
    name: str
    accelerators: tuple[str, ...]

    @property
    def cores(self) -> list[Core]:
        return [load_core(name) for name in (*self.accelerators, "meter")]

    @property
    def mask(self) -> int:
        """One bit for each accelerator, as the SoC reports it."""
        return sum(1 << ACCELERATORS.index(name) for name in self.accelerators)


def parse_config(text: str) -> Config:
    """A named configuration, or a comma-separated list of cores."""
    available = [name for name in core_names() if name != "meter"]
    if text in NAMED:
        return Config(text, tuple(name for name in available if name in NAMED[text]))
    wanted = [name.strip() for name in text.split(",")]
    for name in wanted:
        if name not in (*available, "meter"):
            raise unknown_name("config", name, [*NAMED, *available])
    return Config(text, tuple(name for name in available if name in wanted))
