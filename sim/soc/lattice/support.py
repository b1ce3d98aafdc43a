"""What the tests of ML-KEM and ML-DSA share."""

import json

import pytest

slow_on_the_soc = pytest.mark.parametrize(
    "device", ["native", pytest.param("full", marks=pytest.mark.long)], indirect=True
)
_KEM_FIELDS = {"d", "z", "ek", "dk", "c", "k", "m"}
_HEX_FIELDS = _KEM_FIELDS | {"seed", "pk", "sk", "message", "rnd", "signature"}


def nist_cases(path):
    """Each case of an ACVP file, as its scheme and its fields together with its group's."""
    for group in json.loads(path.read_text())["testGroups"]:
        for case in group["tests"]:
            fields = group | case
            decoded = {name: bytes.fromhex(fields[name]) for name in _HEX_FIELDS & set(fields)}
            yield group["parameterSet"].lower(), fields | decoded
