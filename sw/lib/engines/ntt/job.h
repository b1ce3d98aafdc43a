/* The one place where the three builds of the lattice engine differ for their callers. Commands go
 * straight to the core if there is a Keccak core too. Otherwise soft_hash.c sees each first and
 * hashes for it, in front of the core or of the portable twin.
 *
 * WT_NTT_RADIX_BITS   every product is divided by R, which is 2 to this power
 * WT_NTT_OVERLAPS     whether steps run side by side, so that fetching ahead pays
 * WT_NTT_STORAGE      the int32_t that a job needs for this many slots, in rings of up to n */
#ifndef WT_ENGINES_NTT_JOB_H
#define WT_ENGINES_NTT_JOB_H

#include "engines/ntt/format.h"
#include "support/bytes.h"
#include "wattle/sha3.h"
#include "wattle/status.h"
#include "wattle_config.h"

#define WT_NTT_SLOT_SIZE 256
#define WT_NTT_BATCH 64 /* values that software handles at a time */
#define WT_NTT_SOFT_HASH (!WT_HAS_NTT || !WT_HAS_KECCAK)

typedef struct {
    wt_ntt_format format;
    uintptr_t address;
    uint32_t q;
    uint32_t command; /* the last HASH */
    wt_sha3_context hash;
    size_t digest_taken;
    _Alignas(4) uint8_t digest[64]; /* of SHA-3, which may be taken in pieces */
    _Alignas(4) uint8_t seeds[2][64];
    _Alignas(4) uint8_t staging[WT_NTT_SLOT_SIZE * 25 / 8];
    int32_t values[WT_NTT_BATCH];
} wt_ntt_soft_state;

typedef struct {
    int32_t *work, *inputs, *roots;
    unsigned ring;
    uint32_t q_inverse; /* modulo 2^32 */
    int32_t factor, addend;
    uint8_t *second;
} wt_ntt_twin_state;

typedef struct {
    uint32_t flags; /* up to date after an await or the close */
    wt_status status;
    uint32_t marks;
    bool closing, outputs_seen;
#if WT_NTT_SOFT_HASH
    wt_ntt_soft_state soft;
#endif
#if !WT_HAS_NTT
    wt_ntt_twin_state twin;
#endif
} wt_ntt_job;

#if WT_HAS_NTT
#define WT_NTT_RADIX_BITS(q) ((q) == 3329 ? 12 : 24)
#define WT_NTT_STORAGE(slots, n) 1
#else
#define WT_NTT_RADIX_BITS(q) 32
#define WT_NTT_STORAGE(slots, n) ((slots) * WT_NTT_SLOT_SIZE + (n))
#endif
#define WT_NTT_OVERLAPS (!WT_NTT_SOFT_HASH)

/* Appends a command: the offset of one of the core's queued registers, and its value. */
#if WT_NTT_SOFT_HASH
void wt_ntt_push(wt_ntt_job *job, uint32_t command, uintptr_t operand);
WT_INLINE uintptr_t wt_ntt_address(const void *buffer) { return (uintptr_t)buffer; }
#else
#include "support/core.h"
WT_INLINE void wt_ntt_push(wt_ntt_job *job, uint32_t command, uintptr_t operand) {
    (void)job;
    wt_core_write(WT_NTT_BASE, command, operand);
}
WT_INLINE uintptr_t wt_ntt_address(const void *buffer) { return wt_dma_address(buffer); }
#endif

#endif
