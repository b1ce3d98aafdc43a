"""Montgomery products A * B / R modulo any odd MODULUS of n words, where R = 2^(272 n).

Numbers are signed and so is the quotient, which keeps a product within |A * B| / R + 0.51 MODULUS
of zero with no conditional subtraction. RESULT may be A or B; the pointers are left as they were.
"""

from collections.abc import Sequence

from wattle.field_asm.code import Code, adding
from wattle.field_asm.isa import Word, X, Y

from .fields import FieldMontgomery
from .layout import (
    AT_A,
    AT_B,
    AT_RESULT,
    BIT,
    COUNT,
    CURSOR,
    ENTRY,
    INVERSE,
    MODULUS,
    ROUNDS,
    ROW,
    STATE,
    B,
)

UNROLLED_SIZES = (2, 3, 4)
LOOPED_SIZES = (6, 8, 12, 16)
SQUARING_SIZES = (4, 8)  # the primes and the modulus of RSA-2048

Partial = dict[int, Word]  # the words of a sum so far, by position; a missing word is zero


def write(code: Code) -> None:
    _write_inverse(code)
    _write_single_word(code)
    for size in UNROLLED_SIZES:
        with code.routine(f"multiply_{size}", f"RESULT = A * B / R in {size} words."):
            rows = [(at, AT_A.span(size), AT_B[at]) for at in range(size)]
            _interleave(code, rows)
    for size in LOOPED_SIZES:
        with code.routine(f"multiply_{size}", f"RESULT = A * B / R in {size} words."):
            _looped(code, size)
    for size in SQUARING_SIZES:
        with code.routine(f"square_{size}", f"RESULT = A * A / R in {size} words."):
            _interleave(code, _squaring_rows(code, size))


def _write_inverse(code: Code) -> None:
    with code.routine("prepare", "Derives the constant that the products need from MODULUS."):
        # Newton's iteration doubles the correct bits, from 3: an odd square is 1 modulo 8.
        code.do(adding(INVERSE, X.ZERO, MODULUS, subtract=True))
        code.set(COUNT, plus=7)
        with code.loop(COUNT):
            factor = code.temporary()
            code.product([MODULUS], INVERSE, [adding(factor, X.LOW, 2, carry_out=True)])
            code.product([factor], INVERSE, [adding(INVERSE, X.LOW, carry_out=True)])


def _write_single_word(code: Code) -> None:
    field = FieldMontgomery(code)
    result, a, b = field.at(AT_RESULT), field.at(AT_A), field.at(AT_B)

    with code.routine("multiply_1", "RESULT = A * B / R in one word."):
        field.multiply(a, b, into=result)

    with code.routine(
        "power_1", "RESULT = A to the low ROUNDS scalar bits. B holds R mod MODULUS."
    ):
        # From the lowest bit up, the product runs in the shadow of the squaring.
        one, square, product = field.elements(STATE, 3)
        field.copy(b, into=one)
        field.copy(b, into=product)
        field.copy(a, into=square)
        code.set(BIT)
        _select_next_factor(code)
        with code.loop(ROUNDS):
            chosen = field.at(code.temporary())
            field.copy(field.at(STATE.at(ENTRY)), into=chosen)
            field.multiply(square, square, into=square)
            field.multiply(product, chosen, into=product)
            _select_next_factor(code)
        field.copy(product, into=result)


def _select_next_factor(code: Code) -> None:
    code.set(ENTRY)
    code.advance_if_bit(ENTRY, plus=1)
    code.advance(BIT, plus=2)


def _add_row(
    code: Code, partial: Partial, at: int, factors: Sequence[Word], by: Word, into: Sequence[Word]
) -> None:
    """Adds factors * by to the sum from position `at`; the new words go to `into`."""
    lows = [
        adding(into[k], X.LOW, partial.get(at + k, Y.ZERO), carry_in=k > 0, carry_out=True)
        for k in range(len(factors))
    ]
    # The top word is below 3/4 of 2^272; its spare bit holds that until a later row cuts it.
    high = adding(into[-1], X.HIGH, partial.get(at + len(factors), Y.ZERO), carry_in=True)
    code.product(factors, by, lows, high)
    partial.update(enumerate(into, start=at))


def _quotient(code: Code, lowest: Word) -> Word:
    quotient = code.temporary()
    code.product([lowest], INVERSE, [adding(quotient, X.LOW, carry_out=True)])
    return quotient


def _interleave(code: Code, rows: Sequence[tuple[int, Sequence[Word], Word]]) -> None:
    """Runs each product row while the quotient of the row before it is in the pipeline."""
    size = len(rows)
    partial: Partial = {}

    def add_product_row(at: int, factors: Sequence[Word], by: Word) -> None:
        _add_row(code, partial, at, factors, by, ROW[at].span(len(factors) + 1))

    add_product_row(*rows[0])
    for at in range(size):
        quotient = _quotient(code, partial[at])
        into = ROW[at].span(size + 1)
        if at + 1 < size:
            add_product_row(*rows[at + 1])
        else:
            into[1:] = AT_RESULT.span(size)
        _add_row(code, partial, at, MODULUS.span(size), quotient, into)


def _squaring_rows(code: Code, size: int) -> list[tuple[int, Sequence[Word], Word]]:
    """Row i is word i times (word i, then twice the words above it)."""
    # A word's carry out does not depend on its carry in, so the rows share all doubled words but
    # their first, which takes no carry.
    first = {at: code.temporary() for at in range(1, size)}
    later = {at: code.temporary() for at in range(2, size)}
    chain = [
        adding(later.get(at, first[at]), AT_A[at], AT_A[at], carry_in=at > 1, carry_out=True)
        for at in range(1, size)
    ]
    alone = [adding(first[at], AT_A[at], AT_A[at], carry_out=True) for at in range(2, size)]
    # Every fourth cycle is left to the multiplier.
    code.together([(k + k // 3, step) for k, step in enumerate(chain + alone)])
    rows: list[tuple[int, Sequence[Word], Word]] = []
    for at in range(size):
        doubled = [(first if above == at + 1 else later)[above] for above in range(at + 1, size)]
        rows.append((2 * at, [AT_A[at], *doubled], AT_A[at]))
    return rows


def _looped(code: Code, size: int) -> None:
    total = ROW[1].span(size)
    for word in total:
        code.do(adding(word, X.ZERO))
    code.set(CURSOR, B)
    code.set(COUNT, plus=size)
    with code.loop(COUNT):
        partial = dict(enumerate(total))
        _add_row(code, partial, 0, AT_A.span(size), AT_B.at(CURSOR), ROW[1].span(size + 1))
        code.advance(CURSOR, plus=1)
        quotient = _quotient(code, partial[0])
        _add_row(code, partial, 0, MODULUS.span(size), quotient, ROW.span(size + 1))
    for at, word in enumerate(total):
        code.do(adding(AT_RESULT[at], word))
