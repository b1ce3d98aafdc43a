"""Mixed requests, sound and spoilt, through one `wattle run --batch` and its one simulator."""

import json
from functools import cache
from pathlib import Path
from random import Random

import pytest

from tests.test_faults import ask, start
from wattle.catalogue import find_scheme
from wattle.reference import make_case

# By weight: the link's bytes take most of the time, so the large ones are rare.
WORK = {
    **dict.fromkeys(["aes-128-gcm:encrypt", "aes-256-gcm:decrypt", "aes-128-ccm:decrypt"], 12),
    **dict.fromkeys(["aes-192-cbc:decrypt", "aes-128-cmac:mac", "chacha20-poly1305:decrypt"], 12),
    **dict.fromkeys(["sha-256:hash", "hmac-sha-256:mac", "shake256:hash", "bch-127-64:decode"], 12),
    **dict.fromkeys(["x25519:agree", "ecdh-p256:agree", "ecdsa-p256:sign", "ecdsa-p256:verify"], 5),
    **dict.fromkeys(["ml-kem-512:decaps", "ed25519:verify", "random:generate", "rsa:public"], 1),
}
CASES_EACH = 200
GROWTH_BYTES = 1 << 20


@cache
def case_of(name, seed):
    scheme, op = name.split(":")
    operation = find_scheme(scheme).operation(op)
    is_message = (operation.bench_bytes or 0) >= 64 and scheme != "rsa"
    return make_case(find_scheme(scheme), operation, seed, seed % 100 if is_message else None)


def resident_bytes(process):
    return 1024 * int(Path(f"/proc/{process}/status").read_text().split("VmRSS:")[1].split()[0])


def check_one(command, rng, name):
    case = case_of(name, rng.randrange(CASES_EACH))
    inputs, refusal = dict(case.inputs), None
    for field, code in (("tag", "auth_failed"), ("signature", "bad_signature")):
        if field in inputs and rng.random() < 0.3:
            inputs[field], refusal = inputs[field][::-1], code
    request = dict(zip(("scheme", "op"), name.split(":"), strict=True), inputs=inputs)
    line = json.dumps(request, default=bytes.hex)
    if rng.random() < 0.02:
        line, refusal = line[:-9], "bad_request"
    ask(command, line + "\n")
    answer = json.loads(command.stdout.readline())
    if refusal:
        assert list(answer) == ["error"] and answer["error"]["code"] == refusal
    else:
        outputs = answer["outputs"].items()
        assert not case.mismatches(
            {k: bytes.fromhex(v) if isinstance(v, str) else v for k, v in outputs}
        )


@pytest.mark.parametrize("requests", [50, pytest.param(10_000, marks=pytest.mark.long)])
def test_no_answer_is_wrong_and_no_memory_grows(requests):
    rng = Random(requests)
    with start("run", "--batch", stderr=None) as command:
        children = Path(f"/proc/{command.pid}/task/{command.pid}/children")
        for name in WORK:  # loads every image once
            check_one(command, rng, name)
        (simulator,) = children.read_text().split()
        before = [resident_bytes(process) for process in (command.pid, simulator)]
        for name in rng.choices(list(WORK), WORK.values(), k=requests):
            check_one(command, rng, name)
        after = [resident_bytes(process) for process in (command.pid, simulator)]
        assert children.read_text().split() == [simulator]
        command.stdin.close()
    print(f"Resident bytes of the command and the simulator: {before}, then {after}")
    assert all(late - early < GROWTH_BYTES for early, late in zip(before, after, strict=True))
