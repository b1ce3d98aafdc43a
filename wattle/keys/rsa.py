"""An RSA key's numbers as the fields of a request."""


def _encode(number: int, width_of: int | None = None) -> bytes:
    bits = max(number.bit_length(), (width_of or 1).bit_length())
    return number.to_bytes((bits + 7) // 8)


def public_parts(n: int, e: int) -> dict[str, bytes]:
    return {"n": _encode(n), "e": _encode(e)}


def private_parts(p: int, q: int, dp: int, dq: int, qinv: int, e: int) -> dict[str, bytes]:
    """Each secret is as wide as its prime, so that its length says nothing of its value."""
    return {
        "p": _encode(p),
        "q": _encode(q),
        "dp": _encode(dp, p),
        "dq": _encode(dq, q),
        "qinv": _encode(qinv, p),
        "e": _encode(e),
    }
