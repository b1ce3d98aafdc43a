"""A seed changes no cycle count, and no word of it stays on the stack."""

from random import Random

import pytest

from sim.soc.pubkey.test_secrets import run_and_read_stack
from wattle.reference.stateful_keys import LamportKey, LmsKey, ShorterMerkleKey

pytestmark = pytest.mark.long

# All that may steer the time, such as a digest, is the same.
REQUESTS = {
    ("slh-dsa-shake-128f", "keygen"): lambda seed: {"coins": seed + bytes(16)},
    ("lamport", "sign"): lambda seed: {"secret": LamportKey(seed).secret, "data": b""},
    ("lms", "sign"): lambda seed: {
        "secret": LmsKey(seed + bytes(16), width=1).secret,
        "data": b"",
        "coins": bytes(32),
    },
}


def words_left(stack, seed):
    return [at for at in range(0, len(seed), 4) if seed[at : at + 4] in stack]


@pytest.mark.parametrize(("scheme", "op"), REQUESTS)
def test_seeds_leave_no_trace(soc, scheme, op):
    request = REQUESTS[scheme, op]
    seed = Random(scheme).randbytes(32)
    events, stack = run_and_read_stack(soc("full"), scheme, op, request(seed))
    assert words_left(stack, seed) == []
    assert run_and_read_stack(soc("full"), scheme, op, request(bytes(32)))[0] == events


def test_shorter_merkle_wipes_its_seed(soc):
    """Its digest depends on the key, so its time does too, by way of the public signature."""
    seed = Random(0).randbytes(16)
    request = {"secret": ShorterMerkleKey(seed).secret, "data": b""}
    _, stack = run_and_read_stack(soc("full"), "shorter-merkle", "sign", request)
    assert words_left(stack, seed) == []
