"""Fixed powers, as runs of squarings with a multiplication after each."""

from .fields import Element
from .layout import STEPS


def shift_and_multiply(base: Element, squarings: int, factor: Element, into: Element) -> None:
    """into = base^(2^squarings) * factor. `into` must not be the factor."""
    field = base.field
    if base != into:
        field.multiply(base, base, into=into)
        squarings -= 1
    if squarings > 1:
        field.code.set(STEPS, plus=squarings)
        with field.code.loop(STEPS):
            field.multiply(into, into, into=into)
    elif squarings == 1:
        field.multiply(into, into, into=into)
    field.multiply(into, factor, into=into)
