/* The lattice engine's seam: polynomials in numbered slots, and steps on whole polynomials. A step
 * is one or two of the core's commands, and the portable twin carries out the same commands.
 *
 * Steps are queued. They act as if they ran in order, but may run as late as the next await or
 * close, so every buffer given to a step must stay as it is until then, and the caller may read an
 * output only afterwards. A later step may read what an earlier one wrote. At most 1,000 commands
 * may lie between two awaits. A job owns the Keccak core too, so wattle/sha3.h must wait until
 * after the close.
 *
 * There are two kinds of slot, each numbered from 0. Moves write input slots and read work slots;
 * the arithmetic reads both kinds and writes work slots. Of two different work slots that one step
 * reads, one must be even and one odd. A polynomial of 1024 coefficients is WT_NTT_LARGE(p), and
 * then that holds for p. Low numbers are cheaper, since closing wipes up to the highest one used.
 *
 * On the core, moves and arithmetic each run in their own order, up to some 16 commands apart.
 * Expansions of one format that follow each other run two at a time. */
#ifndef WT_ENGINES_NTT_ENGINE_H
#define WT_ENGINES_NTT_ENGINE_H

#include "engines/ntt/job.h"

#define WT_NTT_LARGE(p) (4 * (p))

/* Input slots to take by turns, so that the mover need not wait for the arithmetic. */
#define WT_NTT_TURNS(n) (WT_NTT_OVERLAPS ? (n) : 1)

/* Z_q[x] / (x^n + 1). Transforms follow FIPS 203 and 204, with the roots 17, 1753, 7, 158302. */
typedef enum {
    WT_NTT_RING_3329 = WT_NTT_RING_MODULUS_Q3329,         /* n = 256; splits into 128 pairs */
    WT_NTT_RING_8380417 = WT_NTT_RING_MODULUS_Q8380417,   /* n = 256 */
    WT_NTT_RING_12289 = WT_NTT_RING_MODULUS_Q12289,       /* n = 1024 */
    WT_NTT_RING_33550337 = WT_NTT_RING_MODULUS_Q33550337, /* n = 256 */
} wt_ntt_ring;

/* Every product is divided by a radix R, which differs between the engines. A constant factor is
 * therefore given as WT_NTT_TIMES_R(q, x), nested once more to undo an earlier product's R.
 * For constant expressions only. */
#define WT_NTT_TIMES_R(q, x) ((uint32_t)(((uint64_t)(x) << WT_NTT_RADIX_BITS(q)) % (q)))

/* 1 / n modulo q, for a power of two that divides q - 1. */
#define WT_NTT_ONE_OVER(q, n) ((q) - ((q) - 1) / (n))

/* The factor that undoes one product's R and an inverse transform's n. */
#define WT_NTT_UNSCALE(q, n) WT_NTT_TIMES_R(q, WT_NTT_TIMES_R(q, WT_NTT_ONE_OVER(q, n)))

typedef enum {
    WT_NTT_SHAKE128 = WT_NTT_HASH_MODE_SHAKE128,
    WT_NTT_SHAKE256 = WT_NTT_HASH_MODE_SHAKE256,
    WT_NTT_SHA3_256 = WT_NTT_HASH_MODE_SHA3_256,
    WT_NTT_SHA3_512 = WT_NTT_HASH_MODE_SHA3_512,
} wt_ntt_hash;

/* Findings, which a job collects in `flags`. */
#define WT_NTT_BEYOND WT_NTT_FLAGS_BEYOND_MASK
#define WT_NTT_DIFFERENT WT_NTT_FLAGS_DIFFERENT_MASK

/* Every open that succeeds needs a close, which waits, wipes the slots and returns the first fault:
 * WT_ERR_CORE or WT_ERR_TIMEOUT. Slots start with no defined contents. There may be 32 work slots,
 * and as many input slots as wt_ntt_input_slots gives, which is 32 or more. */
WT_MUST_CHECK wt_status wt_ntt_engine_open(wt_ntt_job *job, wt_ntt_ring ring, int32_t *storage,
                                           unsigned work_slots, unsigned input_slots);
unsigned wt_ntt_input_slots(unsigned work_slots);
wt_status wt_ntt_engine_close(wt_ntt_job *job);

/* Optional, after the last step: waits and starts the core's wipe, so that the caller can read its
 * outputs and wipe its own buffers meanwhile. Only the close may follow. */
void wt_ntt_engine_begin_close(wt_ntt_job *job);

/* A mark follows the moves so far, and may forget their findings. */
WT_INLINE uint32_t wt_ntt_mark(wt_ntt_job *job, bool forget) {
    wt_ntt_push(job, WT_NTT_MARK, forget ? WT_NTT_MARK_FORGET_MASK : 0);
    return ++job->marks;
}

/* These wait for a mark, while later steps run on. The first returns the findings so far; after the
 * second the caller may also read outputs. After a fault, `status` says so and neither means
 * anything. */
uint32_t wt_ntt_engine_await(wt_ntt_job *job, uint32_t mark);
void wt_ntt_engine_await_outputs(wt_ntt_job *job, uint32_t mark);

/* Says that no move after the mark whose outputs were last awaited writes memory. The close then
 * keeps the data cache. */
WT_INLINE void wt_ntt_no_more_outputs(wt_ntt_job *job) { job->outputs_seen = true; }

/* Settings, which hold until the next of their kind. A new ring keeps only the input slots, and
 * not those that were written modulo 3329. */

WT_INLINE void wt_ntt_set_ring(wt_ntt_job *job, wt_ntt_ring ring) {
    wt_ntt_push(job, WT_NTT_RING, ring);
}

WT_INLINE void wt_ntt_set_factor(wt_ntt_job *job, uint32_t factor) {
    wt_ntt_push(job, WT_NTT_FACTOR, factor);
}

WT_INLINE void wt_ntt_set_addend(wt_ntt_job *job, uint32_t addend) {
    wt_ntt_push(job, WT_NTT_ADDEND, addend);
}

void wt_ntt_set_format(wt_ntt_job *job, const wt_ntt_format *format);

/* Where a format's second output goes, one polynomial after another. */
WT_INLINE void wt_ntt_set_second_address(wt_ntt_job *job, uint8_t *bytes) {
    wt_ntt_push(job, WT_NTT_SECOND_ADDRESS, wt_ntt_address(bytes));
}

/* Arithmetic. Operands and results are below q, but an input may reach 2^12 modulo 3329, and 2^24
 * modulo 12289 and 8380417. The result may replace any operand. */

/* In place, from natural to bit-reversed order and back. The two together multiply by n, or by 128
 * modulo 3329. */
WT_INLINE void wt_ntt_transform(wt_ntt_job *job, unsigned slot) {
    wt_ntt_push(job, WT_NTT_TRANSFORM, slot << WT_NTT_TRANSFORM_SLOT_LSB);
}

WT_INLINE void wt_ntt_transform_back(wt_ntt_job *job, unsigned slot) {
    wt_ntt_push(job, WT_NTT_TRANSFORM,
                slot << WT_NTT_TRANSFORM_SLOT_LSB | WT_NTT_TRANSFORM_INVERSE_MASK);
}

/* What a product is added to: nothing, the addend, or a work slot. */
#define WT_NTT_ALONE WT_NTT_MULTIPLY_PLUS_ZERO
#define WT_NTT_PLUS_ADDEND WT_NTT_MULTIPLY_PLUS_ADDEND
#define WT_NTT_PLUS(slot) (WT_NTT_MULTIPLY_PLUS_SLOT | (slot) << WT_NTT_MULTIPLY_C_LSB)

WT_INLINE void wt_ntt_push_multiply(wt_ntt_job *job, uint32_t form, unsigned to, unsigned work,
                                    unsigned input) {
    wt_ntt_push(job, WT_NTT_MULTIPLY,
                form + (to << WT_NTT_MULTIPLY_D_LSB) + (work << WT_NTT_MULTIPLY_A_LSB) +
                    (input << WT_NTT_MULTIPLY_B_LSB));
}

/* to = input * factor / R + plus */
WT_INLINE void wt_ntt_fetch(wt_ntt_job *job, unsigned to, unsigned input, uint32_t plus) {
    wt_ntt_push_multiply(job, WT_NTT_MULTIPLY_KIND_FETCH + plus, to, 0, input);
}

/* to = work * factor / R + plus */
WT_INLINE void wt_ntt_scale(wt_ntt_job *job, unsigned to, unsigned work, uint32_t plus) {
    wt_ntt_push_multiply(job, WT_NTT_MULTIPLY_KIND_SCALE + plus, to, work, 0);
}

/* to = work * input / R + plus, for transforms. Modulo 3329, `work` must be twisted. */
WT_INLINE void wt_ntt_product(wt_ntt_job *job, unsigned to, unsigned work, unsigned input,
                              uint32_t plus) {
    wt_ntt_push_multiply(job, WT_NTT_MULTIPLY_KIND_PRODUCT + plus, to, work, input);
}

/* Modulo 3329 a product works on pairs (FIPS 203, algorithm 12). This puts what it needs of a
 * coefficient's partner above its 12 bits. The slot then serves only products, and stores. */
WT_INLINE void wt_ntt_twist(wt_ntt_job *job, unsigned slot) {
    wt_ntt_push_multiply(job, WT_NTT_MULTIPLY_KIND_TWIST, slot, slot, 0);
}

/* Moves, in the format that is set. `how` says what else a load or a store does. */

#define WT_NTT_LOAD WT_NTT_MOVE_SINK_SLOT
#define WT_NTT_LOAD_AND_ABSORB WT_NTT_MOVE_SINK_SLOT_AND_HASH
#define WT_NTT_STORE WT_NTT_MOVE_SINK_MEMORY
#define WT_NTT_STORE_AND_ABSORB WT_NTT_MOVE_SINK_MEMORY_AND_HASH
#define WT_NTT_COMPARE WT_NTT_MOVE_SINK_COMPARE /* only reads the bytes; raises WT_NTT_DIFFERENT */
#define WT_NTT_ABSORB_HINTED WT_NTT_MOVE_SINK_HASH /* only reads the bytes, a hint for each value */
#define WT_NTT_LAST WT_NTT_MOVE_LAST_MASK          /* with any that absorbs: the input ends here */
#define WT_NTT_LOAD_PUBLIC (16u << WT_NTT_MOVE_BYTES_LSB) /* with a load: as WT_NTT_PUBLIC */

WT_INLINE void wt_ntt_push_move(wt_ntt_job *job, const void *bytes, uint32_t move) {
    wt_ntt_push(job, WT_NTT_ADDRESS, wt_ntt_address(bytes));
    wt_ntt_push(job, WT_NTT_MOVE, move);
}

WT_INLINE void wt_ntt_load(wt_ntt_job *job, unsigned input, const uint8_t *bytes, uint32_t how) {
    wt_ntt_push_move(job, bytes, WT_NTT_MOVE_SOURCE_MEMORY + how + (input << WT_NTT_MOVE_TO_LSB));
}

WT_INLINE void wt_ntt_store(wt_ntt_job *job, const uint8_t *bytes, unsigned work, uint32_t how) {
    wt_ntt_push_move(job, bytes, WT_NTT_MOVE_SOURCE_SLOT + how + (work << WT_NTT_MOVE_FROM_LSB));
}

/* From a work slot to an input slot. */
WT_INLINE void wt_ntt_hand_back(wt_ntt_job *job, unsigned input, unsigned work) {
    wt_ntt_push(job, WT_NTT_MOVE, input << WT_NTT_MOVE_TO_LSB | work << WT_NTT_MOVE_FROM_LSB);
}

/* Only applies the format's rule. */
WT_INLINE void wt_ntt_check(wt_ntt_job *job, unsigned work) {
    wt_ntt_push(job, WT_NTT_MOVE, WT_NTT_MOVE_SINK_NONE | work << WT_NTT_MOVE_FROM_LSB);
}

/* Hashing, one hash at a time: start, absorb, then sample or squeeze. */

/* The input will end with 0 to 2 public bytes, the first one lowest in `tail`. */
WT_INLINE void wt_ntt_hash_start(wt_ntt_job *job, wt_ntt_hash function, uint32_t tail,
                                 unsigned tail_len) {
    wt_ntt_push(job, WT_NTT_HASH,
                function | tail << WT_NTT_HASH_TAIL_LSB | tail_len << WT_NTT_HASH_TAIL_BYTES_LSB);
}

#define WT_NTT_MAX_COPY_BYTES 16384

/* `last` is WT_NTT_LAST or 0. len is a multiple of 8, unless this is the last and has no tail. */
WT_INLINE void wt_ntt_absorb(wt_ntt_job *job, const uint8_t *bytes, size_t len, uint32_t last) {
    uint32_t route = WT_NTT_MOVE_SOURCE_MEMORY | WT_NTT_MOVE_SINK_HASH;
    wt_ntt_push_move(job, bytes, route | last | (uint32_t)len << WT_NTT_MOVE_BYTES_LSB);
}

/* The last of the input, of any length. */
void wt_ntt_absorb_rest(wt_ntt_job *job, const uint8_t *bytes, size_t len);

/* len is a multiple of 8, and of a SHA-3 digest no more is taken than it has. */
WT_INLINE void wt_ntt_squeeze(wt_ntt_job *job, uint8_t *bytes, size_t len) {
    uint32_t route = WT_NTT_MOVE_SOURCE_HASH | WT_NTT_MOVE_SINK_MEMORY;
    wt_ntt_push_move(job, bytes, route | (uint32_t)len << WT_NTT_MOVE_BYTES_LSB);
}

/* After a format with WT_NTT_DROP or WT_NTT_BALL nothing more may be taken from this hash. */
WT_INLINE void wt_ntt_sample(wt_ntt_job *job, unsigned input) {
    wt_ntt_push(job, WT_NTT_MOVE, WT_NTT_MOVE_SOURCE_HASH | input << WT_NTT_MOVE_TO_LSB);
}

/* Expansions. The engine keeps a seed of 32 or 64 bytes for each of SHAKE128 and SHAKE256. */

WT_INLINE uint32_t wt_ntt_to_seed(wt_ntt_hash function, size_t len) {
    return WT_NTT_MOVE_SINK_SEED | function >> WT_NTT_HASH_MODE_LSB << WT_NTT_MOVE_TO_LSB |
           (uint32_t)len << WT_NTT_MOVE_BYTES_LSB;
}

WT_INLINE void wt_ntt_load_seed(wt_ntt_job *job, wt_ntt_hash function, const uint8_t *seed,
                                size_t len) {
    wt_ntt_push_move(job, seed, WT_NTT_MOVE_SOURCE_MEMORY | wt_ntt_to_seed(function, len));
}

WT_INLINE void wt_ntt_squeeze_seed(wt_ntt_job *job, wt_ntt_hash function, size_t len) {
    wt_ntt_push(job, WT_NTT_MOVE, WT_NTT_MOVE_SOURCE_HASH | wt_ntt_to_seed(function, len));
}

/* How a seed is expanded. */
#define WT_NTT_COUNTER_BYTES(n) ((n) << WT_NTT_EXPAND_COUNTER_BYTES_LSB)
#define WT_NTT_BY_SHAKE128(counter_bytes) \
    (WT_NTT_EXPAND_MODE_SHAKE128 | WT_NTT_COUNTER_BYTES(counter_bytes))
#define WT_NTT_BY_SHAKE256(counter_bytes) \
    (WT_NTT_EXPAND_MODE_SHAKE256 | WT_NTT_COUNTER_BYTES(counter_bytes))
#define WT_NTT_LONG_SEED WT_NTT_EXPAND_LONG_SEED_MASK
#define WT_NTT_PUBLIC WT_NTT_EXPAND_PUBLIC_MASK /* from a public key, so it need not be zeroed */
#define WT_NTT_PART(n) ((n) << WT_NTT_EXPAND_PART_LSB) /* which 64 indices, with WT_NTT_64 */

/* Samples a polynomial from the hash of the seed and a counter. It ends any other hash. */
WT_INLINE void wt_ntt_expand(wt_ntt_job *job, unsigned input, uint32_t how, uint32_t counter) {
    wt_ntt_push(job, WT_NTT_EXPAND,
                how + (input << WT_NTT_EXPAND_TO_LSB) + (counter << WT_NTT_EXPAND_COUNTER_LSB));
}

#endif
