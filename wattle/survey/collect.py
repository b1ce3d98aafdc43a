"""Lists the study's tasks, runs them, and puts the answers into one record."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

from msgspec.structs import asdict

from wattle.benchmark import sweep
from wattle.benchmark.record import Row, Skipped
from wattle.benchmark.runner import Task, Workers, run_tasks
from wattle.benchmark.sweep import BenchTask
from wattle.catalogue import schemes, search
from wattle.catalogue.families.alike import PAPER_BITS
from wattle.catalogue.model import EXCHANGES
from wattle.catalogue.search import find_operations
from wattle.channel_keys import huth
from wattle.energy.profile import Profile
from wattle.survey import estimates
from wattle.survey.measurements import STATEMENT_BYTES
from wattle.survey.record import Survey
from wattle.survey.study_tasks import ChannelTask, MerkleTask, RefinementTask, RepeatsTask
from wattle.survey.tasks import OutlineTask, WatchTask

CONFIGS = ("full", "bare")
SIZES = (16, 64, 256, 1024, 4096)
SWEPT = (
    *("aes-*-gcm:encrypt", "aes-*-ccm:encrypt", "chacha20-poly1305:encrypt"),
    *("ascon-aead128:encrypt", "aes-128-ctr:encrypt", "sha-256", "shake128", "ascon-hash256"),
    *("hmac-sha-256", "aes-128-cmac", "poly1305", "chaskey", "lightmac"),
)
# Coelho's ciphers take 64 bits at a time, which AES must fill up to a block.
LIGHT_CIPHERS = dict.fromkeys(("skipjack-ecb", "xtea-ecb", "rc2-ecb", "xxtea", "rc4"), 8)
LIGHT_CIPHERS["aes-128-ecb"] = 16
LIGHT_BYTES = 64
SIGNING_SEEDS = 1000
# The exchange and the signature on each curve of eFG.
EFG_RIVALS = {
    f"efg-{curve}": (f"ecdh-{curve}", f"ecdsa-{curve}")
    for curve in ("secp160r1", "p192", "p224", "p256")
}
# Operations that use several cores also run with each alone, to tell what each one is worth.
ALONE = {
    "field": ("ecdsa-p256", "ecdsa-secp256k1", "efg-p256", "x25519-ml-kem-768"),
    "ntt": ("ml-kem-*", "x25519-ml-kem-768", "ml-dsa-*:sign", "ml-dsa-*:verify"),
    "keccak": ("ml-kem-*", "x25519-ml-kem-768", "ml-dsa-*:sign", "ml-dsa-*:verify"),
}
_NARROW = ("x25519:agree", "ecdh-p256:agree", "ecdsa-p256:sign", "ecdsa-p256:verify", "rsa:private")
_PACKET_CIPHERS = ("aes-128-ccm", "aes-128-gcm", "ascon-aead128", "chacha20-poly1305")
_HEADER_BYTES = 13
_WATCHED = (
    *("x25519:agree", "ecdh-p256:agree", "ecdsa-p256:sign"),
    *("hmac-sha-256", "salsa20:encrypt", "newhope-2016:encaps"),
)
_WATCHED_ON_FULL = ("ml-kem-768:decaps", "ml-dsa-65:verify", "rsa:private", "aes-128-gcm:encrypt")
_LARGEST_BARE_ALIKE = 128  # bytes; the next size is long
_MERKLE_HEIGHTS = range(5, 11)
_TALLEST_MERKLE_KEYGEN = 7  # on full; each level doubles the simulator's time


def _rows(
    patterns: Sequence[str], configs: Sequence[str], sizes: Sequence[int | None] = ()
) -> list[Task[Any]]:
    return [
        BenchTask(scheme.name, operation.name, config, size, with_slope=False)
        for scheme, operation in find_operations(patterns)
        for size in sizes or [operation.bench_bytes]
        for config in configs
    ]


def _size_tasks() -> list[Task[Any]]:
    moduli = [bits // 8 for bits in PAPER_BITS]
    return [
        *_rows(SWEPT, CONFIGS, SIZES),
        # A statement takes Ed25519 one more block of SHA-512, twice, than the usual message.
        *_rows(["ed25519:sign", "ed25519:verify"], CONFIGS, [STATEMENT_BYTES]),
        *_rows(["handshake:derive"], CONFIGS, (32, 1024, 4096)),
        *_rows([f"{name}:encrypt" for name in LIGHT_CIPHERS], CONFIGS, [LIGHT_BYTES]),
        *_rows(["alike-paper:challenge"], CONFIGS, moduli),
        *_rows(["alike-paper:respond"], ["full"], moduli),
        *_rows(["alike-paper:respond"], ["bare"], [n for n in moduli if n < _LARGEST_BARE_ALIKE]),
    ]


def _outline_tasks() -> list[Task[Any]]:
    signers = [name for name in search.signers() if schemes()[name].status == "recommended"]
    tasks: list[Task[Any]] = [OutlineTask("alike", "")]  # Ertaul's variant is timed by modulus
    for scheme in schemes().values():
        if scheme.kind in EXCHANGES:
            ways = ["none", *(["psk", *signers] if scheme.status == "recommended" else [])]
            tasks += [OutlineTask(scheme.name, auth) for auth in ways]
        elif scheme.kind == "identity-agreement":
            tasks.append(OutlineTask(scheme.name, ""))
    return [*dict.fromkeys([*tasks, *(OutlineTask(*pair) for pair in EFG_RIVALS.values())])]


def _watch_tasks(profile: Profile) -> list[Task[Any]]:
    runs = [(pattern, config, None) for pattern in _WATCHED for config in CONFIGS]
    runs += [(pattern, "full", None) for pattern in _WATCHED_ON_FULL]
    sized = [(f"{name}:encrypt", c, size) for name, size in LIGHT_CIPHERS.items() for c in CONFIGS]
    return [
        WatchTask(scheme.name, operation.name, config, size, profile)
        for pattern, config, size in [*runs, *sized]
        for scheme, operation in find_operations([pattern])
    ]


def _merkle_tasks() -> list[Task[Any]]:
    lowest = _MERKLE_HEIGHTS[0]  # the catalogue's rows have its key generation
    return [
        MerkleTask(
            *(config, height, 2**height if height == lowest else 1),
            with_keygen=config == "full" and lowest < height <= _TALLEST_MERKLE_KEYGEN,
        )
        for config in CONFIGS
        for height in _MERKLE_HEIGHTS
    ]


def task_lists(profile: Profile) -> dict[str, Sequence[Task[Any]]]:
    """Those beside the catalogue's, by the list of the record that their answers go into."""
    signing = find_operations(["ml-dsa-*:sign"])
    pipelines = [*((name, "bch") for name in (None, *huth.QUANTIZE)), ("mathur-multi", "bbbss")]
    return {
        "sizes": _size_tasks(),
        "means": sweep.plan_tasks(signing, ["full"], seeds=range(SIGNING_SEEDS))[0],
        "alone": [task for core, patterns in ALONE.items() for task in _rows(patterns, [core])],
        "packets": [
            BenchTask(name, "encrypt", "full", size, with_slope=False, aad_bytes=_HEADER_BYTES)
            for name in _PACKET_CIPHERS
            for size in (64, 4096)
        ],
        "narrow": _rows(_NARROW, ["classic"]),
        "handshakes": _outline_tasks(),
        "watched": _watch_tasks(profile),
        "channel": [ChannelTask(c, *pipeline, profile) for c in CONFIGS for pipeline in pipelines],
        "refined": [RefinementTask(reconciler) for reconciler in huth.RECONCILE],
        "merkle": _merkle_tasks(),
        "repeats": [RepeatsTask(s, c, size) for s, size in LIGHT_CIPHERS.items() for c in CONFIGS],
    }


def _estimates(results: list[Row], skipped: list[Skipped], sizes: list[Row]) -> list[Row]:
    responses = [r for r in (*results, *sizes) if (r.scheme, r.op) == ("alike-paper", "respond")]
    full, bare = ([row for row in responses if row.config == config] for config in CONFIGS)
    return estimates.long_rows(results, skipped) + [
        estimates.by_work(row, full[0], bare[0], *estimates.FIELD_PASSES)
        for row in full
        if row.bytes > _LARGEST_BARE_ALIKE
    ]


def _means_elsewhere(means: list[Row], rows: list[Row]) -> list[Row]:
    signing = [row for row in rows if row.op == "sign"]
    one_full = {row.scheme: row for row in signing if row.config == "full"}
    return [
        estimates.mean_signing(mean, one_full[mean.scheme], row)
        for mean in means
        for row in signing
        if row.scheme == mean.scheme and row.config != "full"
    ]


def collect(profile: Profile, workers: Workers) -> Survey:
    """The record of `wattle bench --all`, with the study's other lists beside its results."""
    catalogue, left_out = sweep.plan_tasks(find_operations(["*"]), CONFIGS)
    groups = {"results": catalogue, **task_lists(profile)}
    found = iter(run_tasks([*chain(*groups.values())], workers, sweep.expected_cycles))
    answers = {name: [next(found) for _ in group] for name, group in groups.items()}
    benchmark = sweep.summarize([*answers["results"], *left_out], profile)
    sizes, means, alone, narrow = (
        sweep.rows_of(answers[name], profile) for name in ("sizes", "means", "alone", "narrow")
    )
    means += [row.priced(profile) for row in _means_elsewhere(means, benchmark.results + alone)]
    estimated = _estimates(benchmark.results, benchmark.skipped, sizes)
    return Survey(
        **asdict(benchmark),
        sizes=sizes,
        means=means,
        alone=alone,
        narrow=narrow,
        packets=sweep.rows_of(answers["packets"], profile),
        estimates=[row.priced(profile) for row in estimated],
        profile=profile.name,
        handshakes=answers["handshakes"],
        watched=answers["watched"],
        channel=answers["channel"],
        refined=[*chain(*answers["refined"])],
        merkle=[*chain(*answers["merkle"])],
        repeats=answers["repeats"],
    )
