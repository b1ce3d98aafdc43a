"""Long operations, estimated from measured ones of the same scheme. Every such row says so."""

from collections.abc import Sequence

from msgspec.structs import replace

from wattle.benchmark.record import Row, Skipped
from wattle.catalogue.slh_dsa_sets import SLH_DSA_SETS

# Twelve trees of 32 leaves, and HORST: each ChaCha permutation hashes once or draws two secrets.
_SPHINCS_TREE = 32 * (67 * 15 + 66 * 2 + 34) + 31 * 2
_SPHINCS_HORST = 2**16 * (1 + 2) + 2**15

# Long everywhere: how many key generations one signature equals, by the scheme's parameters.
_KEYGENS = {
    **{(name, "sign"): s.keygens_in_signing for name, s in SLH_DSA_SETS.items() if s.is_small},
    ("sphincs-256", "sign"): 12 + _SPHINCS_HORST / _SPHINCS_TREE,
}
_SIGNATURE_BYTES = {name: s.signature_bytes for name, s in SLH_DSA_SETS.items()}
_SIGNATURE_BYTES["sphincs-256"] = 41000
FIELD_PASSES = "field_multiply", "field_short_multiply"
# Long on `bare` alone: a shorter operation with the same inner loop, and the events that count it.
_SIBLINGS: dict[tuple[str, str], tuple[str, ...]] = {
    **{
        (name, op): ("slh-dsa-shake-128f", "keygen", "keccak_round", "keccak_second_round")
        for name in SLH_DSA_SETS
        for op in ("keygen", "sign", "verify")
        if (name, op) not in _KEYGENS
    },
    ("alike", "keygen"): ("alike", "respond", *FIELD_PASSES),
    ("rsa", "keygen"): ("rsa", "private", *FIELD_PASSES),
}


def _scaled(like: Row, measured: Row, factor: float, method: str) -> Row:
    """The operation of `like`, at the cost of another times a factor. It is yet to be priced."""
    events = {name: round(count * factor) for name, count in measured.events.items()}
    unknown = ("code_bytes", "static_ram_bytes", "stack_bytes", "cycles_per_byte", "oracle")
    return replace(
        like,
        **dict.fromkeys((*unknown, "cycles_min", "cycles_max", "cycles_error", "key_setup_cycles")),
        cycles=events["cycle"],
        instructions=events["instruction"],
        runs=0,
        events=events,
        estimate=method,
    )


def by_work(full: Row, sibling_full: Row, sibling_bare: Row, *events: str) -> Row:
    """`full`'s operation on `bare`: the sibling's cost, times the ratio of their work on the core,
    plus whatever the CPU did on `full` beyond that ratio, such as sieving for primes."""
    work, sibling_work = (sum(row.events.get(e, 0) for e in events) for row in (full, sibling_full))
    ratio = work / sibling_work
    awake, sibling_awake = (row.events["cpu_running"] for row in (full, sibling_full))
    factor = ratio + max(0, awake - ratio * sibling_awake) / sibling_bare.cycles
    whose = "" if sibling_bare.scheme == full.scheme else f"{sibling_bare.scheme} "
    method = f"{factor:,.1f} times {whose}{sibling_bare.op}, by the core's work on full"
    return _scaled(replace(full, config="bare", cores=[]), sibling_bare, factor, method)


def long_rows(rows: Sequence[Row], skipped: Sequence[Skipped]) -> list[Row]:
    known = {(row.scheme, row.op, row.config): row for row in rows}
    missing = [(entry.scheme, entry.op, entry.config or "") for entry in skipped]
    made = []
    for scheme, op, config in sorted(missing, key=lambda name: name[:2] in _KEYGENS):
        if (scheme, op) in _SIBLINGS:
            kin, sibling, *events = _SIBLINGS[scheme, op]
            pair = (known[kin, sibling, each] for each in ("full", "bare"))
            row = by_work(known[scheme, op, "full"], next(pair), next(pair), *events)
        elif (scheme, op) in _KEYGENS:
            keygen, factor = known[scheme, "keygen", config], _KEYGENS[scheme, op]
            sizes = {"signature": _SIGNATURE_BYTES[scheme]}
            like = replace(keygen, op=op, bytes=32, output_bytes=sizes)
            method = f"{factor:.1f} times keygen, by the scheme's parameters"
            row = _scaled(like, keygen, factor, method)
        else:
            continue
        known[scheme, op, config] = row
        made.append(row)
    return made


def mean_signing(mean_full: Row, one_full: Row, one: Row) -> Row:
    """ML-DSA's mean on another configuration: one seed's cost, by the ratio of the mean work."""
    ratio = mean_full.events["ntt_multiply"] / one_full.events["ntt_multiply"]
    mean = _scaled(one, one, ratio, f"{ratio:.2f} times seed 0, by the mean work on full")
    sizes = ("code_bytes", "static_ram_bytes", "stack_bytes")
    return replace(mean, **{name: getattr(one, name) for name in sizes})
