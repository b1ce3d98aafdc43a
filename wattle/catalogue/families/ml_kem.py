"""ML-KEM, and the transforms under every lattice scheme."""

from wattle.catalogue.model import Bytes, Family, Integer, Operation, Output, Scheme


def _ml_kem(k: int, ciphertext_bytes: int) -> Scheme:
    public_bytes, secret_bytes = 384 * k + 32, 768 * k + 96
    parameter_set = f"WT_ML_KEM_{256 * k}"
    return Scheme(
        name=f"ml-kem-{256 * k}",
        summary="Key encapsulation over module lattices",
        status="recommended",
        security_bits=64 * k,
        citation="FIPS 203",
        headers=("wattle/ml_kem.h",),
        cores=("ntt", "keccak"),
        post_quantum=True,
        operations=(
            Operation(
                "keygen",
                inputs=(Bytes("coins", 64, optional=True, doc="d, then z"),),
                outputs=(Output("public", public_bytes), Output("secret", secret_bytes)),
                call=f"wt_ml_kem_keygen({parameter_set}, out_public, out_secret, coins)",
            ),
            Operation(
                "encaps",
                inputs=(Bytes("public", public_bytes), Bytes("coins", 32, optional=True, doc="m")),
                outputs=(Output("ciphertext", ciphertext_bytes), Output("shared", 32)),
                call=f"wt_ml_kem_encaps({parameter_set}, out_ciphertext, out_shared, "
                "public, coins)",
                errors={"WT_ERR_KEY": "the public key holds a coefficient of 3329 or more"},
            ),
            Operation(
                "decaps",
                inputs=(Bytes("secret", secret_bytes), Bytes("ciphertext", ciphertext_bytes)),
                outputs=(Output("shared", 32),),
                call=f"wt_ml_kem_decaps({parameter_set}, out_shared, secret, ciphertext)",
                errors={"WT_ERR_KEY": "the public key inside the secret key fails its hash check"},
            ),
        ),
    )


_POLYNOMIAL_BYTES = {3329: 384, 8380417: 736, 33550337: 800, 12289: 1792}
_MODULUS = Integer("modulus", tuple(sorted(_POLYNOMIAL_BYTES)))
_ERRORS = {
    "WT_ERR_INPUT": "a coefficient is not below the modulus",
    "WT_ERR_LENGTH": "a polynomial takes "
    + ", ".join(f"{size} bytes modulo {q}" for q, size in _POLYNOMIAL_BYTES.items()),
}


def _polynomial(name: str) -> Bytes:
    doc = "coefficients as wide as the modulus, packed from the lowest bit"
    return Bytes(name, tuple(_POLYNOMIAL_BYTES.values()), doc=doc)


def _transform(name: str) -> Operation:
    return Operation(
        name,
        inputs=(_MODULUS, _polynomial("data")),
        outputs=(Output("data", "data_len"),),
        call=f"wt_ntt_{name}(out_data, modulus, data, data_len)",
        errors=_ERRORS,
    )


_NTT = Scheme(
    name="ntt",
    summary="Polynomial transforms and products for the lattice moduli",
    status="recommended",
    security_bits=None,
    citation="FIPS 203 section 4.3, FIPS 204 section 7.5",
    headers=("wattle/ntt.h",),
    cores=("ntt",),
    operations=(
        _transform("forward"),
        _transform("inverse"),
        Operation(
            "multiply",
            inputs=(_MODULUS, _polynomial("a"), _polynomial("b")),
            outputs=(Output("product", "a_len"),),
            call="wt_ntt_multiply(out_product, modulus, a, a_len, b, b_len)",
            errors=_ERRORS,
        ),
    ),
)

FAMILY = Family(
    "ml-kem",
    24 * 1024,
    (_ml_kem(2, 768), _ml_kem(3, 1088), _ml_kem(4, 1568), _NTT),
    stack_bytes_with={"ntt": 4 * 1024},
)
