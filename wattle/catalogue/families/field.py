"""Arithmetic modulo any odd number."""

from wattle.catalogue.model import Bytes, Family, Operation, Output, Scheme

MAX_NUMBER_BYTES = 512


def number(name: str) -> str:
    """The C view of an input as a big-endian number."""
    return f"WT_NUMBER({name}, {name}_len)"


def _operation(name: str, left: str, right: str, result: str) -> Operation:
    operands = range(MAX_NUMBER_BYTES + 1)
    return Operation(
        name,
        inputs=(
            Bytes("modulus", operands[1:], doc="big-endian and odd"),
            Bytes(left, operands),
            Bytes(right, operands),
        ),
        outputs=(Output(result, "modulus_len"),),
        call=f"wt_field_{name}(out_{result}, {number('modulus')}, {number(left)}, {number(right)})",
        bench_bytes=32,
        errors={"WT_ERR_MODULUS": "the modulus must be odd and at least 3"},
    )


FAMILY = Family(
    "field",
    stack_bytes=8192,
    schemes=(
        Scheme(
            "field",
            summary="Multiplication and exponentiation modulo an odd number of up to 4096 bits",
            status="recommended",
            security_bits=None,
            citation="Montgomery 1985",
            headers=("wattle/field.h",),
            cores=("field",),
            operations=(
                _operation("mul", "a", "b", "product"),
                _operation("exp", "base", "exponent", "power"),
            ),
        ),
    ),
)
