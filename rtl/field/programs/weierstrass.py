"""Points (X : Y : Z) on y^2 = x^3 + ax + b, in Montgomery form. CURVE_B holds 3b.

The addition law is that of Renes, Costello and Batina (2016). On a curve of odd order it holds for
every pair of points, equal, opposite or infinite, so no input needs a case of its own.
"""

from typing import NamedTuple

from wattle.field_asm.code import Code

from .chains import shift_and_multiply
from .fields import Element, Field, FieldMontgomery, FieldP256
from .layout import AT_A, AT_B, AT_RESULT, CURVE_A, CURVE_B, STATE


class Products(NamedTuple):
    """xx = X1 X2, xy = X1 Y2 + X2 Y1, and so on."""

    xx: Element
    yy: Element
    zz: Element
    xy: Element
    xz: Element
    yz: Element


def write(code: Code) -> None:
    general = FieldMontgomery(code)
    with code.routine("curve_add", "RESULT = A + B on any curve.", 150):
        products = _products_of_two(general)
        _finish(products, *_terms(products))

    p256 = FieldP256(code)
    with code.routine("p256_add", "RESULT = A + B on P-256.", 400):
        products = _products_of_two(p256)
        _finish(products, *_terms_for_minus_3(products))
    with code.routine("p256_double", "RESULT = 2A on P-256.", 1000):
        products = _products_of_one(p256)
        _finish(products, *_terms_for_minus_3(products), doubling=True)
    with code.routine("p256_invert", "RESULT = 1 / A modulo P-256's prime, or zero for zero."):
        _invert_p256(p256)


def _products_of_two(field: Field) -> Products:
    x1, y1, z1 = field.elements(AT_A, 3)
    x2, y2, z2 = field.elements(AT_B, 3)
    xx, yy, zz = x1 * x2, y1 * y2, z1 * z2
    xy = field.multiply_add(x1 + y1, x2 + y2, xx + yy, minus=True)
    xz = field.multiply_add(x1 + z1, x2 + z2, xx + zz, minus=True)
    yz = field.multiply_add(y1 + z1, y2 + z2, yy + zz, minus=True)
    return Products(xx, yy, zz, xy, xz, yz)


def _products_of_one(field: Field) -> Products:
    x, y, z = field.elements(AT_A, 3)
    twice_z = z.doubled()
    return Products(x * x, y * y, z * z, x * y.doubled(), x * twice_z, y * twice_z)


def _terms(products: Products) -> tuple[Element, Element, Element]:
    xx, _, zz, _, xz, _ = products
    field = xx.field
    a, b3 = field.at(CURVE_A), field.at(CURVE_B)
    a_zz = a * zz
    u = field.multiply_add(a, xz, b3 * zz)
    w = field.multiply_add(a, xx - a_zz, b3 * xz)
    return u, xx.tripled() + a_zz, w


def _terms_for_minus_3(products: Products) -> tuple[Element, Element, Element]:
    xx, _, zz, _, xz, _ = products
    field = xx.field
    b3 = field.at(CURVE_B)
    xx3, zz3 = xx.tripled(), zz.tripled()
    u = field.multiply_add(b3, zz, xz.tripled(), minus=True)
    w = field.multiply_add(b3, xz, xx3 + zz3.tripled(), minus=True)
    return u, xx3 - zz3, w


def _finish(products: Products, u: Element, v: Element, w: Element, doubling: bool = False) -> None:
    _, yy, _, xy, _, yz = products
    field = yy.field
    x3, y3, z3 = field.elements(AT_RESULT, 3)
    above, below = yy + u, yy - u
    field.multiply_add(xy, below, yz * w, into=x3, minus=True)
    field.multiply_add(above, below, v * w, into=y3)
    if doubling:
        # The curve's equation shortens this one to 8 Y^3 Z.
        field.multiply(yz.doubled(), yy.doubled(), into=z3)
    else:
        field.multiply_add(yz, above, xy * v, into=z3)


def _invert_p256(field: Field) -> None:
    """p - 2 is 32 ones, 31 zeros, a one, 96 zeros, 94 ones, a zero and a one."""
    base, ones2, ones3, ones6, ones12, ones15, ones30, ones32, power = field.elements(STATE, 9)
    field.copy(field.at(AT_A), into=base)
    shift_and_multiply(base, 1, base, into=ones2)
    shift_and_multiply(ones2, 1, base, into=ones3)
    shift_and_multiply(ones3, 3, ones3, into=ones6)
    shift_and_multiply(ones6, 6, ones6, into=ones12)
    shift_and_multiply(ones12, 3, ones3, into=ones15)
    shift_and_multiply(ones15, 15, ones15, into=ones30)
    shift_and_multiply(ones30, 2, ones2, into=ones32)
    shift_and_multiply(ones32, 32, base, into=power)
    for squarings, factor in ((128, ones32), (32, ones32), (30, ones30), (2, base)):
        shift_and_multiply(power, squarings, factor, into=power)
    field.copy(power, into=field.at(AT_RESULT))
