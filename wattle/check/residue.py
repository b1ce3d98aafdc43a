"""What a call leaves in the cores and the RAM. Two calls with different secrets must leave the
same, so this finds round keys and other derived values as well as copies of a key."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np
from elftools.elf.elffile import ELFFile

from wattle.build.firmware import Image
from wattle.hardware.cores import ACCELERATORS
from wattle.hardware.memory_map import IMAGE_BASE, IMAGE_END

_RAM = "main_ram.words_q"
_CORES = tuple(f"{name}_core." for name in ACCELERATORS)
_GENERATOR = "generator"  # wt_random's state, which has to stay


@dataclass(frozen=True)
class Remains:
    state: bytes
    public: bytes  # the call's public inputs and outputs, of which copies may stay

    def is_public(self, value: bytes) -> bool:
        return value in self.public or value[::-1] in self.public


def _variables_in_ram(image: Image) -> dict[int, str]:
    with image.elf.open("rb") as file:
        table = ELFFile(file).get_section_by_name(".symtab")  # type: ignore[no-untyped-call]
        return {
            address: symbol.name
            for symbol in table.iter_symbols()
            if symbol["st_info"]["type"] == "STT_OBJECT"
            for address in range(symbol["st_value"], symbol["st_value"] + symbol["st_size"], 4)
        }


def _secret_words(first: Remains, second: Remains, place: slice) -> Iterator[int]:
    a, b = (remains.state[place] for remains in (first, second))
    for offset in np.unique(np.flatnonzero(np.frombuffer(a, "u1") != np.frombuffer(b, "u1")) & ~3):
        word = slice(offset, offset + 4)
        if not (first.is_public(a[word]) and second.is_public(b[word])):
            yield int(offset)


def find_residue(
    first: Remains, second: Remains, variables: Mapping[str, slice], image: Image
) -> dict[str, int]:
    """How many words of each place depend on the secret. The request's buffer is the caller's."""
    found: dict[str, int] = {}
    ram, names = variables[_RAM].start, _variables_in_ram(image)
    for offset in _secret_words(first, second, slice(ram + IMAGE_BASE, ram + IMAGE_END)):
        name = names.get(IMAGE_BASE + offset, "the stack")
        if name != _GENERATOR:
            found[name] = found.get(name, 0) + 1
    for name, place in variables.items():
        if name.startswith(_CORES) and (words := len([*_secret_words(first, second, place)])):
            name = re.sub(r"\[\d+\]", "", name)
            found[name] = found.get(name, 0) + words
    return found
