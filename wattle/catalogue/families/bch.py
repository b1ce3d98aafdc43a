"""Error correction with binary BCH codes of length 127."""

from wattle.catalogue.model import Bytes, Family, Integer, IntegerOutput, Operation, Output, Scheme

CITATION = "Bose and Ray-Chaudhuri 1960; Hocquenghem 1959"
STRENGTH = Integer("strength", range(1, 11), doc="how many errors the code corrects")
ERRORS = {
    "WT_ERR_INPUT": "a word has 127 bits, so the top bit of its first byte must be zero",
    "WT_ERR_DECODE": "the word has more errors than the code can correct",
}

BCH_127_64 = Scheme(
    name="bch-127-64",
    summary="BCH(127, 64) code, correcting 10 errors",
    status="recommended",
    security_bits=None,
    citation=CITATION,
    headers=("wattle/bch.h",),
    cores=("bch",),
    operations=(
        Operation(
            "encode",
            inputs=(Bytes("data", 8),),
            outputs=(Output("word", 16),),
            call="wt_bch_127_64_encode(out_word, data)",
        ),
        Operation(
            "decode",
            inputs=(Bytes("word", 16),),
            outputs=(Output("data", 8), IntegerOutput("errors")),
            call="wt_bch_127_64_decode(out_data, &out_errors, word)",
            errors=ERRORS,
        ),
    ),
)

BCH_127 = Scheme(
    name="bch-127",
    summary="BCH codes of length 127, correcting 1 to 10 errors",
    status="recommended",
    security_bits=None,
    citation=CITATION,
    headers=("wattle/bch.h",),
    cores=("bch",),
    operations=(
        Operation(
            "encode",
            inputs=(Bytes("word", 16, doc="its parity bits are ignored"), STRENGTH),
            outputs=(Output("word", 16),),
            call="wt_bch_encode(out_word, word, strength)",
            errors=ERRORS,
        ),
        Operation(
            "correct",
            inputs=(Bytes("word", 16), STRENGTH),
            outputs=(Output("word", 16), IntegerOutput("errors")),
            call="wt_bch_correct(out_word, &out_errors, word, strength)",
            errors=ERRORS,
        ),
    ),
)

FAMILY = Family("bch", stack_bytes=2048, schemes=(BCH_127_64, BCH_127))
