"""The operations that the software ciphers have in common."""

from collections.abc import Mapping, Sequence

from wattle.catalogue.model import Bytes, Integer, KeySetup, Operation, Output

BENCH_BYTES = 4096


def cipher(
    inputs: Sequence[Bytes | Integer],
    call: str,
    key_setup: KeySetup | None,
    errors: Mapping[str, str] | None = None,
) -> list[Operation]:
    """Encrypt and decrypt. In the C, {direction} and {DIRECTION} stand for their names."""

    def fill(text: str, name: str) -> str:
        return text.format(direction=name, DIRECTION=name.upper())

    return [
        Operation(
            name,
            inputs,
            (Output("data", "data_len"),),
            fill(call, name),
            key_setup=key_setup and KeySetup(key_setup.context, fill(key_setup.call, name)),
            bench_bytes=BENCH_BYTES,
            errors=errors or {},
        )
        for name in ("encrypt", "decrypt")
    ]


def aead(prefix: str, key_bytes: int, iv_bytes: int) -> list[Operation]:
    """Authenticated encryption with a 16-byte tag, by the C functions named after `prefix`."""
    inputs = (
        Bytes("key", key_bytes),
        Bytes("iv", iv_bytes),
        Bytes("aad", optional=True),
        Bytes("data"),
    )
    arguments = "key, iv, aad, aad_len, data, data_len"
    key_setup = KeySetup(f"{prefix}_ctx", f"{prefix}_init(&context, key, iv)")
    return [
        Operation(
            "encrypt",
            inputs,
            (Output("data", "data_len"), Output("tag", 16)),
            f"{prefix}_encrypt(out_data, out_tag, {arguments})",
            key_setup=key_setup,
            bench_bytes=BENCH_BYTES,
        ),
        Operation(
            "decrypt",
            (*inputs, Bytes("tag", 16)),
            (Output("data", "data_len"),),
            f"{prefix}_decrypt(out_data, tag, {arguments})",
            key_setup=key_setup,
            bench_bytes=BENCH_BYTES,
        ),
    ]
